// Plays a scenario and keeps all that can be seen of it, so that two runs can be compared.
#pragma once

#include <functional>
#include <string>

#include "support/random_scenario.hpp"

namespace reprise::support {

/// All that a user can see of one tick.
struct TickObservation {
  /// The messages with which its batches were refused.
  std::string refusals;
  Bytes snapshot;
  /// The events, the changed bodies and what the scenario's rays hit, as whole numbers and raw
  /// bits.
  std::vector<std::uint64_t> readings;
};

using Observations = std::vector<TickObservation>;

/// Where a test can do things differently. Each may replace the world.
struct Playback {
  std::function<void(World&)> before_commands = [](World&) {};
  /// An Error from it is a refusal.
  std::function<void(World&, const protocol::BatchT&)> apply =
      [](World& world, const protocol::BatchT& batch) { world.apply(batch); };
  std::function<void(World&)> step = [](World& world) { world.step(); };
};

/// Returns one observation for each step.
Observations play(const RandomScenario& scenario, World world, const Playback& playback = {});
Observations play(const RandomScenario& scenario, const Playback& playback = {});

/// Names the first field that differs, or is empty if none does.
std::string snapshot_difference(const Bytes& a, const Bytes& b);
/// Names the first tick that differs and what differs there, or is empty if none does.
std::string difference(const Observations& a, const Observations& b);

}  // namespace reprise::support
