#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "reprise/replay/scene.hpp"

namespace reprise {

/// Plays a scene's script into a world. Call `apply` just before each step.
class Script {
 public:
  /// A script with no entries.
  Script() = default;
  explicit Script(Scene scene);

  /// Applies the entries for the world's tick as one batch, in the order listed. Asked again on
  /// the same tick, it does nothing. If the world refuses the batch, nothing changes and the
  /// error's field starts with `script[i]`.
  void apply(World& world);
  /// The same for a world at `tick` that takes its commands through `door`, as one in a match does.
  void play(std::uint64_t tick,
            const std::function<void(std::span<const protocol::Command* const>)>& door);
  /// Gives up the entries for the world's tick, so that it can step on after a refusal.
  void skip(const World& world) { applied_tick_ = world.tick(); }
  /// After the world has been rewound, so that no tick counts as played.
  void rewind() { applied_tick_.reset(); }

 private:
  struct Entry {
    std::uint64_t tick;
    /// The place in the scene's list.
    std::uint32_t index;
  };

  std::optional<Scene> scene_;
  /// Sorted by tick, then index.
  std::vector<Entry> entries_;
  std::optional<std::uint64_t> applied_tick_;
};

}  // namespace reprise
