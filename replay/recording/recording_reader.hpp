#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "recording/log_reader.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/snapshot_generated.h"

namespace reprise {

[[noreturn]] void throw_damage(const LogRecord& record, const std::string& cause);

/// Returns the record's payload after verifying it. Throws RecordingFault.
template <class Table>
const Table& record_table(const LogRecord& record) {
  try {
    return check_message<Table>(record.payload);
  } catch (const Error& error) {
    throw_damage(record, std::string("is malformed: ") + error.what());
  }
}

using BatchList = flatbuffers::Vector<flatbuffers::Offset<protocol::Batch>>;

/// One verified record. Its pointers are valid until the next record is read.
struct RecordingEntry : LogRecord {
  /// The tick that a marker refers to. For other records, it is the world's tick once the record
  /// has been applied.
  std::uint64_t tick = 0;
  /// A geometry's content hash, or the world hash of a keyframe or a tick.
  std::uint64_t hash = 0;
  const protocol::Snapshot* keyframe = nullptr;
  /// Whether this is a closing keyframe, which follows the last tick's commands and ends the
  /// recording.
  bool closing = false;
  /// The record's batches, or null if it has none.
  const BatchList* batches = nullptr;
};

/// Reads the records after a recording's header, from its start or from a keyframe, and checks each
/// one's form, their order and the run of ticks. It returns an InputTicks record as the Tick
/// records that it stands for. Throws RecordingFault.
class RecordingReader {
 public:
  RecordingReader(LogReader log, const protocol::RecordingHeaderT& header);

  /// Returns nothing where the log ends. Index and End records are returned unverified.
  std::optional<RecordingEntry> next();
  protocol::RecordPlace place() const { return log_.place(); }

 private:
  std::optional<LogRecord> next_record();
  void read_keyframe(RecordingEntry& entry);
  void read_tick(RecordingEntry& entry);
  void advance(const LogRecord& record, std::uint64_t tick, std::uint64_t steps);

  LogReader log_;
  std::uint32_t simulation_revision_;
  protocol::Precision precision_;
  bool stores_states_;
  protocol::RecordingForm form_;
  /// The Tick records of the last InputTicks record, its place, and how many have been returned.
  std::vector<std::vector<std::uint8_t>> unpacked_;
  protocol::RecordPlace unpacked_place_;
  std::size_t unpacked_taken_ = 0;
  /// The current tick, which is known from the first keyframe on.
  std::optional<std::uint64_t> tick_;
  /// The kind of the last Keyframe, Commands or Tick record.
  protocol::RecordKind last_change_ = protocol::RecordKind::Header;
  bool closed_ = false;
};

}  // namespace reprise
