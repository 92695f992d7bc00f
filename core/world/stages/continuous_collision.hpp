// Continuous collision: shortens the motions of fast bodies. Every sweep reads frozen poses.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Stops each fast body at the first static or kinematic shape in its way, and then each fast
/// bullet at the first shape of any other body. Velocities are kept for the next tick's contact.
void sweep_fast_bodies(WorldState& world);

}  // namespace reprise
