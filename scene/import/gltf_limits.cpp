#include <algorithm>

#include "reprise/limits.hpp"
#include "scene/import/gltf_joints.hpp"

namespace reprise::gltf {
namespace {

/// In metres or radians. A soft range narrower than this acts more like a spring than like a stop.
constexpr double narrow_soft_range = 0.1;

std::vector<std::size_t> read_axes(const Value& list) {
  std::vector<std::size_t> axes;
  for (const Value& item : list.items()) {
    if (std::ranges::count(axes, item.index_below(3)) > 0) item.refuse("is given twice");
    axes.push_back(item.index_below(3));
  }
  return axes;
}

/// `whole` is the range that limits nothing.
void apply_limit(const Value& limit, Interval range, Interval whole, JointAxis& joint_axis,
                 const Warn& warn) {
  if (range.high - range.low >= whole.high - whole.low) return;
  if (const Value stiffness = limit["stiffness"]) {
    if (stiffness.non_negative() == 0) return;
    const double width = range.high - range.low;
    if (width <= narrow_soft_range && !joint_axis.drive) {
      if (width > 0) warn("a narrow soft limit is approximated by a spring to its middle");
      joint_axis.drive = {stiffness.number(), limit["damping"].non_negative(0),
                          range.low + width / 2};
      return;
    }
    warn("a soft limit is approximated by a hard one");
  }
  // A file's pi is often rounded up.
  constexpr double slack = 1 + 1e-6;
  if (range.low < slack * whole.low || range.high > slack * whole.high) {
    warn("a limit is cut to the range that a joint takes");
  }
  joint_axis.narrow({std::clamp(range.low, whole.low, whole.high),
                     std::clamp(range.high, whole.low, whole.high)});
}

void read_limit(const Value& limit, JointLimits& joint, const Warn& warn) {
  const bool angular = bool(limit["angularAxes"]);
  if (angular == bool(limit["linearAxes"])) {
    limit.refuse("needs exactly one of linearAxes and angularAxes");
  }
  const std::vector<std::size_t> axes = read_axes(limit[angular ? "angularAxes" : "linearAxes"]);
  const double most = angular ? half_turn_rad : limits::max_size_m;
  const Interval whole{-most, most};
  Interval range{limit["min"].number(-most), limit["max"].number(most)};
  if (limit["min"] && limit["max"] && range.low > range.high) limit.refuse("min is above max");
  range.low = std::min(range.low, range.high);
  auto& joint_axes = angular ? joint.angular : joint.linear;
  if (axes.empty()) return;
  if (axes.size() == 1) return apply_limit(limit, range, whole, joint_axes[axes[0]], warn);

  // Over several axes, the limit is on a distance or an angle without a sign.
  range = {std::max(range.low, 0.0), std::max(range.high, 0.0)};
  if (!angular && axes.size() == 3 && range.high >= limits::min_size_m) {
    return apply_limit(limit, range, {0, most}, joint.distance, warn);
  }
  if (range.low > 0) warn("the least value of a limit over several axes is left out");
  if (range.high >= most) return;
  if (angular && axes.size() == 2 && range.high > 0 && !joint.cone && !limit["stiffness"]) {
    joint.cone = {3 - axes[0] - axes[1], range.high};
    return;
  }
  if (range.high > 0) warn("a round limit is approximated by a limit on each of its axes");
  for (const std::size_t axis : axes) {
    apply_limit(limit, {-range.high, range.high}, whole, joint_axes[axis], warn);
  }
}

void read_drive(const Value& given, JointLimits& joint, const Warn& warn) {
  auto& joint_axes =
      given["type"].choice({"linear", "angular"}) == 0 ? joint.linear : joint.angular;
  JointAxis& joint_axis = joint_axes[given["axis"].index_below(3)];
  Drive drive{given["positionTarget"] ? given["stiffness"].non_negative(0) : 0,
              given["damping"].non_negative(0), given["positionTarget"].number(0),
              given["velocityTarget"].number(0)};
  drive.per_mass = given["mode"].choice({"force", "acceleration"}) == 1;
  if (given["maxForce"]) drive.max_force = given["maxForce"].non_negative();
  if (drive.stiffness == 0 && drive.damping == 0) return;
  if (joint_axis.drive) warn("only the last of an axis's drives is kept");
  joint_axis.drive = drive;
}

}  // namespace

void JointAxis::narrow(Interval limit) {
  if (range) {
    limit = {std::clamp(limit.low, range->low, range->high),
             std::clamp(limit.high, range->low, range->high)};
  }
  range = limit;
}

JointLimits read_joint_limits(const Value& joint, const Warn& warn) {
  JointLimits result;
  for (const Value& drive : joint["drives"].items()) read_drive(drive, result, warn);
  for (const Value& limit : joint["limits"].items()) read_limit(limit, result, warn);
  return result;
}

}  // namespace reprise::gltf
