#pragma once

#include <cstdint>
#include <filesystem>

#include "reprise/replay/file.hpp"
#include "reprise/replay/recording.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// A Recovery rebuilds the world at the end of a recording, whether the file was closed, cut short
/// or damaged. It changes nothing on the disk, but a Recorder that is made from it does.
///
///     Recovery recovery(disk, "match.rpl");
///     Recorder recorder(recovery);
///     World world = std::move(recovery.world());
///     world.set_observer(&recorder);
class Recovery {
 public:
  /// Checks the whole file, and simulates from its last keyframe. It throws the errors that
  /// `Recording::scan` and `Replay` throw. The disk must outlive this object.
  Recovery(Disk& disk, std::filesystem::path path, const WorldOptions& options = {});

  /// Returns the world at the last complete tick, with the owner's batches that were stored after
  /// that tick applied.
  World& world() { return world_; }
  const World& world() const { return world_; }
  /// Returns the part of the recording that is kept. A power cut can leave wrong bytes as well as
  /// missing ones, so its `fault` may report damage. Only the caller can tell that from corruption
  /// in the middle of the file.
  const Recording& recording() const { return recording_; }
  /// Returns the number of bytes that appending would cut off, which includes the index of a closed
  /// recording.
  std::uint64_t dropped_bytes() const;

 private:
  friend class Recorder;

  Disk* disk_;
  std::filesystem::path path_;
  Recording recording_;
  World world_;
};

}  // namespace reprise
