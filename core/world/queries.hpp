#pragma once

#include <optional>

#include "reprise/protocol/results_generated.h"
#include "world/state.hpp"

namespace reprise {

struct Ray {
  Position origin, translation;
  std::uint64_t mask;
};

/// Both check every value.
Ray read_ray(const protocol::Vec3* origin, const protocol::Vec3* translation, std::uint64_t mask);
Ray read_query(const protocol::Query& query);

/// Touches only the broad phase's trees, which change no result.
std::optional<protocol::HitT> closest_hit(WorldState& world, const Ray& ray);

}  // namespace reprise
