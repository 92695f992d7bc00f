// A joint as up to six linear equations in its impulses, with the locked ones eliminated.
#pragma once

#include "dynamics/joint_speeds.hpp"
#include "dynamics/whole_joint.hpp"

namespace reprise {

/// Where a joint's bodies are, in the world's axes.
struct JointPlacement {
  Quaternion<double> rotation_a, rotation_b;
  /// From a's centre of mass to b's.
  Position offset;
};

struct JointVelocities {
  Position linear_a, angular_a, linear_b, angular_b;
};

/// What a joint gives to b: at its anchor, and angular. Body a takes the opposite.
struct JointImpulse {
  Position linear, angular;
};

/// A joint's three linear and three angular coordinates, numbered as Coordinate. A pinned joint's
/// linear ones are along the world's axes. A ball joint's first angular one is the excess of its
/// swing over its cone, and its second only completes the three axes.
struct JointCoordinates {
  /// From each centre of mass to where the linear impulse acts.
  Position arm_a, arm_b;
  /// Frame a in the world, and frame b in it.
  Quaternion<double> frame, q;
  RowValues values;
  std::array<Position, max_joint_rows> axes;

  double speed(std::size_t coordinate, const JointVelocities& v) const;
  JointVelocities after(const WholeJointPass& pass, JointVelocities v, JointImpulse impulse) const;
};

inline constexpr std::size_t first_angle_row = 3, steering_row = 4, twist_row = 5;

Quaternion<double> in_double(Quat q);

/// The angles about y and z are given within pi of `near_y` and `near_z`.
JointCoordinates measure_joint(const Joint& joint, const WholeJointPass& pass,
                               const JointPlacement& placement, double near_y, double near_z);

/// The end of a range that has none.
inline constexpr double no_joint_limit = 1e30;

/// A coordinate that the joint locks, limits or drives.
struct JointRow {
  std::size_t coordinate;
  /// They are equal if it is locked.
  double low, high;
};

class JointSystem {
 public:
  JointSystem(const Joint& joint, const WholeJointPass& pass, const JointCoordinates& coordinates,
              bool has_locks);

  /// The first `locked` of the `count` rows are locked, and the rest are free.
  std::size_t locked = 0, count = 0;
  std::array<JointRow, max_joint_rows> rows{};
  /// The inertia of the free rows, numbered from 0, while the locked ones hold.
  RowMatrix free_mass{};
  /// The change of each row's speed for an impulse on it, about the pivot if the joint has one.
  RowValues spring_mobility{};

  /// Takes the changes of speed that are wanted of the locked rows, with zeros for the free ones.
  /// Afterwards each free row has the opposite of the change that this brings about in it.
  void eliminate(RowValues& changes) const;
  /// Takes the result of `eliminate`, with the free rows' impulses in their places.
  JointImpulse impulse(RowValues values, const JointCoordinates& coordinates) const;

 private:
  void choose_rows(const Joint& joint, bool can_turn);
  void fill(const WholeJointPass& pass, const JointCoordinates& coordinates);

  /// The upper triangle of the rows' mobility, as Gaussian elimination leaves it.
  RowMatrix mobility_{};
  /// Of the locked rows. It is 0 for one that other rows or the bodies' locks already hold.
  RowValues inverse_pivots_{};
};

}  // namespace reprise
