// What a figure does next: the changes of activity that the step makes.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Carries the figure's plans along with its support, feels the ground, and starts or ends a step
/// or an action. Leaves `pose` as it was in the world, unless the figure was limp.
void update_activity(const WorldState& world, const ActiveFigure& active, Vec3 velocity);

/// Of a body's point, or zero if there is no such body.
Vec3 velocity_at(const WorldState& world, Id body, Position point);

}  // namespace reprise
