// The narrow phase for each pair of convex kinds.
//
// Each function works in the frame of its first shape. It is given a manifold without points, and
// fills it if the pair touches. Otherwise it returns a distance that the shapes are at least apart.
#pragma once

#include "collision/core_segment.hpp"
#include "collision/polytope.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

/// What CollisionCache::feature holds for two polytopes.
struct CachedFeature {
  enum Kind : std::uint32_t { None, FaceOfA, FaceOfB, Edges };

  Kind kind;
  /// The face, or the edge of a.
  int index;
  int edge_of_b = 0;

  static constexpr CachedFeature unpack(std::uint32_t bits) {
    return {Kind(bits & 3U), static_cast<int>(bits >> 2U & 511U), static_cast<int>(bits >> 11U)};
  }
  constexpr std::uint32_t pack() const {
    return kind | static_cast<std::uint32_t>(index << 2 | edge_of_b << 11);
  }
  /// The feature of a contact point. It leaves the low 8 bits for the corner's id.
  constexpr std::uint32_t point_feature() const { return pack() << 8U; }
};
static_assert(max_polytope_edges < 512);

Real collide_spheres(Real radius_a, Vec3 centre_b, Real radius_b, Manifold& manifold);
Real collide_capsules(const CoreSegment& a, const CoreSegment& b, Manifold& manifold);
Real collide_box_sphere(Vec3 half_extents, Vec3 centre, Real radius, Manifold& manifold);
Real collide_box_capsule(const Collider& box, const CoreSegment& core, Manifold& manifold);
/// A sphere is a capsule of no length.
Real collide_polytope_capsule(const Polytope& shape, const CoreSegment& core, Manifold& manifold);
Real collide_boxes(const Collider& a, const Collider& b, const MatrixPose& b_in_a,
                   CollisionCache& cache, Manifold& manifold);
Real collide_polytopes(const Collider& a, const Collider& b, const MatrixPose& b_in_a,
                       CollisionCache& cache, Manifold& manifold);

}  // namespace reprise::inline REPRISE_CONTACT_ISA
