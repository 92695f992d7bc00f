// A mesh or a compound as the convex parts that it is made of.
#pragma once

#include <array>

#include "geometry/compound.hpp"
#include "geometry/mesh.hpp"

namespace reprise {

/// A triangle or a child, in the frame of its composite.
struct ConvexPart {
  /// What results report as `triangle`.
  std::uint32_t index;
  /// Null for a triangle.
  const CompoundChild* child;
  /// The corners, if the part is a triangle.
  std::array<Position, 3> corners;
};

/// Calls `visit(part)` once for each part whose own box overlaps `box`, which is in the composite's
/// frame. The order is not that of the indices.
template <class Visit>
void for_each_part(const Collider& composite, const Aabb& box, Visit&& visit,
                   WorkMeter meter = {}) {
  if (const Compound* compound = composite.compound) {
    compound->bvh.search(
        box, [&](Index i) { visit(ConvexPart{i, &compound->children[i], {}}); }, all_categories,
        meter);
    return;
  }
  const Mesh& mesh = *composite.mesh;
  mesh.bvh.search(
      box, [&](Index i) { visit(ConvexPart{i, nullptr, mesh.corners(i)}); }, all_categories, meter);
}

}  // namespace reprise
