#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/file.hpp"
#include "reprise/replay/recording_fault.hpp"
#include "reprise/world.hpp"

namespace reprise {

struct RecordingOutline;

/// A Recording is an open recording file of any simulation revision or precision. It keeps the
/// header and the index in memory, and the rest is read on demand: a RecordingCursor reads it as it
/// is stored, and a Replay turns it into a world. A Recording never changes, its copies share their
/// data, and any number of threads may use it.
class Recording {
 public:
  /// Opens a recording by reading only its header and index, so a reader may find damage later. A
  /// file without a valid index is scanned instead.
  ///
  /// It throws RecordingFault if the file is unreadable before the end of its starting state, and
  /// Error (VersionMismatch) if this build does not read its format.
  static Recording open(std::unique_ptr<InputFile> file);
  /// Opens a recording as `open` does, but reads and checks every record.
  static Recording scan(std::unique_ptr<InputFile> file);

  /// Returns the header, which holds the versions, the user's metadata, and whether each tick's
  /// states are stored.
  const protocol::RecordingHeaderT& header() const;
  /// Returns whether this build has the file's revision and precision, so that simulating the file
  /// gives the match that was recorded.
  bool replayable() const;

  std::uint64_t first_tick() const;
  /// Returns the last tick that is stored completely.
  std::uint64_t last_tick() const;
  /// Throws Error (InvalidValue) unless the recording holds the tick. For a tick that lies past a
  /// fault, it throws the RecordingFault.
  void require_tick(std::uint64_t tick) const;
  /// Returns the ticks that have a keyframe, in ascending order from `first_tick`. A seek starts at
  /// the last of these that is not after its target.
  std::vector<std::uint64_t> keyframe_ticks() const;
  /// Reads the markers from the file, sorted by tick and then in the order in which they were
  /// written.
  std::vector<protocol::MarkerT> markers() const;
  /// Returns the fault that ends the recording early, if one is known.
  const std::optional<RecordingFault>& fault() const;

  /// Returns a geometry that a keyframe refers to, as a size-prefixed protocol::GeometryData. It
  /// throws RecordingFault if the file lacks that geometry.
  Bytes geometry_data(std::uint64_t content_hash) const;

  /// Returns the file's index. This and the constructor below are meant for the library's own
  /// readers.
  const RecordingOutline& outline() const { return *outline_; }
  explicit Recording(RecordingOutline outline);

 private:
  std::shared_ptr<const RecordingOutline> outline_;
};

}  // namespace reprise
