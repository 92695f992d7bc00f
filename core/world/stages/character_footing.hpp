// Which ground carries a character along, and how much of its speed other ground passes on.
//
// A character follows firm ground however suddenly that moves. A prop that it has kicked into a
// spin would throw it that way, so on loose ground it keeps its own velocity, and has only the grip
// of its feet to change that.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// A kick gives a body of so many times a character's mass a quarter of the character's speed.
inline constexpr Real heavy_mass_ratio = 3;

/// Whether a body is so much heavier than a character that the character cannot kick it about. One
/// that is not dynamic is.
bool outweighs(const Body& body, const Body& character);

bool is_loose_ground(const WorldState& world, const ActiveCharacter& active, const Body& ground);

/// What a tick on loose ground makes of the character's drift, where the ground has this velocity.
Position drift_on_loose_ground(const WorldState& world, const ActiveCharacter& active,
                               const Body& ground, Position velocity);

/// A character's level stride, cut to its walking speed plus that of any firm body that shoves it.
Position unhurried(const WorldState& world, const ActiveCharacter& active, Position stride);

}  // namespace reprise
