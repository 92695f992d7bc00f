// Convex polyhedra.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/work_meter.hpp"
#include "math/aabb.hpp"
#include "math/lanes.hpp"
#include "math/matrix.hpp"

namespace reprise {

struct HullFace {
  /// Outward and unit. No vertex of the hull has dot(normal, vertex) above `offset`.
  Vec3 normal;
  Real offset;
  /// The face's run in Hull::face_vertices.
  std::uint16_t first, count;
};

/// Runs from `tail` to `head` in the loop of face `left`, and back in that of face `right`.
struct HullEdge {
  std::uint16_t tail, head, left, right;
};

/// Four edges, for wide searches.
struct HullEdgeLanes {
  /// `direction` is head - tail, not unit.
  Vector3<Real4> tail, direction, left_normal, right_normal;
};

struct Hull {
  // The content: what a snapshot stores, with each face's `count`. The rest follows from it.
  std::vector<Vec3> vertices;
  /// One loop after another, each counter-clockwise seen from outside.
  std::vector<std::uint16_t> face_vertices;

  std::vector<HullFace> faces;
  std::vector<HullEdge> edges;

  // The same data in groups of four, for SIMD. The last element is repeated to fill the last group.
  std::vector<Vector3<Real4>> vertex_lanes;
  std::vector<Vector3<Real4>> normal_lanes;
  std::vector<Real4> offset_lanes;
  std::vector<HullEdgeLanes> edge_lanes;

  Aabb bounds;
  Vec3 centroid;
  /// From the centroid to the nearest face and to the farthest vertex.
  Real inner_radius, outer_radius;
  double volume;
  /// About the centroid, at a density of 1.
  Symmetric3<double> inertia;
};

/// The hull of finite points, with coplanar triangles merged into faces and at most
/// limits::max_hull_vertices vertices. Throws Error, with no field, if they enclose no volume.
Hull build_hull(std::span<const Vec3> points, WorkMeter meter = {});

/// A hull from stored content, equal in every bit to the one that the content came from.
/// Throws Error, with no field, unless the content is a closed convex polyhedron.
Hull assemble_hull(std::vector<Vec3> vertices, std::span<const std::uint16_t> face_sizes,
                   std::vector<std::uint16_t> face_vertices);

}  // namespace reprise
