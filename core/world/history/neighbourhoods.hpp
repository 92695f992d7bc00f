// Characters and wheels look at shapes that they have no contact with. These are the shapes that
// such a look can have met, by a test on their canonical state.
#pragma once

#include "world/stages/character_surroundings.hpp"

namespace reprise {

/// Calls visit(body) for each solid shape that is in the box as the tick begins, or that passes
/// through it. It needs a refreshed broad phase, and for the end of a tick `index_paths`.
void for_each_neighbour(const WorldState& world, const Aabb& box, TickPhase phase,
                        FunctionRef<void(Index body)> visit);

}  // namespace reprise
