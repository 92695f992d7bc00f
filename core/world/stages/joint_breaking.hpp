#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// A stage of the step, just before sleep: reports and breaks the joints that were overloaded, and
/// keeps awake the bodies that a motor is moving, however slowly.
void break_overloaded_joints(WorldState& world);

}  // namespace reprise
