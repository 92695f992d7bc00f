// What a Match and a PredictingSession have in common.
#pragma once

#include <cstdint>
#include <vector>

#include "reprise/protocol/rollback_generated.h"
#include "reprise/world.hpp"

namespace reprise {

struct PlayerInput {
  /// Is taken to go on until another is known, as a stick or a held key does.
  Bytes held;
  /// Counts for its own tick and is never repeated, as a shot or a purchase.
  Bytes once;

  bool operator==(const PlayerInput&) const = default;
};

/// Each event is told twice under one key: as predicted, and later as confirmed or cancelled. The
/// confirmed ones come in the world's own order, and are the same on every peer.
struct MatchEvent {
  /// Follows from what happened to which shapes, and the tick at which this peer first saw it.
  std::uint64_t key = 0;
  protocol::EventStatus status = protocol::EventStatus::Predicted;
  protocol::EventT event;
};

/// What has happened since the last update. It lasts until the next call that changes the match.
struct MatchUpdate {
  /// By how many ticks the present has moved on.
  std::uint32_t ticks = 0;
  /// How many ticks were simulated again.
  std::uint32_t rollback_ticks = 0;
  std::vector<MatchEvent> events;
  std::vector<protocol::RefusedBatchT> refused;
};

/// Totals since the start.
struct MatchStatistics {
  std::uint64_t rollbacks = 0;
  std::uint64_t rollback_ticks = 0;
  std::uint32_t deepest_rollback_ticks = 0;
  /// Ticks that were asked for and not taken, for being too far past the confirmed one.
  std::uint64_t stalls = 0;
  /// These three are the host's to count.
  std::uint64_t substituted_inputs = 0;
  std::uint64_t checks_compared = 0;
  std::uint64_t desyncs = 0;
};

}  // namespace reprise
