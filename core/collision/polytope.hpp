// One view of hulls and boxes, and the wide searches over it.
#pragma once

#include <array>
#include <span>

#include "collision/contact_patch.hpp"
#include "geometry/hull.hpp"
#include "reprise/limits.hpp"

namespace reprise {

// By Euler's formula.
inline constexpr int max_polytope_vertices = static_cast<int>(limits::max_hull_vertices);
inline constexpr int max_polytope_faces = 2 * max_polytope_vertices - 4;
inline constexpr int max_polytope_edges = 3 * max_polytope_vertices - 6;

/// The members are those of Hull.
struct Polytope {
  const Vec3* vertices;
  const std::uint16_t* face_vertices;
  const HullFace* faces;
  const HullEdge* edges;
  const Vector3<Real4>* vertex_lanes;
  const Vector3<Real4>* normal_lanes;
  const Real4* offset_lanes;
  const HullEdgeLanes* edge_lanes;
  int vertex_count, face_count, edge_count;
  Vec3 centroid;
  Real outer_radius;
};

/// Storage for a box's Polytope. Bit i of a vertex's index is set on the positive side of axis i.
/// Face 2i looks along axis i, and face 2i + 1 against it.
struct BoxPolytope {
  std::array<Vec3, 8> vertices;
  std::array<HullFace, 6> faces;
  std::array<Vector3<Real4>, 2> vertex_lanes;
  std::array<Real4, 2> offset_lanes;
  std::array<HullEdgeLanes, 3> edge_lanes;
};

inline namespace REPRISE_CONTACT_ISA {

Polytope view_box(Vec3 half, BoxPolytope& room);

/// Returns the view of a hull or a box. A box's view points into `room`.
REPRISE_INLINE Polytope view_polytope(const Collider& collider, BoxPolytope& room) {
  if (collider.kind == ColliderKind::Box) return view_box(collider.half_extents, room);
  const Hull& hull = *collider.hull;
  return {.vertices = hull.vertices.data(),
          .face_vertices = hull.face_vertices.data(),
          .faces = hull.faces.data(),
          .edges = hull.edges.data(),
          .vertex_lanes = hull.vertex_lanes.data(),
          .normal_lanes = hull.normal_lanes.data(),
          .offset_lanes = hull.offset_lanes.data(),
          .edge_lanes = hull.edge_lanes.data(),
          .vertex_count = static_cast<int>(hull.vertices.size()),
          .face_count = static_cast<int>(hull.faces.size()),
          .edge_count = static_cast<int>(hull.edges.size()),
          .centroid = hull.centroid,
          .outer_radius = hull.outer_radius};
}

}  // namespace REPRISE_CONTACT_ISA

/// A Transform for carrying many points.
struct MatrixPose {
  Mat3 rotation;
  Vec3 position;
};

REPRISE_INLINE MatrixPose to_matrix_pose(const Transform& t) {
  return {to_matrix(t.rotation), t.position};
}
REPRISE_INLINE Vec3 to_outer(const MatrixPose& pose, Vec3 p) {
  return pose.rotation * p + pose.position;
}
REPRISE_INLINE Vec3 to_inner(const MatrixPose& pose, Vec3 p) {
  return project(pose.rotation, p - pose.position);
}
REPRISE_INLINE MatrixPose inverse(const MatrixPose& pose) {
  return {transpose(pose.rotation), -project(pose.rotation, pose.position)};
}

REPRISE_INLINE constexpr Vector3<Real4> four_vectors(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  Vector3<Real4> lanes{};
  lanes.x.raw = Real4::Raw{a.x, b.x, c.x, d.x};
  lanes.y.raw = Real4::Raw{a.y, b.y, c.y, d.y};
  lanes.z.raw = Real4::Raw{a.z, b.z, c.z, d.z};
  return lanes;
}

/// The greatest of the four, in every lane.
REPRISE_INLINE Real4 spread_max(Real4 v) {
  v = max(v, Real4::from_raw(__builtin_shufflevector(v.raw, v.raw, 2, 3, 0, 1)));
  return max(v, Real4::from_raw(__builtin_shufflevector(v.raw, v.raw, 1, 0, 3, 2)));
}

struct IndexedValue {
  int index;
  Real value;
};

/// The greatest of four values, at its lowest index. The indices are negated, and any from `count`
/// on stands for the last.
REPRISE_INLINE IndexedValue greatest_lane(Real4 values, Real4 indices, int count) {
  const Real4 top = spread_max(values);
  const Real first = spread_max(select(values < top, Real4(-unreachable), indices))[0];
  return {min(static_cast<int>(-first), count - 1), top[0]};
}

/// The greatest of `count` values, at its lowest index. `four(i)` gives values 4i to 4i + 3.
template <class Four>
REPRISE_INLINE IndexedValue greatest_of(int count, Four four) {
  // Indices count downward, so that the greatest is the first.
  Real4 index = Real4::from_raw(Real4::Raw{0, -1, -2, -3});
  Real4 best = four(0), best_index = index;
  for (int i = 1; 4 * i < count; ++i) {
    const Real4 value = four(i);
    index -= Real4(4);
    best_index = min(best_index, select(value > best, index, Real4(0)));
    best = max(value, best);
  }
  return greatest_lane(best, best_index, count);
}

/// The vertex furthest along `direction`, and how far that is.
REPRISE_INLINE IndexedValue furthest_vertex(const Polytope& shape, Vec3 direction) {
  const Vector3<Real4> wide = broadcast<Real4>(direction);
  return greatest_of(shape.vertex_count, [&](int i) { return dot(shape.vertex_lanes[i], wide); });
}

/// The heights of a point above faces 4i to 4i + 3.
REPRISE_INLINE Real4 face_heights(const Polytope& shape, int i, Vector3<Real4> point) {
  return dot(shape.normal_lanes[i], point) - shape.offset_lanes[i];
}

/// The greatest height of a point above any face. For a point inside, that is its negated distance
/// from the surface.
REPRISE_INLINE Real height_over(const Polytope& shape, Vec3 point) {
  const Vector3<Real4> wide = broadcast<Real4>(point);
  Real4 highest = face_heights(shape, 0, wide);
  for (int i = 1; 4 * i < shape.face_count; ++i)
    highest = max(highest, face_heights(shape, i, wide));
  return spread_max(highest)[0];
}

/// Of the faces around a vertex, the one that looks most nearly along `direction`.
REPRISE_INLINE int face_at_vertex(const Polytope& shape, int vertex, Vec3 direction) {
  // A face is marked down steeply by how far the vertex lies below it, which needs no adjacency.
  const Real steepness = 256 / shape.outer_radius;
  const Vector3<Real4> wide = broadcast<Real4>(direction + steepness * shape.vertices[vertex]);
  const auto score = [&](int i) {
    return dot(shape.normal_lanes[i], wide) - Real4(steepness) * shape.offset_lanes[i];
  };
  return greatest_of(shape.face_count, score).index;
}

/// Of the two faces on an edge, the one that looks more nearly along `direction`, and the cosine.
REPRISE_INLINE IndexedValue face_at_edge(const Polytope& shape, int edge, Vec3 direction) {
  const HullEdge& e = shape.edges[edge];
  const Real left = dot(shape.faces[e.left].normal, direction);
  const Real right = dot(shape.faces[e.right].normal, direction);
  return {left >= right ? e.left : e.right, max(left, right)};
}

/// One edge, or one in each lane.
template <class T>
struct EdgeForm {
  Vector3<T> tail, direction, left_normal, right_normal;
};

REPRISE_INLINE EdgeForm<Real> edge_form(const Polytope& shape, int edge) {
  const HullEdge& e = shape.edges[edge];
  return {shape.vertices[e.tail], shape.vertices[e.head] - shape.vertices[e.tail],
          shape.faces[e.left].normal, shape.faces[e.right].normal};
}

REPRISE_INLINE EdgeForm<Real> to_outer(const MatrixPose& pose, const EdgeForm<Real>& edge) {
  return {to_outer(pose, edge.tail), pose.rotation * edge.direction,
          pose.rotation * edge.left_normal, pose.rotation * edge.right_normal};
}

/// The separation of `other` from each of some edges along their cross product, in the lanes where
/// `crossing` is set and they are not parallel, and otherwise -unreachable. `left` is the other's
/// direction along the edges' left normals.
template <class Edges, class L>
REPRISE_INLINE L crossed_edge_separations(const Edges& edges, const EdgeForm<L>& other, L left,
                                          typename L::Mask crossing) {
  const Vector3<L> axis = cross(edges.direction, other.direction);
  const L size = length_squared(axis);
  const L least_size =
      L(parallel_sine_squared) * length_squared(edges.direction) * length_squared(other.direction);
  const L gap = dot(axis, other.tail - edges.tail) / sqrt(max(size, L(1 / unreachable)));
  return select(crossing && size > least_size, select(left > L(0), gap, -gap), L(-unreachable));
}

/// The same where the two make a face of the Minkowski difference: where their arcs on the Gauss
/// map cross (Gregorius, "The Separating Axis Test between Convex Polyhedra", GDC 2013).
template <class Edges, class L>
REPRISE_INLINE L edge_separations(const Edges& edges, const EdgeForm<L>& other) {
  const L zero(0);
  const L left = dot(edges.left_normal, other.direction);
  const L right = dot(edges.right_normal, other.direction);
  const L other_left = dot(other.left_normal, edges.direction);
  const L other_right = dot(other.right_normal, edges.direction);
  const auto crossing =
      left * right < zero && other_left * other_right < zero && left * other_left > zero;
  return any(crossing) ? crossed_edge_separations(edges, other, left, crossing) : L(-unreachable);
}

template <class L = Real4>
REPRISE_INLINE EdgeForm<L> broadcast_edge(const EdgeForm<Real>& edge) {
  return {broadcast<L>(edge.tail), broadcast<L>(edge.direction), broadcast<L>(edge.left_normal),
          broadcast<L>(edge.right_normal)};
}

/// The unit axis, out of the edge's polytope, that it makes with a direction not parallel to it.
REPRISE_INLINE Vec3 edge_axis(const EdgeForm<Real>& edge, Vec3 direction) {
  const Vec3 axis = normalize(cross(edge.direction, direction));
  return dot(edge.left_normal - edge.right_normal, direction) > 0 ? axis : -axis;
}

}  // namespace reprise
