// A joint of the file, which is a list of limits and drives, sorted by what they act on.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "scene/import/gltf_document.hpp"

namespace reprise::gltf {

inline constexpr double half_turn_rad = 3.14159265358979323846;

using Warn = std::function<void(const std::string& cause)>;

struct Interval {
  double low;
  double high;
};

/// Pushes with `stiffness * (position - current) + damping * (velocity - current)`.
struct Drive {
  double stiffness = 0;
  double damping = 0;
  double position = 0;
  double velocity = 0;
  std::optional<double> max_force;
  /// Whether the two factors are for each unit of the mass that is driven.
  bool per_mass = false;
};

struct JointAxis {
  /// The limits. Without them the axis is free.
  std::optional<Interval> range;
  std::optional<Drive> drive;

  bool is_locked() const { return range && range->low == 0 && range->high == 0; }
  void narrow(Interval limit);
};

struct Cone {
  std::size_t axis;
  double half_angle;
};

struct JointLimits {
  std::array<JointAxis, 3> linear;
  std::array<JointAxis, 3> angular;
  /// The limit and drive on the distance between the frames' origins.
  JointAxis distance;
  std::optional<Cone> cone;
};

/// Reads the limits and drives of an item of `physicsJoints`.
JointLimits read_joint_limits(const Value& joint, const Warn& warn);

}  // namespace reprise::gltf
