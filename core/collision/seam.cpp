#include "collision/seam.hpp"

#include <span>

#include "collision/tolerances.hpp"

namespace reprise {
namespace {

/// Normals that differ by less deflect a body by under 0.1 % of its speed.
constexpr Real same_normal_rad = Real(1e-3);

// These two spare resting and toppling bodies the second look.
/// Stopping this much gives a hop of a few millimetres a second.
constexpr Real least_approach_m = Real(1e-4);
/// A ball that has sunk by 1 % of its radius meets the next rim at this slope.
constexpr Real max_rim_slope = Real(0.15);

std::span<ManifoldPoint> points_in(Manifold& manifold) {
  return {manifold.points.data(), std::size_t(manifold.point_count)};
}

Real least_separation(Manifold& manifold) {
  Real least = manifold.points[0].separation;
  for (const ManifoldPoint& point : points_in(manifold)) least = min(least, point.separation);
  return least;
}

Vec3 on_surface_of_a(const Manifold& manifold, const ManifoldPoint& point) {
  return point.position - (point.separation / 2) * manifold.normal;
}

}  // namespace

void look_past_seam(const Collider& a, const Collider& b, const Transform& b_in_a, Vec3 travel,
                    bool was_touching, Manifolds& found) {
  if (found.count != 1) return;
  Manifold& now = found.items[0];
  const Real gap = least_separation(now), approach = -dot(now.normal, travel);
  if (approach <= max(gap, least_approach_m)) return;
  if (was_touching && gap <= 0 && approach > max_rim_slope * length(travel)) return;

  CollisionCache cache;
  Manifolds ahead;
  collide(a, b, {b_in_a.position + travel, b_in_a.rotation}, cache, ahead);
  if (ahead.count != 1) return;
  Manifold& next = ahead.items[0];
  if (length(next.normal - now.normal) < same_normal_rad) return;

  // The new plane must part the two at both ends of the path, and cover what the old one did.
  const Real rise = dot(next.normal, travel);
  if (least_separation(next) - max(rise, 0) < -linear_slop_m) return;
  const Vec3 on_plane = on_surface_of_a(next, next.points[0]);
  for (const ManifoldPoint& point : points_in(now)) {
    if (dot(next.normal, on_surface_of_a(now, point) - on_plane) > linear_slop_m) return;
  }
  for (ManifoldPoint& point : points_in(next)) {
    point.position += (rise / 2) * next.normal - travel;
    point.separation -= rise;
  }
  if (least_separation(next) <= contact_margin_m) now = next;
}

}  // namespace reprise
