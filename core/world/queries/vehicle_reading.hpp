#pragma once

#include "reprise/protocol/vehicles_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

protocol::VehicleStateT vehicle_state(const WorldState& world, const Vehicle& vehicle);

}  // namespace reprise
