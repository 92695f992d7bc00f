// Joints, a block at a time. Every kind is a point constraint, three angular rows and three linear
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

#include "dynamics/kernels/joint_measures.hpp"
#include "dynamics/kernels/joint_whole_lanes.hpp"

namespace reprise::REPRISE_ISA {

REPRISE_INLINE WideVec row_impulses(const JointLanes& j) {
  const Row* rows = j.rows.angular;
  return rows[0].impulse * rows[0].axis + rows[1].impulse * rows[1].axis +
         rows[2].impulse * rows[2].axis;
}

/// The whole impulse of a general joint on b: at its anchor, and angular.
REPRISE_PHASE void find_general_impulse(const JointLanes& j, Twist& total) {
  total = {j.point_impulse, row_impulses(j)};
  add_term_impulses(j, total);
}

/// A joint's whole impulse: the linear one on b, and the angular ones about a's and b's centres.
struct JointImpulse {
  WideVec linear, about_a, about_b;
};

REPRISE_INLINE JointImpulse impulse_of(const JointPass& pass) {
  const JointLanes& j = *pass.lanes;
  const auto of = [&](WideVec linear) {
    return JointImpulse{linear, cross(j.a.arm, linear), cross(j.b.arm, linear)};
  };
  const auto with = [](const JointImpulse& impulse, WideVec angular) {
    return JointImpulse{impulse.linear, impulse.about_a + angular, impulse.about_b + angular};
  };
  if (!pass.has_rows()) return of(j.point_impulse);
  if (!pass.is_general()) return with(of(j.point_impulse), row_impulses(j));
  Twist total;
  find_general_impulse(j, total);
  return with(of(total.linear), total.angular);
}

REPRISE_PHASE void warm_start_joints(const GroupData& group, JointBlock& block) {
  for (const JointPass& pass : block) {
    block.fetch_ahead();
    JointLanes& j = *pass.lanes;
    j.lag_a = j.lag_b = zero_vector();
    if (pass.is_general()) j.general.lag = zero_vector();
    const JointImpulse impulse = impulse_of(pass);
    const Twist a = j.a.rows.read(group.velocity);
    j.a.rows.write(group.velocity, {a.linear - multiply(j.a.mobility, impulse.linear),
                                    a.angular - j.a.inverse_inertia * impulse.about_a});
    const Twist b = j.b.rows.read(group.velocity);
    j.b.rows.write(group.velocity, {b.linear + multiply(j.b.mobility, impulse.linear),
                                    b.angular + j.b.inverse_inertia * impulse.about_b});
  }
}

/// After the bodies have moved. It reads no velocity, so the batches may be of any colours.
REPRISE_PHASE void remeasure_joints(const GroupData& group, JointBlock& block) {
  for (const JointPass& pass : block) {
    if (!pass.has_rows()) continue;
    JointLanes& j = *pass.lanes;
    const JointImpulse before = impulse_of(pass);
    j.lag_a = before.about_a;
    j.lag_b = before.about_b;
    if (pass.is_general()) j.general.lag = before.linear;
  }
  measure_joints(group, block, true);
  for (const JointPass& pass : block) {
    if (!pass.has_rows()) continue;
    JointLanes& j = *pass.lanes;
    const JointImpulse after = impulse_of(pass);
    j.lag_a = after.about_a - j.lag_a;
    j.lag_b = after.about_b - j.lag_b;
    if (pass.is_general()) j.general.lag = after.linear - j.general.lag;
  }
}

/// The point goes last, because a gap shows more than an angle does.
template <bool Relax>
REPRISE_INLINE void solve_point(const StepParameters& step, JointLanes& j, Twist& a, Twist& b) {
  const WideVec speed = j.b.at_arm(b) - j.a.at_arm(a);
  WideVec change;
  if constexpr (Relax) {
    change = -(j.point_mass * speed);
  } else {
    const Softness soft = step.joint;
    Wide rate = soft.rate;
    if (step.closes_slowly)
      rate = closing_rate(step, length(j.point_impulse), length(j.point_mass * j.error));
    change = Wide(soft.scale - 1) * j.point_impulse -
             Wide(soft.scale) * (j.point_mass * (speed + rate * j.error));
  }
  j.point_impulse += change;
  exchange(j.a, a, j.b, b, change);
}

template <bool Relax>
REPRISE_PHASE void begin_general(JointPass& pass) {
  JointLanes& j = *pass.lanes;
  if constexpr (!Relax) {
    pass.a.linear -= multiply(j.a.mobility, j.general.lag);
    pass.b.linear += multiply(j.b.mobility, j.general.lag);
  }
  solve_angular_drives<Relax>(j, pass.a, pass.b);
}

template <bool Relax>
REPRISE_PHASE void end_general(const GroupData& group, JointPass& pass) {
  JointLanes& j = *pass.lanes;
  solve_linear_terms<Relax>(*group.step, j, pass.a, pass.b);
  solve_point<Relax>(*group.step, j, pass.a, pass.b);
  if (j.general.whole_lanes != 0) solve_whole_lanes(group, *pass.batch, j, Relax, pass.a, pass.b);
  j.a.rows.write(group.velocity, pass.a);
  j.b.rows.write(group.velocity, pass.b);
  if (!Relax || !j.general.any_threshold) return;
  Twist total;
  find_general_impulse(j, total);
  j.general.peak_linear = max(length_squared(total.linear), j.general.peak_linear);
  j.general.peak_angular = max(length_squared(total.angular), j.general.peak_angular);
}

template <bool Relax>
REPRISE_INLINE void solve_angular_rows(const StepParameters& step, JointBlock& block) {
  constexpr int twist_first[] = {2, 0, 1};
#pragma GCC unroll 1
  for (const int index : twist_first) {
    for (JointPass& pass : block) {
      if (!pass.has_rows()) continue;
      JointLanes& j = *pass.lanes;
      if (index != 0 && !(index == 1 ? j.rows.any_hinge : j.rows.any_twist)) continue;
      Row& row = j.rows.angular[index];
      const Wide change = row.solve<Relax>(step, dot(row.axis, pass.b.angular - pass.a.angular));
      pass.a.angular -= change * (j.a.inverse_inertia * row.axis);
      pass.b.angular += change * (j.b.inverse_inertia * row.axis);
    }
  }
}

/// With `Relax`, the bodies have just moved, and errors are held rather than closed.
template <bool Relax>
REPRISE_PHASE void solve_joints(const GroupData& group, JointBlock& block) {
  if (Relax && !group.remeasures_apart) remeasure_joints(group, block);
  const StepParameters& step = *group.step;
  for (JointPass& pass : block) {
    block.fetch_ahead();
    const JointLanes& j = *pass.lanes;
    pass.a = j.a.rows.read(group.velocity);
    if constexpr (!Relax) pass.a.angular -= j.a.inverse_inertia * j.lag_a;
    pass.b = j.b.rows.read(group.velocity);
    if constexpr (!Relax) pass.b.angular += j.b.inverse_inertia * j.lag_b;
    if (pass.is_general()) begin_general<Relax>(pass);
  }
  // The first batch of a colour needs the most work.
  if (block.begin()->has_rows()) solve_angular_rows<Relax>(step, block);
  for (JointPass& pass : block) {
    block.fetch_ahead();
    if (pass.is_general()) {
      end_general<Relax>(group, pass);
      continue;
    }
    JointLanes& j = *pass.lanes;
    Twist a = pass.a, b = pass.b;
    solve_point<Relax>(step, j, a, b);
    j.a.rows.write(group.velocity, a);
    block.fetch_ahead();
    j.b.rows.write(group.velocity, b);
  }
}

}  // namespace reprise::REPRISE_ISA
