#include "world/stages/sleep.hpp"

#include <unordered_set>

#include "world/history/touch.hpp"
#include "world/joints.hpp"
#include "world/proxies.hpp"
#include "world/stages/characters.hpp"
#include "world/stages/pairs.hpp"
#include "world/stages/sensors.hpp"

namespace reprise {
namespace {

/// A body is still while no point of it is faster than this: under a millimetre a frame.
constexpr Real still_speed_m_per_s = Real(0.05);
/// Long enough that a thrown or swinging body is not caught at its turning point.
constexpr double time_to_sleep_s = 0.5;
/// Above what is left of the speed of a body that presses against a stop.
constexpr Real carried_speed_m_per_s = Real(0.002);

/// Calls visit(slot) for each body that this one pushes on, through a contact or a joint.
template <class Visit>
void for_each_linked(const WorldState& world, const Body& body, Visit visit) {
  PairLists::for_each(body, world.pairs, [&](Index pair, Index other) {
    if (world.pairs[pair].touching) visit(other);
  });
  JointLists::for_each(body, world.joints, [&](Index joint, Index other) {
    if (links_bodies(world.joints[joint].joint) && body.enabled && world.bodies[other].enabled)
      visit(other);
  });
}

bool is_moving(const Body& body) {
  return !(body.linear_velocity == Vec3{} && body.angular_velocity == Vec3{});
}

void fall_asleep(WorldState& world, Index slot) {
  set_awake(world, slot, false);
  refile_proxies(world, slot);
  world.pending_events.push_back({EventKind::Sleep, {world.bodies[slot].id}});
}

/// Follows up on a body that has just become awake, and on every sleeper that it leads to.
void spread_waking(WorldState& world, Index first) {
  world.wake_stack.push_back(first);
  while (!world.wake_stack.empty()) {
    const Index slot = world.wake_stack.back();
    const Body& body = world.bodies[slot];
    world.wake_stack.pop_back();
    refile_proxies(world, slot);
    PairLists::for_each(body, world.pairs, [&](Index pair, Index) { activate_pair(world, pair); });
    JointLists::for_each(body, world.joints,
                         [&](Index joint, Index) { activate_joint(world, joint); });
    for_each_linked(world, body, [&](Index other) {
      if (world.bodies[other].type != BodyType::Dynamic || world.bodies[other].awake) return;
      set_awake(world, other, true);
      world.pending_events.push_back({EventKind::Wake, {world.bodies[other].id}});
      world.wake_stack.push_back(other);
    });
  }
}

void find_restless_islands(WorldState& world) {
  // A kinematic body that stays awake is in no one's island, but nothing that it carries may sleep.
  for (const Index slot : world.awake) {
    const Body& body = world.bodies[slot];
    if (body.type != BodyType::Kinematic || (body.allow_sleep && !is_moving(body))) continue;
    for_each_linked(world, body, [&](Index other) { world.bodies[other].still_ticks = 0; });
  }
  const Islands& islands = world.solver.islands();
  const double ticks_to_sleep = time_to_sleep_s * world.settings.tick_rate;
  world.restless_islands.assign(islands.count(), 0);
  for (Index place = 0; place < world.awake.size(); ++place) {
    const Body& body = world.bodies[world.awake[place]];
    if (!body.allow_sleep ||
        (body.type == BodyType::Kinematic ? is_moving(body) : body.still_ticks < ticks_to_sleep)) {
      world.restless_islands[islands.island_of(place)] = 1;
    }
  }
}

}  // namespace

void set_awake(WorldState& world, Index slot, bool awake) {
  touch_body(world, slot);
  Body& body = world.bodies[slot];
  body.awake = awake;
  world.order.update(slot, awake);
  world.changed.push_back(body.id);
  if (awake) {
    body.awake_place = Index(world.awake.size());
    world.awake.push_back(slot);
    return;
  }
  const Index place = body.awake_place, last = world.awake.back();
  world.awake[place] = last;
  world.bodies[last].awake_place = place;
  world.awake.pop_back();
  body.awake_place = no_index;
  if (body.character) halt_character(world, body.id);
  body.linear_velocity = body.angular_velocity = body.force = body.torque = {};
  body.still_ticks = body.stop_in = 0;
}

void wake(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  if (body.type == BodyType::Static || !body.enabled) return;
  body.still_ticks = 0;
  if (body.awake) return;
  world.pending_events.push_back({EventKind::Wake, {body.id}});
  start_moving(world, slot);
}

void start_moving(WorldState& world, Index slot) {
  if (!world.bodies[slot].awake) set_awake(world, slot, true);
  spread_waking(world, slot);
}

void wake_dynamic(WorldState& world, Index slot) {
  if (world.bodies[slot].type == BodyType::Dynamic) wake(world, slot);
}

void wake_linked(WorldState& world, Index slot) {
  for_each_linked(world, world.bodies[slot], [&](Index other) { wake_dynamic(world, other); });
}

void wake_overlapping(WorldState& world, Index body, Index only) {
  if (!world.bodies[body].enabled) return;
  // Collected first, because waking changes the tree that is being searched.
  std::vector<Index> sleepers;
  for_each_shape(world, world.bodies[body], [&](Index slot) {
    if (only != no_index && slot != only) return;
    const Shape& shape = world.shapes[slot];
    world.broad_phase.search_among(
        Activity::Asleep, shape.bounds, shape.mask, [&](Index other_slot) {
          const Shape& other = world.shapes[other_slot];
          if (overlaps(shape.bounds, other.bounds) && may_meet(world, shape, other))
            sleepers.push_back(other.body);
        });
  });
  for (const Index sleeper : sleepers) wake(world, sleeper);
}

void put_to_sleep(WorldState& world, Index first) {
  if (!world.settings.sleep || !world.bodies[first].awake ||
      world.bodies[first].type != BodyType::Dynamic)
    return;
  std::vector<Index> island{first};
  std::unordered_set<Index> seen{first};
  for (std::size_t i = 0; i < island.size(); ++i) {
    const Body& body = world.bodies[island[i]];
    if (body.type != BodyType::Dynamic || !body.allow_sleep || body.character) return;
    for_each_linked(world, body, [&](Index other) {
      if (world.bodies[other].awake && seen.insert(other).second) island.push_back(other);
    });
  }
  for (const Index slot : island) {
    fall_asleep(world, slot);
    mark_unsensed(world, slot);
  }
  world.tidy_due = true;
}

void tidy_active_lists(WorldState& world) {
  for (ActivePair& entry : world.active_pairs.entries) {
    if (world.pairs[entry.slot].removed ||
        (!world.bodies[entry.body_a].awake && !world.bodies[entry.body_b].awake)) {
      deactivate_pair(world, entry);
    }
  }
  settle_pairs(world);
  prune_joints(world);
  world.tidy_due = false;
}

void stay_awake_if_carried(Body& body) {
  if (length(body.linear_velocity) > carried_speed_m_per_s) body.still_ticks = 0;
}

void count_stillness(Body& body, const Motion& motion, Real tick_rate_hz) {
  // Being pushed out of an overlap moves a body without giving it speed.
  const Real speed = max(length(body.linear_velocity) + body.reach * length(body.angular_velocity),
                         tick_rate_hz * length(motion.shift));
  const bool still = body.type == BodyType::Dynamic && speed < still_speed_m_per_s;
  constexpr std::uint32_t longest = 1U << 30;
  body.still_ticks = still ? min(body.still_ticks + 1, longest) : 0;
}

void put_islands_to_sleep(WorldState& world) {
  if (!world.settings.sleep) return;
  find_restless_islands(world);
  const std::size_t before = world.awake.size();
  // Backward, so that the body which fills a vacated place has been seen already.
  for (auto place = Index(before); place-- > 0;) {
    if (world.restless_islands[world.solver.islands().island_of(place)] != 0) continue;
    fall_asleep(world, world.awake[place]);
  }
  if (world.awake.size() < before) tidy_active_lists(world);
}

}  // namespace reprise
