// Sweeps between a bullet and other dynamic bodies, by their relative motion.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Adds to `stops` each place where the bullet, or a body that is no bullet, must stop because the
/// two meet. It needs `index_flights`.
void find_meetings(const WorldState& world, Index bullet, std::vector<SweepHit>& stops);

}  // namespace reprise
