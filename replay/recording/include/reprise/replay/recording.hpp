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

/// An open recording of any simulation revision or precision. It holds the header and the index,
/// and reads the rest on demand: by a RecordingCursor as it is stored, or by a Replay as a world.
/// It never changes, copies share their data, and any number of threads may use it.
class Recording {
 public:
  /// Reads only the header and the index, so a reader may meet damage later. A file without a
  /// sound index is scanned instead.
  ///
  /// Throws RecordingFault if the file fails before its starting state, and Error
  /// (VersionMismatch) if its format is not this build's.
  static Recording open(std::unique_ptr<InputFile> file);
  /// The same, but reads and checks every record.
  static Recording scan(std::unique_ptr<InputFile> file);

  /// The versions, the user's metadata, and whether each tick's states are stored.
  const protocol::RecordingHeaderT& header() const;
  /// Whether this build has the file's revision and precision, so that simulating it gives the
  /// match that was recorded.
  bool replayable() const;

  std::uint64_t first_tick() const;
  /// The last that is whole.
  std::uint64_t last_tick() const;
  /// Throws Error (InvalidValue) unless the tick is one of those. A tick that lies past a fault
  /// gives the RecordingFault.
  void require_tick(std::uint64_t tick) const;
  /// Ascending, from `first_tick`. Reaching any tick starts at the last of these not after it.
  std::vector<std::uint64_t> keyframe_ticks() const;
  /// By tick, then in the order written. Reads them from the file.
  std::vector<protocol::MarkerT> markers() const;
  /// Why the recording stops early, if that is known.
  const std::optional<RecordingFault>& fault() const;

  /// A size-prefixed protocol::GeometryData that a keyframe names. Throws RecordingFault if the
  /// file lacks it.
  Bytes geometry_data(std::uint64_t content_hash) const;

  /// For the library's own readers.
  const RecordingOutline& outline() const { return *outline_; }
  explicit Recording(RecordingOutline outline);

 private:
  std::shared_ptr<const RecordingOutline> outline_;
};

}  // namespace reprise
