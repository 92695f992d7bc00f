// This header holds the types that Match and PredictingSession share.
#pragma once

#include <cstdint>
#include <vector>

#include "reprise/protocol/rollback_generated.h"
#include "reprise/world.hpp"

namespace reprise {

/// One player's input for one tick. The game gives the bytes their meaning.
struct PlayerInput {
  /// The part that is assumed to continue until another input is known, such as a stick or a held
  /// key.
  Bytes held;
  /// The part that counts only in its own tick and is never repeated, such as a shot or a purchase.
  Bytes once;

  bool operator==(const PlayerInput&) const = default;
};

/// An event of a match, with its status. Each event is reported twice under one key: first as
/// predicted, and later as confirmed or cancelled. Confirmed events come in the world's own order,
/// and are the same on every peer.
struct MatchEvent {
  /// The key that identifies the event across rollbacks. It is derived from what happened to which
  /// shapes, and from the tick at which this peer first saw it.
  std::uint64_t key = 0;
  protocol::EventStatus status = protocol::EventStatus::Predicted;
  protocol::EventT event;
};

/// A MatchUpdate lists what has happened since the previous one. It is valid until the next call
/// that changes the match.
struct MatchUpdate {
  /// The number of ticks by which the present has advanced.
  std::uint32_t ticks = 0;
  /// The number of ticks that were re-simulated.
  std::uint32_t rollback_ticks = 0;
  /// The events that were predicted, confirmed or cancelled.
  std::vector<MatchEvent> events;
  /// The batches that the world refused in the ticks that have just been confirmed.
  std::vector<protocol::RefusedBatchT> refused;
};

/// The counters of a match or a session, which are totals since it started.
struct MatchStatistics {
  /// The number of rollbacks.
  std::uint64_t rollbacks = 0;
  /// The number of ticks that were re-simulated, over all rollbacks.
  std::uint64_t rollback_ticks = 0;
  /// The most ticks that one rollback re-simulated.
  std::uint32_t deepest_rollback_ticks = 0;
  /// The number of times that a requested tick was not taken, because the present was too far past
  /// the confirmed tick.
  std::uint64_t stalls = 0;
  /// The number of inputs that were substituted. Only the host counts it.
  std::uint64_t substituted_inputs = 0;
  /// The number of peers' state checks that were compared with the host's. Only the host counts it.
  std::uint64_t checks_compared = 0;
  /// The number of state checks that differed from the host's. Only the host counts it.
  std::uint64_t desyncs = 0;
  /// How much of the re-simulated ticks took the results that they had before.
  RedoStatistics redo;
};

}  // namespace reprise
