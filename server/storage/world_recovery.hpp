// Finds the state from which a recorded world goes on. Nothing here changes a recording that holds
// a tick.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "reprise/replay/recovery.hpp"
#include "storage/data_folder.hpp"
#include "storage/retrying_log_file.hpp"

namespace reprise {

/// Says that a recovered state is older than ticks that may have been confirmed.
struct LostTicks {
  std::string reason;
  /// No later tick number was handed out. It is absent if that cannot be told.
  std::optional<std::uint64_t> last_tick;
};

struct RecoveredWorld {
  World world;
  /// This is set if the recording is sound up to a torn tail at most, and so can be appended to.
  std::unique_ptr<Recovery> appendable;
  /// Otherwise, this says what is wrong with it.
  std::string damage;
  /// The size of the torn tail that appending will cut off.
  std::uint64_t torn_bytes = 0;
  std::optional<LostTicks> lost_ticks;
};

/// Makes a world's file name its latest segment, which a stale file does not, and fills in what an
/// older release left out. Throws Error (InUse) if the recordings are another world's.
/// Returns the name of a damaged recording that may be a still later segment, or an empty string.
std::string find_latest_segment(const HostContext& context, const DataFolder& folder,
                                const std::string& world, protocol::WorldFileT& file);

/// Rebuilds the latest state of a segment. A recorder that appends to it will write to `log_file`.
/// Throws Error if there is no state to be had. With a `possible_successor`, ticks count as lost.
RecoveredWorld recover_segment(const HostContext& context, const DataFolder& folder,
                               const std::string& world, const SegmentId& id,
                               const std::string& possible_successor, RetryingLogFile& log_file);

}  // namespace reprise
