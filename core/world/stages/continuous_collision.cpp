// Continuous collision: shortens the motions of fast bodies. Every sweep reads frozen poses.

#include "world/operations/forces.hpp"
#include "world/operations/pairs.hpp"
#include "world/stages/bullet_meetings.hpp"
#include "world/stages/flights.hpp"
#include "world/stages/kinematic_paths.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/strikes.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

constexpr Index sweeps_per_piece = 64;
/// Most bodies are too slow to be swept, so they are fetched this far ahead.
constexpr Index sweeps_ahead = 16;

/// A body that can make less of its motion than this is as good as held in place.
constexpr Real held_fraction = Real(0.02);

/// Calls meet(fraction, other shape, its sweep) for each shape that the body runs into, among those
/// that search(shape, visit) finds. With each it may give a box that the path must overlap too.
template <class Search, class Meet>
void for_each_impact(const WorldState& world, Index slot, Search search, Meet meet) {
  const Body& body = world.bodies[slot];
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    if (shape.sensor) return;
    std::optional<Aabb> path;
    const auto path_overlaps = [&](const Aabb& box) {
      if (!path) path = path_bounds(world, shape);
      return overlaps(*path, box);
    };
    search(shape, [&](Index other_slot, const Aabb* around = nullptr) {
      const Shape& other = world.shapes[other_slot];
      if (!should_collide(world, shape, other)) return;
      const Body& owner = world.bodies[other.body];
      const Sweep obstacle = sweep_of(other, owner, motion_of(world, other.body), body);
      const Real fraction =
          time_of_impact(shape.collider, sweep_of(shape, body, world.motions[slot], body),
                         other.collider, obstacle, 1, sweep_rules(world, shape, other));
      // The boxes come last, since most sweeps miss and that is proved as quickly.
      if (fraction < 1 && path_overlaps(path_bounds(world, other)) &&
          (around == nullptr || path_overlaps(*around))) {
        meet(fraction, other, obstacle);
      }
    });
  });
}

/// How much of its motion the body can make among static shapes.
Real free_fraction(const WorldState& world, Index slot) {
  Real first = 1;
  for_each_impact(
      world, slot,
      [&](const Shape& shape, const auto& visit) {
        search_along_path(world, shape, Activity::Static, visit);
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
    stop.carry = carry_after(path, world.motions[slot], fraction);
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
  world.bodies[slot].deflected = true;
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

/// Nothing shortens the motion of a kinematic body or a sleeper, so this can run beside the other
/// bodies' sweeps. A sleeping bullet cannot look out for itself, so it counts here too.
void sweep_among_kinematic(WorldState& world, Index slot) {
  const bool meets_bullets = world.revision().relative_sweeps && !world.bodies[slot].bullet;
  stop_at(world, slot, find_stop(world, slot, [&](const Shape& own, const auto& visit) {
            search_kinematic_paths(
                world, own, [&](const KinematicPath& path) { visit(path.shape, &path.bounds); });
            search_along_path(world, own, Activity::Asleep, [&](Index shape) {
              const Body& owner = world.bodies[world.shapes[shape].body];
              if (owner.type == BodyType::Kinematic || (meets_bullets && owner.bullet))
                visit(shape);
            });
          }));
}

/// Without relative sweeps, a fast bullet stops at the first dynamic body that it meets.
void find_own_stop(const WorldState& world, Index slot, std::vector<SweepHit>& stops) {
  stops.push_back(find_stop(world, slot, [&](const Shape& shape, const auto& visit) {
    search_flights(world, shape, visit);
  }));
  stops.back().slot = slot;
}

/// Moves the other workers' lists to the end of the first one's.
template <class Item>
std::vector<Item>& gather_lists(WorldState& world, std::vector<Item> WorkerScratch::* list) {
  std::vector<Item>& all = world.scratch[0].*list;
  for (WorkerScratch& scratch : std::span(world.scratch).subspan(1)) {
    all.insert(all.end(), (scratch.*list).begin(), (scratch.*list).end());
    (scratch.*list).clear();
  }
  return all;
}

void sweep_bullets(WorldState& world) {
  std::vector<Index>& bullets = gather_lists(world, &WorkerScratch::swept_bullets);
  if (bullets.empty()) return;
  index_flights(world, bullets);
  const auto find_stops = world.revision().relative_sweeps ? find_meetings : find_own_stop;
  const auto find = [&](Index begin, Index end, unsigned worker) {
    for (Index i = begin; i < end; ++i)
      find_stops(world, bullets[i], world.scratch[worker].bullet_hits);
  };
  world.workers.for_each(Index(bullets.size()), sweeps_per_piece, find);
  bullets.clear();

  std::vector<SweepHit>& stops = gather_lists(world, &WorkerScratch::bullet_hits);
  std::ranges::sort(stops, {}, [](const SweepHit& stop) {
    return std::tuple(stop.slot, stop.fraction, stop.body);
  });
  Index last = no_index;
  for (const SweepHit& stop : stops) {
    if (std::exchange(last, stop.slot) != stop.slot) stop_at(world, stop.slot, stop);
  }
  stops.clear();
}

}  // namespace

void sweep_fast_bodies(WorldState& world, std::span<const Index> bodies) {
  if (!world.settings.continuous) return;
  const bool relative = world.revision().relative_sweeps;
  const bool any_striker = index_kinematic_paths(world);
  const bool any_others = !world.kinematic_paths.empty() || world.broad_phase.has_sleepers();
  const auto sweep = [&](Index begin, Index end, unsigned worker) {
    WorkerScratch& scratch = world.scratch[worker];
    for (Index place = begin; place < end; ++place) {
      if (place + sweeps_ahead < end) {
        const Body& coming = world.bodies[bodies[place + sweeps_ahead]];
        prefetch(&coming);
        prefetch(&coming.deep_in_mesh);
        prefetch(&coming.reach);
        prefetch(&world.motions[bodies[place + sweeps_ahead]]);
      }
      const Index slot = bodies[place];
      const Body& body = world.bodies[slot];
      if (body.type != BodyType::Dynamic) continue;
      const bool fast = is_fast(world, body, world.motions[slot]);
      const bool swept = fast || body.deep_in_mesh;
      if (swept) sweep_among_static(world, slot);
      const bool struck = any_striker && follow_strikes(world, slot, scratch.strikes);
      if (swept && !struck && any_others) sweep_among_kinematic(world, slot);
      if (body.bullet && (fast || (relative && !body.character)))
        scratch.swept_bullets.push_back(slot);
    }
  };
  world.workers.for_each(Index(bodies.size()), sweeps_per_piece, sweep);
  report_strikes(world);
  sweep_bullets(world);
}

}  // namespace reprise
