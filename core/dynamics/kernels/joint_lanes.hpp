// A batch of joints in memory. Its kind says how much of this it has.
#pragma once

#include "dynamics/joint_angles.hpp"
#include "dynamics/kernels/block.hpp"
#include "dynamics/kernels/joint_rows.hpp"
#include "dynamics/whole_joint.hpp"

namespace reprise::REPRISE_ISA {

struct JointRows {
  WideQuat frame_a, frame_b;
  /// The cone's inverse half-angles, in the lanes where `has_cone` is 1.
  Wide has_cone, cone_x, cone_y;
  Row angular[3];
  bool any_cone, any_hinge, any_twist;
};

struct GeneralRows {
  /// Each is 1 or 0: the lane has a point constraint; its X is a distance; its angles are a
  /// gimbal's; its rotation is driven only across the z axis.
  Wide point_locked, radial, gimbal, parallel;
  /// 1 where body a is pushed at frame b's origin and not at its own frame's. Two forces that do
  /// not act along one line would turn the pair.
  Wide reaching;
  Row linear[3];
  /// Like JointLanes::lag_a, for the linear impulse.
  WideVec lag;
  /// The greatest squared impulses of the tick's substeps.
  Wide peak_linear, peak_angular;
  WideQuat goal_rotation;
  /// The bits of every lane's terms.
  TermBits terms;
  /// The lanes whose joints are solved whole, which have no rows or terms here.
  unsigned whole_lanes;
  /// Their impulses in the world's axes. A pinned joint's linear one is JointLanes::point_impulse.
  Twist whole_impulse;
  bool any_gimbal, any_parallel, any_threshold;

  REPRISE_INLINE bool has(Coordinate coordinate) const {
    return (terms & term_bits(coordinate)) != 0;
  }
  REPRISE_INLINE bool has(Coordinate coordinate, TermRole role) const {
    return (terms & term_bit(coordinate, role)) != 0;
  }
  REPRISE_INLINE bool drives(Coordinate coordinate) const {
    return (terms & term_bits(coordinate) & ~term_bit(coordinate, TermRole::Limit)) != 0;
  }
};

struct JointLanes {
  BatchSide a, b;
  /// From each centre of mass, in the body's frame.
  WideVec anchor_a, anchor_b;
  /// From a's centre of mass to b's, when the tick began.
  WideVec offset;
  /// From a's anchor to b's.
  WideVec error;
  WideSym point_mass;
  WideVec point_impulse;
  /// A body repeats the last substep's impulses as they were, but the joint has turned since. These
  /// are the angular impulses that make up the difference.
  WideVec lag_a, lag_b;

  /// Of every kind but ConstraintKind::PointJoint.
  JointRows rows;

  /// Only of ConstraintKind::GeneralJoint.
  GeneralRows general;
  Drives<WideVec, WideSym> rotation_drives, origin_drives;
  /// By coordinate.
  Drives<Wide, Wide> axis_drives[6];
  /// Only of the lanes in GeneralRows::whole_lanes.
  WholeJointMemory whole[width];
};

inline constexpr Index point_joint_memory = memory_for(offsetof(JointLanes, rows));
inline constexpr Index row_joint_memory = memory_for(offsetof(JointLanes, general));

/// Frame a in the world, and frame b in it.
struct JointPose {
  Matrix3<Wide> axes;
  WideQuat q;
};

struct JointPass {
  const Batch* batch;
  JointLanes* lanes;
  /// The bodies' velocities.
  Twist a, b;
  JointPose pose;
  /// Frame b's z axis in frame a, and the angles of the first and the last row.
  WideVec z;
  JointAngle<Wide> swing, twist;
  /// Of a general joint: the mobility of the anchors, and the error that they can close.
  WideSym mobility;
  WideVec closable;

  REPRISE_INLINE bool has_rows() const { return batch->kind != ConstraintKind::PointJoint; }
  REPRISE_INLINE bool is_general() const { return batch->kind == ConstraintKind::GeneralJoint; }
};

using JointBlock = Block<JointPass>;

REPRISE_INLINE constexpr Coordinate along(int axis) { return Coordinate(axis); }
REPRISE_INLINE constexpr Coordinate about(int axis) { return Coordinate(3 + axis); }

}  // namespace reprise::REPRISE_ISA
