#include "world/operations/waking.hpp"

#include <unordered_set>
#include "world/operations/characters.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/proxies.hpp"
#include "world/operations/sensor_overlaps.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// Follows up on a body that has just become awake, and on every sleeper that it leads to.
void spread_waking(WorldState& world, Index first) {
  world.wake_stack.push_back(first);
  while (!world.wake_stack.empty()) {
    const Index slot = world.wake_stack.back();
    const Body& body = world.bodies[slot];
    world.wake_stack.pop_back();
    update_proxy_trees(world, slot);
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

}  // namespace

void set_awake(WorldState& world, Index slot, bool awake) {
  before_body_write(world, slot);
  Body& body = world.bodies[slot];
  body.awake = awake;
  world.order.update(slot, awake);
  world.changed.push_back(body.id);
  if (body.vehicle) set_vehicle_awake(world, body.id, awake);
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
  tell_trackers(world, body.id);
}

void wake(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  if (body.type == BodyType::Static || !body.enabled) return;
  body.still_ticks = 0;
  if (body.awake) return;
  world.pending_events.push_back({EventKind::Wake, {body.id}});
  start_moving(world, slot);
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
          if (overlaps(shape.bounds, other.bounds) && should_collide(world, shape, other))
            sleepers.push_back(other.body);
        });
  });
  for (const Index sleeper : sleepers) wake(world, sleeper);
}

void start_moving(WorldState& world, Index slot) {
  if (!world.bodies[slot].awake) set_awake(world, slot, true);
  spread_waking(world, slot);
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
    queue_sensor_update(world, slot);
  }
  world.prune_due = true;
}

void prune_active_lists(WorldState& world) {
  for (ActivePair& entry : world.active_pairs.entries) {
    // A step has dealt with the pairs that commands removed.
    if ((world.prune_due && world.pairs[entry.slot].removed) ||
        (!world.bodies[entry.body_b].awake && !world.bodies[entry.body_a].awake)) {
      deactivate_pair(world, entry);
    }
  }
  sort_active_pairs(world);
  prune_joints(world);
  world.prune_due = false;
}

void fall_asleep(WorldState& world, Index slot) {
  set_awake(world, slot, false);
  update_proxy_trees(world, slot);
  world.pending_events.push_back({EventKind::Sleep, {world.bodies[slot].id}});
}

}  // namespace reprise
