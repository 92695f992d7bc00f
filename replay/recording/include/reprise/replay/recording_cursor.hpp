#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "reprise/protocol/snapshot_generated.h"
#include "reprise/replay/recording.hpp"

namespace reprise {

struct RunKeyframe;

/// A Keyframe is a snapshot without its geometry, as a recording stores it.
struct Keyframe {
  /// The snapshot, as a size-prefixed buffer that has been verified.
  Bytes bytes;
  /// The byte offset of the keyframe's record in the file.
  std::uint64_t offset = 0;
  /// The index of that file among the readable segments of a run.
  std::size_t segment = 0;

  const protocol::Snapshot& table() const {
    return *flatbuffers::GetSizePrefixedRoot<protocol::Snapshot>(bytes.data());
  }
};

/// A RecordingCursor iterates over what a recording stores for each tick. It simulates nothing, so
/// it reads a file of any revision or precision. The pointers and views that it returns are valid
/// until it moves.
///
///     RecordingCursor cursor(recording, recording.first_tick());
///     do {
///       use(cursor.tick(), cursor.hash(), cursor.batches());
///     } while (cursor.next());
///
/// The cursor treats a fault that the Recording already knows of as the end of the file. Any other
/// fault throws RecordingFault. It crosses from one segment to the next, but stepping into a gap
/// throws, and it takes a seek to get past one.
class RecordingCursor {
 public:
  /// Places the cursor at `tick`. It throws the errors that `Recording::require_tick` throws.
  RecordingCursor(Recording recording, std::uint64_t tick);
  RecordingCursor(RecordingCursor&&) noexcept;
  RecordingCursor& operator=(RecordingCursor&&) noexcept;
  ~RecordingCursor();

  /// Moves to the next tick. At the last tick it returns false and does not move.
  bool next();
  /// Moves to any tick, which reads at most one keyframe interval.
  void seek(std::uint64_t tick);

  const Recording& recording() const;
  std::uint64_t tick() const;
  /// Returns the hash of the state at this tick, before the tick's batches are applied.
  std::uint64_t hash() const;
  /// Returns the batches that were accepted at this tick, in order. The last tick has batches only
  /// if some were applied and no step followed. In the form Inputs, one empty batch from the rules
  /// stands for the commands that they gave before a step.
  std::span<const protocol::Batch* const> batches() const;

  /// Returns the keyframe of this tick, or null if it has none.
  const Keyframe* keyframe() const;
  /// Returns the state after the batches of the last tick. It is null at any other tick, or if that
  /// state is not stored.
  const Keyframe* closing_keyframe() const;

  /// Returns whether the bodies' states are stored for this tick. They are at a keyframe, and at
  /// every tick of a recording that stores states. Otherwise `digest`, `bodies`, `body_name` and
  /// `events` return empty values.
  bool has_states() const;
  std::optional<std::uint64_t> digest() const;
  /// Returns the bodies in ascending id order, as `World::bodies` gave them.
  std::vector<protocol::BodyState> bodies() const;
  std::string_view body_name(Id id) const;
  /// Returns the events of the step that led to this tick.
  std::vector<protocol::EventT> events() const;

 private:
  friend class Replay;

  /// Places the cursor at a keyframe.
  RecordingCursor(Recording recording, const RunKeyframe& start);
  /// Returns whether stepping is the way to reach the tick, since no keyframe is nearer to it.
  bool steps_to(std::uint64_t tick) const;
  /// Throws the fault that `next` would throw.
  void require_next() const;

  class Walk;
  std::unique_ptr<Walk> walk_;
};

}  // namespace reprise
