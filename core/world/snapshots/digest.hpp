// The wrapping sum of XXH3-64 over each record of the state, seeded with the record's section.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Reads what is awake, and what has been touched since the last call. The first reads everything.
std::uint64_t digest(WorldState& world);
/// The same value, from every record.
std::uint64_t digest_afresh(const WorldState& world);

}  // namespace reprise
