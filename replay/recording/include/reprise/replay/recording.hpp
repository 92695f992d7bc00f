#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/file.hpp"
#include "reprise/replay/recording_fault.hpp"
#include "reprise/replay/segments.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Returns whether a recording that follows another for this reason is a segment of the same run.
constexpr bool continues_run(protocol::LinkReason reason) {
  return reason != protocol::LinkReason::Load && reason != protocol::LinkReason::Revision;
}

struct RecordingOutline;
struct RunOutline;

/// A TickRange includes both its first and its last tick.
struct TickRange {
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
};

/// A RulesSpan is a stretch of a recording in which one version of a game's rules ran.
struct RulesSpan {
  protocol::RulesIdentityT rules;
  std::uint64_t first_tick = 0;
  /// The tick that the last step with these rules arrived at, which is the first without them.
  std::uint64_t end_tick = 0;
  /// Whether the span was worked out afterwards, so that it may hold ticks in which no rules ran.
  bool inferred = false;
};

/// A RecordingGap is a place before which a run of several segments cannot be followed, because a
/// segment is damaged, missing or out of place.
struct RecordingGap {
  /// The tick at which reading can start again.
  std::uint64_t next_tick = 0;
  RecordingFault fault;
};

/// A Recording is an open recording of any simulation revision or precision, which is one file or
/// the segments of one run. It keeps the header and the index in memory, and the rest is read on
/// demand: a RecordingCursor reads it as it is stored, and a Replay turns it into a world. A
/// Recording never changes, its copies share their data, and any number of threads may use it.
///
///     Recording recording = Recording::open(find_segments("arena.rpl"));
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
  /// Opens the segments of a run as one recording, and checks their links by checksum and tick. It
  /// throws RecordingFault only if no segment has a tick. Only a few of the files are held open, so
  /// the disk must outlive the recording.
  static Recording open(const SegmentPaths& segments, Disk& disk = system_disk());
  /// Opens a run as `open` does, but checks every record, and the states at each link.
  static Recording scan(const SegmentPaths& segments, Disk& disk = system_disk());

  /// Returns the header, which holds the versions, the user's metadata, and whether each tick's
  /// states are stored. A run has the header of its first segment.
  const protocol::RecordingHeaderT& header() const;
  /// Returns whether this build has the file's revision and precision, so that simulating the file
  /// gives the match that was recorded.
  bool replayable() const;

  std::uint64_t first_tick() const;
  /// Returns the last tick that is stored completely.
  std::uint64_t last_tick() const;
  /// Throws Error (InvalidValue) unless the recording holds the tick. For a tick that lies past a
  /// fault or in a gap, it throws the RecordingFault.
  void require_tick(std::uint64_t tick) const;
  /// Returns the ticks that have a keyframe, in ascending order from `first_tick`. A seek starts at
  /// the last of these that is not after its target.
  std::vector<std::uint64_t> keyframe_ticks() const;
  /// Reads the user's markers from the file, sorted by tick and then in the order in which they
  /// were written.
  std::vector<protocol::MarkerT> markers() const;
  /// Reads from the file which rules ran in which ticks, in ascending order. The list is empty for
  /// a recording that does not say.
  std::vector<RulesSpan> rules_spans() const;
  /// Reads the user's metadata, which is the header's with every later change.
  std::map<std::string, std::string> metadata() const;
  /// Returns the fault that ends the recording early, if one is known.
  const std::optional<RecordingFault>& fault() const;
  /// Returns the known gaps in ascending order. If the earliest files have no sound tick, there is
  /// a gap before `first_tick`. A single file has none.
  std::vector<RecordingGap> gaps() const;
  /// Returns the ticks between the gaps, as ranges that ascend and do not overlap.
  std::vector<TickRange> tick_ranges() const;

  /// Returns a geometry that a keyframe refers to, as a size-prefixed protocol::GeometryData. It
  /// throws RecordingFault if the file lacks that geometry.
  Bytes geometry_data(std::uint64_t content_hash) const;

  /// Returns the index of the first file. This and the members below are meant for the library's
  /// own readers.
  const RecordingOutline& outline() const;
  const RunOutline& run() const { return *run_; }
  explicit Recording(RecordingOutline outline);
  explicit Recording(RunOutline run);

 private:
  std::shared_ptr<const RunOutline> run_;
};

}  // namespace reprise
