// The index of a run, which is the indexes of its segments and how those join. A single file is a
// run of one segment.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "recording/recording_outline.hpp"
#include "reprise/replay/segments.hpp"

namespace reprise {

struct RunSegment {
  /// The file's name, or empty if the run has no other file.
  std::string name;
  /// It has at least one keyframe.
  std::shared_ptr<const RecordingOutline> outline;
  /// The first fault since the last tick of the segment before. Without one, the two are joined.
  std::optional<RecordingFault> gap_before;
  /// The last tick that the run takes from this file. It is less than the file's own only if a
  /// recovery went on from an earlier tick.
  std::uint64_t last_tick = 0;
  /// The first tick that is sought in this file. The tick at which it rolled over is sought in the
  /// segment before, which has that tick's state before any of its commands.
  std::uint64_t first_sought_tick = 0;

  std::uint64_t first_tick() const { return outline->index.keyframes.front().key(); }
};

/// A keyframe from which reading can start.
struct RunKeyframe {
  std::size_t segment = 0;
  protocol::IndexEntry entry;
};

struct RunOutline {
  /// The segments that have a tick to give. There is at least one.
  std::vector<RunSegment> segments;
  /// The fault that ends the run early, if any.
  std::optional<RecordingFault> fault;

  /// Returns the run of one file.
  static RunOutline of(std::shared_ptr<const RecordingOutline> outline);

  /// Returns the segment in which a tick is sought. For a tick in a gap, that is the one before.
  std::size_t segment_for(std::uint64_t tick) const;
  /// Returns the keyframe from which a tick of the run is reached.
  RunKeyframe keyframe_for(std::uint64_t tick) const;
  bool joins_next(std::size_t segment) const;
  /// Returns the fault that stops a reader at the end of a segment that joins no other, if any.
  const std::optional<RecordingFault>& fault_after(std::size_t segment) const;
  /// Adds the segment's name to a fault in its file, and says where the run goes on.
  RecordingFault located(std::size_t segment, const RecordingFault& found) const;
  /// Reads a geometry from one segment. Throws RecordingFault.
  Bytes geometry_data(std::size_t segment, std::uint64_t content_hash) const;
};

/// A function that reads the outline of the file with this index in the run's paths.
using OutlineReader =
    std::function<RecordingOutline(std::size_t index, std::shared_ptr<const InputFile> file)>;

/// Joins segments by their indexes, and leaves it to a RunReader to compare their states. Throws
/// RecordingFault if no file has a tick.
RunOutline read_run(const SegmentPaths& paths, Disk& disk);
/// Joins segments that `scan` has read in full, and compares the states at each link as well.
RunOutline scan_run(const SegmentPaths& paths, Disk& disk, const OutlineReader& scan);

/// Returns the fault of a segment that does not start from the state in which the one before ends.
RecordingFault state_mismatch(const RunOutline& run, std::size_t segment);

}  // namespace reprise
