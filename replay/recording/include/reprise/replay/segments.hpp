// This header finds the files of a run that was recorded in several segments.
//
// The segments of a run are NAME.rpl, NAME.2.rpl, NAME.3.rpl and so on, in one folder. Each names
// the one before it in its header, with the reason Rollover or Recovery. Numbers may be skipped,
// and a long NAME may be shortened to make room for the number.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "reprise/replay/file.hpp"

namespace reprise {

/// The files of one run, in the order of their ticks.
using SegmentPaths = std::vector<std::filesystem::path>;

/// A SegmentFinder finds the runs that files belong to. It lists each folder once and reads only
/// the header and the end of each file, so use one finder for many files. It does not notice files
/// that appear later.
class SegmentFinder {
 public:
  /// The disk must outlive the finder.
  explicit SegmentFinder(Disk& disk = system_disk());
  ~SegmentFinder();
  SegmentFinder(const SegmentFinder&) = delete;
  SegmentFinder& operator=(const SegmentFinder&) = delete;

  /// Returns the segments of the run that the file belongs to, whichever segment it is. For a file
  /// that belongs to no longer run, that is the path itself. The list is valid until the next call.
  ///
  /// A run includes the segments on both sides of a missing, swapped or damaged one, so that
  /// opening it reports the gap. This throws Error (NotFound) if the file is gone while later
  /// segments remain, and Error (LimitExceeded) for more than limits::max_run_segments.
  const SegmentPaths& segments_of(const std::filesystem::path& file);

 private:
  class Folders;
  std::unique_ptr<Folders> folders_;
};

/// Returns the segments of one file's run, as `SegmentFinder::segments_of` does.
SegmentPaths find_segments(const std::filesystem::path& file, Disk& disk = system_disk());

}  // namespace reprise
