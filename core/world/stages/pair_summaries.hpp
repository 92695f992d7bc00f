// What the narrow phase notes in the entry of an active pair.
#pragma once

#include "collision/tolerances.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

/// A body counts as sunk from this share of its inner radius. With the most that a body moves
/// without being swept, that still leaves its centre on the right side.
inline constexpr Real deep_fraction = Real(0.4);

struct ListedPair {
  ActivePair* entry;
  Pair* pair;
};

/// Leaves the summary of a pair without patches.
inline void clear_summary(ActivePair& entry) {
  entry.points = 0;
  entry.ghost_patches = 0;
  entry.deep_in_mesh = entry.has_restitution = entry.conveyor = false;
}

/// For a pair whose shapes are at least `clearance` apart, and whose summary is clear.
inline void separate(ListedPair listed, Real clearance) {
  Pair& pair = *listed.pair;
  if (pair.touching) listed.entry->change = ActivePair::Change::Ended;
  pair.touching = false;
  pair.patch_count = 0;
  pair.cache.feature = 0;
  pair.slack = clearance - (contact_margin_m + linear_slop_m / 2);
}

/// For pairs whose patches are up to date and whose summaries are clear. It also follows those
/// that are about to meet to where they do. Overwrites `contacts`.
void summarise_contacts(WorldState& world, std::span<ListedPair> contacts);

}  // namespace reprise
