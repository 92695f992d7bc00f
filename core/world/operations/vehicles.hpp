// Keeps each vehicle in agreement with its body, and with the bodies that it stands on.
#pragma once

#include "math/function_ref.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

/// Null if there is no vehicle with this id.
const Vehicle* find_vehicle(const WorldState& world, Id id);

/// These two keep the lookups, and leave the body to the caller. `awake` is the body's.
void list_vehicle(Vehicles& vehicles, Vehicle vehicle, bool awake);
void unlist_vehicle(Vehicles& vehicles, Id body);

/// The vehicle's body must exist, and have no vehicle.
void add_vehicle(WorldState& world, Vehicle vehicle);
/// Takes the slot of a body that has one.
void remove_vehicle(WorldState& world, Index slot);

/// Follows a chassis's waking or coming to rest.
void set_vehicle_awake(WorldState& world, Id body, bool awake);
/// Takes the wheels, if the body has any, off the ground when it is disabled or changes its type.
void lift_wheels(WorldState& world, Index slot);
/// Forgets all that a wheel had from the ground.
void leave_ground(WheelMotion& wheel);

/// Calls visit(slot) for each body that this one's wheels are on, and each resting vehicle that is
/// on this one, perhaps more than once. The visitor may wake them.
void for_each_wheel_link(const WorldState& world, const Body& body, FunctionRef<void(Index)> visit);

}  // namespace reprise
