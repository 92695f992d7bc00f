// What a figure does next: the changes of activity that the step makes.
#pragma once

#include "world/state.hpp"

namespace reprise {

/// After this long, a figure that is to get up no longer waits until it lies still.
inline constexpr Real longest_fall_s = 4;

/// Keeps its errand, unless that was to lie down.
void fall(Figure& figure, bool recovers);

/// Carries the figure's plans along with its support, feels the ground, and starts or ends a step
/// or an action. Leaves `pose` as it was in the world, unless the figure was limp.
void decide(const WorldState& world, const FigureTurn& turn, Vec3 velocity);

/// Of its bones, as they are.
FigurePose pose_of_bodies(const WorldState& world, const Figure& figure, const WorldFrame& frame);

/// Of a body's point, or zero if there is no such body.
Vec3 velocity_at(const WorldState& world, Id body, Position point);

}  // namespace reprise
