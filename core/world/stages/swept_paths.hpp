// The way that each body takes through a tick, between the solver and the move.
#pragma once

#include "collision/sweep.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

/// No motion, unless the body is awake.
Motion motion_of(const WorldState& world, Index body);
/// Where the body's origin is after the motion.
Position origin_after(const Body& body, const Motion& motion);
/// At least how far any point of the body moves.
Real travel_of(const Body& body, const Motion& motion);
/// The same in the frame of another body.
Real relative_travel(const Body& body, const Motion& motion, const Body& other,
                     const Motion& other_motion);
/// A slower body is met by a contact before its centre reaches any surface.
bool is_fast(const WorldState& world, const Body& body, const Motion& motion);

/// Around the shape while its body goes from the end of one motion to the end of another.
Aabb bounds_between(const Shape& shape, const Body& body, const Motion& from, const Motion& to);
/// Around the shape all along its body's motion. Like Shape::bounds, a result may depend on it.
Aabb path_bounds(const WorldState& world, const Shape& shape);
/// In the world's axes, from the centre of mass of `viewer` at the start of the tick.
Sweep sweep_of(const Shape& shape, const Body& body, const Motion& motion, const Body& viewer);
/// For a sweep of `mover` against `other`. Without `in_contact`, their pair is asked.
SweepRules sweep_rules(const WorldState& world, const Shape& mover, const Shape& other,
                       bool in_contact = false);
/// How far an obstacle takes a body along after they meet at `fraction`.
Vec3 carry_after(const Sweep& obstacle, const Motion& motion, Real fraction);

/// Readies `search_paths` for the motions as they are. Paths that leave their shape's box get a
/// tree of their own: in the broad phase, a volley of fast bodies would all become each other's
/// pairs.
void index_paths(WorldState& world);
/// Visits at least each solid shape whose path overlaps `box`, once, with a box around that path.
void search_paths(const WorldState& world, const Aabb& box, std::uint64_t mask,
                  FunctionRef<void(Index shape, const Aabb& around)> visit);

/// Whether a convex collider and another run into each other on their way. A graze does not count.
bool passes_into(const Collider& convex, const Sweep& sweep, const Collider& other,
                 const Sweep& other_sweep);

}  // namespace reprise
