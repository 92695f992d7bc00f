// Joints, a vector at a time. Every kind is a point constraint, three angular rows and a linear
// row, of which it uses some:
//
//              point   swing rows   twist row   linear row
//   spherical  yes     cone         limited
//   revolute   yes     locked       limited
//   weld       yes     locked       locked
//   distance                                    locked
#pragma once

#include "dynamics/kernels/joint_rows.hpp"

namespace reprise::REPRISE_ISA {

/// A batch of plain ball joints has no memory for these.
struct JointRows {
  WideQuat frame_a, frame_b;
  /// The cone's inverse half-angles, in the lanes where `has_cone` is 1.
  Wide has_cone, cone_x, cone_y;
  Row angular[3];
  Row linear;
  /// Like JointLanes::lag_a, for the linear impulse.
  WideVec lag;
  bool any_cone, any_hinge, any_twist, any_linear;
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

  JointRows rows;
};

inline constexpr Index point_joint_memory =
    Index(offsetof(JointLanes, rows) / sizeof(QuadPair) + 1);

/// The mobility of a body's point at its arm, less the body's own inverse mass.
REPRISE_INLINE WideSym turning_mobility(const BatchSide& side) {
  const WideVec r = side.arm;
  const WideSym& m = side.inverse_inertia;
  const WideVec x{m.xy * r.z - m.xz * r.y, m.yy * r.z - m.yz * r.y, m.yz * r.z - m.zz * r.y};
  const WideVec y{m.xz * r.x - m.xx * r.z, m.yz * r.x - m.xy * r.z, m.zz * r.x - m.xz * r.z};
  const Wide zx = m.xx * r.y - m.xy * r.x, zy = m.xy * r.y - m.yy * r.x;
  return {r.z * x.y - r.y * x.z, r.x * y.z - r.z * y.x, r.y * zx - r.x * zy,
          r.x * x.z - r.z * x.x, r.y * x.x - r.x * x.y, r.y * y.x - r.x * y.y};
}

REPRISE_INLINE void measure_angular_rows(JointLanes& j, WideQuat rotation_a, WideQuat rotation_b) {
  JointRows& rows = j.rows;
  const WideQuat frame = rotation_a * rows.frame_a;
  const WideQuat q = conjugate(frame) * (rotation_b * rows.frame_b);
  const Matrix3<Wide> axes = to_matrix(frame);
  const WideVec z = to_matrix(q).z;
  const WideSym mobility = j.a.inverse_inertia + j.b.inverse_inertia;
  const auto set = [&](Row& row, const Angle& angle) {
    row.value = angle.value;
    row.axis = axes * angle.axis;
    row.mass = row.used * inverse_or_zero(dot(row.axis, mobility * row.axis));
  };

  Angle first = misalignment_about_x(q);
  if (rows.any_cone) {
    const Angle swing = swing_excess(z, rows.cone_x, rows.cone_y);
    const WideMask cone = rows.has_cone > Real(0);
    first = {select(cone, swing.value, first.value), select(cone, swing.axis, first.axis)};
  }
  set(rows.angular[0], first);
  if (rows.any_hinge) set(rows.angular[1], misalignment_about_y(q));
  Row& twist = rows.angular[2];
  if (rows.any_twist) set(twist, twist_angle(q, z, Real(0.5) * (twist.low + twist.high)));
}

/// Brings the arms, errors, axes and masses up to the bodies' present poses.
REPRISE_INLINE void measure_joints(const GroupData& group, bool with_rows, JointLanes& j) {
  const WideQuat rotation_a = j.a.rotation(group), rotation_b = j.b.rotation(group);
  j.a.arm = rotate(rotation_a, j.anchor_a);
  j.b.arm = rotate(rotation_b, j.anchor_b);
  const WideVec shift = j.b.read(group.travel).linear - j.a.read(group.travel).linear;
  j.error = (j.offset + (j.b.arm - j.a.arm)) + shift;

  WideSym mobility = turning_mobility(j.a) + turning_mobility(j.b);
  // With an arm far longer than its body, the mass is lost in the rounding of the turning part. The
  // floor keeps the matrix positive definite.
  const Wide straight = max(j.a.inverse_mass + j.b.inverse_mass,
                            Real(1e-5) * (mobility.xx + mobility.yy + mobility.zz));
  mobility.xx += straight;
  mobility.yy += straight;
  mobility.zz += straight;
  j.point_mass = inverse(mobility);
  if (!with_rows) return;

  measure_angular_rows(j, rotation_a, rotation_b);
  if (j.rows.any_linear) {
    Row& rod = j.rows.linear;
    rod.value = length(j.error);
    rod.axis = select(rod.value > Real(1e-9), inverse_or_zero(rod.value) * j.error,
                      WideVec{Real(0), Real(1), Real(0)});
    rod.mass = rod.used * inverse_or_zero(dot(rod.axis, mobility * rod.axis));
    j.point_mass = (Real(1) - rod.used) * j.point_mass;
  }
}

/// The joint's whole impulse on b: at its anchor, and angular.
REPRISE_INLINE Twist joint_impulse(bool with_rows, const JointLanes& j) {
  Twist total{j.point_impulse, zero_vector()};
  if (!with_rows) return total;
  for (const Row& row : j.rows.angular) total.angular += row.impulse * row.axis;
  if (j.rows.any_linear) total.linear += j.rows.linear.impulse * j.rows.linear.axis;
  return total;
}

REPRISE_INLINE void set_row(Row& row, int lane, Real low, Real high, Real impulse) {
  row.used.set(lane, 1);
  row.low.set(lane, low);
  row.high.set(lane, high);
  row.impulse.set(lane, impulse);
}

REPRISE_INLINE void choose_rows(JointRows& rows, int lane, const Joint& joint) {
  const Vec3 impulse = joint.angular_impulse;
  if (joint.type == JointType::Revolute || joint.type == JointType::Weld) {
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
  if (joint.limit_twist || joint.type == JointType::Weld) {
    set_row(rows.angular[2], lane, joint.twist_low, joint.twist_high, impulse.z);
    rows.any_twist = true;
  }
  if (joint.type == JointType::Distance) {
    set_row(rows.linear, lane, joint.length, joint.length, joint.linear_impulse.x);
    rows.any_linear = true;
  }
}

REPRISE_INLINE void prepare_joints(const GroupData& group, const Batch& batch, JointLanes& j) {
  j.a.bind(group, batch, &Constraint::body_a);
  j.b.bind(group, batch, &Constraint::body_b);
  const bool with_rows = batch.rank == Rank::JointWithRows;
  if (with_rows) {
    __builtin_memset(static_cast<void*>(&j.rows), 0, sizeof j.rows);
    j.rows.cone_x = j.rows.cone_y = Real(1);
    const auto joint = [&](int lane) { return constraint_in(group, batch, lane).joint; };
    j.rows.frame_a = gather([&](int lane) { return &joint(lane)->frame_a.rotation; });
    j.rows.frame_b = gather([&](int lane) { return &joint(lane)->frame_b.rotation; });
  }
  for (int lane = 0; lane < width; ++lane) {
    const Joint& joint = *constraint_in(group, batch, lane).joint;
    const Body& a = group.bodies[group.slot_of_row[j.a.rows[lane]]];
    const Body& b = group.bodies[group.slot_of_row[j.b.rows[lane]]];
    set_lane(j.anchor_a, lane, joint.frame_a.position - a.local_centre);
    set_lane(j.anchor_b, lane, joint.frame_b.position - b.local_centre);
    set_lane(j.offset, lane, centre_to_centre(a, b));
    set_lane(j.point_impulse, lane,
             joint.type == JointType::Distance ? Vec3{} : joint.linear_impulse);
    if (with_rows) choose_rows(j.rows, lane, joint);
  }
  j.lag_a = j.lag_b = zero_vector();
  measure_joints(group, with_rows, j);
}

REPRISE_INLINE void warm_start_joints(const GroupData& group, const Batch& batch,
                                      const JointLanes& j) {
  Twist a = j.a.read(group.velocity), b = j.b.read(group.velocity);
  const Twist impulse = joint_impulse(batch.rank == Rank::JointWithRows, j);
  exchange(j.a, a, j.b, b, impulse.linear, impulse.angular);
  j.a.write(group.velocity, a);
  j.b.write(group.velocity, b);
}

REPRISE_INLINE void remeasure_joints(const GroupData& group, bool with_rows, JointLanes& j) {
  const Twist before = joint_impulse(with_rows, j);
  const WideVec was_a = cross(j.a.arm, before.linear) + before.angular;
  const WideVec was_b = cross(j.b.arm, before.linear) + before.angular;
  measure_joints(group, with_rows, j);
  const Twist after = joint_impulse(with_rows, j);
  j.lag_a = (cross(j.a.arm, after.linear) + after.angular) - was_a;
  j.lag_b = (cross(j.b.arm, after.linear) + after.angular) - was_b;
  if (with_rows) j.rows.lag = after.linear - before.linear;
}

template <bool Relax>
REPRISE_INLINE void solve_rows(const StepParameters& step, JointLanes& j, Twist& a, Twist& b) {
  JointRows& rows = j.rows;
  const auto turn = [&](Row& row) {
    const Wide change = row.solve<Relax>(step, dot(row.axis, b.angular - a.angular));
    a.angular -= change * (j.a.inverse_inertia * row.axis);
    b.angular += change * (j.b.inverse_inertia * row.axis);
  };
  if (rows.any_twist) turn(rows.angular[2]);
  turn(rows.angular[0]);
  if (rows.any_hinge) turn(rows.angular[1]);
  if (rows.any_linear) {
    if constexpr (!Relax) {
      a.linear -= j.a.inverse_mass * rows.lag;
      b.linear += j.b.inverse_mass * rows.lag;
    }
    Row& rod = rows.linear;
    const Wide change = rod.solve<Relax>(step, dot(rod.axis, j.b.at_arm(b) - j.a.at_arm(a)));
    exchange(j.a, a, j.b, b, change * rod.axis, zero_vector());
  }
}

/// With `Relax`, the bodies have just moved, and errors are held rather than closed.
template <bool Relax>
REPRISE_INLINE void solve_joints(const GroupData& group, const Batch& batch, JointLanes& j) {
  const bool with_rows = batch.rank == Rank::JointWithRows;
  if constexpr (Relax) remeasure_joints(group, with_rows, j);
  Twist a = j.a.read(group.velocity), b = j.b.read(group.velocity);
  if constexpr (!Relax) {
    a.angular -= j.a.inverse_inertia * j.lag_a;
    b.angular += j.b.inverse_inertia * j.lag_b;
  }
  if (with_rows) solve_rows<Relax>(*group.step, j, a, b);

  // The point goes last, because a gap shows more than an angle does.
  const WideVec speed = j.b.at_arm(b) - j.a.at_arm(a);
  WideVec change;
  if constexpr (Relax) {
    change = -(j.point_mass * speed);
  } else {
    const Softness soft = group.step->joint;
    change = Wide(soft.scale - 1) * j.point_impulse -
             Wide(soft.scale) * (j.point_mass * (speed + Wide(soft.rate) * j.error));
  }
  j.point_impulse += change;
  exchange(j.a, a, j.b, b, change, zero_vector());
  j.a.write(group.velocity, a);
  j.b.write(group.velocity, b);
}

REPRISE_INLINE void store_joints(const GroupData& group, const Batch& batch, const JointLanes& j) {
  WideVec linear = j.point_impulse, angular = zero_vector();
  if (batch.rank == Rank::JointWithRows) {
    const Row* rows = j.rows.angular;
    angular = {kept(rows[0].impulse), kept(rows[1].impulse), kept(rows[2].impulse)};
    linear.x += j.rows.linear.impulse;
  }
  linear = {kept(linear.x), kept(linear.y), kept(linear.z)};
  for (int lane = 0; lane < batch.count; ++lane) {
    Joint& joint = *constraint_in(group, batch, lane).joint;
    joint.linear_impulse = lane_of(linear, lane);
    joint.angular_impulse = lane_of(angular, lane);
  }
}

}  // namespace reprise::REPRISE_ISA
