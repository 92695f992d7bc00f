#include "world/stages/strike_search.hpp"

#include "collision/tolerances.hpp"
#include "world/operations/one_way_shapes.hpp"
#include "world/operations/pairs.hpp"

namespace reprise {
namespace {

/// A sweep turns the shorter way, and unevenly. So a body that turns by more than a radian, whose
/// half has this cosine, is swept a quarter of the tick at a time.
constexpr Real sliced_turn_cosine = Real(0.8776);
constexpr int turn_slices = 4;

/// Unlike `blend`, it keeps to the way that the body went, which the signs tell.
Quat halfway(Quat a, Quat b) {
  const Quat sum{a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
  return dot(sum, sum) > 0 ? normalize(sum) : a;
}

bool turns_the_long_way(const Body& body, const Motion& motion) {
  return dot(body.rotation, motion.rotation) < 0;
}

Sweep sweep_between(const Shape& shape, const Body& body, const Motion& from, const Motion& to,
                    const Body& viewer) {
  const Vec3 start = centre_to_centre(viewer, body);
  return {from_centre(shape, body),
          {start + from.shift, from.rotation},
          {start + to.shift, to.rotation}};
}

}  // namespace

Motion motion_between(const Motion& from, const Motion& to, Real fraction) {
  if (fraction >= 1) return to;
  const bool turns = from.rotation.vector() != to.rotation.vector();
  return {from.shift + fraction * (to.shift - from.shift),
          turns ? blend(from.rotation, to.rotation, fraction) : from.rotation};
}

Motion motion_until(const Body& body, const Motion& motion, Real time) {
  Motion from{{}, body.rotation}, to = motion;
  if (dot(from.rotation, to.rotation) < sliced_turn_cosine) {
    for (int slices = 1; slices < turn_slices; slices *= 2) {
      const Motion middle{Real(0.5) * (from.shift + to.shift), halfway(from.rotation, to.rotation)};
      time *= 2;
      (time < 1 ? to : from) = middle;
      if (time >= 1) time -= 1;
    }
  }
  return motion_between(from, to, time);
}

Aabb striker_bounds(const Shape& shape, const Body& body, const Motion& motion) {
  if (!turns_the_long_way(body, motion))
    return bounds_between(shape, body, {{}, body.rotation}, motion);
  const Aabb origin =
      merge(translate({}, body.position), translate({}, origin_after(body, motion)));
  return inflate(origin, float(body.reach + contact_margin_m));
}

bool outruns_contact(const WorldState& world, const Body& body, const Motion& motion,
                     const Shape& striker, const Motion& striker_motion) {
  const Body& owner = world.bodies[striker.body];
  // A body that is deep in a one-way shape which then stops would be taken to be passing through.
  const Real depth =
      is_one_way(striker) ? 0 : world.settings.continuous_threshold * body.inner_radius;
  return turns_the_long_way(owner, striker_motion) ||
         relative_travel(body, motion, owner, striker_motion) > max(depth, contact_margin_m);
}

Real time_of_strike(const WorldState& world, const Shape& shape, const StrikeLeg& leg,
                    const Shape& other, const Motion& other_motion, bool in_contact) {
  const Body &body = world.bodies[shape.body], &owner = world.bodies[other.body];
  const SweepRules rules = sweep_rules(world, shape, other, in_contact);
  const auto on_leg = [&](Real time) {
    return motion_between(leg.from, leg.to, (time - leg.time) / (1 - leg.time));
  };
  const int slices =
      dot(owner.rotation, other_motion.rotation) < sliced_turn_cosine ? turn_slices : 1;
  for (int slice = 0; slice < slices; ++slice) {
    const Real from = max(Real(slice) / Real(slices), leg.time);
    const Real to = Real(slice + 1) / Real(slices);
    if (from >= to) continue;
    const Sweep obstacle = sweep_between(other, owner, motion_until(owner, other_motion, from),
                                         motion_until(owner, other_motion, to), body);
    const Real fraction =
        time_of_impact(shape.collider, sweep_between(shape, body, on_leg(from), on_leg(to), body),
                       other.collider, obstacle, 1, rules);
    if (fraction < 1) return min(from + fraction * (to - from), 1);
  }
  return 1;
}

LegImpact first_impact(const WorldState& world, Index slot, const StrikeLeg& leg,
                       std::span<const Strike> met) {
  const Body& body = world.bodies[slot];
  LegImpact first;
  ContactKey first_key;
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    if (shape.sensor) return;
    const Aabb path = bounds_between(shape, body, leg.from, leg.to);
    const auto meet = [&](Index other_slot) {
      const Shape& other = world.shapes[other_slot];
      const Body& owner = world.bodies[other.body];
      if (owner.type == BodyType::Dynamic || !should_collide(world, shape, other)) return;
      const Motion motion = motion_of(world, other.body);
      if (!overlaps(path, owner.awake ? striker_bounds(other, owner, motion) : other.bounds))
        return;
      const bool in_contact =
          are_in_contact(world, shape, other) || std::ranges::any_of(met, [&](const Strike& old) {
            return old.shape == shape_slot && old.other == other_slot;
          });
      const Real time = time_of_strike(world, shape, leg, other, motion, in_contact);
      const ContactKey key{body.id, owner.id, shape.id, other.id};
      if (time >= 1 || std::tie(first.time, first_key) < std::tie(time, key)) return;
      first = {time, shape_slot, other_slot};
      first_key = key;
    };
    world.kinematic_path_tree.search(
        path, [&](Index place) { meet(world.kinematic_paths[place].shape); });
    world.broad_phase.search_among(Activity::Asleep, path, shape.mask, meet);
    world.broad_phase.search_among(Activity::Static, path, shape.mask, meet);
  });
  return first;
}

}  // namespace reprise
