// Keeps the characters' records and their bodies in agreement.
#pragma once

#include "reprise/protocol/snapshot_generated.h"
#include "world/state.hpp"

namespace reprise {

/// Its body must exist.
void add_character(WorldState& world, const Character& character);
/// After the bodies.
void load_characters(WorldState& world, const protocol::Snapshot& snapshot);
/// Throws an Error unless each character has a body that the mover can move.
void validate_characters(const WorldState& world);

inline bool is_upright(Quat rotation) { return rotation.x == 0 && rotation.z == 0; }

}  // namespace reprise
