#pragma once

#include <cstdint>
#include <set>

#include "reprise/replay/recording_cursor.hpp"
#include "reprise/replay/verify.hpp"

namespace reprise {

/// Replays one file from a keyframe, and compares all that the file stores. The verdict counts what
/// comes after that keyframe. Throws Divergence and RecordingFault.
class PartReplay {
 public:
  PartReplay(const Recording& recording, std::uint64_t first_tick, const WorldOptions& options,
             Verdict& verdict);

  World& world() { return world_; }
  std::uint64_t tick() const { return cursor_.tick(); }

  void step(const TickApplier& applier);
  /// Applies the batches after the last step, and compares the closing keyframe.
  void close();
  /// Adds the details of a divergence to the verdict.
  void explain();

 private:
  void apply_batches(const TickApplier& applier);
  bool holds_state(const Keyframe& keyframe) const;
  void compare_keyframe(const Keyframe& keyframe);

  RecordingCursor cursor_;
  World world_;
  Verdict& verdict_;
  std::set<std::uint64_t> checked_geometry_;
};

}  // namespace reprise
