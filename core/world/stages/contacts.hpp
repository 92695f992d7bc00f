// The narrow phase's stage of a step.
#pragma once

#include "world/state.hpp"

namespace reprise {

/// Brings every active pair up to date, raises its events, and wakes the sleepers that were
/// touched, whose own pairs then follow in the same tick.
void collide_pairs(WorldState& world);

/// Fills in what a contact derives from its shapes, once its patches are set.
void derive_contact(WorldState& world, Index slot);

/// The same after a change of material, which also drops impulses that the new one has no use for.
void refresh_contact(WorldState& world, Index slot);

}  // namespace reprise
