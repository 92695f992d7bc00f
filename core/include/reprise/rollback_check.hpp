#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "reprise/world.hpp"

namespace reprise {

/// RollbackCheck tests rewinding on a copy of a world, called its twin. On each tick, call
/// `stray_and_rewind`, give `twin()` the same commands as the world, step both, and call `compare`.
class RollbackCheck {
 public:
  /// Copies the world. Each rewind of the copy will go back `depth_ticks` ticks.
  RollbackCheck(const World& world, std::uint32_t depth_ticks, WorldOptions options = {});

  /// Returns the copy of the world that gets rewound.
  World& twin() { return twin_; }
  /// Steps the twin through random spawns, removals, edits and wakes, and then rewinds it. The tick
  /// and the depth seed those changes. It also returns to that wrong future from a slightly
  /// different one, and checks that redoing only what changed gives the same states.
  void stray_and_rewind();
  /// Compares the twin with `world`, which was never rewound. Returns a description of the
  /// difference, or of one that `stray_and_rewind` has found, or nothing if there is none. It reads
  /// the whole state of both.
  std::optional<std::string> compare(const World& world) const;

 private:
  World twin_;
  std::uint32_t depth_ticks_;
  std::optional<std::string> fault_;
};

}  // namespace reprise
