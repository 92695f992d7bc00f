// What only general joints pay for: linear limits, and every spring, motor and friction.
#pragma once

#include "dynamics/kernels/joint_lanes.hpp"

namespace reprise::REPRISE_ISA {

/// The least share of its free mobility that a spring counts on in a pinned body. Less would be
/// lost in rounding.
inline constexpr Real least_pivoting_fraction = Real(1e-3);
/// Keeps the give of a spring of almost no frequency finite.
inline constexpr Real least_stiffness = Real(1e-12);

REPRISE_INLINE void set_lane(Wide& wide, int lane, Vec3 v) { wide.set(lane, v.x); }
REPRISE_INLINE Vec3 storable_lane(Wide wide, int lane) { return {storable(wide)[lane], 0, 0}; }
REPRISE_INLINE Vec3 storable_lane(WideVec wide, int lane) {
  return lane_of({storable(wide.x), storable(wide.y), storable(wide.z)}, lane);
}

/// Calls visit(drive) on the drive that solves a term which is no limit.
template <class Batch, class Visit>
REPRISE_INLINE void visit_drive(Batch& j, const JointTerm& term, Visit visit) {
  if (term.coordinate < Coordinate::Origin) {
    visit(j.axis_drives[int(term.coordinate)].of[int(term.role)]);
  } else {
    auto& drives = term.coordinate == Coordinate::Origin ? j.origin_drives : j.rotation_drives;
    visit(drives.of[int(term.role)]);
  }
}

REPRISE_INLINE void choose_limit(JointLanes& j, int lane, const Joint& joint,
                                 const JointTerm& term) {
  const int axis = int(term.coordinate) % 3;
  if (term.coordinate >= Coordinate::AboutX) {
    set_row(j.rows.angular[axis], lane, term.goal.x, term.goal.y, joint.angular_impulse[axis]);
    return;
  }
  // The ends of a rope may pass each other.
  const bool rope = joint.type == JointType::Distance && term.goal.x == 0;
  set_row(j.general.linear[axis], lane, rope ? -unbounded : term.goal.x, term.goal.y,
          joint.linear_impulse[axis]);
}

REPRISE_INLINE void choose_drive(Real h, JointLanes& j, int lane, const JointTerm& term) {
  const bool first = (j.general.terms & term.bit()) == 0;
  visit_drive(j, term, [&](auto& drive) {
    if (first) __builtin_memset(static_cast<void*>(&drive), 0, sizeof drive);
    if (!term.is_on()) return;
    drive.max_impulse.set(lane, h * term.strength);
    set_lane(drive.goal, lane, term.goal);
    set_lane(drive.impulse, lane, term.impulse);
    if (term.role != TermRole::Spring) return;
    const Real omega = 2 * pi * term.frequency;
    const Real drag = 2 * term.damping_ratio + h * omega;
    drive.rate.set(lane, omega / max(drag, tiny));
    drive.softness.set(lane, 1 / max(h * omega * drag, least_stiffness));
  });
  if (term.bit() == term_bit(Coordinate::Rotation, TermRole::Spring)) {
    WideQuat& goal = j.general.goal_rotation;
    goal.x.set(lane, term.goal_rotation.x);
    goal.y.set(lane, term.goal_rotation.y);
    goal.z.set(lane, term.goal_rotation.z);
    goal.w.set(lane, term.goal_rotation.w);
  }
}

REPRISE_INLINE void choose_terms(Real h, JointLanes& j, int lane, const Joint& joint) {
  GeneralRows& general = j.general;
  const bool radial = joint.type == JointType::Distance;
  const bool parallel = joint.type == JointType::Parallel;
  general.point_locked.set(lane, Real(joint.point_locked));
  general.radial.set(lane, Real(radial));
  general.reaching.set(lane, Real(!joint.point_locked && !radial));
  const JointExtras* extras = joint.extras.find();
  general.any_threshold |=
      extras != nullptr && (extras->force_threshold > 0 || extras->torque_threshold > 0);
  if (joint.solved_whole) return;
  general.gimbal.set(lane, Real(is_gimbal(joint)));
  general.parallel.set(lane, Real(parallel));
  general.any_parallel |= parallel;
  general.any_gimbal |= is_gimbal(joint);
  j.rows.any_hinge |= is_gimbal(joint);
  if (extras == nullptr) return;
  for (const JointTerm& term : extras->terms) {
    if (term.role == TermRole::Limit) {
      choose_limit(j, lane, joint, term);
    } else {
      choose_drive(h, j, lane, term);
    }
    general.terms |= term.bit();
    j.rows.any_twist |= term.coordinate == Coordinate::AboutZ;
  }
}

REPRISE_INLINE Wide mass_of(Wide mobility) { return inverse_or_zero(mobility); }
REPRISE_INLINE WideSym mass_of(WideSym mobility) {
  // Keeps the matrix positive definite where some direction cannot move.
  const Wide floor = Real(1e-5) * (mobility.xx + mobility.yy + mobility.zz);
  return inverse(mobility + WideSym{floor, floor, floor, Real(0), Real(0), Real(0)});
}

/// `error(goal)` is how far a spring is from its target, `felt()` the mobility that its frequency
/// refers to, and `velocity(goal)` what a motor wants.
template <class V, class M, class Error, class SpringMobility, class Velocity>
REPRISE_INLINE void measure_drives(const GeneralRows& general, Coordinate coordinate,
                                   Drives<V, M>& drives, const M& mobility, Error error,
                                   SpringMobility spring_mobility, Velocity velocity) {
  drives.mobility = mobility;
  auto& [friction, spring, motor] = drives.of;
  if (general.has(coordinate, TermRole::Friction)) friction.mass = mass_of(mobility);
  if (general.has(coordinate, TermRole::Spring)) {
    spring.compliance = spring.softness * spring_mobility();
    spring.mass = mass_of(mobility + spring.compliance);
    spring.wanted = -(spring.rate * error(spring.goal));
  }
  if (general.has(coordinate, TermRole::Motor)) {
    motor.mass = mass_of(mobility);
    motor.wanted = velocity(motor.goal);
  }
}

/// The speed with which a unit angular impulse parts the anchors.
REPRISE_INLINE WideVec parting(const JointLanes& j, WideVec axis) {
  return cross(j.a.inverse_inertia * axis, j.a.arm) + cross(j.b.inverse_inertia * axis, j.b.arm);
}

REPRISE_INLINE Wide mobility_along(const BatchSide& side, WideVec axis) {
  const WideVec lever = cross(side.arm, axis);
  return dot(axis, side.inverse_mass * axis) + dot(lever, side.inverse_inertia * lever);
}

REPRISE_INLINE void measure_linear_axis(JointLanes& j, int index, WideVec axis) {
  GeneralRows& general = j.general;
  Row& row = general.linear[index];
  row.axis = axis;
  row.value = dot(axis, j.error);
  if (index == 0) {
    const WideMask radial = general.radial > Real(0);
    const Wide distance = length(j.error);
    row.axis = select(radial, gap_direction(j.error, distance), row.axis);
    row.value = select(radial, distance, row.value);
  }
  const Wide mobility = mobility_along(j.a, row.axis) + mobility_along(j.b, row.axis);
  row.mass = row.used * inverse_or_zero(mobility);
  measure_drives(
      general, along(index), j.axis_drives[index], mobility,
      [&](Wide target) { return row.value - target; }, [&] { return mobility; },
      [](Wide speed) { return speed; });
}

REPRISE_INLINE void measure_angular_drives(JointLanes& j, int index, const WideSym& turning) {
  const Row& row = j.rows.angular[index];
  const Wide mobility = dot(row.axis, turning * row.axis);
  const auto error = [&](Wide target) {
    const Wide plain = row.value - target;
    return select(row.used > Real(0), plain, angle_near(plain, Wide(0)));
  };
  // A pinned body turns about the pin, and so is heavier than about its centre.
  const auto spring_mobility = [&] {
    const WideVec speed = parting(j, row.axis);
    return max(mobility - dot(speed, j.point_mass * speed), least_pivoting_fraction * mobility);
  };
  measure_drives(j.general, about(index), j.axis_drives[3 + index], mobility, error,
                 spring_mobility, [](Wide speed) { return speed; });
}

/// Takes the direction `free` out of what a spring acts on, in the lanes where `chosen` is 1.
REPRISE_INLINE void release(Drive<WideVec, WideSym>& spring, Wide chosen, WideVec free) {
  const WideVec m = spring.mass * free;
  const WideVec s = -(chosen * inverse_or_zero(dot(free, m))) * m;
  spring.mass =
      spring.mass + WideSym{s.x * m.x, s.y * m.y, s.z * m.z, s.x * m.y, s.x * m.z, s.y * m.z};
  spring.impulse -= (chosen * dot(free, spring.impulse)) * free;
}

REPRISE_INLINE void measure_rotation_drives(JointLanes& j, const JointPose& pose,
                                            const WideSym& turning) {
  const GeneralRows& general = j.general;
  const auto error = [&](WideVec) {
    const WideQuat rest = conjugate(general.goal_rotation) * pose.q;
    WideVec turn = rotation_vector(rest);
    if (general.any_parallel) {
      turn = select(general.parallel > Real(0), swing_vector(to_matrix(rest).z), turn);
    }
    return pose.axes * rotate(general.goal_rotation, turn);
  };
  const auto spring_mobility = [&] {
    const Wide one = Real(1), zero = Real(0);
    const Matrix3<Wide> speeds{parting(j, {one, zero, zero}), parting(j, {zero, one, zero}),
                               parting(j, {zero, zero, one})};
    return turning + (least_pivoting_fraction - one) * project(speeds, j.point_mass);
  };
  measure_drives(general, Coordinate::Rotation, j.rotation_drives, turning, error, spring_mobility,
                 [&](WideVec velocity) { return pose.axes * velocity; });
  if (general.any_parallel && general.has(Coordinate::Rotation, TermRole::Spring)) {
    release(j.rotation_drives.of[int(TermRole::Spring)], general.parallel,
            pose.axes * to_matrix(pose.q).z);
  }
}

/// Follows the angular rows. `mobility` is that of the anchors.
REPRISE_INLINE void measure_terms(JointLanes& j, const JointPose& pose, const WideSym& mobility) {
  const GeneralRows& general = j.general;
  j.point_mass = general.point_locked * j.point_mass;
  const WideSym turning = j.a.inverse_inertia + j.b.inverse_inertia;
  const WideVec axes[3] = {pose.axes.x, pose.axes.y, pose.axes.z};
  for (int i = 0; i < 3; ++i) {
    if (general.has(along(i))) measure_linear_axis(j, i, axes[i]);
    if (general.drives(about(i))) measure_angular_drives(j, i, turning);
  }
  if (general.has(Coordinate::Rotation)) measure_rotation_drives(j, pose, turning);
  if (general.has(Coordinate::Origin)) {
    measure_drives(
        general, Coordinate::Origin, j.origin_drives, mobility,
        [&](WideVec target) { return j.error - pose.axes * target; }, [&] { return mobility; },
        [&](WideVec velocity) { return pose.axes * velocity; });
  }
}

/// Adds what the terms do to b: at its anchor, and angular.
REPRISE_INLINE void add_term_impulses(const JointLanes& j, Twist& total) {
  const GeneralRows& general = j.general;
  for (int i = 0; i < 3; ++i) {
    if (general.has(along(i))) {
      const Row& row = general.linear[i];
      total.linear += (row.impulse + j.axis_drives[i].impulse(general.terms, along(i))) * row.axis;
    }
    if (general.drives(about(i))) {
      total.angular +=
          j.axis_drives[3 + i].impulse(general.terms, about(i)) * j.rows.angular[i].axis;
    }
  }
  if (general.whole_lanes != 0) {
    total.linear += general.whole_impulse.linear;
    total.angular += general.whole_impulse.angular;
  }
  total.linear += j.origin_drives.impulse(general.terms, Coordinate::Origin);
  total.angular += j.rotation_drives.impulse(general.terms, Coordinate::Rotation);
}

template <bool Relax>
REPRISE_INLINE void solve_angular_drives(JointLanes& j, Twist& a, Twist& b) {
  const GeneralRows& general = j.general;
  const auto turn = [&](WideVec impulse) {
    a.angular -= j.a.inverse_inertia * impulse;
    b.angular += j.b.inverse_inertia * impulse;
  };
  if (general.has(Coordinate::Rotation)) {
    turn(
        j.rotation_drives.solve<Relax>(general.terms, Coordinate::Rotation, b.angular - a.angular));
  }
  for (int i = 0; i < 3; ++i) {
    if (!general.drives(about(i))) continue;
    const WideVec axis = j.rows.angular[i].axis;
    const Wide speed = dot(axis, b.angular - a.angular);
    turn(j.axis_drives[3 + i].solve<Relax>(general.terms, about(i), speed) * axis);
  }
}

template <bool Relax>
REPRISE_INLINE void solve_linear_terms(const StepParameters& step, JointLanes& j, Twist& a,
                                       Twist& b) {
  GeneralRows& general = j.general;
  const auto velocity = [&] { return j.b.at_arm(b) - j.a.at_arm(a); };
  const auto push = [&](WideVec impulse) { exchange(j.a, a, j.b, b, impulse); };
  if (general.has(Coordinate::Origin)) {
    push(j.origin_drives.solve<Relax>(general.terms, Coordinate::Origin, velocity()));
  }
  for (int i = 0; i < 3; ++i) {
    if (!general.drives(along(i))) continue;
    const WideVec axis = general.linear[i].axis;
    push(j.axis_drives[i].solve<Relax>(general.terms, along(i), dot(axis, velocity())) * axis);
  }
  for (int i = 0; i < 3; ++i) {
    if (!general.has(along(i), TermRole::Limit)) continue;
    Row& row = general.linear[i];
    push(row.solve<Relax, true>(step, dot(row.axis, velocity())) * row.axis);
  }
}

REPRISE_INLINE void store_terms(Real h, const JointLanes& j, int lane, JointExtras& extras) {
  for (JointTerm& term : extras.terms) {
    if (term.role == TermRole::Limit || (j.general.whole_lanes >> lane & 1) != 0) continue;
    visit_drive(j, term,
                [&](const auto& drive) { term.impulse = storable_lane(drive.impulse, lane); });
  }
  const auto passed = [&](Real threshold, Wide peak) {
    return threshold > 0 && sqrt(peak[lane]) > h * threshold;
  };
  extras.overloaded = passed(extras.force_threshold, j.general.peak_linear) ||
                      passed(extras.torque_threshold, j.general.peak_angular);
}

}  // namespace reprise::REPRISE_ISA
