// Makes a world's joints of a file's limits and drives.
//
// A file gives a spring by its stiffness, and a world takes its frequency. The mass that the
// joint moves, as the file places its bodies, turns one into the other.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "reprise/protocol/snapshot_generated.h"
#include "scene/import/gltf_document.hpp"
#include "scene/import/node_transform.hpp"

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

/// A joint of the file, which is a list of limits and drives, sorted by what they act on.
struct JointLimits {
  std::array<JointAxis, 3> linear;
  std::array<JointAxis, 3> angular;
  /// The limit and drive on the distance between the frames' origins.
  JointAxis distance;
  std::optional<Cone> cone;
};

/// Reads the limits and drives of an item of `physicsJoints`.
JointLimits read_joint_limits(const Value& joint, const Warn& warn);

/// The inverse mass and inertia of one of a joint's bodies, in world axes.
struct JointSide {
  double inverse_mass = 0;
  Symmetric3<double> inverse_inertia{};
  /// From the centre of mass to the joint.
  Position arm{};

  /// A null `body` stands for an immovable one.
  static JointSide of(const protocol::BodyRecord* body, Position anchor);
};

class JointMasses {
 public:
  JointMasses(const JointSide& a, const JointSide& b) : sides_{a, b} {}

  /// Returns the effective mass along a direction, in kg.
  double linear(Position axis) const;
  /// Returns the effective moment of inertia about an axis, in kg m^2. A pinned body turns about
  /// the pin, which gives a larger moment than about its centre.
  double angular(Position axis, bool pinned) const;

 private:
  Position velocity_from(Position impulse) const;

  std::array<JointSide, 2> sides_;
};

/// The limits and the drive of one axis that moves the given mass.
protocol::PrismaticT sliding_axis(const JointAxis& joint_axis, double mass, const Warn& warn);
protocol::RevoluteT turning_axis(const JointAxis& joint_axis, double moment, const Warn& warn);

/// One of a joint's two frames and its body, both in the world.
struct JointEnd {
  NodeTransform frame;
  NodeTransform body;
  /// Null if nothing moves the body.
  const protocol::BodyRecord* record;
};

/// The one or more joints that together keep the limits. Only their frames and kinds are set.
std::vector<std::unique_ptr<protocol::JointDefT>> make_joints(const JointLimits& limits,
                                                              const JointEnd& a, const JointEnd& b,
                                                              const Warn& warn);

}  // namespace reprise::gltf
