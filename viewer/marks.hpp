#pragma once

#include <string>

#include "viewer/playback.hpp"

namespace reprise::view {

/// Finds the ticks that the timeline marks, a little at a time, since events need simulating.
///
/// Each function gives `{"marks": [[TICK, KIND], ...], "next": TICK or null}`, and is called again
/// with that `next`. Of ticks too close to be drawn apart, only the first is listed.
class Marks {
 public:
  Marks(Recording recording, ReplayOptions options)
      : recording_(std::move(recording)), options_(std::move(options)) {}

  /// Of the kind `command`.
  std::string commands_from(std::uint64_t tick);
  /// Of the kinds `contact` and `event`, which is a hit or that of a sensor or a joint.
  std::string events_from(std::uint64_t tick);

 private:
  Recording recording_;
  ReplayOptions options_;
  std::optional<Playback> playback_;
};

}  // namespace reprise::view
