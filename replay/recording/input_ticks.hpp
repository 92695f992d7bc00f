// Packs the Tick records of the form Inputs into InputTicks records, and unpacks them again.
// docs/reference/files.md gives the layout of the packed batches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "recording/log_reader.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Collects consecutive ticks for one InputTicks record.
class InputTicksPacker {
 public:
  /// Returns false, and takes nothing, if the record has no room for the tick.
  bool add(const protocol::TickRecord& step);
  bool empty() const { return record_.hashes.empty(); }
  /// Returns the record's payload, and starts another record.
  flatbuffers::DetachedBuffer take();

 private:
  void add_command(const protocol::Command& command);

  protocol::InputTicksRecordT record_;
  /// The numbers, which mostly repeat, are kept apart from the inputs' bytes, which may not.
  Bytes numbers_;
  Bytes contents_;
};

/// Returns the payloads of the Tick records that an InputTicks record stands for. There is at least
/// one. Throws RecordingFault.
std::vector<Bytes> unpack_input_ticks(const LogRecord& record);

}  // namespace reprise
