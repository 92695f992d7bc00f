#include "world/snapshots/state_walk.hpp"

namespace reprise {

std::vector<Index> sorted_joints(const WorldState& world) {
  std::vector<Index> slots;
  for (Index slot = 0; slot < world.joints.slots().size(); ++slot) {
    if (world.joints[slot].joint.id != 0) slots.push_back(slot);
  }
  std::ranges::sort(slots, {}, [&](Index slot) { return world.joints[slot].joint.id; });
  return slots;
}

std::vector<Index> sorted_contacts(const WorldState& world) {
  std::vector<Index> slots;
  for (Index slot = 0; slot < world.pairs.slot_count(); ++slot) {
    if (world.pairs[slot].touching) slots.push_back(slot);
  }
  std::ranges::sort(slots, {}, [&](Index slot) { return world.pairs[slot].key; });
  return slots;
}

}  // namespace reprise
