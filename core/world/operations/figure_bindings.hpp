// Keeps a figure's bodies and joints in agreement with its state.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Its bones must exist, and be no other figure's.
void add_figure(WorldState& world, const Figure& figure);
/// Leaves its bones as plain bodies.
void dissolve_figure(WorldState& world, Id id);

/// Follows a change of activity. A powered figure's bones pass through each other.
void update_powered(WorldState& world, const Figure& figure);
/// Has the bones pass through the seat or bed that is in use, since their capsules are thicker than
/// the flesh that must touch it. Only a step may call this: a batch's validator would not know.
void update_seat_filters(WorldState& world, Figure& figure);
/// False once the body that it passes through has been destroyed, even if its id is in use again.
bool is_still_bound_to_seat(const WorldState& world, const Figure& figure);

/// Wakes the figures that sit or lie on a body, or hang from it.
void wake_figures_on(WorldState& world, Index body);

/// Of its bones, as they are.
FigurePose pose_of_bodies(const WorldState& world, const Figure& figure, const WorldFrame& frame);

}  // namespace reprise
