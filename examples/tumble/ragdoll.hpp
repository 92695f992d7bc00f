#pragma once

#include <cstdint>

#include "reprise/client.hpp"

namespace tumble {

inline constexpr std::uint64_t bones_per_ragdoll = 11;

/// Adds the commands that make a limp, upright figure with its feet at `place`. Its bodies and its
/// joints take the ids from `first_id` on.
void add_ragdoll(reprise::protocol::StepT& step, std::uint64_t first_id,
                 const reprise::protocol::Vec3& place);

}  // namespace tumble
