// Triangle meshes. Both sides of a triangle are solid.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/bvh.hpp"
#include "geometry/triangle_packets.hpp"
#include "math/aabb.hpp"

namespace reprise {

using TriangleIndices = std::array<std::uint32_t, 3>;

struct Mesh {
  // The content, exactly as given: a triangle's index is the user's. The rest follows from it.
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  /// One for each triangle, or none.
  std::vector<std::uint8_t> materials;

  /// The adjacency, as in a winged-edge mesh. For edge i of each triangle, which runs from its
  /// corner i to the next, this is the opposite vertex of the one other triangle on that edge. It
  /// is no_index if there are no others or several. Vertices at the same place count as one.
  std::vector<TriangleIndices> wings;
  /// The unit normal of each triangle, toward the side that sees it counter-clockwise. It is zero
  /// for a triangle without area.
  std::vector<Vec3> normals;
  /// Its items are triangle indices. Triangles without area are left out.
  Bvh bvh;
  /// The same triangles, for queries.
  PackedTriangles packed;
  Aabb bounds;
  /// One more than the highest material index.
  std::uint32_t material_count = 1;

  /// The corners of a triangle, widened to double.
  std::array<Position, 3> corners(std::size_t triangle) const {
    const auto corner = [&](int i) { return convert<double>(vertices[triangles[triangle][i]]); };
    return {corner(0), corner(1), corner(2)};
  }
  std::uint8_t material(std::uint32_t triangle) const {
    return triangle < materials.size() ? materials[triangle] : 0;
  }
};

/// The vertices must be finite. Throws Error, with the field `triangles` or `triangles[i]`, for an
/// index out of range or if no triangle has area.
Mesh build_mesh(std::vector<Vec3> vertices, std::vector<TriangleIndices> triangles,
                std::vector<std::uint8_t> materials = {});

}  // namespace reprise
