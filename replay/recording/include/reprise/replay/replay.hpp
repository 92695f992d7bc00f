#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "reprise/replay/recording_cursor.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// A Divergence is thrown when simulating a recording gives a different result from the one that it
/// stores.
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
  /// Whether to go on where the simulation is not the match that was recorded, that is, in a file
  /// of another revision and past a divergence. Batches that the world refuses are then skipped. A
  /// program that shows such a result must label it; see `Replay::faithful`.
  bool resimulate = false;
};

/// A Replay is a world that follows a recording and is checked against it on every tick.
///
/// Without `resimulate`, a file of another revision throws Error (VersionMismatch), and a tick that
/// differs from the file throws Divergence. A file of another precision always throws.
///
/// It runs no rules, so a step of the form Inputs that needs them throws MissingRules. Give it what
/// `open_full_form` returns instead.
class Replay {
 public:
  Replay(const Recording& recording, std::uint64_t tick, ReplayOptions options = {});

  /// Applies this tick's batches and steps the world. At the last tick it returns false and does
  /// not move.
  bool next();
  /// Moves to any tick, which simulates at most one keyframe interval.
  void seek(std::uint64_t tick);

  /// Returns the world at the cursor's tick, before that tick's batches are applied.
  const World& world() const { return world_; }
  const RecordingCursor& cursor() const { return cursor_; }
  /// Returns whether the world is the match that was recorded. It is not if the file has another
  /// revision, or if the world has differed from the file since the keyframe that it was loaded
  /// from.
  bool faithful() const { return faithful_; }

  /// Moves the world out of the replay, which must not be used afterwards.
  World take_world() && { return std::move(world_); }

 private:
  static RecordingCursor cursor_for(const Recording& recording, std::uint64_t tick,
                                    bool resimulate);
  void run_to(std::uint64_t tick);
  void note(const Divergence& divergence);

  ReplayOptions options_;
  RecordingCursor cursor_;
  World world_;
  bool faithful_;
};

}  // namespace reprise
