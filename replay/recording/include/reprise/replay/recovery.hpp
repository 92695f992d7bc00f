#pragma once

#include <cstdint>
#include <filesystem>

#include "reprise/replay/file.hpp"
#include "reprise/replay/recording.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// The world where a recording ends, whether it was closed, cut short or damaged. It changes
/// nothing on the disk; a Recorder that is made from it does.
///
///     Recovery recovery(disk, "match.rpl");
///     Recorder recorder(recovery);
///     World world = std::move(recovery.world());
///     world.set_observer(&recorder);
class Recovery {
 public:
  /// Checks the whole file, and simulates from its last keyframe. Throws what `Recording::scan` and
  /// `Replay` throw. The disk must outlive this object.
  Recovery(Disk& disk, std::filesystem::path path, const WorldOptions& options = {});

  /// At the last whole tick, with the owner's batches that were stored after it.
  World& world() { return world_; }
  const World& world() const { return world_; }
  /// As far as it is kept. A power cut can leave wrong bytes as well as too few, so its `fault` may
  /// be damage, which only the caller can tell from decay in the middle of the file.
  const Recording& recording() const { return recording_; }
  /// What appending would cut off, the index of a closed recording included.
  std::uint64_t dropped_bytes() const;

 private:
  friend class Recorder;

  Disk* disk_;
  std::filesystem::path path_;
  Recording recording_;
  World world_;
};

}  // namespace reprise
