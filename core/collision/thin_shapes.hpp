// The care that planks, plates and rods need on a mesh.
//
// Both sides of a triangle are solid, and it pushes a shape toward the side that has the shape's
// centre. But the centre of a thin shape is so near the ground that it lies under the planes of the
// triangles beyond a crest, and those would hold its end down while the rest push it up.
#pragma once

#include <span>
#include <vector>

#include "collision/mesh_triangle.hpp"

namespace reprise {

inline bool is_thin(const Extent& extent) {
  // Limbs and crates are stouter than this, and do without the extra work.
  constexpr Real least_slenderness = 6;
  return extent.outer_radius > least_slenderness * extent.inner_radius;
}

/// As `choose_points`, for a thin shape. It hovers within the margin over much of the ground, and
/// would rock between the points that span the most. So those that may bear load come first, and
/// any that do not fit get further manifolds in `result` while there is room. Reorders `points`.
void choose_bearing_points(std::vector<ManifoldPoint>& points, Manifold& manifold,
                           Manifolds& result);

/// Gives the triangles near a shape the side on which they push it.
class TriangleSides {
 public:
  /// Unless the shape is `thin`, the view decides.
  REPRISE_INLINE TriangleSides(const MeshView& view, std::span<const std::uint32_t> near, bool thin)
      : view_(view) {
    if (thin && near.size() > 1) find_up(near);
  }

  REPRISE_INLINE MeshTriangle triangle(std::uint32_t index) const {
    MeshTriangle triangle = view_.triangle(index);
    if (dot(triangle.normal, up_) < opposed_cosine && is_beyond_crest(triangle))
      triangle.normal = -triangle.normal;
    return triangle;
  }

 private:
  /// Normals further apart than this (96 degrees) are not those of a floor and its wall.
  static constexpr Real opposed_cosine = Real(-0.1);

  void find_up(std::span<const std::uint32_t> near);
  bool is_beyond_crest(const MeshTriangle& triangle) const;

  const MeshView& view_;
  /// The normal of the triangle that is nearest to the centre, or zero.
  Vec3 up_{};
};

}  // namespace reprise
