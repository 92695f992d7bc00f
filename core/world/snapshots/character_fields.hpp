// A character's part of the list of state (state_fields.hpp).
#pragma once

#include "world/snapshots/state_fields.hpp"

namespace reprise {

void character_fields(auto& io, auto& character, protocol::CharacterRecordT& record) {
  constexpr Bounds speed = bounds::around_zero(limits::max_speed_m_per_s);
  constexpr Bounds id_or_none = bounds::up_to(double(limits::max_id));
  io("body", character.body, record.body, bounds::id);
  io("max_slope", character.max_slope, record.max_slope,
     bounds::up_to(limits::max_character_slope_rad));
  io("step_height", character.step_height, record.step_height,
     bounds::up_to(limits::max_character_height_m));
  io("push_force", character.push_force, record.push_force,
     bounds::up_to(limits::max_character_force_n));
  io("walk_velocity", character.walk_velocity, record.walk_velocity, speed);
  io("jump", character.jump, record.jump, bounds::up_to(limits::max_speed_m_per_s));
  io("stride", character.stride, record.stride, speed);
  io("ground_body", character.ground_body, record.ground_body, id_or_none);
  io("ground_shape", character.ground_shape, record.ground_shape, id_or_none);
  io("ground_normal", character.ground_normal, record.ground_normal, bounds::around_zero(1));
  io("ground_velocity", character.ground_velocity, record.ground_velocity, speed);
}

}  // namespace reprise
