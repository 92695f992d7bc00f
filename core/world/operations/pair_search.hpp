// The first stage of a step: shapes that have left their boxes in the broad phase look for new
// pairs.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// The slots of two shapes whose boxes overlap in the broad phase.
using BoxMeeting = std::array<Index, 2>;

struct MeetingList {
  std::vector<BoxMeeting> items;
  /// Shapes that never collide count toward no limit, so there may be too many to list.
  bool complete = false;
};

/// Appends to the active list a candidate for each new overlap in the broad phase.
void find_pairs(WorldState& world);

/// The same, but throws and changes no state if the world is past `max_contacts`. It also pairs
/// the `known` meetings, of which no shape may be in the search queue. If `met` is given, it takes
/// those and all that the searches meet.
void find_pairs_within_limit(WorldState& world, std::span<const BoxMeeting> known = {},
                             MeetingList* met = nullptr);

}  // namespace reprise
