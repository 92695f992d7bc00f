// Gives the islands that are kept what the narrow phase and the solver found in the replaced step.
#pragma once

#include "world/history/differences.hpp"

namespace reprise {

/// The world is then as if those islands had been through the solver with the others. The lists of
/// active pairs and joints must be sorted. It also logs those bodies' solutions.
void take_old_solutions(WorldState& world, const Differences& differences,
                        const StepHistory& history);

}  // namespace reprise
