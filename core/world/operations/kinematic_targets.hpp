// Kinematic targets: a pose to reach, turned into a velocity and a time to stop.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

void set_kinematic_target(Body& body, Position position, Quat rotation, std::uint32_t ticks,
                          const Settings& settings);

}  // namespace reprise
