// Keeps each character in agreement with its body.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

inline bool is_upright(Quat rotation) { return rotation.x == 0 && rotation.z == 0; }

inline bool is_character(const WorldState& world, Id id) {
  return world.characters.by_id.contains(id);
}

inline const Collider& capsule_of(const WorldState& world, const Body& character) {
  return world.shapes[character.first_shape].collider;
}

inline Real height_of(const Collider& capsule) {
  return 2 * (capsule.radius + capsule.half_extents.y);
}

/// Heights that differ by less than this share of themselves differ only by rounding.
inline constexpr double same_height_share = 1e-6;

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
