#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/recording.hpp"

namespace reprise {

/// A SegmentSummary describes one file of a run.
struct SegmentSummary {
  std::filesystem::path path;
  std::uint64_t bytes = 0;
  /// The reason why the file follows another, if it does.
  std::optional<protocol::LinkReason> reason;
  /// The ticks up to the file's first fault. They are absent if it has none.
  std::optional<TickRange> ticks;
  /// The digest of the file's last state, if it ends in a keyframe.
  std::optional<std::uint64_t> digest;
  /// The first fault in the file's own bytes.
  std::optional<RecordingFault> fault;
};

/// A RecordingSummary describes what a recording holds, as far as it can be read.
struct RecordingSummary {
  /// The file's header. It is absent if the header cannot be read.
  std::optional<protocol::RecordingHeaderT> header;
  /// The number of keyframes. If it is zero, the ticks, the hash and the number of bodies have no
  /// meaning.
  std::uint64_t keyframes = 0;
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  /// The world hash at `last_tick`, before that tick's commands.
  std::uint64_t last_hash = 0;
  std::uint64_t first_bodies = 0;
  std::uint64_t geometries = 0;
  std::uint64_t batches = 0;
  std::uint64_t commands = 0;
  /// The user's markers, sorted by tick and then in the order in which they were written.
  std::vector<protocol::MarkerT> markers;
  /// The checksum that a RecordingLink to this recording holds. It is set only if the recording
  /// ends cleanly.
  std::uint64_t checksum = 0;
  /// The first fault in the file. It is absent if the recording ends cleanly.
  std::optional<RecordingFault> fault;
  /// The files of a run, and its gaps. Both lists are empty for a single file.
  std::vector<SegmentSummary> segments;
  std::vector<RecordingGap> gaps;
  /// The game as the recording leaves it, without the fields of its memory. It is absent if the
  /// world has none.
  std::optional<protocol::GameStateT> game;
  /// The rules and the metadata, as a Recording gives them.
  std::vector<RulesSpan> rules_spans;
  std::map<std::string, std::string> metadata;
};

/// Summarises a recording by reading and checking every record. It simulates nothing, so it works
/// on any simulation revision.
RecordingSummary summarise_recording(std::unique_ptr<InputFile> file);
/// Summarises a run, and checks its links as `Recording::scan` does. The counts are sums over the
/// segments, the header is that of the first, and the hash and the checksum are those of the last.
RecordingSummary summarise_recording(const SegmentPaths& segments, Disk& disk = system_disk());

}  // namespace reprise
