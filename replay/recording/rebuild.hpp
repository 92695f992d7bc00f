// Gets the latest state out of a damaged recording, without changing the file.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/file.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Other copies of what a recording stores only once. Each is asked for only if it is needed.
struct SpareCopies {
  /// Returns a sound copy of the file up to the end of its first keyframe, or no bytes.
  std::function<Bytes()> start = [] { return Bytes(); };
  /// Returns the GeometryData with this content hash, or no bytes.
  std::function<Bytes(std::uint64_t)> geometry = [](std::uint64_t) { return Bytes(); };
};

struct Rebuild {
  /// The latest state that can be had. It is absent if no keyframe loads.
  std::optional<World> world;
  /// Whether the file held ticks or commands after that state. What lies at or behind a cut or a
  /// hole of zeros does not count, since only the caller can know whether that was ever synced.
  bool has_lost_changes = false;
  /// The offset of a hole of zeros that keeps the sound records behind it from being used.
  std::optional<std::uint64_t> blocking_hole;
  /// Whether the first fault is a cut or a hole of zeros, and no sound record or End record follows
  /// it.
  bool is_torn_only = false;
  /// The file has held no later tick. It is absent if that cannot be told.
  std::optional<std::uint64_t> last_tick;
};

/// Corrects flipped bits, loads the last keyframe that it can, and simulates on from there past any
/// damaged record that holds no change. It throws Divergence if a sound record disagrees with the
/// simulation, and Error (VersionMismatch) if this build cannot simulate the file.
Rebuild rebuild_world(std::shared_ptr<const InputFile> file, const SpareCopies& spares,
                      const WorldOptions& options);

/// Returns the header, with a flipped bit corrected, or nothing if the file has none.
std::optional<protocol::RecordingHeaderT> corrected_header(std::shared_ptr<const InputFile> file);

/// Returns whether the first state of `next` is the one with which `previous` ends. It needs
/// neither file's header.
bool starts_at_end_of(std::shared_ptr<const InputFile> next,
                      std::shared_ptr<const InputFile> previous);

/// How far the writing of a recording has got.
enum class WritingProgress : std::uint8_t {
  BrokenStart,
  /// It ends with its first keyframe, and is sound.
  Start,
  /// It shows some sign of a later record.
  PastStart,
};

WritingProgress writing_progress(std::shared_ptr<const InputFile> file);

}  // namespace reprise
