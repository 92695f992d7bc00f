// Continuous collision: shortens the motions of fast bodies. Every sweep reads frozen poses.

#include "world/operations/forces.hpp"
#include "world/operations/pairs.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/swept_paths.hpp"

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

/// Calls meet(fraction, other shape, its sweep) for each shape that `search` finds and that the
/// body runs into.
template <class Search, class Meet>
void for_each_impact(const WorldState& world, Index slot, Search search, Meet meet) {
  const Body& body = world.bodies[slot];
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    if (shape.sensor) return;
    const Aabb path = path_bounds(world, shape);
    const Sweep sweep = sweep_of(shape, body, world.motions[slot], body);
    search(path, shape.mask, [&](Index other_slot) {
      const Shape& other = world.shapes[other_slot];
      if (!overlaps(path, path_bounds(world, other)) || !should_collide(world, shape, other))
        return;
      const Sweep obstacle =
          sweep_of(other, world.bodies[other.body], motion_of(world, other.body), body);
      const Real fraction = time_of_impact(shape.collider, sweep, other.collider, obstacle, 1);
      if (fraction < 1) meet(fraction, other, obstacle);
    });
  });
}

/// How much of its motion the body can make among static shapes.
Real free_fraction(const WorldState& world, Index slot) {
  Real first = 1;
  for_each_impact(
      world, slot,
      [&](const Aabb& path, std::uint64_t mask, const auto& visit) {
        world.broad_phase.search_among(Activity::Static, path, mask, visit);
      },
      [&](Real fraction, const Shape&, const Sweep&) { first = min(first, fraction); });
  return first;
}

template <class Search>
SweepHit find_stop(const WorldState& world, Index slot, Search search) {
  SweepHit stop;
  for_each_impact(world, slot, search, [&](Real fraction, const Shape& other, const Sweep& path) {
    const Body& owner = world.bodies[other.body];
    if (std::pair(stop.fraction, stop.body) <= std::pair(fraction, owner.id)) return;
    stop = {fraction, owner.id};
    // Another fast bullet stops at the meeting too. Anything else goes on, and takes the bullet
    // with it, so that the next tick finds them touching as they met.
    if (!owner.awake || (owner.bullet && is_fast(world, owner, world.motions[other.body]))) return;
    const Transform meeting{
        path.start.position + fraction * (path.end.position - path.start.position),
        blend(path.start.rotation, path.end.rotation, fraction)};
    const Vec3 centre = fraction * world.motions[slot].shift;
    stop.carry = to_outer(path.end, to_inner(meeting, centre)) - centre;
  });
  return stop;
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
  const Real fraction = free_fraction(world, slot);
  shorten(world, slot, fraction);
  if (fraction >= held_fraction) return;
  // A rod whose centre is held at a surface is pushed only at its sunken end, and would stay so for
  // ever if it could not turn.
  motion.rotation = wanted;
  shorten(world, slot, free_fraction(world, slot));
}

void stop_at(WorldState& world, Index slot, const SweepHit& stop) {
  shorten(world, slot, stop.fraction);
  if (stop.carry == Vec3{}) return;
  world.motions[slot].shift += stop.carry;
  sweep_among_static(world, slot);
}

void index_kinematic_paths(WorldState& world) {
  world.kinematic_paths.clear();
  for (const Index body : world.awake) {
    if (world.bodies[body].type != BodyType::Kinematic) continue;
    for_each_shape(world, world.bodies[body], [&](Index slot) {
      world.kinematic_paths.push_back({path_bounds(world, world.shapes[slot]), slot});
    });
  }
  world.kinematic_path_tree.build(world.kinematic_paths);
}

/// Nothing shortens a kinematic body's motion, so this can run beside the other bodies' sweeps.
void sweep_among_kinematic(WorldState& world, Index slot) {
  stop_at(world, slot,
          find_stop(world, slot, [&](const Aabb& path, std::uint64_t mask, const auto& visit) {
            world.kinematic_path_tree.search(path, visit);
            world.broad_phase.search_among(Activity::Asleep, path, mask, [&](Index shape) {
              if (world.bodies[world.shapes[shape].body].type == BodyType::Kinematic) visit(shape);
            });
          }));
}

SweepHit find_bullet_stop(const WorldState& world, Index slot) {
  return find_stop(world, slot, [&](const Aabb& path, std::uint64_t mask, const auto& visit) {
    search_paths(world, path, mask, [&](Index shape, const Aabb&) {
      if (world.bodies[world.shapes[shape].body].type == BodyType::Dynamic) visit(shape);
    });
  });
}

void sweep_bullets(WorldState& world, std::span<const Index> bullets) {
  index_paths(world);
  auto& stops = world.bullet_hits;
  stops.resize(bullets.size());
  const auto find = [&](Index begin, Index end, unsigned) {
    for (Index i = begin; i < end; ++i) stops[i] = find_bullet_stop(world, bullets[i]);
  };
  world.workers.for_each(Index(bullets.size()), sweeps_per_piece, find);
  for (std::size_t i = 0; i < bullets.size(); ++i) stop_at(world, bullets[i], stops[i]);
}

}  // namespace

void sweep_fast_bodies(WorldState& world) {
  if (!world.settings.continuous) return;
  index_kinematic_paths(world);
  const auto sweep = [&](Index begin, Index end, unsigned worker) {
    for (Index place = begin; place < end; ++place) {
      const Index slot = world.awake[place];
      const Body& body = world.bodies[slot];
      const bool fast = is_fast(world, body, world.motions[slot]);
      if (fast || body.deep_in_mesh) {
        sweep_among_static(world, slot);
        sweep_among_kinematic(world, slot);
      }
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
