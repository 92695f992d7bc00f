#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "reprise/replay/scene.hpp"

namespace reprise {

/// A Script applies a scene's scripted commands to a world. Call `apply` just before each step.
class Script {
 public:
  /// Makes a script with no entries.
  Script() = default;
  explicit Script(Scene scene);

  /// Applies the entries for the world's tick as one batch, in the order listed. A second call on
  /// the same tick does nothing. If the world refuses the batch, nothing changes and the error's
  /// field starts with `script[i]`.
  void apply(World& world);
  /// Works like `apply`, but hands the batch for `tick` to `submit`. This serves a world that takes
  /// its commands indirectly, as one in a match does.
  void play(std::uint64_t tick,
            const std::function<void(std::span<const protocol::Command* const>)>& submit);
  /// Skips the entries for the world's tick, so that the world can step on after refusing them.
  void skip(const World& world) { applied_tick_ = world.tick(); }
  /// Marks every tick as not yet applied. Call this after the world has been rewound.
  void rewind() { applied_tick_.reset(); }

 private:
  struct Entry {
    std::uint64_t tick;
    /// The entry's index in the scene's script.
    std::uint32_t index;
  };

  std::optional<Scene> scene_;
  /// The entries, sorted by tick and then by index.
  std::vector<Entry> entries_;
  std::optional<std::uint64_t> applied_tick_;
};

}  // namespace reprise
