// The step's stages for figures. They visit only those whose pelvis is awake, in id order.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Before contacts are found: moves each figure's pose on by a tick, and drives its bones to that.
void drive_figures(WorldState& world);
/// After: drives those that a contact has woken to the pose that they slept in, and hands all the
/// drives to the solver.
void attach_pose_drives(WorldState& world);
/// After the solver.
void detach_pose_drives(WorldState& world);

}  // namespace reprise
