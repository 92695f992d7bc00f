#include "world/sleep.hpp"

#include "world/joints.hpp"
#include "world/pairs.hpp"
#include "world/proxies.hpp"

namespace reprise {
namespace {

/// A body is still while no point of it is faster than this: under a millimetre a frame.
constexpr Real still_speed_m_per_s = Real(0.05);
/// Long enough that a thrown or swinging body is not caught at its turning point.
constexpr double time_to_sleep_s = 0.5;

/// Calls visit(slot) for each body that this one pushes on, through a contact or a joint.
template <class Visit>
void for_each_linked(const WorldState& world, const Body& body, Visit visit) {
  PairLists::for_each(body, world.pairs, [&](Index pair, Index other) {
    if (world.pairs[pair].patch_count > 0) visit(other);
  });
  JointLists::for_each(body, world.joints, [&](Index, Index other) { visit(other); });
}

bool is_moving(const Body& body) {
  return !(body.linear_velocity == Vec3{} && body.angular_velocity == Vec3{});
}

/// Lets the next step see how a static body, just made or moved, stands to another. A kinematic
/// body is left asleep: waking it would wake all that it carries, however far away.
void disturb(WorldState& world, Index placed, Index other) {
  if (world.bodies[other].type != BodyType::Kinematic) {
    wake(world, other);
  } else if (!world.bodies[other].awake &&
             std::exchange(world.bodies[placed].still_ticks, 1) == 0) {
    world.sensing_due.push_back(placed);
  }
}

/// Calls visit(own shape, other shape) for the resting shapes that a body's may meet.
template <class Visit>
void for_each_resting_overlap(WorldState& world, Index body, Visit visit) {
  for_each_shape(world, world.bodies[body], [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    world.broad_phase.search_resting(shape.bounds, shape.mask, [&](Index other_slot) {
      const Shape& other = world.shapes[other_slot];
      if (overlaps(shape.bounds, other.bounds) && may_meet(world, shape, other)) {
        visit(slot, other_slot);
      }
    });
  });
}

void find_restless_islands(WorldState& world) {
  // A moving kinematic body is in no one's island, but nothing that it carries may sleep.
  for (const Index slot : world.awake) {
    const Body& body = world.bodies[slot];
    if (body.type != BodyType::Kinematic || !is_moving(body)) continue;
    for_each_linked(world, body, [&](Index other) { world.bodies[other].still_ticks = 0; });
  }
  const Islands& islands = world.solver.islands();
  const double ticks_to_sleep = time_to_sleep_s * world.settings.tick_rate;
  world.restless_islands.assign(islands.count(), 0);
  for (Index place = 0; place < world.awake.size(); ++place) {
    const Body& body = world.bodies[world.awake[place]];
    if (body.type == BodyType::Kinematic ? is_moving(body) : body.still_ticks < ticks_to_sleep) {
      world.restless_islands[islands.island_of(place)] = 1;
    }
  }
}

}  // namespace

void set_awake(WorldState& world, Index slot, bool awake) {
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
  body.linear_velocity = body.angular_velocity = {};
  body.still_ticks = 0;
}

void wake(WorldState& world, Index first) {
  if (world.bodies[first].type == BodyType::Static) return;
  world.bodies[first].still_ticks = 0;
  if (world.bodies[first].awake) return;
  const auto rouse = [&](Index slot) {
    set_awake(world, slot, true);
    world.wake_stack.push_back(slot);
  };
  rouse(first);
  while (!world.wake_stack.empty()) {
    const Body& body = world.bodies[world.wake_stack.back()];
    world.wake_stack.pop_back();
    // Its candidates were dropped when it fell asleep.
    for_each_shape(world, body, [&](Index shape) {
      world.broad_phase.set_resting(shape, false);
      mark_unsearched(world, shape);
    });
    PairLists::for_each(body, world.pairs, [&](Index pair, Index) { activate_pair(world, pair); });
    JointLists::for_each(body, world.joints,
                         [&](Index joint, Index) { activate_joint(world, joint); });
    for_each_linked(world, body, [&](Index other) {
      if (world.bodies[other].type == BodyType::Dynamic && !world.bodies[other].awake) rouse(other);
    });
  }
}

void wake_dynamic(WorldState& world, Index slot) {
  if (world.bodies[slot].type == BodyType::Dynamic) wake(world, slot);
}

void wake_linked(WorldState& world, Index slot) {
  for_each_linked(world, world.bodies[slot], [&](Index other) { wake_dynamic(world, other); });
}

void wake_sensed(WorldState& world, Index slot) {
  PairLists::for_each(world.bodies[slot], world.pairs, [&](Index pair, Index other) {
    if (world.pairs[pair].sensor && world.pairs[pair].touching) disturb(world, slot, other);
  });
}

void wake_overlapping(WorldState& world, Index body) {
  // Collected first, because waking changes the tree that is being searched.
  std::vector<Index> sleepers;
  for_each_resting_overlap(
      world, body, [&](Index, Index other) { sleepers.push_back(world.shapes[other].body); });
  for (const Index sleeper : sleepers) disturb(world, body, sleeper);
}

void activate_due_sensing(WorldState& world) {
  const auto kinematic = [&](Index body) { return world.bodies[body].type == BodyType::Kinematic; };
  for (const Index body : world.sensing_due) {
    world.bodies[body].still_ticks = 0;
    for_each_resting_overlap(world, body, [&](Index own, Index other) {
      if (kinematic(world.shapes[other].body) && !world.pair_set.contains(own, other)) {
        add_pair(world, own, other);
      }
    });
    PairLists::for_each(world.bodies[body], world.pairs, [&](Index pair, Index other) {
      if (kinematic(other)) activate_pair(world, pair);
    });
  }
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
  const bool sensed = !world.sensing_due.empty();
  world.sensing_due.clear();
  if (!world.settings.sleep) return;
  find_restless_islands(world);
  const std::size_t before = world.awake.size();
  // Backward, so that the body which fills a vacated place has been seen already.
  for (auto place = Index(before); place-- > 0;) {
    if (world.restless_islands[world.solver.islands().island_of(place)] != 0) continue;
    const Index slot = world.awake[place];
    set_awake(world, slot, false);
    for_each_shape(world, world.bodies[slot],
                   [&](Index shape) { world.broad_phase.set_resting(shape, true); });
  }
  if (world.awake.size() == before && !sensed) return;

  for (ActivePair& entry : world.active_pairs.entries) {
    if (!world.bodies[entry.body_a].awake && !world.bodies[entry.body_b].awake) {
      deactivate_pair(world, entry);
    }
  }
  settle_pairs(world);
  prune_joints(world);
}

}  // namespace reprise
