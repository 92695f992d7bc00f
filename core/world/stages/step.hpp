#pragma once

#include "world/stages/step_plan.hpp"

namespace reprise {

/// Takes the world from one tick to the next. Throws, with no state changed, past `max_contacts`.
void step(WorldState& world, StepPlan& plan);

}  // namespace reprise
