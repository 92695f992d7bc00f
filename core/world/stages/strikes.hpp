// Strikes: a kinematic body that moves further in a tick than a contact can see hits a dynamic one.
//
// The impact cannot be left to the next tick's contact, since a bat has turned by then and a mover
// may have stopped. So it is solved when it happens, and the body flies on for the rest of the
// tick.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Whether the body is kinematic, and moves so far that it may reach what it has no contact with.
bool is_striker(const Body& body, const Motion& motion);

/// If a striker hits the body, changes its velocity and its motion, notes what it met in `strikes`,
/// and returns true. It writes to no other body and reads no other dynamic one.
bool follow_strikes(WorldState& world, Index body, std::vector<Strike>& strikes);

/// Makes contacts of the workers' strikes, with their events. The next tick examines them.
void report_strikes(WorldState& world);

}  // namespace reprise
