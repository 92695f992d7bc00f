// The last poses of the bodies that keep them, which queries at a past tick read.
//
// A pose is kept just before it first changes in a tick, under that tick's number. A body at rest
// therefore adds nothing, and a tick after its newest kept pose finds the body as it is now.
#pragma once

#include <span>
#include <vector>

#include "dynamics/rigid_body.hpp"

namespace reprise {

/// A body as it reached `tick`, and every tick since that of the pose before this one.
struct KeptPose {
  std::uint64_t tick = 0;
  Position position{};
  Quat rotation = no_rotation;
  /// The half height of a character's capsule, and 0 for other bodies.
  Real half_height = 0;
  /// Both are false in the pose of the tick in which the body was created.
  bool existed = false, enabled = false;
};

/// One body's kept poses, of which there is at least one.
struct PoseHistory {
  /// The body's id and slot.
  Id body = 0;
  Index slot = no_index;
  /// The poses are a ring, which starts at this place.
  Index oldest = 0;
  /// Derived: the newest pose's tick, so that a search passes over a resting body quickly.
  std::uint64_t last_tick = 0;
  std::vector<KeptPose> poses{};

  /// Returns a pose by its age, with the oldest as 0.
  const KeptPose& operator[](std::size_t i) const {
    return poses[oldest + i < poses.size() ? oldest + i : oldest + i - poses.size()];
  }

  /// Returns the pose that stands for a tick, or null if the body has not changed since that tick.
  const KeptPose* at(std::uint64_t tick) const {
    if (tick > last_tick) return nullptr;
    // A tick has at most one pose, so none before `low` can be it. If the body kept moving, it is.
    std::size_t high = poses.size() - 1;
    std::size_t low = high - std::size_t(min<std::uint64_t>(high, last_tick - tick));
    for (std::size_t guess = low; low < high; guess = (low + high) / 2) {
      if ((*this)[guess].tick < tick) {
        low = guess + 1;
      } else {
        high = guess;
      }
    }
    return &(*this)[low];
  }
};

/// Gives a body's ring `count` poses that start at `oldest`, with `pose` at `place` unless that
/// place is the one that is dropped. The count changes by at most one. Another such write undoes
/// it, so a journal holds one pose for each that is kept, and never a whole ring.
struct PoseWrite {
  Id body = 0;
  Index slot = no_index;
  Index count = 0, oldest = 0, place = 0;
  KeptPose pose{};
};

/// The histories lie side by side, in no meaningful order, and are also found by their body's slot.
class PoseHistories {
 public:
  std::span<const PoseHistory> all() const { return histories_; }

  /// Returns null if the body has no kept pose.
  const PoseHistory* find(Index slot) const {
    return slot < places_.size() && places_[slot] != no_index ? &histories_[places_[slot]]
                                                              : nullptr;
  }

  /// Returns the write that undoes this one. Only the write barrier calls it.
  PoseWrite write(const PoseWrite& change);

  /// Set for good once any body has asked for a history. Until then a step looks for none.
  bool is_used = false;

 private:
  std::vector<PoseHistory> histories_;
  /// By a body's slot: the place of its history, or no_index.
  std::vector<Index> places_;
};

}  // namespace reprise
