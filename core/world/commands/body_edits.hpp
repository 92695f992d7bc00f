// Changes to a live body. Those that take the world wake what they affect.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

void override_mass(WorldState& world, Index body, const MassOverride& given);
void change_type(WorldState& world, Index body, BodyType type);
void enable_body(WorldState& world, Index body);
void disable_body(WorldState& world, Index body);
/// Turns a pose to reach into a velocity and a time to stop.
void set_kinematic_target(Body& body, Position position, Quat rotation, std::uint32_t ticks,
                          const Settings& settings);

/// Adds the shape, in place of any with its id. That one's contacts go on if they still can.
void put_shape(WorldState& world, Index body, Shape shape);
void remove_shape(WorldState& world, Index body, Id shape);
/// Of the shape with this id, or of all for 0.
void change_material(WorldState& world, Index body, Id shape, const Material& material);

}  // namespace reprise
