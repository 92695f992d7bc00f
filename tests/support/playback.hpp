// Plays a story and keeps all that can be seen of it, so that two runs can be compared.
#pragma once

#include <functional>
#include <string>

#include "support/story.hpp"

namespace reprise::support {

/// All that a user can see of one tick.
struct Shot {
  /// The messages with which its batches were refused.
  std::string refusals;
  Bytes snapshot;
  /// The events, the changed bodies and what the story's rays hit, as whole numbers and raw bits.
  std::vector<std::uint64_t> readings;
};

using Film = std::vector<Shot>;

/// Where a test can do things differently. Each may replace the world.
struct Playback {
  std::function<void(World&)> before_commands = [](World&) {};
  /// An Error from it is a refusal.
  std::function<void(World&, const protocol::BatchT&)> apply =
      [](World& world, const protocol::BatchT& batch) { world.apply(batch); };
  std::function<void(World&)> step = [](World& world) { world.step(); };
};

/// Has one shot for each step.
Film play(const Story& story, World world, const Playback& playback = {});
Film play(const Story& story, const Playback& playback = {});

/// Empty if there is none. Otherwise names the first field that differs.
std::string snapshot_difference(const Bytes& a, const Bytes& b);
/// Empty if there is none. Otherwise names the first tick that differs, and what does.
std::string difference(const Film& a, const Film& b);

}  // namespace reprise::support
