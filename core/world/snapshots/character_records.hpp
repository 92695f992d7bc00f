// Keeps the characters' records and their bodies in agreement.
#pragma once

#include "reprise/protocol/snapshot_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// After the bodies.
void load_characters(WorldState& world, const protocol::Snapshot& snapshot);
/// Throws an Error unless each character has a body that the mover can move.
void validate_characters(const WorldState& world);

}  // namespace reprise
