#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "recording/log_reader.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/snapshot_generated.h"

namespace reprise {

[[noreturn]] void throw_damage(const LogRecord& record, const std::string& cause);

/// The record's payload, checked. Throws RecordingFault.
template <class Table>
const Table& record_table(const LogRecord& record) {
  try {
    return check_message<Table>(record.payload);
  } catch (const Error& error) {
    throw_damage(record, std::string("is malformed: ") + error.what());
  }
}

using BatchList = flatbuffers::Vector<flatbuffers::Offset<protocol::Batch>>;

/// One checked record. What it points to lasts until the next is read.
struct RecordingEntry : LogRecord {
  /// A marker's own tick, or the world's once this record has been played.
  std::uint64_t tick = 0;
  /// A geometry's content hash, or the world hash of a keyframe or a tick.
  std::uint64_t hash = 0;
  const protocol::Snapshot* keyframe = nullptr;
  /// Of a keyframe: whether it follows commands, and so is the recording's last word.
  bool closing = false;
  /// Null if there are none.
  const BatchList* batches = nullptr;
};

/// Reads the records after a recording's header, from its start or from a keyframe, and checks each
/// one's form, their order and the run of ticks. Throws RecordingFault.
class RecordingReader {
 public:
  RecordingReader(LogReader log, const protocol::RecordingHeaderT& header);

  /// Nothing where the log ends. Index and End records are given unchecked.
  std::optional<RecordingEntry> next();
  protocol::RecordPlace place() const { return log_.place(); }

 private:
  void read_keyframe(RecordingEntry& entry);
  void read_tick(RecordingEntry& entry);
  void advance(const LogRecord& record, std::uint64_t tick, std::uint64_t steps);

  LogReader log_;
  std::uint32_t simulation_revision_;
  protocol::Precision precision_;
  bool stores_states_;
  /// Known from the first keyframe on.
  std::optional<std::uint64_t> tick_;
  /// Of the last Keyframe, Commands or Tick record.
  protocol::RecordKind last_change_ = protocol::RecordKind::Header;
  bool closed_ = false;
};

}  // namespace reprise
