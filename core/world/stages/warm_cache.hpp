#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Brings into the cache what a step will read out of order. Between two ticks a server has stepped
/// other worlds and a game has drawn a frame, so a step seldom finds any of it there. Returns how
/// many bytes that was.
std::size_t warm_cache(const WorldState& world);

}  // namespace reprise
