// The joints' part of the list of state (fields.hpp).
#pragma once

#include "world/state/fields.hpp"

namespace reprise {

inline const JointTerm& term_at(const JointExtras& extras, std::size_t i) {
  return extras.terms[i];
}
/// Loading asks for each in turn.
inline JointTerm& term_at(JointExtras& extras, std::size_t i) {
  return i < extras.terms.size() ? extras.terms[i] : extras.terms.emplace_back();
}

void joint_term_fields(auto& io, auto& term, protocol::JointTermRecordT& record) {
  io("coordinate", term.coordinate, record.coordinate);
  io("role", term.role, record.role);
  io("frequency", term.frequency, record.frequency, bounds::up_to(limits::max_spring_frequency_hz));
  io("damping_ratio", term.damping_ratio, record.damping_ratio,
     bounds::up_to(limits::max_damping_ratio));
  io("strength", term.strength, record.strength, bounds::up_to(limits::max_load));
  io("goal", term.goal, record.goal,
     term.role == TermRole::Load ? bounds::around_zero(limits::max_load) : bounds::local);
  io("goal_rotation", term.goal_rotation, record.goal_rotation);
}

void joint_fields(auto& io, auto& slot, protocol::JointRecordT& record) {
  auto& joint = slot.joint;
  io("id", joint.id, record.id, bounds::id);
  io("name", slot.name, record.name);
  io("type", joint.type, record.type);
  io("body_a", slot.body_a, record.body_a, bounds::id);
  io("body_b", slot.body_b, record.body_b, bounds::id);
  io("position_a", joint.frame_a.position, record.position_a, bounds::local);
  io("rotation_a", joint.frame_a.rotation, record.rotation_a);
  io("position_b", joint.frame_b.position, record.position_b, bounds::local);
  io("rotation_b", joint.frame_b.rotation, record.rotation_b);
  io("collide_connected", joint.collide_connected, record.collide_connected);
  io("limit_swing", joint.limit_swing, record.limit_swing);
  io("swing_about_x", joint.swing_about_x, record.swing_about_x, bounds::angle);
  io("swing_about_y", joint.swing_about_y, record.swing_about_y, bounds::angle);
  io("limit_twist", joint.limit_twist, record.limit_twist);
  constexpr Bounds twist = bounds::around_zero(limits::max_hinge_angle_rad);
  io("twist_low", joint.twist_low, record.twist_low, twist);
  io("twist_high", joint.twist_high, record.twist_high, twist);
  auto& extras = joint.extras.get();
  io("force_threshold", extras.force_threshold, record.force_threshold,
     bounds::up_to(limits::max_load));
  io("torque_threshold", extras.torque_threshold, record.torque_threshold,
     bounds::up_to(limits::max_load));
  io("breakable", extras.breakable, record.breakable);
  std::size_t count = extras.terms.size();
  io.list("terms", count, record.terms, bounds::up_to(coordinate_count * role_count),
          [&](std::size_t i, protocol::JointTermRecordT& term) {
            joint_term_fields(io, term_at(extras, i), term);
          });
}

void joint_cache_fields(auto& io, auto& joint, protocol::JointCacheT& record) {
  io("linear_impulse", joint.linear_impulse, record.linear_impulse, bounds::finite);
  io("angular_impulse", joint.angular_impulse, record.angular_impulse, bounds::finite);
  io("turns", joint.turns, record.turns, {-limits::max_hinge_turns, limits::max_hinge_turns});
  auto& terms = joint.extras.get().terms;
  std::size_t count = terms.size();
  io.list("terms", count, record.terms, {double(count), double(count)},
          [&](std::size_t i, protocol::JointTermCacheT& term) {
            io("impulse", terms[i].impulse, term.impulse, bounds::finite);
          });
}

}  // namespace reprise
