#pragma once

#include "world/state.hpp"

namespace reprise {

/// The wrapping sum of XXH3-64 over each record of the state, seeded with the record's section.
std::uint64_t digest(const WorldState& world);

}  // namespace reprise
