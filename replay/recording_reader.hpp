#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>

#include "log_reader.hpp"
#include "reprise/protocol/snapshot_generated.h"

namespace reprise {

/// One checked record of kind Geometry, Keyframe, Commands or Tick. What it points to lasts until
/// the next is read.
struct RecordingEntry {
  protocol::RecordKind kind = protocol::RecordKind::Geometry;
  std::uint64_t offset = 0;
  std::span<const std::uint8_t> payload;
  /// The world's tick once this record has been played.
  std::uint64_t tick = 0;
  /// A geometry's content hash, or the world hash of a keyframe or a tick.
  std::uint64_t hash = 0;
  const protocol::Snapshot* keyframe = nullptr;
  /// Null if there are none.
  const flatbuffers::Vector<flatbuffers::Offset<protocol::Batch>>* batches = nullptr;
};

/// Reads a recording from its start and checks all that can be checked without simulating: each
/// record's form, their order, the run of ticks, the index and the end. Throws RecordingFault.
class RecordingReader {
 public:
  /// Reads the header. Throws Error (VersionMismatch) if the file's format is not this build's.
  explicit RecordingReader(std::unique_ptr<InputFile> file);

  const protocol::RecordingHeaderT& header() const { return header_; }
  /// Nothing, once the recording has ended cleanly.
  std::optional<RecordingEntry> next();

  /// Of the last record read.
  std::uint64_t checksum() const { return log_.place().previous_checksum(); }
  double fraction_read() const;

 private:
  LogRecord next_record();
  void read_geometry(const LogRecord& record, RecordingEntry& entry);
  void read_keyframe(const LogRecord& record, RecordingEntry& entry);
  void read_ending(const LogRecord& index_record);
  void advance_to(const LogRecord& record, std::uint64_t tick, std::uint64_t steps);

  LogReader log_;
  protocol::RecordingHeaderT header_;
  /// Known from the first keyframe on.
  std::optional<std::uint64_t> tick_;
  protocol::RecordKind last_kind_ = protocol::RecordKind::Header;
  std::set<std::uint64_t> geometry_seen_;
  /// Running hashes of what the index must list, so that the lists need not be kept.
  std::uint64_t keyframes_hash_ = 0;
  std::uint64_t geometry_hash_ = 0;
};

}  // namespace reprise
