// The joints' part of the list of state (state_fields.hpp).
#pragma once

#include "world/state_fields.hpp"

namespace reprise {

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
  io("twist_low", joint.twist_low, record.twist_low, bounds::angle);
  io("twist_high", joint.twist_high, record.twist_high, bounds::angle);
  io("length", joint.length, record.length, bounds::size);
}

void joint_cache_fields(auto& io, auto& joint, protocol::JointCacheT& record) {
  io("linear_impulse", joint.linear_impulse, record.linear_impulse, bounds::finite);
  io("angular_impulse", joint.angular_impulse, record.angular_impulse, bounds::finite);
}

}  // namespace reprise
