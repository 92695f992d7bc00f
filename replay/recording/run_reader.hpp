#pragma once

#include <cstdint>
#include <optional>

#include "recording/run_outline.hpp"

namespace reprise {

struct RunEntry : RecordingEntry {
  /// Whether this is a segment's first keyframe in a place where one file could not have it, that
  /// is, after another keyframe or after commands. The next stored states are relative to it.
  bool is_handover = false;
};

/// Reads a run's records from a keyframe on, across the segments that are joined, and checks that
/// each of those starts from the state in which the one before ends. Throws RecordingFault.
class RunReader {
 public:
  /// The run must outlive the reader.
  RunReader(const RunOutline& run, const RunKeyframe& start);

  /// Returns nothing at the end of the run and at a gap.
  std::optional<RunEntry> next();
  /// Returns the segment of the last entry.
  std::size_t segment() const { return segment_; }

 private:
  /// What the records so far say of a state.
  struct StateValues {
    std::optional<std::uint64_t> hash, digest;
  };

  RecordingReader reader_at(const RunKeyframe& start) const;
  RecordingEntry read_start(RecordingReader& reader, const RunKeyframe& start) const;
  std::optional<RecordingEntry> read();
  void note(const RecordingEntry& entry);
  const protocol::Snapshot& next_start();
  RunEntry cross();

  const RunOutline& run_;
  std::size_t segment_;
  RecordingReader reader_;
  /// The keyframe to start at, until it has been read.
  std::optional<RunKeyframe> start_;
  std::uint64_t tick_;
  StateValues state_;
  bool follows_step_ = false;
  /// The next segment's reader and its first keyframe, once those have been needed.
  std::optional<RecordingReader> next_reader_;
  RecordingEntry next_start_;
};

}  // namespace reprise
