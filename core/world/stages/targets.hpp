// Kinematic targets: a pose to reach, turned into a velocity and a time to stop.
#pragma once

#include "world/state.hpp"

namespace reprise {

void aim_at(Body& body, Position position, Quat rotation, std::uint32_t ticks,
            const Settings& settings);

/// Before the solver. A body keeps its velocity until now, so that one which is given a new target
/// in every tick never stops.
void stop_arrived_bodies(WorldState& world);

}  // namespace reprise
