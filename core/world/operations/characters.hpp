// Keeps each character in agreement with its body.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

inline bool is_upright(Quat rotation) { return rotation.x == 0 && rotation.z == 0; }

inline bool is_character(const WorldState& world, Id id) {
  return world.characters.by_id.contains(id);
}

/// The character's body must exist.
inline void add_character(WorldState& world, const Character& character) {
  world.characters.by_id.emplace(character.body, character);
  world.bodies[world.order.find(character.body)].character = true;
}

/// Follows the loss of the body's velocity when it falls asleep or is disabled.
inline void halt_character(WorldState& world, Id id) {
  Character& character = world.characters.by_id.at(id);
  character.stride = character.ground_velocity = {};
}

}  // namespace reprise
