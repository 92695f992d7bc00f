// Finds a world's shapes by where they are. Each search needs a refreshed broad phase, and gives
// one hit for each shape, sorted by fraction, distance, body and shape.
#pragma once

#include "collision/proximity.hpp"
#include "reprise/plain/list.hpp"
#include "reprise/protocol/queries_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// Which shapes a search sees, and how many of the first it keeps.
struct SearchScope {
  std::uint64_t mask = ~std::uint64_t{0};
  /// Sorted.
  plain::List<Id> ignored{};
  /// By BodyType.
  std::array<bool, 3> body_types{true, true, true};
  bool characters = true;
  bool sensors = false;
  std::uint32_t max_hits = 1;
  /// If this is before the present, the bodies that keep their poses are met where they were then.
  std::uint64_t tick = ~std::uint64_t{0};
};

/// They last until the thread's next search.
using Hits = std::span<const protocol::HitT>;

/// Plans and makes a cast or an overlap, with no Answer between. Returns nothing for any other
/// query, or if its geometry is missing.
std::optional<Hits> search_at_once(const protocol::Query& query, const WorldState& world);

Hits search_by_ray(const WorldState& world, const SearchScope& scope, Position origin,
                   Position translation, WorkMeter meter = {});
/// In these two, the probe's pose is from `origin`.
Hits search_by_cast(const WorldState& world, const SearchScope& scope, Position origin,
                    const PlacedCore& probe, Position translation, WorkMeter meter = {});
Hits search_by_distance(const WorldState& world, const SearchScope& scope, Position origin,
                        const PlacedCore& probe, double max_distance, WorkMeter meter = {});

}  // namespace reprise
