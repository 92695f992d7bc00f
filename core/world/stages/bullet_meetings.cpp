#include "world/stages/bullet_meetings.hpp"

#include "collision/tolerances.hpp"
#include "world/operations/pairs.hpp"
#include "world/stages/flights.hpp"

namespace reprise {
namespace {

/// A body that is this many times heavier than one that it meets is not taken along by it. Nor is
/// it held up, unless it is a bullet.
constexpr Real much_heavier = 2;

bool is_much_heavier(const Body& body, const Body& other) {
  return other.inverse_mass > much_heavier * body.inverse_mass;
}

/// Whether the first of two dynamic bodies, of which one is a bullet, stops where they meet. If
/// only one does, the other takes it along. Mostly the faster one stops.
bool stops_at_meeting(const WorldState& world, Index slot, Index other_slot) {
  const Body &body = world.bodies[slot], &other = world.bodies[other_slot];
  if (!body.awake || body.character) return false;
  if (!other.awake || other.character) return true;
  const Motion &motion = world.motions[slot], &other_motion = world.motions[other_slot];
  if (body.bullet && other.bullet && is_fast(world, body, motion) &&
      is_fast(world, other, other_motion))
    return true;
  if (is_much_heavier(other, body)) return true;
  if (is_much_heavier(body, other) && !body.bullet) return false;
  return std::pair(travel_of(body, motion), body.id) >
         std::pair(travel_of(other, other_motion), other.id);
}

/// Notes where a bullet's shape and one of another dynamic body meet, if they do.
void find_meeting(const WorldState& world, const Shape& shape, const Shape& other,
                  std::vector<SweepHit>& stops) {
  const Body &body = world.bodies[shape.body], &owner = world.bodies[other.body];
  const Motion motion = world.motions[shape.body], other_motion = motion_of(world, other.body);
  // Only the centre of the mover is swept once the two touch, so that is the smaller one.
  const bool swap = std::pair(other.extent.outer_radius, owner.id) <
                    std::pair(shape.extent.outer_radius, body.id);
  const Real travel = swap ? relative_travel(owner, other_motion, body, motion)
                           : relative_travel(body, motion, owner, other_motion);
  const Real thickness =
      owner.bullet ? min(body.inner_radius, owner.inner_radius) : body.inner_radius;
  if (travel <= max(world.settings.continuous_threshold * thickness, contact_margin_m)) return;

  const Sweep own = sweep_of(shape, body, motion, body);
  const Sweep theirs = sweep_of(other, owner, other_motion, body);
  const Real fraction = swap ? time_of_impact(other.collider, theirs, shape.collider, own, 1,
                                              sweep_rules(world, other, shape))
                             : time_of_impact(shape.collider, own, other.collider, theirs, 1,
                                              sweep_rules(world, shape, other));
  if (fraction >= 1 || !overlaps(path_bounds(world, shape), path_bounds(world, other))) return;
  const bool own_stop = stops_at_meeting(world, shape.body, other.body);
  const bool their_stop = stops_at_meeting(world, other.body, shape.body);
  if (own_stop) {
    const bool carried = owner.awake && !their_stop;
    stops.push_back(
        {fraction, owner.id, carried ? carry_after(theirs, motion, fraction) : Vec3{}, shape.body});
  }
  // Another bullet finds its own stop.
  if (!their_stop || owner.bullet) return;
  const Vec3 carry =
      own_stop ? Vec3{} : carry_after(sweep_of(shape, body, motion, owner), other_motion, fraction);
  stops.push_back({fraction, body.id, carry, other.body});
}

}  // namespace

void find_meetings(const WorldState& world, Index bullet, std::vector<SweepHit>& stops) {
  for_each_shape(world, world.bodies[bullet], [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    if (shape.sensor) return;
    search_flights(world, shape, [&](Index other_slot) {
      const Shape& other = world.shapes[other_slot];
      if (should_collide(world, shape, other)) find_meeting(world, shape, other, stops);
    });
  });
}

}  // namespace reprise
