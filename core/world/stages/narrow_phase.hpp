// The narrow phase's stage of a step.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Brings every active pair up to date, raises its events, and wakes the sleepers that were
/// touched, whose own pairs then follow in the same tick.
void collide_pairs(WorldState& world);

}  // namespace reprise
