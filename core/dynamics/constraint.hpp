#pragma once

#include "dynamics/joint.hpp"
#include "dynamics/patch.hpp"
#include "dynamics/wheel_contact.hpp"

namespace reprise {

/// Constraints of one colour are sorted by this, so that a batch's lanes need much the same work.
enum class ConstraintKind : std::uint8_t {
  GeneralJoint,
  /// These two have angular rows beside the point: one that holds the swing, and one that does not.
  HingeJoint,
  LimitedBallJoint,
  PointJoint,
  Wheel,
  FourPoints,
  ThreePoints,
  TwoPoints,
  OnePoint,
};
inline constexpr Index kind_count = 9;

REPRISE_INLINE bool is_joint(ConstraintKind kind) { return kind <= ConstraintKind::PointJoint; }
REPRISE_INLINE bool is_contact(ConstraintKind kind) { return kind >= ConstraintKind::FourPoints; }
REPRISE_INLINE ConstraintKind kind_of(const Joint& joint) {
  if (!joint.point_locked || joint.solved_whole || joint.extras.find() != nullptr)
    return ConstraintKind::GeneralJoint;
  if (joint.swing_locked) return ConstraintKind::HingeJoint;
  return joint.limit_swing || joint.limit_twist ? ConstraintKind::LimitedBallJoint
                                                : ConstraintKind::PointJoint;
}
REPRISE_INLINE ConstraintKind contact_kind(unsigned points) {
  return ConstraintKind(kind_count - points);
}
REPRISE_INLINE int points_of(ConstraintKind kind) { return int(kind_count) - int(kind); }

union ConstraintItem {
  Joint* joint;
  Patch* patch;
  WheelContact* wheel;
};

/// A joint, a wheel or a patch, as the solver is handed it. At least one body is dynamic and awake.
struct Constraint {
  ConstraintItem item;
  /// The bodies' slots.
  Index body_a, body_b;
  ConstraintKind kind;
  /// A patch with restitution.
  bool has_restitution;
  /// A patch whose body a is kinematic.
  bool a_is_kinematic = false;
};

}  // namespace reprise
