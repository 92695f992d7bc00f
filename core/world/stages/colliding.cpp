// The stage of a step that finds its contacts.

#include "world/operations/pairs.hpp"
#include "world/operations/waking.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// May append to the active list.
void follow_change(WorldState& world, Index place) {
  const ActivePair entry = world.active_pairs.entries[place];
  if (entry.change == ActivePair::Change::Apart) {
    deactivate_pair(world, world.active_pairs.entries[place]);
    return;
  }
  const bool began = entry.change == ActivePair::Change::Began;
  world.pending_events.push_back(pair_event(world, entry.slot, began));
  if (!began) return;
  for (const Index body : {entry.body_a, entry.body_b}) {
    if (world.bodies[body].type == BodyType::Dynamic && !world.bodies[body].awake)
      wake(world, body);
  }
}

}  // namespace

void collide_pairs(WorldState& world) {
  auto& entries = world.active_pairs.entries;
  find_wheel_grounds(world);
  for (Index done = 0; done < entries.size();) {
    const Index first = std::exchange(done, Index(entries.size()));
    update_pairs(world, std::span(entries).subspan(first));
    for (Index place = first; place < done; ++place) {
      if (entries[place].change != ActivePair::Change::None) follow_change(world, place);
    }
    find_wheel_grounds(world);
    if (!world.search_queue.empty()) find_pairs(world);
  }
  sort_active_pairs(world);
  world.pairs_summarised = true;
}

}  // namespace reprise
