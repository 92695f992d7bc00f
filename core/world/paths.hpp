// The way that each body takes through a tick, between the solver and the move.
#pragma once

#include "collision/sweep.hpp"
#include "world/state.hpp"

namespace reprise {

/// No motion, unless the body is awake.
Motion motion_of(const WorldState& world, Index body);
/// Where the body's origin is after the motion.
Position origin_after(const Body& body, const Motion& motion);
/// At least how far any point of the body moves.
Real travel_of(const Body& body, const Motion& motion);

/// Around the shape all along its body's motion. Like Shape::bounds, a result may depend on it.
Aabb path_bounds(const WorldState& world, const Shape& shape);
/// In the world's axes, from the centre of mass of `viewer` at the start of the tick.
Sweep sweep_of(const Shape& shape, const Body& body, const Motion& motion, const Body& viewer);

/// Widens the broad phase's boxes of awake shapes to their paths.
void cover_paths(WorldState& world, bool only_sensors);

/// Whether a convex collider and another run into each other on their way. A graze does not count.
bool passes_into(const Collider& convex, const Sweep& sweep, const Collider& other,
                 const Sweep& other_sweep);

}  // namespace reprise
