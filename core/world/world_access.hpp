#pragma once

#include "reprise/world.hpp"
#include "world/state.hpp"

namespace reprise {

struct World::Parts {
  WorldState state;
  WorldObserver* observer = nullptr;
  /// The last change was a step, so every awake body has changed too.
  bool stepped = false;
  /// The state's events in their public form.
  std::vector<protocol::EventT> events;
};

/// For the core's own tests.
struct WorldAccess {
  static WorldState& state(World& world) { return world.parts_->state; }
};

}  // namespace reprise
