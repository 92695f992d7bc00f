// The shapes of a live body.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// The slot of the body's shape with this id, or no_index.
Index find_shape(const WorldState& world, const Body& body, Id id);

/// Its geometry must exist. Leaves the body's mass and reach as they are.
Index attach_shape(WorldState& world, Index body, Shape shape);
/// Its pairs and sensor overlaps must be gone.
void detach_shape(WorldState& world, Index shape);

/// Brings the body's inner radius and reach up to date with its shapes and centre.
void measure_body(WorldState& world, Index body);

}  // namespace reprise
