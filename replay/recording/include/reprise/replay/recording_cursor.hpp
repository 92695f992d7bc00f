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

/// A snapshot without its geometry, as a recording stores it.
struct Keyframe {
  /// Size-prefixed and checked.
  Bytes bytes;
  /// Of its record in the file.
  std::uint64_t offset = 0;

  const protocol::Snapshot& table() const {
    return *flatbuffers::GetSizePrefixedRoot<protocol::Snapshot>(bytes.data());
  }
};

/// Walks over what a recording stores for each tick. It simulates nothing, so it reads a file of
/// any revision or precision. What it returns lasts until it moves.
///
///     RecordingCursor cursor(recording, recording.first_tick());
///     do {
///       use(cursor.tick(), cursor.hash(), cursor.batches());
///     } while (cursor.next());
///
/// A fault that the Recording knows of is simply the end. Any other throws RecordingFault.
class RecordingCursor {
 public:
  /// Throws what `Recording::require_tick` throws.
  RecordingCursor(Recording recording, std::uint64_t tick);
  RecordingCursor(RecordingCursor&&) noexcept;
  RecordingCursor& operator=(RecordingCursor&&) noexcept;
  ~RecordingCursor();

  /// Returns false, and stays, at the last tick.
  bool next();
  /// Reads at most one keyframe interval.
  void seek(std::uint64_t tick);

  const Recording& recording() const;
  std::uint64_t tick() const;
  /// Of the state at this tick, before its batches.
  std::uint64_t hash() const;
  /// Those accepted at this tick, in order. The last tick has some only if no step followed them.
  std::span<const protocol::Batch* const> batches() const;

  /// The whole state at this tick, or null.
  const Keyframe* keyframe() const;
  /// At the last tick, the state after its batches, or null.
  const Keyframe* closing_keyframe() const;

  /// True at a keyframe, and at every tick of a recording that stores states. Otherwise the
  /// functions below give nothing.
  bool has_states() const;
  std::optional<std::uint64_t> digest() const;
  /// In ascending id order, as `World::bodies` gave them.
  std::vector<protocol::BodyState> bodies() const;
  std::string_view body_name(Id id) const;
  /// Of the step that arrived at this tick.
  std::vector<protocol::EventT> events() const;

 private:
  class Walk;
  std::unique_ptr<Walk> walk_;
};

}  // namespace reprise
