#pragma once

#include "world/state.hpp"

namespace reprise {

/// Brings into the cache what a step will read out of order. Between two ticks a server has stepped
/// other worlds and a game has drawn a frame, so a step seldom finds any of it there. Returns how
/// many bytes that was.
std::size_t warm_up(const WorldState& world);

}  // namespace reprise
