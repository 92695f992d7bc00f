// What every pair of shapes shares on its way to a manifold: tolerances, and the choice of points.
#pragma once

#include <span>

#include "collision/contact_isa.hpp"
#include "collision/manifold.hpp"
#include "collision/tolerances.hpp"

namespace reprise {

/// An axis must beat a preferred one by this much. Above rounding and the jitter of a stack.
inline constexpr Real axis_tie_m = Real(0.001);

/// The deepest point of a patch may miss the pair's true separation by this much.
inline constexpr Real patch_error_m = linear_slop_m / 2;

/// A normal within 3 degrees of a face's is taken for that face's, which gives a patch of points
/// where an edge gives one to rock on.
inline constexpr Real same_face_cosine = Real(0.9986);

/// Directions whose sine is below 0.001 are parallel: their cross product is mostly rounding.
inline constexpr Real parallel_sine_squared = Real(1e-6);

/// Two points nearer than this give no usable direction.
inline constexpr Real no_direction_m = Real(1e-5);

/// Beyond any length or squared length in a world.
inline constexpr Real unreachable = Real(1e30);

/// The point between a surface at `on_a` and one that is `separation` further along `normal`.
REPRISE_INLINE ManifoldPoint point_from_a(Vec3 on_a, Vec3 normal, Real separation,
                                          std::uint32_t feature) {
  return {on_a + (separation / 2) * normal, separation, feature};
}

/// The same from the surface that `normal` points at.
REPRISE_INLINE ManifoldPoint point_from_b(Vec3 on_b, Vec3 normal, Real separation,
                                          std::uint32_t feature) {
  return {on_b - (separation / 2) * normal, separation, feature};
}

REPRISE_INLINE void add_point(Manifold& manifold, const ManifoldPoint& point) {
  manifold.points[manifold.point_count++] = point;
}

/// Makes `point` the manifold's only one.
REPRISE_INLINE void touch_once(Vec3 normal, const ManifoldPoint& point, Manifold& manifold) {
  manifold.normal = normal;
  manifold.point_count = 1;
  manifold.points[0] = point;
}

REPRISE_INLINE std::span<ManifoldPoint> points_of(Manifold& manifold) {
  return {manifold.points.data(), static_cast<std::size_t>(manifold.point_count)};
}

/// `unreachable` if there are no points.
REPRISE_INLINE Real least_separation(std::span<const ManifoldPoint> points) {
  Real least = unreachable;
  for (const ManifoldPoint& point : points) least = min(least, point.separation);
  return least;
}

inline namespace REPRISE_CONTACT_ISA {

/// Fills a manifold that has its normal with at most four distinct candidates: one of the deepest,
/// and those that span the greatest area with it.
void choose_points(std::span<const ManifoldPoint> candidates, Manifold& manifold);

}  // namespace REPRISE_CONTACT_ISA

}  // namespace reprise
