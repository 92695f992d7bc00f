// What a contact derives from its shapes and their materials.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Fills in what a contact derives from its shapes, once its patches are set.
void derive_contact(WorldState& world, Index slot);
/// The same after a change of material, which also drops impulses that the new one has no use for.
void refresh_contact(WorldState& world, Index slot);

}  // namespace reprise
