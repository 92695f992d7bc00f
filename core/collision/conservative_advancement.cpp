// After Mirtich (1996), but with a bound on acceleration in place of one on speed. Along a fixed
// direction each corner stays within a parabola about its chord, and so the gap stays above a
// parabola through its widths at two moments. A body that spins just clear of a surface then takes
// steps in proportion to the square root of the gap, not to the gap.
#include "collision/conservative_advancement.hpp"

#include "collision/sweep_tolerances.hpp"
#include "geometry/hull.hpp"

namespace reprise {
namespace {

Quaternion<double> wide_rotation(Quat q) { return {q.x, q.y, q.z, q.w}; }

/// The greatest distance of a core from a line, or a little more.
double arm_about(const ConvexCore& core, Position pivot, Position axis) {
  const auto arm = [&](Position point) { return length(cross(axis, point - pivot)); };
  switch (core.kind) {
    case ConvexCore::Kind::Box: {
      const Position half = core.half_extents;
      const bool is_segment = half.x == 0 && half.z == 0;
      return arm(core.centre) + length(is_segment ? cross(axis, half) : half);
    }
    case ConvexCore::Kind::Hull:
      return arm(core.centre) + core.hull_scale * core.hull->outer_radius;
    case ConvexCore::Kind::Cylinder:
      return arm(core.centre) + core.half_extents.x +
             core.half_extents.y * length(cross(axis, {0, 1, 0}));
    case ConvexCore::Kind::Triangle:
      break;
  }
  return max(arm(core.triangle[0]), max(arm(core.triangle[1]), arm(core.triangle[2])));
}

double width_along(const SweptCore& a, const CorePose& pose_a, const SweptCore& b,
                   const CorePose& pose_b, Position normal) {
  return -b.reach(pose_b, -normal) - a.reach(pose_a, normal);
}

/// The first root in [0, 1] of lerp(start, end, x) - sag * x * (1 - x), or else 1. `start` > 0.
double first_root(double start, double end, double sag) {
  const double fall = start - end + sag;
  const double discriminant = fall * fall - 4 * sag * start;
  if (fall <= 0 || discriminant < 0) return 1;
  return min(2 * start / (fall + sqrt(discriminant)), 1.0);
}

}  // namespace

SweptPath::SweptPath(const Sweep& sweep) {
  const Position start = convert<double>(sweep.start.position);
  set(sweep, {0, 0, 0, 1}, start, convert<double>(sweep.end.position) - start);
}

SweptPath::SweptPath(const Sweep& sweep, const Sweep& viewer) {
  const Rotation body = normalize(wide_rotation(viewer.start.rotation));
  const Rotation frame = conjugate(normalize(body * wide_rotation(viewer.local.rotation)));
  const Position offset = rotate(body, convert<double>(viewer.local.position));
  const Position start =
      convert<double>(sweep.start.position) - convert<double>(viewer.start.position);
  const Position end = convert<double>(sweep.end.position) - convert<double>(viewer.end.position);
  set(sweep, frame, rotate(frame, start - offset), rotate(frame, end - start));
}

void SweptPath::set(const Sweep& sweep, Rotation frame, Position start, Position travel) {
  const Rotation local = normalize(wide_rotation(sweep.local.rotation));
  start_ = start;
  travel_ = travel;
  pivot_ = unrotate(local, -convert<double>(sweep.local.position));
  first_rotation_ = normalize(frame * wide_rotation(sweep.start.rotation) * local);
  last_rotation_ = normalize(frame * wide_rotation(sweep.end.rotation) * local);
  // Decided as `blend` decides it, since half a turn can go either way.
  if (dot(sweep.start.rotation, sweep.end.rotation) < 0) {
    last_rotation_ = last_rotation_ * Rotation{0, 0, 0, -1};
  }
  first_ = pose(first_rotation_, 0);
  last_ = pose(last_rotation_, 1);

  // A blend turns fastest halfway, at 4 tan(angle / 4).
  const Rotation turn = last_rotation_ * conjugate(first_rotation_);
  const double sine = length(turn.vector());
  if (sine == 0) return;
  spin_ = 4 * sine / (1 + turn.w);
  axis_ = (1 / sine) * turn.vector();
}

CorePose SweptPath::pose(Rotation rotation, double fraction) const {
  const Matrix3<double> axes = to_matrix(rotation);
  return {axes, start_ + fraction * travel_ - axes * pivot_};
}

CorePose SweptPath::at(double fraction) const {
  if (fraction == 1) return last_;
  if (fraction == 0 || spin_ == 0) return {first_.axes, first_.position + fraction * travel_};
  const Rotation &a = first_rotation_, &b = last_rotation_;
  const double s = 1 - fraction, t = fraction;
  const Rotation mixed{s * a.x + t * b.x, s * a.y + t * b.y, s * a.z + t * b.z, s * a.w + t * b.w};
  return pose(normalize(mixed), fraction);
}

// Away from halfway a blend also speeds up or slows down, but the total is then less.
SweptCore::SweptCore(const ConvexCore& core, const SweptPath& path) : core_(&core), path_(&path) {
  if (path.spin() == 0) return;
  const Position axis = project(path.first().axes, path.axis());
  acceleration_ = path.spin() * path.spin() * arm_about(core, path.pivot(), axis);
  if (core.kind != ConvexCore::Kind::Cylinder) return;

  // A cylinder fills the same space if it also turns back about its own axis at the same rate. What
  // is left of the spin is then `chord` of it, and changes by at most 4 / 3 chord spin^2 in a tick.
  const double chord = length(Position{axis.x, 1 - abs(axis.y), axis.z});
  const double reach = length(Position{core.half_extents.x, core.half_extents.y, 0});
  const double wobble = path.spin() * path.spin() * chord * (chord + 4.0 / 3) * reach;
  const double of_centre = path.spin() * path.spin() * length(cross(axis, path.pivot()));
  if (of_centre + wobble >= acceleration_) return;
  acceleration_ = of_centre;
  wobble_ = wobble;
}

SweptSeparation gap_at(const SweptCore& a, const SweptCore& b, double fraction, Position guess) {
  const CorePose pose_a = a.path().at(fraction), pose_b = b.path().at(fraction);
  const ClosestPoints closest = closest_points(a.core(), pose_a, b.core(), pose_b, guess);
  if (closest.distance == 0) return {fraction, {}, 0};
  // Unlike the distance, this can only be too small if the search ended early.
  return {fraction, closest.normal, width_along(a, pose_a, b, pose_b, closest.normal)};
}

std::optional<SweptSeparation> advance_until(const SweptCore& a, const SweptCore& b,
                                             SweptSeparation gap, double target, double tolerance,
                                             double limit) {
  for (int step = 0; step < max_advancement_steps && gap.width > target + tolerance; ++step) {
    const double room = gap.width - target, remaining = 1 - gap.fraction;
    const double acceleration = a.acceleration_along(gap.normal) + b.acceleration_along(gap.normal);
    // Look as far ahead as a gap that stays this wide can be proved open.
    const bool to_the_end = acceleration * remaining * remaining <= 7 * room;
    const double span = to_the_end ? remaining : sqrt(7 * room / acceleration);
    const double ahead = to_the_end ? 1 : gap.fraction + span;
    const double room_ahead =
        width_along(a, a.path().at(ahead), b, b.path().at(ahead), gap.normal) - target;

    const double part = first_root(room, room_ahead, acceleration * span * span / 2);
    const double fraction = part == 1 ? ahead : gap.fraction + part * span;
    if (fraction >= limit) return std::nullopt;
    gap = gap_at(a, b, fraction, gap.normal);
  }
  return gap;
}

}  // namespace reprise
