#pragma once

#include "reprise/protocol/match_life_generated.h"
#include "reprise/world.hpp"

namespace reprise {

/// Returns a world's tick and the values that its rules have declared in their memory, without the
/// memory's bytes.
protocol::RulesMemoryT named_values_of(const World& world);

}  // namespace reprise
