#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace reprise {

struct WorldActor;

/// Leads the spectators of a delayed match to the world that they see, and owns that world. The
/// match and their sessions share it, so that world outlives the match for as long as one of them
/// stays. Any thread may call it.
class SpectatorLink {
 public:
  /// Returns null until a spectator has asked for something, and again after the last notice.
  std::shared_ptr<WorldActor> world() const {
    const std::lock_guard lock(mutex_);
    return world_;
  }
  void set_world(std::shared_ptr<WorldActor> world) {
    const std::lock_guard lock(mutex_);
    world_.swap(world);
  }

  /// That world sets this when it cannot repeat a tick.
  std::atomic<bool> needs_keyframe = false;

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<WorldActor> world_;
};

}  // namespace reprise
