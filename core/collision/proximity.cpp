#include "collision/proximity.hpp"

#include <limits>

#include "geometry/hull.hpp"

namespace reprise {
namespace {

constexpr double cast_tolerance_m = 1e-6;
/// Even a path that only grazes halves its way to the meeting with each step.
constexpr int max_cast_steps = 64;
/// A path that heads in by less than this share of its length runs along the surface.
constexpr double least_closing_share = 1e-9;
/// Each step falls short by more than its own rounding error, however long it is.
constexpr double cast_step_share = 1 - 1e-8;

Proximity proximity_from(const ConvexCore& mover, const CorePose& pose, const PlacedCore& obstacle,
                         Position guess, WorkMeter meter) {
  const ClosestPoints closest =
      closest_points(obstacle.core, obstacle.pose, mover, pose, guess, meter);
  const double gap = closest.distance - (mover.radius + obstacle.core.radius);
  if (closest.distance == 0) return {gap, {}, pose.position};
  return {gap, closest.normal, closest.on_a + obstacle.core.radius * closest.normal};
}

}  // namespace

double PlacedCore::reach(Position direction) const {
  const Position local = project(pose.axes, direction);
  return dot(direction, pose.position) + dot(local, core.support(local)) + core.radius;
}

Region region_around(const PlacedCore& thing) {
  const Position high{thing.reach({1, 0, 0}), thing.reach({0, 1, 0}), thing.reach({0, 0, 1})};
  const Position back{thing.reach({-1, 0, 0}), thing.reach({0, -1, 0}), thing.reach({0, 0, -1})};
  return {0.5 * (high - back), 0.5 * (high + back)};
}

Region swept_region(const Region& region, Position translation) {
  return {region.centre + 0.5 * translation, region.half_extents + 0.5 * abs(translation)};
}

Aabb box_around(const Region& region, Position origin) {
  // More than the rounding to float, and than the tolerance of a meeting.
  constexpr double wider = 1 + 1e-6;
  constexpr Position room_m{1e-3, 1e-3, 1e-3};
  const Vector3<float> half = convert<float>(wider * region.half_extents + room_m);
  return translate({-half, half}, origin + region.centre);
}

Proximity proximity(const PlacedCore& mover, const PlacedCore& obstacle, WorkMeter meter) {
  return proximity_from(mover.core, mover.pose, obstacle,
                        mover.pose.position - obstacle.pose.position, meter);
}

Proximity proximity_with_depth(const PlacedCore& mover, const PlacedCore& obstacle) {
  const Proximity found = proximity(mover, obstacle);
  return found.normal == Position{} ? way_out_of_core(mover, obstacle) : found;
}

Proximity way_out_of_core(const PlacedCore& mover, const PlacedCore& obstacle) {
  Proximity best{-std::numeric_limits<double>::infinity(), {}, mover.pose.position};
  const auto consider = [&](Position normal) {
    const double gap = -mover.reach(-normal) - obstacle.reach(normal);
    if (gap > best.gap) best = {gap, normal, best.point};
  };
  const auto consider_both = [&](Position normal) {
    consider(normal);
    consider(-normal);
  };
  const ConvexCore& core = obstacle.core;
  const Matrix3<double>& axes = obstacle.pose.axes;
  for (const Position axis : {Position{0, 1, 0}, Position{1, 0, 0}, Position{0, 0, 1}})
    consider_both(axis);
  if (core.kind == ConvexCore::Kind::Hull) {
    for (const HullFace& face : core.hull->faces)
      consider(normalize(axes * convert<double>(face.normal)));
  } else if (core.kind == ConvexCore::Kind::Triangle) {
    const auto& [a, b, c] = core.triangle;
    const Position area = cross(b - a, c - a);
    if (length_squared(area) > 0) consider_both(axes * normalize(area));
  } else if (core.kind == ConvexCore::Kind::Cylinder) {
    consider_both(axes.y);
    const Position around = cross(axes.y, mover.pose.position - obstacle.pose.position);
    consider(length_squared(around) > 0 ? normalize(cross(around, axes.y)) : axes.x);
  } else {
    for (const Position axis : {axes.x, axes.y, axes.z}) consider_both(axis);
  }
  return best;
}

std::optional<CastHit> linear_cast(const PlacedCore& mover, Position translation,
                                   const PlacedCore& obstacle, const Proximity& start,
                                   double target, double limit, WorkMeter meter) {
  return close_gap(translation, start, target, limit, [&](Position shift, Position guess) {
    return proximity_from(mover.core, {mover.pose.axes, mover.pose.position + shift}, obstacle,
                          guess, meter);
  });
}

// The gap is a convex function of the fraction, so Newton's method never passes its first root.
std::optional<CastHit> close_gap(Position translation, const Proximity& start, double target,
                                 double limit, FunctionRef<Proximity(Position, Position)> measure) {
  const double least_closing = least_closing_share * length(translation);
  CastHit now{0, start};
  for (int step = 0; step < max_cast_steps; ++step) {
    const double closing = -dot(now.at.normal, translation), room = now.at.gap - target;
    if (room <= cast_tolerance_m && step > 0) break;
    if (closing <= least_closing) return std::nullopt;
    if (room <= cast_tolerance_m) break;
    now.fraction += cast_step_share * room / closing;
    if (now.fraction > limit) return std::nullopt;
    const Proximity next = measure(now.fraction * translation, now.at.normal);
    if (next.normal == Position{}) break;
    now.at = next;
  }
  return now;
}

}  // namespace reprise
