#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// See protocol::Explode.
struct Explosion {
  Position position;
  double radius, falloff, impulse_per_area;
  std::uint64_t mask;
};

void explode(WorldState& world, const Explosion& blast);

}  // namespace reprise
