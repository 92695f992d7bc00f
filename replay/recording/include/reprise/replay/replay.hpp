#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "reprise/replay/recording_cursor.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Simulating a recording gave something else than it holds.
class Divergence : public Error {
 public:
  Divergence(std::uint64_t tick, const std::string& cause)
      : Error(ErrorCode::InvalidValue, "",
              "diverged at tick " + std::to_string(tick) + ": " + cause),
        tick_(tick) {}

  std::uint64_t tick() const noexcept { return tick_; }

 private:
  std::uint64_t tick_;
};

struct ReplayOptions {
  WorldOptions world;
  /// Go on where the simulation is not the match that was recorded: in a file of another revision,
  /// and past a divergence. Refused batches are then left out. Whoever shows the result must say
  /// what it is; see `Replay::faithful`.
  bool resimulate = false;
};

/// A world that follows a recording, and is checked against it on every tick.
///
/// Without `resimulate`, a file of another revision throws Error (VersionMismatch), and a tick that
/// differs from the file throws Divergence. Another precision always throws.
class Replay {
 public:
  Replay(const Recording& recording, std::uint64_t tick, ReplayOptions options = {});

  /// Applies this tick's batches and steps. Returns false, and stays, at the last tick.
  bool next();
  /// Steps at most one keyframe interval.
  void seek(std::uint64_t tick);

  /// At the cursor's tick, before its batches.
  const World& world() const { return world_; }
  const RecordingCursor& cursor() const { return cursor_; }
  /// False if the file is of another revision, or the world has differed from it since the
  /// keyframe that it was loaded from.
  bool faithful() const { return faithful_; }

  /// Hands the world over. The replay may not be used afterwards.
  World take_world() && { return std::move(world_); }

 private:
  void run_to(std::uint64_t tick);
  void note(const Divergence& divergence);

  ReplayOptions options_;
  RecordingCursor cursor_;
  World world_;
  bool faithful_;
};

}  // namespace reprise
