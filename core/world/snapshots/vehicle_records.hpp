// Keeps the vehicles' records and their bodies in agreement.
#pragma once

#include "reprise/protocol/snapshot_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// After the bodies and the characters.
void load_vehicles(WorldState& world, const protocol::Snapshot& snapshot);
/// Throws an Error unless each vehicle suits its body, and the lookups agree with the vehicles.
void validate_vehicles(const WorldState& world);

}  // namespace reprise
