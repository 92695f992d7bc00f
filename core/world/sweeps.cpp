#include "world/sweeps.hpp"

#include "world/loads.hpp"
#include "world/pairs.hpp"
#include "world/paths.hpp"

namespace reprise {
namespace {

constexpr Index sweeps_per_piece = 64;

/// A body that can make less of its motion than this is as good as held in place.
constexpr Real held_fraction = Real(0.02);

/// A slower body is met by a contact before its centre reaches any surface.
bool is_fast(const WorldState& world, const Body& body, const Motion& motion) {
  return body.type == BodyType::Dynamic &&
         travel_of(body, motion) > world.settings.continuous_threshold * body.inner_radius;
}

/// How much of its motion the body can make, among static shapes or among all others.
Real free_fraction(const WorldState& world, Index slot, bool among_static) {
  const Body& body = world.bodies[slot];
  Real fraction = 1;
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    if (shape.sensor) return;
    const Aabb path = path_bounds(world, shape);
    const Sweep sweep = sweep_of(shape, body, world.motions[slot], body);
    const auto meet = [&](Index other_slot) {
      const Shape& other = world.shapes[other_slot];
      const Body& owner = world.bodies[other.body];
      if (other.sensor || (owner.type == BodyType::Static) != among_static) return;
      const Motion motion = motion_of(world, other.body);
      if (!overlaps(path, path_bounds(world, other))) return;
      if (!may_meet(world, shape, other)) return;
      Sweep obstacle = sweep_of(other, owner, motion, body);
      // Another fast bullet stops at the meeting too. Anything else goes on, so the bullet is
      // stopped where it ends up.
      if (!owner.bullet || !is_fast(world, owner, motion)) obstacle.start = obstacle.end;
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
  add_velocity(body, convert<double>((sqrt(max(speed * speed - 2 * work, 0)) - speed) * down), {});
}

void shorten(WorldState& world, Index slot, Real fraction) {
  if (fraction >= 1) return;
  Motion& motion = world.motions[slot];
  undo_fall(world.bodies[slot], world.settings.gravity, (1 - fraction) * motion.shift);
  motion = {fraction * motion.shift, blend(world.bodies[slot].rotation, motion.rotation, fraction)};
}

void sweep_among_static(WorldState& world, Index slot) {
  Motion& motion = world.motions[slot];
  const Quat wanted = motion.rotation;
  const Real fraction = free_fraction(world, slot, true);
  shorten(world, slot, fraction);
  if (fraction >= held_fraction) return;
  // A rod whose centre is held at a surface is pushed only at its sunken end, and would stay so for
  // ever if it could not turn.
  motion.rotation = wanted;
  shorten(world, slot, free_fraction(world, slot, true));
}

void sweep_bullets(WorldState& world, std::span<const Index> bullets) {
  // A bullet can meet a body anywhere along that body's path.
  cover_paths(world, /*only_sensors=*/false);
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

void sweep_fast_bodies(WorldState& world) {
  if (!world.settings.continuous) return;
  const auto sweep = [&](Index begin, Index end, unsigned worker) {
    for (Index place = begin; place < end; ++place) {
      const Index slot = world.awake[place];
      const Body& body = world.bodies[slot];
      const bool fast = is_fast(world, body, world.motions[slot]);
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
