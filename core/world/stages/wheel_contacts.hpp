// Turns a vehicle's tuning, controls and casts into what the solver is handed.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// The chassis's forward speed over what its wheels have found, or through the air.
Real speed_over_ground(const WorldState& world, const Body& chassis,
                       std::span<const WheelHit> hits);

/// Moves the steering on by a tick, and fills in the contact of each wheel. That of a wheel which
/// has no ground has only its mass, engine and brakes. Both lists have the wheels and then their
/// props, as `cast_wheels` gives them. Many may run at once.
void make_wheel_contacts(const WorldState& world, const ActiveVehicle& active,
                         std::span<const WheelHit> hits, std::span<WheelContact> contacts);

}  // namespace reprise
