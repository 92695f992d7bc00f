// Joints, a vector at a time. Every kind is a point constraint, three angular rows and three linear
// rows, of which it uses some, and drives on them (joint_terms.hpp):
//
//              point   about x, y   about z   along x, y, z
//   spherical  yes     cone         limited
//   revolute   yes     locked       limited
//   weld       yes     locked       locked
//   distance                                  one, along the gap
//   prismatic          locked       locked    z limited, others locked
//   wheel              gimbal       gimbal    y limited, others locked
//   six-axis           gimbal       gimbal    limited
//   parallel           locked
//   motor
//
// A joint that is solved whole (joint_whole_lanes.hpp) uses none of the rows.
#pragma once

#include "dynamics/kernels/joint_terms.hpp"
#include "dynamics/kernels/joint_whole_lanes.hpp"

namespace reprise::REPRISE_ISA {

/// The mobility of a body's point at its arm, less the body's own inverse mass.
REPRISE_INLINE WideSym angular_mobility(const BatchSide& side) {
  const WideVec r = side.arm;
  const WideSym& m = side.inverse_inertia;
  const WideVec x{m.xy * r.z - m.xz * r.y, m.yy * r.z - m.yz * r.y, m.yz * r.z - m.zz * r.y};
  const WideVec y{m.xz * r.x - m.xx * r.z, m.yz * r.x - m.xy * r.z, m.zz * r.x - m.xz * r.z};
  const Wide zx = m.xx * r.y - m.xy * r.x, zy = m.xy * r.y - m.yy * r.x;
  return {r.z * x.y - r.y * x.z, r.x * y.z - r.z * y.x, r.y * zx - r.x * zy,
          r.x * x.z - r.z * x.x, r.y * x.x - r.x * x.y, r.y * y.x - r.x * y.y};
}

REPRISE_INLINE void measure_angular_rows(ConstraintKind kind, JointLanes& j,
                                         const JointPose& pose) {
  JointRows& rows = j.rows;
  const WideVec z = to_matrix(pose.q).z;
  const WideSym mobility = j.a.inverse_inertia + j.b.inverse_inertia;
  const auto set = [&](Row& row, const JointAngle<Wide>& angle) {
    row.value = angle.value;
    row.axis = pose.axes * angle.axis;
    // About a locked axis only rounding is left to turn, and dividing by that would spin the
    // bodies.
    const Wide least = Real(1e-5) * (mobility.xx + mobility.yy + mobility.zz);
    row.mass = row.used * inverse_or_zero(max(dot(row.axis, mobility * row.axis), least));
  };
  const auto middle = [](const Row& row) { return Real(0.5) * (row.low + row.high); };

  JointAngle<Wide> first = misalignment_about_x(pose.q);
  if (rows.any_cone) {
    const JointAngle<Wide> swing = swing_excess(z, rows.cone_x, rows.cone_y);
    const WideMask cone = rows.has_cone > Real(0);
    first = {select(cone, swing.value, first.value), select(cone, swing.axis, first.axis)};
  }
  set(rows.angular[0], first);
  if (rows.any_hinge) set(rows.angular[1], misalignment_about_y(pose.q));
  if (rows.any_twist) set(rows.angular[2], twist_angle(pose.q, z, middle(rows.angular[2])));
  if (kind != ConstraintKind::GeneralJoint || !j.general.any_gimbal) return;

  const WideMask chosen = j.general.gimbal > Real(0);
  const auto gimbal =
      gimbal_angles(to_matrix(pose.q), middle(rows.angular[1]), middle(rows.angular[2]));
  const JointAngle<Wide> angles[3] = {gimbal.x, gimbal.y, gimbal.z};
  for (int i = 0; i < 3; ++i) {
    Row& row = rows.angular[i];
    const Row other = row;
    set(row, angles[i]);
    row.value = select(chosen, row.value, other.value);
    row.axis = select(chosen, row.axis, other.axis);
    row.mass = select(chosen, row.mass, other.mass);
  }
}

REPRISE_INLINE void measure_rows(ConstraintKind kind, JointLanes& j, WideQuat rotation_a,
                                 WideQuat rotation_b, const WideSym& mobility) {
  const WideQuat frame = rotation_a * j.rows.frame_a;
  const JointPose pose{to_matrix(frame), conjugate(frame) * (rotation_b * j.rows.frame_b)};
  measure_angular_rows(kind, j, pose);
  if (kind == ConstraintKind::GeneralJoint) measure_terms(j, pose, mobility);
}

/// Brings the arms, errors, axes and masses up to the bodies' present poses.
REPRISE_INLINE void measure_joints(const GroupData& group, ConstraintKind kind, JointLanes& j) {
  const WideQuat rotation_a = j.a.rotation(group), rotation_b = j.b.rotation(group);
  j.a.arm = rotate(rotation_a, j.anchor_a);
  j.b.arm = rotate(rotation_b, j.anchor_b);
  const WideVec shift = j.b.read(group.travel).linear - j.a.read(group.travel).linear;
  j.error = (j.offset + (j.b.arm - j.a.arm)) + shift;
  if (kind == ConstraintKind::GeneralJoint) j.a.arm += j.general.reaching * j.error;

  WideSym mobility = angular_mobility(j.a) + angular_mobility(j.b);
  // With an arm far longer than its body, the mass is lost in the rounding of the turning part. The
  // floor keeps the matrix positive definite.
  const Wide straight = max(j.a.inverse_mass + j.b.inverse_mass,
                            Real(1e-5) * (mobility.xx + mobility.yy + mobility.zz));
  // Along an axis that locks hold on both sides, closing the gap would only build up a false force.
  const WideVec freedom =
      WideVec{mobility.xx, mobility.yy, mobility.zz} + j.a.mobility + j.b.mobility;
  const Wide least = Real(1e-4) * (j.a.inverse_mass + j.b.inverse_mass);
  const WideVec closable{select(freedom.x > least, j.error.x, Real(0)),
                         select(freedom.y > least, j.error.y, Real(0)),
                         select(freedom.z > least, j.error.z, Real(0))};
  mobility.xx += straight;
  mobility.yy += straight;
  mobility.zz += straight;
  j.point_mass = inverse(mobility);
  if (kind != ConstraintKind::PointJoint) measure_rows(kind, j, rotation_a, rotation_b, mobility);
  j.error = closable;
}

/// The joint's whole impulse on b: at its anchor, and angular.
REPRISE_INLINE Twist joint_impulse(ConstraintKind kind, const JointLanes& j) {
  Twist total{j.point_impulse, zero_vector()};
  if (kind == ConstraintKind::PointJoint) return total;
  for (const Row& row : j.rows.angular) total.angular += row.impulse * row.axis;
  if (kind == ConstraintKind::GeneralJoint) add_term_impulses(j, total);
  return total;
}

REPRISE_INLINE void choose_rows(JointRows& rows, int lane, const Joint& joint) {
  const Vec3 impulse = joint.angular_impulse;
  if (joint.swing_locked) {
    set_row(rows.angular[0], lane, 0, 0, impulse.x);
    set_row(rows.angular[1], lane, 0, 0, impulse.y);
    rows.any_hinge = true;
  } else if (joint.limit_swing) {
    set_row(rows.angular[0], lane, -unbounded, 0, impulse.x);
    rows.has_cone.set(lane, 1);
    rows.cone_x.set(lane, 1 / max(joint.swing_about_x, least_swing_rad));
    rows.cone_y.set(lane, 1 / max(joint.swing_about_y, least_swing_rad));
    rows.any_cone = true;
  }
  if (joint.limit_twist || joint.twist_locked) {
    set_row(rows.angular[2], lane, joint.twist_low, joint.twist_high, impulse.z);
    rows.any_twist = true;
  }
}

REPRISE_INLINE void prepare_joints(const GroupData& group, const Batch& batch, JointLanes& j) {
  j.a.bind(group, batch, &Constraint::body_a);
  j.b.bind(group, batch, &Constraint::body_b);
  const bool with_rows = batch.kind != ConstraintKind::PointJoint,
             general = batch.kind == ConstraintKind::GeneralJoint;
  if (with_rows) {
    __builtin_memset(static_cast<void*>(&j.rows), 0, sizeof j.rows);
    j.rows.cone_x = j.rows.cone_y = Real(1);
    const auto joint = [&](int lane) { return constraint_in(group, batch, lane).joint; };
    j.rows.frame_a = gather([&](int lane) { return &joint(lane)->frame_a.rotation; });
    j.rows.frame_b = gather([&](int lane) { return &joint(lane)->frame_b.rotation; });
  }
  if (general) __builtin_memset(static_cast<void*>(&j.general), 0, sizeof j.general);
  for (int lane = 0; lane < width; ++lane) {
    const Joint& joint = *constraint_in(group, batch, lane).joint;
    const RigidBody& a = group.bodies[group.slot_of_row[j.a.rows[lane]]];
    const RigidBody& b = group.bodies[group.slot_of_row[j.b.rows[lane]]];
    set_lane(j.anchor_a, lane, joint.frame_a.position - a.local_centre);
    set_lane(j.anchor_b, lane, joint.frame_b.position - b.local_centre);
    set_lane(j.offset, lane, centre_to_centre(a, b));
    set_lane(j.point_impulse, lane, joint.point_locked ? joint.linear_impulse : Vec3{});
    if (joint.solved_whole) {
      choose_whole(j, lane, joint, a, b);
    } else if (with_rows) {
      choose_rows(j.rows, lane, joint);
    }
    if (general) choose_terms(group.step->h, j, lane, joint);
  }
  measure_joints(group, batch.kind, j);
}

REPRISE_INLINE void warm_start_joints(const GroupData& group, const Batch& batch, JointLanes& j) {
  j.lag_a = j.lag_b = zero_vector();
  if (batch.kind == ConstraintKind::GeneralJoint) j.general.lag = zero_vector();
  Twist a = j.a.read(group.velocity), b = j.b.read(group.velocity);
  const Twist impulse = joint_impulse(batch.kind, j);
  exchange(j.a, a, j.b, b, impulse.linear, impulse.angular);
  j.a.write(group.velocity, a);
  j.b.write(group.velocity, b);
}

REPRISE_INLINE void remeasure_joints(const GroupData& group, ConstraintKind kind, JointLanes& j) {
  const Twist before = joint_impulse(kind, j);
  const WideVec was_a = cross(j.a.arm, before.linear) + before.angular;
  const WideVec was_b = cross(j.b.arm, before.linear) + before.angular;
  measure_joints(group, kind, j);
  const Twist after = joint_impulse(kind, j);
  j.lag_a = (cross(j.a.arm, after.linear) + after.angular) - was_a;
  j.lag_b = (cross(j.b.arm, after.linear) + after.angular) - was_b;
  if (kind == ConstraintKind::GeneralJoint) j.general.lag = after.linear - before.linear;
}

template <bool Relax>
REPRISE_INLINE void solve_angular_rows(const StepParameters& step, JointLanes& j, Twist& a,
                                       Twist& b) {
  JointRows& rows = j.rows;
  const auto turn = [&](Row& row) {
    const Wide change = row.solve<Relax>(step, dot(row.axis, b.angular - a.angular));
    a.angular -= change * (j.a.inverse_inertia * row.axis);
    b.angular += change * (j.b.inverse_inertia * row.axis);
  };
  if (rows.any_twist) turn(rows.angular[2]);
  turn(rows.angular[0]);
  if (rows.any_hinge) turn(rows.angular[1]);
}

/// With `Relax`, the bodies have just moved, and errors are held rather than closed.
template <bool Relax>
REPRISE_INLINE void solve_joints(const GroupData& group, const Batch& batch, JointLanes& j) {
  const bool general = batch.kind == ConstraintKind::GeneralJoint;
  if constexpr (Relax) remeasure_joints(group, batch.kind, j);
  Twist a = j.a.read(group.velocity), b = j.b.read(group.velocity);
  if constexpr (!Relax) {
    a.angular -= j.a.inverse_inertia * j.lag_a;
    b.angular += j.b.inverse_inertia * j.lag_b;
    if (general) {
      a.linear -= multiply(j.a.mobility, j.general.lag);
      b.linear += multiply(j.b.mobility, j.general.lag);
    }
  }
  if (general) solve_angular_drives<Relax>(j, a, b);
  if (batch.kind != ConstraintKind::PointJoint) solve_angular_rows<Relax>(*group.step, j, a, b);
  if (general) solve_linear_terms<Relax>(*group.step, j, a, b);

  // The point goes last, because a gap shows more than an angle does.
  const WideVec speed = j.b.at_arm(b) - j.a.at_arm(a);
  WideVec change;
  if constexpr (Relax) {
    change = -(j.point_mass * speed);
  } else {
    const Softness soft = group.step->joint;
    Wide rate = soft.rate;
    if (group.step->closes_slowly)
      rate = closing_rate(*group.step, length(j.point_impulse), length(j.point_mass * j.error));
    change = Wide(soft.scale - 1) * j.point_impulse -
             Wide(soft.scale) * (j.point_mass * (speed + rate * j.error));
  }
  j.point_impulse += change;
  exchange(j.a, a, j.b, b, change, zero_vector());
  if (general && j.general.whole_lanes != 0) solve_whole_lanes(group, batch, j, Relax, a, b);
  j.a.write(group.velocity, a);
  j.b.write(group.velocity, b);

  if (Relax && general && j.general.any_threshold) {
    const Twist total = joint_impulse(batch.kind, j);
    j.general.peak_linear = max(length_squared(total.linear), j.general.peak_linear);
    j.general.peak_angular = max(length_squared(total.angular), j.general.peak_angular);
  }
}

REPRISE_INLINE void store_joints(const GroupData& group, const Batch& batch, const JointLanes& j) {
  const bool general = batch.kind == ConstraintKind::GeneralJoint;
  WideVec linear = j.point_impulse, angular = zero_vector();
  if (batch.kind != ConstraintKind::PointJoint) {
    const Row* rows = j.rows.angular;
    angular = {storable(rows[0].impulse), storable(rows[1].impulse), storable(rows[2].impulse)};
  }
  if (general) {
    const Row* rows = j.general.linear;
    linear += WideVec{rows[0].impulse, rows[1].impulse, rows[2].impulse};
  }
  linear = {storable(linear.x), storable(linear.y), storable(linear.z)};
  for (int lane = 0; lane < batch.count; ++lane) {
    Joint& joint = *constraint_in(group, batch, lane).joint;
    joint.linear_impulse = lane_of(linear, lane);
    joint.angular_impulse = lane_of(angular, lane);
    if (joint.solved_whole) {
      store_whole(j, lane, joint);
    } else if (joint.counts_turns) {
      joint.turned = estimate_turn(group, j, lane, joint);
    }
    if (general && joint.extras.find() != nullptr) {
      store_terms(group.step->h, j, lane, *joint.extras.find());
    }
  }
}

}  // namespace reprise::REPRISE_ISA
