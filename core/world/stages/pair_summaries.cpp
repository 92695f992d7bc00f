#include "world/stages/pair_summaries.hpp"

#include "math/lanes.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// Adds a contact's patch with that index to its summary. Tells whether the patch is still apart.
REPRISE_INLINE bool summarise_patch(const Patch& patch, int index, Real deep_m, ActivePair& entry) {
  const auto count = std::uint32_t(int(patch.point_count));
  const unsigned points = (1U << count) - 1;
  const Real4 gaps = Real4::load(patch.gap);
  entry.points |= count << (4 * index);
  entry.has_restitution |= patch.restitution > 0;
  entry.conveyor |= abs(patch.conveyor[0]) + abs(patch.conveyor[1]) > 0;
  entry.deep_in_mesh |= (bits(gaps < Real4(deep_m)) & points) != 0;
  return (bits(gaps <= Real4(least_foreseen_gap_m)) & points) == 0;
}

/// Tells whether some patch is still apart.
REPRISE_INLINE bool summarise_contact(const WorldState& world, ListedPair listed) {
  constexpr Real never_deep = -std::numeric_limits<Real>::infinity();
  ActivePair& entry = *listed.entry;
  const Patch* patches = entry.patches = listed.pair->patches.data();
  if (!entry.composite) return summarise_patch(*patches, 0, never_deep, entry);
  const Real deep_m = -deep_fraction * world.bodies[entry.body_b].inner_radius;
  bool apart = false;
  for (int i = 0; i < listed.pair->patch_count; ++i)
    apart |= summarise_patch(patches[i], i, deep_m, entry);
  return apart;
}

}  // namespace

void summarise_contacts(WorldState& world, std::span<ListedPair> contacts) {
  std::size_t apart = 0;
  for (const ListedPair listed : contacts) {
    contacts[apart] = listed;
    apart += std::size_t(summarise_contact(world, listed));
  }
  if (!world.revision().impacts_on_touch) return;
  const auto tick_s = Real(1 / world.settings.tick_rate);
  std::size_t visible = 0;
  for (const ListedPair listed : contacts.first(apart)) {
    contacts[visible] = listed;
    visible += std::size_t(could_show_false_contact(world, *listed.entry, *listed.pair, tick_s));
  }
  for (const ListedPair listed : contacts.first(visible)) {
    if (!foresee_contact(world, listed.entry->slot)) continue;
    clear_summary(*listed.entry);
    summarise_contact(world, listed);
  }
}

}  // namespace reprise
