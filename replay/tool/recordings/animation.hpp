#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>

#include "reprise/replay/replay.hpp"

namespace reprise::view {

struct AnimationOptions {
  ReplayOptions replay;
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  /// Poses are taken at the first tick, each Nth after it and the last.
  std::uint64_t every = 1;
  /// The bodies to export. An empty set means all.
  std::set<Id> bodies;
  std::function<void(std::uint64_t tick)> on_progress;
};

struct Animation {
  /// The bytes of a .glb file.
  std::string file;
  /// Whether the animation differs from the recorded match, which its name then says.
  bool resimulated = false;
};

/// A node for each body, with its solid shapes as a mesh, and a skin for each figure.
Animation export_animation(const Recording& recording, const AnimationOptions& options);

}  // namespace reprise::view
