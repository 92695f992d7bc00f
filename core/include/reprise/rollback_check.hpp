#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "reprise/world.hpp"

namespace reprise {

/// Tests rewinding on a twin of a world. On each tick call `stray_and_rewind`, give `twin` the
/// world's commands, step both, and `compare`.
class RollbackCheck {
 public:
  RollbackCheck(const World& world, std::uint32_t depth_ticks, WorldOptions options = {});

  World& twin() { return twin_; }
  /// Steps the twin into a wrong future of spawns, removals, edits and wakes, which follows from
  /// the tick and the depth, and rewinds it.
  void stray_and_rewind();
  /// Says what differs from a world that was never rewound, if anything does. Reads all of both.
  std::optional<std::string> compare(const World& world) const;

 private:
  World twin_;
  std::uint32_t depth_ticks_;
};

}  // namespace reprise
