// The way that each body takes through a tick, between the solver and the move.
#pragma once

#include "collision/sweep.hpp"
#include "reprise/limits.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

/// For a loop that has come to `place`: fetches a coming body, and the first shape of a nearer one.
REPRISE_INLINE void prefetch_bodies_ahead(const WorldState& world, std::span<const Index> slots,
                                          std::size_t place) {
  // Enough to hide a trip to main memory behind a few dozen instructions for each body.
  constexpr std::size_t ahead = 8;
  if (place + 2 * ahead >= slots.size()) return;
  prefetch_bytes<sizeof(Body)>(&world.bodies[slots[place + 2 * ahead]]);
  prefetch(&world.motions[slots[place + 2 * ahead]]);
  const Index shape = world.bodies[slots[place + ahead]].first_shape;
  if (shape == no_index) return;
  prefetch(&world.shapes[shape].bounds);
  prefetch(&world.shapes[shape].collider);
}

/// No motion, unless the body is awake.
REPRISE_INLINE Motion motion_of(const WorldState& world, Index slot) {
  return world.bodies[slot].awake ? world.motions[slot] : Motion{{}, world.bodies[slot].rotation};
}

/// Where the body's origin is after the motion.
REPRISE_INLINE Position origin_after(const Body& body, const Motion& motion) {
  Vec3 shift = motion.shift;
  if (body.local_centre != Vec3{})
    shift += body.centre_offset - rotate(motion.rotation, body.local_centre);
  const auto moved = [](double from, double by) {
    // Adding zero would turn -0 into 0.
    return by == 0 ? from : clamp(from + by, -limits::max_position_m, limits::max_position_m);
  };
  return {moved(body.position.x, shift.x), moved(body.position.y, shift.y),
          moved(body.position.z, shift.z)};
}

/// The chord of the turn, at a radius of 1.
REPRISE_INLINE Real turn_of(const Body& body, const Motion& motion) {
  return 2 * length((motion.rotation * conjugate(body.rotation)).vector());
}

/// At least how far any point of the body moves.
REPRISE_INLINE Real travel_of(const Body& body, const Motion& motion) {
  return length(motion.shift) + body.reach * turn_of(body, motion);
}

/// The same in the frame of another body.
Real relative_travel(const Body& body, const Motion& motion, const Body& other,
                     const Motion& other_motion);
/// A slower body is met by a contact before its centre reaches any surface.
REPRISE_INLINE bool is_fast(const WorldState& world, const Body& body, const Motion& motion) {
  return body.type == BodyType::Dynamic &&
         travel_of(body, motion) > world.settings.continuous_threshold * body.inner_radius;
}

/// Around the shape while its body goes from the end of one motion to the end of another.
Aabb bounds_between(const Shape& shape, const Body& body, const Motion& from, const Motion& to);
/// Around the shape all along its body's motion. Like Shape::bounds, a result may depend on it.
Aabb path_bounds(const WorldState& world, const Shape& shape);
/// More than rounding, or a rotation that is not quite unit, can misplace a point of the body by.
REPRISE_INLINE Real pose_error(const Body& body) {
  // A snapshot's rotations are within 1e-4 of unit in their squared length.
  constexpr Real error_per_m = Real(3e-3);
  const Vec3 offset = abs(body.centre_offset);
  return error_per_m * (body.reach + offset.x + offset.y + offset.z);
}

/// A box that holds `path_bounds`, and is much quicker to find. No result may depend on it.
REPRISE_INLINE Aabb loose_path_bounds(const Shape& shape, const Body& body, const Motion& motion) {
  // Eight times the spacing of floats.
  constexpr float rounding = 1e-6F;
  const Quat a = body.rotation, b = motion.rotation;
  const Quat change{b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
  // Twice its length is at least the chord of the turn.
  const Real squared = dot(change, change);
  const Vector3<float> shift = convert<float>(motion.shift), none{};
  const Vector3<float> far = abs(shape.bounds.low) + abs(shift);
  const float margin = float(body.reach * (2 * sqrt(squared) + squared) + pose_error(body)) +
                       rounding * (far.x + far.y + far.z + 1);
  return inflate(
      {shape.bounds.low + min_each(shift, none), shape.bounds.high + max_each(shift, none)},
      margin);
}

/// In the world's axes, from the centre of mass of `viewer` at the start of the tick.
REPRISE_INLINE Sweep sweep_of(const Shape& shape, const Body& body, const Motion& motion,
                              const Body& viewer) {
  const Vec3 start = centre_to_centre(viewer, body);
  return {
      from_centre(shape, body), {start, body.rotation}, {start + motion.shift, motion.rotation}};
}

/// For a sweep of `mover` against `other`. Without `in_contact`, their pair is asked.
SweepRules sweep_rules(const WorldState& world, const Shape& mover, const Shape& other,
                       bool in_contact = false);
/// How far an obstacle takes a body along after they meet at `fraction`.
Vec3 carry_after(const Sweep& obstacle, const Motion& motion, Real fraction);

/// Lists in `long_paths` and `long_path_shapes` the solid shapes whose paths leave their boxes in
/// the broad phase, and sets Shape::on_long_path. It may leave out those that move less than
/// `least_m`.
void mark_long_paths(WorldState& world, float least_m);
/// A shape that moves less is found by where it was. So are characters that have had their turn,
/// for which this covers 30 m/s at 60 Hz.
inline constexpr float short_path_m = 0.5F;
/// Readies `search_paths` for the motions as they are. Paths that leave their shape's box get a
/// tree of their own: in the broad phase, a volley of fast bodies would all become each other's
/// pairs.
void index_paths(WorldState& world);
/// Visits, once, at least each solid shape whose path overlaps `box` or whose bounds are within
/// `short_path_m` of it.
void search_paths(const WorldState& world, const Aabb& box, std::uint64_t mask,
                  FunctionRef<void(Index shape)> visit);
/// False only if the shape's path stays out of the box.
bool may_pass_through(const WorldState& world, const Shape& shape, const Aabb& box);

/// Whether a convex collider and another run into each other on their way. A graze does not count.
bool passes_into(const Collider& convex, const Sweep& sweep, const Collider& other,
                 const Sweep& other_sweep);

}  // namespace reprise
