#pragma once

#include <string>

#include "viewer/playback.hpp"

namespace reprise::view {

/// Finds the ticks that have commands or events, for the page's timeline. It works a little at a
/// time, since finding events takes simulating.
///
/// Each function gives `{"marks": [[TICK, KIND], ...], "next": TICK or null}`, and is called again
/// with that `next`. Of ticks too close to be drawn apart, only the first is listed.
class TimelineScanner {
 public:
  TimelineScanner(Recording recording, ReplayOptions options)
      : recording_(std::move(recording)),
        options_(std::move(options)),
        ranges_(recording_.tick_ranges()) {}

  /// Lists entries of the kind `command`.
  std::string commands_from(std::uint64_t tick);
  /// Lists entries of the kinds `contact` and `event`. The latter is a hit, or an event of a sensor
  /// or a joint.
  std::string events_from(std::uint64_t tick);

 private:
  /// Returns the next tick that the run has, which may lie past a gap.
  std::optional<std::uint64_t> tick_after(std::uint64_t tick) const;
  bool ends_range(std::uint64_t tick) const;

  Recording recording_;
  ReplayOptions options_;
  std::vector<TickRange> ranges_;
  std::optional<Playback> playback_;
};

}  // namespace reprise::view
