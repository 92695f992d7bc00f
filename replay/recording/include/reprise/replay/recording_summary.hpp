#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/file.hpp"
#include "reprise/replay/recording_fault.hpp"

namespace reprise {

/// What a recording holds, as far as it can be read.
struct RecordingSummary {
  /// Absent if the file fails before its header.
  std::optional<protocol::RecordingHeaderT> header;
  /// The ticks, the hash and the bodies mean nothing while this is zero.
  std::uint64_t keyframes = 0;
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  /// At `last_tick`, before its commands.
  std::uint64_t last_hash = 0;
  std::uint64_t first_bodies = 0;
  std::uint64_t geometries = 0;
  std::uint64_t batches = 0;
  std::uint64_t commands = 0;
  /// By tick, then in the order written.
  std::vector<protocol::MarkerT> markers;
  /// What a link to this recording states, if it ends cleanly.
  std::uint64_t checksum = 0;
  /// Absent if the recording ends cleanly.
  std::optional<RecordingFault> fault;
};

/// Reads and checks every record, without simulating, so it works on any simulation revision.
RecordingSummary summarise_recording(std::unique_ptr<InputFile> file);

}  // namespace reprise
