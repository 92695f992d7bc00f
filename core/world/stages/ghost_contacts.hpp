// Seams between level static shapes.
//
// A body that slides from one onto the next meets the second one's edge or side, which is really
// buried in the floor. Such a patch is hidden from the solver when the same shape stands on another
// patch whose plane covers it, and nothing rises above that plane there.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Sets ActivePair::ghost_patches.
void suppress_ghost_contacts(WorldState& world);

}  // namespace reprise
