#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Takes the world from one tick to the next. Throws, with no state changed, past `max_contacts`.
void step(WorldState& world);

}  // namespace reprise
