#pragma once

#include "dynamics/joint.hpp"
#include "dynamics/patch.hpp"

namespace reprise {

/// Constraints of one colour are sorted by this, so that a batch's lanes need much the same work.
enum class Rank : std::uint8_t {
  GeneralJoint,
  JointWithRows,
  PointJoint,
  FourPoints,
  ThreePoints,
  TwoPoints,
  OnePoint,
};
inline constexpr Index rank_count = 7;

REPRISE_INLINE bool is_joint(Rank rank) { return rank <= Rank::PointJoint; }
REPRISE_INLINE Rank rank_of(const Joint& joint) {
  if (!joint.pinned || joint.extras.find() != nullptr) return Rank::GeneralJoint;
  return joint.hinged || joint.limit_swing || joint.limit_twist ? Rank::JointWithRows
                                                                : Rank::PointJoint;
}
REPRISE_INLINE Rank rank_of_points(unsigned points) { return Rank(rank_count - points); }
REPRISE_INLINE int points_of(Rank rank) { return int(rank_count) - int(rank); }

/// A joint or a patch, as the solver is handed it. At least one body is dynamic and awake.
struct Constraint {
  union {
    Joint* joint;
    Patch* patch;
  };
  /// Slots in the world at first; rows once a group has taken the constraint.
  Index body_a, body_b;
  Rank rank;
  /// A patch with restitution.
  bool bouncy;
  /// A patch whose body a is kinematic.
  bool driven = false;
};

}  // namespace reprise
