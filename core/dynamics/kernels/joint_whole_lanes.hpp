// The lanes of a batch whose joints are solved whole, one at a time (whole_joint.hpp). The batch
// still carries their impulses, so warm starting and thresholds treat them as any other's.
#pragma once

#include "dynamics/kernels/joint_terms.hpp"

namespace reprise::REPRISE_ISA {

REPRISE_INLINE Vec3 vector_of(const Quad& quad) {
  return {quad.values[0], quad.values[1], quad.values[2]};
}
REPRISE_INLINE Quat rotation_of(const Quad& quad) {
  return {quad.values[0], quad.values[1], quad.values[2], quad.values[3]};
}

REPRISE_INLINE void choose_whole(JointLanes& j, int lane, const Joint& joint, const RigidBody& a,
                                 const RigidBody& b) {
  j.general.whole_lanes |= 1U << lane;
  if (!joint.point_locked) set_lane(j.general.whole_impulse.linear, lane, joint.linear_impulse);
  set_lane(j.general.whole_impulse.angular, lane, joint.angular_impulse);
  begin_whole_joint(joint, a, b, j.whole[lane]);
}

REPRISE_INLINE JointSide side_in_lane(const GroupData& group, const BatchSide& side,
                                      const WideVec& anchor, const Twist& velocity, int lane) {
  const WideSym& m = side.inverse_inertia;
  return {
      .rotation = rotation_of(side.rows[lane].in(group.rotation)),
      .anchor = lane_of(anchor, lane),
      .mobility = lane_of(side.mobility, lane),
      .inverse_inertia = {m.xx[lane], m.yy[lane], m.zz[lane], m.xy[lane], m.xz[lane], m.yz[lane]},
      .linear = lane_of(velocity.linear, lane),
      .angular = lane_of(velocity.angular, lane)};
}

REPRISE_INLINE void solve_whole_lanes(const GroupData& group, const Batch& batch, JointLanes& j,
                                      bool relax, Twist& a, Twist& b) {
  Twist& impulse = j.general.whole_impulse;
  for (int lane = 0; lane < batch.count; ++lane) {
    if ((j.general.whole_lanes >> lane & 1) == 0) continue;
    const Joint& joint = *item_in(group, batch, lane).joint;
    WideVec& linear = joint.point_locked ? j.point_impulse : impulse.linear;
    const Vec3 shift = vector_of(j.b.rows[lane].in(group.travel).first) -
                       vector_of(j.a.rows[lane].in(group.travel).first);
    WholeJointPass pass{.a = side_in_lane(group, j.a, j.anchor_a, a, lane),
                        .b = side_in_lane(group, j.b, j.anchor_b, b, lane),
                        .offset = lane_of(j.offset, lane),
                        .shift = shift,
                        .linear_impulse = lane_of(linear, lane),
                        .angular_impulse = lane_of(impulse.angular, lane),
                        .relax = relax};
    solve_whole_joint(joint, *group.step, pass, j.whole[lane]);
    set_lane(a.linear, lane, pass.a.linear);
    set_lane(a.angular, lane, pass.a.angular);
    set_lane(b.linear, lane, pass.b.linear);
    set_lane(b.angular, lane, pass.b.angular);
    set_lane(linear, lane, pass.linear_impulse);
    set_lane(impulse.angular, lane, pass.angular_impulse);
  }
}

REPRISE_INLINE void store_whole(const JointLanes& j, int lane, Joint& joint) {
  const Twist& impulse = j.general.whole_impulse;
  if (!joint.point_locked) joint.linear_impulse = storable_lane(impulse.linear, lane);
  joint.angular_impulse = storable_lane(impulse.angular, lane);
  joint.running = j.whole[lane].running;
  if (joint.counts_turns) joint.turned = Real(j.whole[lane].angle - j.whole[lane].first_angle);
}

/// For Joint::turned, of a joint that is not solved whole.
REPRISE_INLINE Real estimate_turn(const GroupData& group, const JointLanes& j, int lane,
                                  const Joint& joint) {
  const Vec3 a = vector_of(j.a.rows[lane].in(group.travel).second);
  const Vec3 b = vector_of(j.b.rows[lane].in(group.travel).second);
  if (length_squared(a) < 1 && length_squared(b) < 1) return 0;
  const Quat frame = rotation_of(j.b.rows[lane].in(group.rotation)) * joint.frame_b.rotation;
  const Vec3 axis = to_matrix(frame).z;
  const double substeps = group.step->substeps;
  return Real(substeps *
              (substep_turn(dot(axis, b) / substeps) - substep_turn(dot(axis, a) / substeps)));
}

}  // namespace reprise::REPRISE_ISA
