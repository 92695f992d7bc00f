// Hit events: impacts that were fast enough, and that the solver really had to stop.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Before the solver: notes how fast the points of a pair with `hit_events` approach.
void add_hit_candidate(WorldState& world, const ActivePair& entry);
/// After it: raises one event for each such pair, at its fastest point that took an impulse.
void raise_hits(WorldState& world);

}  // namespace reprise
