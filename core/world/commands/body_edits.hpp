// Changes to a live body that its contacts and neighbours have to follow. Each wakes what it
// affects.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

void override_mass(WorldState& world, Index body, const MassOverride& given);
void change_type(WorldState& world, Index body, BodyType type);
void enable_body(WorldState& world, Index body);
void disable_body(WorldState& world, Index body);

/// Adds the shape, in place of any with its id. That one's contacts go on if they still can.
void put_shape(WorldState& world, Index body, Shape shape);
void remove_shape(WorldState& world, Index body, Id shape);
/// Of the shape with this id, or of all for 0.
void change_material(WorldState& world, Index body, Id shape, const Material& material);

}  // namespace reprise
