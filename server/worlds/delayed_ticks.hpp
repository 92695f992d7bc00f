// The form in which a match's confirmed history waits until its spectators may see it.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "reprise/protocol/hosting_generated.h"
#include "reprise/world.hpp"
#include "worlds/byte_budget.hpp"

namespace reprise {

/// How far the spectators of one match are behind it.
struct SpectatorDelay {
  /// Rounds the match's delay up to whole ticks.
  static SpectatorDelay of(const protocol::MatchLifeT& life, double tick_rate);

  /// Returns the last tick that spectators may see once the match has confirmed this one.
  std::uint64_t due_tick(std::uint64_t confirmed_tick) const {
    return confirmed_tick > first_tick + ticks ? confirmed_tick - ticks : first_tick;
  }

  std::uint64_t first_tick = 0;
  std::uint64_t ticks = 0;
};

/// One confirmed tick, as the step that led to it or as its whole state.
struct DelayedTick {
  static DelayedTick keyframe_of(const World& world);

  bool is_keyframe() const { return !snapshot.empty(); }
  /// Counts the tick's memory against the budget, whether or not it fits.
  void reserve(const std::shared_ptr<ByteBudget>& budget);
  /// Does the same only if it fits, and returns whether it does.
  bool try_reserve(const std::shared_ptr<ByteBudget>& budget);

  std::uint64_t tick = 0;
  /// The batches of the tick before, each a size-prefixed protocol::Batch, and the hash that
  /// stepping with them gives.
  std::vector<Bytes> batches = {};
  std::uint64_t hash = 0;
  /// Only a keyframe has these two.
  Bytes snapshot = {};
  std::uint64_t digest = 0;
  Reservation memory = {};
};

/// These ascend by tick. Any after a missing tick starts with a keyframe.
using DelayedTicks = std::deque<DelayedTick>;

/// Returns the commands as a size-prefixed protocol::Batch.
Bytes pack_delayed_batch(std::span<const protocol::Command* const> commands,
                         protocol::BatchSource source);

}  // namespace reprise
