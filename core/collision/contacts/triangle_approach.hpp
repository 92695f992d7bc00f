// A hull or box against the triangles of a mesh that are near it.
#pragma once

#include "collision/thin_shapes.hpp"
#include "collision/triangle_patches.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

/// `turn` takes the shape's axes to the mesh's. `creased` says that the triangles could bury each
/// other. Returns a distance that the shape is at least from them.
Real collide_triangles(const MeshView& view, const TriangleSides& sides,
                       std::span<const std::uint32_t> triangles, const Polytope& shape,
                       const Mat3& turn, bool creased, TrianglePatches& patches);

/// A triangle that the first tests have not ruled out, and what they found.
struct ApproachedTriangle {
  MeshTriangle in_mesh, in_shape;
  /// The shape's lowest vertex and its height over the triangle, and the lowest face at it.
  IndexedValue lowest;
  int incident;
  /// The edge of the triangle that the vertex lies furthest beyond, or -1, and its `best_with_rim`.
  int beside_edge;
  IndexedValue beside;
};

REPRISE_INLINE EdgeForm<Real> rim_form(const MeshTriangle& triangle, int edge) {
  return {triangle.corners[edge], triangle.edge(edge), triangle.front, -triangle.front};
}

/// The shape's edge whose axis with an edge of a triangle, in the shape's frame, separates most.
IndexedValue best_with_rim(const Polytope& shape, const MeshTriangle& triangle, int edge);

void collide_triangle(const MeshView& view, const ApproachedTriangle& triangle,
                      const Polytope& shape, const Mat3& turn, bool creased,
                      TrianglePatches& patches);

}  // namespace reprise::inline REPRISE_CONTACT_ISA
