// What a vehicle's definition may leave out.
#pragma once

#include "reprise/protocol/vehicles_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// Sets which wheels steer, drive and have a handbrake. There is one definition for each wheel.
void assign_wheel_roles(std::span<Wheel> wheels,
                        std::span<const std::unique_ptr<protocol::WheelDefT>> definitions);

/// The tuning that suits the vehicle's wheels and the body as it is now.
VehicleTuning default_tuning(const WorldState& world, const Vehicle& vehicle, const Body& chassis);

}  // namespace reprise
