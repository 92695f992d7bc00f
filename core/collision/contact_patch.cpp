#include "collision/contact_patch.hpp"

namespace reprise {
namespace {

/// A point nearer than this to what is already chosen adds no leverage.
constexpr Real point_spacing_m = Real(0.001);

/// A point this close to the deepest may stand for it, so that noise does not steer the choice.
constexpr Real depth_tie_m = Real(0.0005);

/// Symmetric patches are full of ties. A slight weight by feature id breaks them alike on every
/// tick, and in favour of a shape's own corners over those made by clipping, whose ids start at
/// 128.
Real tie_weight(const ManifoldPoint& point) {
  return 1 + static_cast<Real>((point.feature & 15U) | (~point.feature & 128U) >> 2U) / 2048;
}

/// The candidate with the highest score above `floor`, or null.
template <class Score>
REPRISE_INLINE const ManifoldPoint* highest_scoring(std::span<const ManifoldPoint> candidates,
                                                    Real floor, Score score) {
  const ManifoldPoint* best = nullptr;
  for (const ManifoldPoint& point : candidates) {
    const Real value = score(point);
    best = value > floor ? &point : best;
    floor = max(value, floor);
  }
  return best;
}

void keep_distinct_points(std::span<const ManifoldPoint> candidates, Manifold& manifold) {
  const auto are_apart = [&](const ManifoldPoint& a, const ManifoldPoint& b) {
    const Vec3 offset = a.position - b.position;
    const Real along = dot(offset, manifold.normal);
    return length_squared(offset) - along * along > point_spacing_m * point_spacing_m;
  };
  int count = 0;
  for (const ManifoldPoint& point : candidates) {
    int twin = 0;
    while (twin < count && are_apart(manifold.points[twin], point)) ++twin;
    if (twin == count) {
      manifold.points[count++] = point;
    } else if (point.separation < manifold.points[twin].separation - depth_tie_m / 16) {
      manifold.points[twin] = point;
    }
  }
  manifold.point_count = count;
}

void keep_widest_points(std::span<const ManifoldPoint> candidates, Manifold& manifold) {
  const Vec3 normal = manifold.normal;
  const auto flatten = [&](Vec3 v) { return v - dot(v, normal) * normal; };
  constexpr Real spacing_squared = point_spacing_m * point_spacing_m;
  manifold.point_count = 0;

  // Take the deepest point after a slight tilt, in a direction that no usual edge is perpendicular
  // to, so that it is a corner.
  const Vec3 across = perpendicular(normal);
  const Vec3 oblique = across + Real(0.3) * cross(normal, across);
  Real low = unreachable, high = -unreachable;
  for (const ManifoldPoint& point : candidates) {
    low = min(low, dot(point.position, oblique));
    high = max(high, dot(point.position, oblique));
  }
  const Vec3 tilt = (depth_tie_m / max(high - low, point_spacing_m)) * oblique;
  const ManifoldPoint* first = highest_scoring(candidates, -unreachable, [&](const auto& point) {
    return dot(point.position - candidates[0].position, tilt) - point.separation;
  });
  if (first == nullptr) return;
  add_point(manifold, *first);
  const Vec3 origin = first->position;

  const ManifoldPoint* second =
      highest_scoring(candidates, spacing_squared, [&](const auto& point) {
        return tie_weight(point) * length_squared(flatten(point.position - origin));
      });
  if (second == nullptr) return;
  add_point(manifold, *second);
  const Vec3 base = flatten(second->position - origin);

  // Measure from the segment and not its line, since the deepest point may lie in the middle of a
  // row.
  const Real per_base = 1 / length_squared(base);
  const ManifoldPoint* third = highest_scoring(candidates, spacing_squared, [&](const auto& point) {
    const Vec3 offset = flatten(point.position - origin);
    const Real along = clamp(dot(offset, base) * per_base, 0, 1);
    return tie_weight(point) * length_squared(offset - along * base);
  });
  if (third == nullptr) return;
  add_point(manifold, *third);
  const Vec3 tip = flatten(third->position - origin);

  // Each side's outward normal, as long as the side, measures twice the area that a point adds.
  const Vec3 up = dot(cross(base, tip), normal) < 0 ? -normal : normal;
  const Vec3 out_base = cross(base, up), out_far = cross(tip - base, up), out_tip = cross(up, tip);
  const Real least_area = point_spacing_m * length(base);
  const ManifoldPoint* fourth = highest_scoring(candidates, least_area, [&](const auto& point) {
    const Vec3 offset = point.position - origin;
    return tie_weight(point) *
           max(max(dot(offset, out_base), dot(offset, out_tip)), dot(offset - base, out_far));
  });
  if (fourth != nullptr && fourth != first && fourth != second && fourth != third) {
    add_point(manifold, *fourth);
  }
}

}  // namespace

void choose_points(std::span<const ManifoldPoint> candidates, Manifold& manifold) {
  if (candidates.size() <= max_manifold_points) {
    keep_distinct_points(candidates, manifold);
  } else {
    keep_widest_points(candidates, manifold);
  }
}

}  // namespace reprise
