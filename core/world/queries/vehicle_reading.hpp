#pragma once

#include "reprise/protocol/vehicles_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// From the wheel's frame to the chassis's.
Quat wheel_rotation(const Wheel& wheel);
protocol::VehicleStateT vehicle_state(const WorldState& world, const Vehicle& vehicle);

}  // namespace reprise
