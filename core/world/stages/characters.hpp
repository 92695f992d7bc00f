// The stages of a step that move characters.
//
// To the solver a character is a frictionless dynamic capsule. That gives it contacts, events,
// islands and sleep, and lets it weigh on, push and stop other bodies with a finite mass. Where the
// solver takes it is thrown away: the mover finds its way among the other bodies as they will stand
// at the end of the tick.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Before the solver: notes what each awake character stands on, and gives it its pushing force.
void prepare_characters(WorldState& world);
/// After the solver: takes back what it did to the characters.
void undo_character_motions(WorldState& world);
/// Once the other bodies' motions are final: gives the characters theirs, in id order.
void move_characters(WorldState& world);

}  // namespace reprise
