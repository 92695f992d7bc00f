// The stage of a step that finds its contacts.

#include <bit>

#include "world/operations/pair_search.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/waking.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/step_plan.hpp"

namespace reprise {
namespace {

/// At once for all that are still to come. Growing by steps would leave as much again behind, which
/// the allocator seldom returns.
void make_room_for_events(WorldState& world, Index place) {
  std::size_t count = world.pending_events.size();
  for (const ActivePair& entry : std::span(world.active_pairs.entries).subspan(place))
    count += entry.change == ActivePair::Change::Began ? 1 : 0;
  world.pending_events.reserve(std::bit_ceil(count));
}

/// May append to the active list.
void follow_change(WorldState& world, Index place) {
  const ActivePair entry = world.active_pairs.entries[place];
  if (entry.change == ActivePair::Change::Apart) {
    deactivate_pair(world, world.active_pairs.entries[place]);
    return;
  }
  const bool began = entry.change == ActivePair::Change::Began;
  if (world.pending_events.size() == world.pending_events.capacity())
    make_room_for_events(world, place);
  world.pending_events.push_back(pair_event(world, entry.slot, began));
  if (!began) {
    world.patch_store.release(world.pairs[entry.slot].patches);
    return;
  }
  for (const Index body : {entry.body_a, entry.body_b}) {
    if (world.bodies[body].type == BodyType::Dynamic && !world.bodies[body].awake)
      wake(world, body);
  }
}

}  // namespace

void collide_pairs(WorldState& world, StepPlan& plan) {
  for (;;) {
    const std::span<const Index> bodies = plan.next_bodies(world);
    const bool any_bodies = !bodies.empty();
    for (const WheelHit& hit : find_wheel_grounds(world, bodies)) {
      if (hit.ground == no_index) continue;
      plan.disturb(hit.ground);
      if (!world.bodies[hit.ground].awake) wake_dynamic(world, hit.ground);
    }
    if (!world.search_queue.empty()) find_pairs(world);
    const std::span<ActivePair> pairs = plan.next_pairs(world);
    if (!any_bodies && pairs.empty()) break;
    update_pairs(world, pairs);
    plan.for_each_change(world, [&](Index place) { follow_change(world, place); });
  }
  plan.drop_parted_candidates(world);
  sort_active_pairs(world);
  world.pairs_summarised = true;
}

}  // namespace reprise
