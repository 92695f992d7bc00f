#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "reprise/replay/replay.hpp"
#include "viewer/layout.hpp"
#include "viewer/wheel_poses.hpp"

namespace reprise::view {

/// Iterates over a recording in order to draw it. It gives the states that the file stores, if it
/// stores them, and otherwise simulates. After an error it can seek again.
class Playback {
 public:
  /// Throws Error for a file that can be shown only with `options.resimulate`, if that is not set.
  Playback(Recording recording, ReplayOptions options);

  void seek(std::uint64_t tick);
  /// Moves to the next tick. At the last tick it returns false and does not move.
  bool next();
  /// Where `seek` would start from to reach a tick.
  std::uint64_t start_for(std::uint64_t tick) const;

  /// Returns a geometry that some layout has named. It may seek to that layout's tick.
  Bytes geometry_data(std::uint64_t content_hash);

  const Recording& recording() const { return recording_; }
  double tick_rate() const { return tick_rate_; }

  // These are of the tick that was last reached.
  const RecordingCursor& cursor() const { return replay_ ? replay_->cursor() : *stored_; }
  std::uint64_t hash() const;
  std::vector<protocol::BodyState> bodies() const;
  std::vector<protocol::EventT> events() const;
  std::shared_ptr<const Layout> layout();
  WheelPoses wheels() { return read_wheel_poses(*layout(), world()); }
  /// Returns the simulated world, or null if none matches the states that are given.
  const World* world() const;
  bool resimulated() const { return !stores_states() && !replay_->faithful(); }

 private:
  bool stores_states() const { return recording_.header().stores_states; }
  std::uint64_t keyframe_for(std::uint64_t tick) const;

  Recording recording_;
  ReplayOptions options_;
  std::vector<std::uint64_t> keyframes_;
  /// The ticks at which a run goes on after a gap.
  std::vector<std::uint64_t> gap_ends_;
  double tick_rate_ = 0;
  /// At most one is set: the second for a file that this build cannot simulate.
  std::optional<Replay> replay_;
  std::optional<RecordingCursor> stored_;
  std::shared_ptr<const Layout> layout_;
  /// By id, as `layout_` shows them.
  std::map<Id, double> character_heights_;
  /// For each geometry's content hash, the last tick at which a layout had it.
  std::map<std::uint64_t, std::uint64_t> geometry_ticks_;
};

}  // namespace reprise::view
