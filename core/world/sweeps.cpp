#include "world/sweeps.hpp"

#include "collision/sweep.hpp"
#include "reprise/limits.hpp"
#include "world/pairs.hpp"
#include "world/proxies.hpp"

namespace reprise {
namespace {

constexpr Index sweeps_per_piece = 64;

/// A body is fast when some point of it moves by this share of its inner radius in a tick. A slower
/// one is met by a contact before its centre reaches any surface.
constexpr Real fast_share = Real(0.5);

/// A body that can make less of its motion than this is as good as held in place.
constexpr Real held_fraction = Real(0.02);

/// The chord of the turn, at a radius of 1.
Real turn_of(const Body& body, const Motion& motion) {
  return 2 * length((motion.rotation * conjugate(body.rotation)).vector());
}

bool is_fast(const Body& body, const Motion& motion) {
  return body.type == BodyType::Dynamic &&
         length(motion.shift) + body.reach * turn_of(body, motion) > fast_share * body.inner_radius;
}

Motion motion_of(const WorldState& world, Index slot) {
  return world.bodies[slot].awake ? world.motions[slot] : Motion{{}, world.bodies[slot].rotation};
}

Aabb swept_bounds(const Shape& shape, const Body& body, const Motion& motion) {
  const Aabb end = shape_bounds(shape, origin_after(body, motion), motion.rotation);
  // A turning point leaves the line between its ends by less than a quarter of the chord squared.
  const Real turn = turn_of(body, motion);
  return inflate(merge(shape.bounds, end), float(body.reach * turn * turn / 4));
}

/// In the world's axes, from the centre of mass of `mover` at the start of the tick.
Sweep sweep_of(const Shape& shape, const Body& body, const Motion& motion, const Body& mover) {
  const Vec3 start = centre_to_centre(mover, body);
  return {
      from_centre(shape, body), {start, body.rotation}, {start + motion.shift, motion.rotation}};
}

/// How much of its motion the body can make, among static shapes or among all others.
Real free_fraction(const WorldState& world, Index slot, bool among_static) {
  const Body& body = world.bodies[slot];
  Real fraction = 1;
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    if (shape.sensor) return;
    const Aabb path = swept_bounds(shape, body, world.motions[slot]);
    const Sweep sweep = sweep_of(shape, body, world.motions[slot], body);
    const auto meet = [&](Index other_slot) {
      const Shape& other = world.shapes[other_slot];
      const Body& owner = world.bodies[other.body];
      if (other.sensor || (owner.type == BodyType::Static) != among_static) return;
      const Motion motion = motion_of(world, other.body);
      if (!overlaps(path, owner.awake ? swept_bounds(other, owner, motion) : other.bounds)) return;
      if (!may_meet(world, shape, other)) return;
      Sweep obstacle = sweep_of(other, owner, motion, body);
      // Another fast bullet stops at the meeting too. Anything else goes on, so the bullet is
      // stopped where it ends up.
      if (!owner.bullet || !is_fast(owner, motion)) obstacle.start = obstacle.end;
      fraction = time_of_impact(shape.collider, sweep, other.collider, obstacle, fraction);
    };
    if (among_static) {
      world.broad_phase.search_resting(path, shape.mask, meet);
    } else {
      world.broad_phase.search(path, shape.mask, meet);
    }
  });
  return fraction;
}

/// Takes back the speed that a body gained from a fall which it does not get to make. A bounce
/// would otherwise go higher than the drop.
void undo_fall(Body& body, Vec3 gravity, Vec3 lost_shift) {
  const Vec3 pull = body.gravity_factor * gravity;
  const Real work = dot(pull, lost_shift), strength = length(pull);
  if (work <= 0 || strength == 0) return;
  const Vec3 down = pull / strength;
  const Real speed = dot(body.linear_velocity, down);
  if (speed <= 0) return;
  body.linear_velocity -= (speed - sqrt(max(speed * speed - 2 * work, 0))) * down;
}

void shorten(WorldState& world, Index slot, Real fraction) {
  if (fraction >= 1) return;
  Motion& motion = world.motions[slot];
  undo_fall(world.bodies[slot], world.settings.gravity, (1 - fraction) * motion.shift);
  motion = {fraction * motion.shift, blend(world.bodies[slot].rotation, motion.rotation, fraction)};
}

void sweep_among_static(WorldState& world, Index slot) {
  const Quat wanted = world.motions[slot].rotation;
  const Real fraction = free_fraction(world, slot, true);
  shorten(world, slot, fraction);
  if (fraction >= held_fraction) return;
  // A rod whose centre is held at a surface is pushed only at its sunken end, and would stay so for
  // ever if it could not turn.
  world.motions[slot].rotation = wanted;
  shorten(world, slot, free_fraction(world, slot, true));
}

void sweep_bullets(WorldState& world, std::span<const Index> bullets) {
  // A bullet can meet a body anywhere along that body's path.
  for (const Index slot : world.awake) {
    for_each_shape(world, world.bodies[slot], [&](Index shape) {
      const Aabb path = swept_bounds(world.shapes[shape], world.bodies[slot], world.motions[slot]);
      if (!contains(world.broad_phase.box(shape), path)) refit_proxy(world, shape, path);
    });
  }
  world.broad_phase.refresh();
  auto& fractions = world.bullet_fractions;
  fractions.resize(bullets.size());
  world.workers.for_each(Index(bullets.size()), sweeps_per_piece,
                         [&](Index begin, Index end, unsigned) {
                           for (Index i = begin; i < end; ++i)
                             fractions[i] = free_fraction(world, bullets[i], false);
                         });
  for (std::size_t i = 0; i < bullets.size(); ++i) shorten(world, bullets[i], fractions[i]);
}

}  // namespace

Position origin_after(const Body& body, const Motion& motion) {
  const Vec3 shift =
      motion.shift + (body.centre_offset - rotate(motion.rotation, body.local_centre));
  const auto moved = [](double from, double by) {
    // Adding zero would turn -0 into 0.
    return by == 0 ? from : clamp(from + by, -limits::max_position_m, limits::max_position_m);
  };
  return {moved(body.position.x, shift.x), moved(body.position.y, shift.y),
          moved(body.position.z, shift.z)};
}

void sweep_fast_bodies(WorldState& world) {
  if (!world.settings.continuous) return;
  const auto sweep = [&](Index begin, Index end, unsigned worker) {
    for (Index place = begin; place < end; ++place) {
      const Index slot = world.awake[place];
      const Body& body = world.bodies[slot];
      const bool fast = is_fast(body, world.motions[slot]);
      if (fast || body.sunk) sweep_among_static(world, slot);
      if (fast && body.bullet) world.scratch[worker].fast_bullets.push_back(slot);
    }
  };
  for (WorkerScratch& scratch : world.scratch) scratch.fast_bullets.clear();
  world.workers.for_each(Index(world.awake.size()), sweeps_per_piece, sweep);

  auto& bullets = world.scratch[0].fast_bullets;
  for (const WorkerScratch& scratch : std::span(world.scratch).subspan(1)) {
    bullets.insert(bullets.end(), scratch.fast_bullets.begin(), scratch.fast_bullets.end());
  }
  if (!bullets.empty()) sweep_bullets(world, bullets);
}

}  // namespace reprise
