#pragma once

#include <cstdint>

#include "reprise/client.hpp"

namespace tumble {

inline constexpr std::uint64_t bowl_body = 1;

/// Adds the commands that make a bowl of triangles, 40 m across, and the hull that rocks share.
void add_yard(reprise::protocol::StepT& step);

/// A spinning ball, box, capsule, rock or hammer, by its id.
reprise::protocol::BodyDefT make_debris(std::uint64_t id, const reprise::protocol::Vec3& place);

}  // namespace tumble
