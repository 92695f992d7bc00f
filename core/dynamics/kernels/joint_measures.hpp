// Brings the arms, errors, axes and masses of joints up to their bodies' present poses.
#pragma once

#include "dynamics/kernels/joint_terms.hpp"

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

/// With `again`, it also finds the lags of point joints, while it has both of their arms.
REPRISE_INLINE void measure_poses(const GroupData& group, JointPass& pass, bool again) {
  JointLanes& j = *pass.lanes;
  const bool lags = again && !pass.has_rows();
  const auto turn_arm = [&](BatchSide& side, WideVec arm, WideVec& lag) {
    if (lags) lag = cross(arm, j.point_impulse) - cross(side.arm, j.point_impulse);
    side.arm = arm;
  };
  const WideQuat rotation_a = j.a.rows.rotation(group);
  turn_arm(j.a, rotate(rotation_a, j.anchor_a), j.lag_a);
  const WideQuat rotation_b = j.b.rows.rotation(group);
  turn_arm(j.b, rotate(rotation_b, j.anchor_b), j.lag_b);
  if (pass.has_rows()) {
    const WideQuat frame = rotation_a * j.rows.frame_a;
    pass.pose = {to_matrix(frame), conjugate(frame) * (rotation_b * j.rows.frame_b)};
    pass.z = to_matrix(pass.pose.q).z;
  }
  const WideVec shift = j.b.rows.read(group.travel).linear - j.a.rows.read(group.travel).linear;
  j.error = (j.offset + (j.b.arm - j.a.arm)) + shift;
  if (pass.is_general()) j.a.arm += j.general.reaching * j.error;
}

REPRISE_INLINE void measure_mobility(JointPass& pass) {
  JointLanes& j = *pass.lanes;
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
  if (pass.is_general()) [[unlikely]] {
    // Its terms are measured by the whole error.
    pass.mobility = mobility;
    pass.closable = closable;
  } else {
    j.error = closable;
  }
  j.point_mass = inverse(mobility);
}

REPRISE_INLINE Wide middle_of(const Row& row) { return Real(0.5) * (row.low + row.high); }

REPRISE_INLINE void measure_swing(JointPass& pass) {
  const JointRows& rows = pass.lanes->rows;
  pass.swing = misalignment_about_x(pass.pose.q);
  if (!rows.any_cone) return;
  const JointAngle<Wide> swing = swing_excess(pass.z, rows.cone_x, rows.cone_y);
  const WideMask cone = rows.has_cone > Real(0);
  pass.swing = {select(cone, swing.value, pass.swing.value),
                select(cone, swing.axis, pass.swing.axis)};
}

REPRISE_INLINE void set_angle(Row& row, const JointPose& pose, const WideSym& mobility,
                              const JointAngle<Wide>& angle) {
  row.value = angle.value;
  row.axis = pose.axes * angle.axis;
  // About a locked axis only rounding is left to turn, and dividing by that would spin the bodies.
  const Wide least = Real(1e-5) * (mobility.xx + mobility.yy + mobility.zz);
  row.mass = row.used * inverse_or_zero(max(dot(row.axis, mobility * row.axis), least));
}

REPRISE_INLINE void measure_angular_rows(JointPass& pass) {
  JointLanes& j = *pass.lanes;
  JointRows& rows = j.rows;
  const WideSym mobility = j.a.inverse_inertia + j.b.inverse_inertia;
  set_angle(rows.angular[0], pass.pose, mobility, pass.swing);
  if (rows.any_hinge)
    set_angle(rows.angular[1], pass.pose, mobility, misalignment_about_y(pass.pose.q));
  if (rows.any_twist) set_angle(rows.angular[2], pass.pose, mobility, pass.twist);
}

REPRISE_INLINE void measure_gimbal(JointLanes& j, const JointPose& pose) {
  JointRows& rows = j.rows;
  const WideMask chosen = j.general.gimbal > Real(0);
  const auto gimbal =
      gimbal_angles(to_matrix(pose.q), middle_of(rows.angular[1]), middle_of(rows.angular[2]));
  const JointAngle<Wide> angles[3] = {gimbal.x, gimbal.y, gimbal.z};
  for (int i = 0; i < 3; ++i) {
    Row& row = rows.angular[i];
    const Row other = row;
    set_angle(row, pose, j.a.inverse_inertia + j.b.inverse_inertia, angles[i]);
    row.value = select(chosen, row.value, other.value);
    row.axis = select(chosen, row.axis, other.axis);
    row.mass = select(chosen, row.mass, other.mass);
  }
}

REPRISE_PHASE void measure_general(JointPass& pass) {
  JointLanes& j = *pass.lanes;
  if (j.general.any_gimbal) measure_gimbal(j, pass.pose);
  measure_terms(j, pass.pose, pass.mobility);
  j.error = pass.closable;
}

REPRISE_PHASE void measure_joints(const GroupData& group, JointBlock& block, bool again) {
  bool any_rows = false;
  for (JointPass& pass : block) {
    block.fetch_ahead();
    measure_poses(group, pass, again);
    any_rows |= pass.has_rows();
  }
  for (JointPass& pass : block) {
    block.fetch_ahead();
    measure_mobility(pass);
  }
  if (!any_rows) return;
  for (JointPass& pass : block) {
    if (pass.has_rows()) measure_swing(pass);
  }
  for (JointPass& pass : block) {
    if (pass.has_rows() && pass.lanes->rows.any_twist)
      pass.twist = twist_angle(pass.pose.q, pass.z, middle_of(pass.lanes->rows.angular[2]));
  }
  for (JointPass& pass : block) {
    if (pass.has_rows()) measure_angular_rows(pass);
    if (pass.is_general()) measure_general(pass);
  }
}

}  // namespace reprise::REPRISE_ISA
