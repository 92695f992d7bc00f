// What is known of each tick of a match. It knows nothing of physics or of sockets.
//
// Only changes are kept: a player without a fact in some tick repeats its held input. So the
// prediction is the absence of a fact, and an input that was predicted rightly is never one.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "reprise/match_types.hpp"

namespace reprise {

inline constexpr std::uint64_t no_tick = std::numeric_limits<std::uint64_t>::max();

/// In the order in which a tick applies them.
enum class FactKind : std::uint8_t { OwnerBatch, Join, Leave, Input, ScheduledBatch };

struct Fact {
  std::uint64_t tick = 0;
  FactKind kind = FactKind::Input;
  /// The player, or who scheduled the batch.
  Id sender = 0;
  /// Of a batch.
  std::uint64_t sequence = 0;
  PlayerInput input;
  /// A size-prefixed protocol::Batch that has been verified.
  Bytes batch;
  /// A client's own input, which the host has not yet agreed to.
  bool provisional = false;
};

class Timeline {
 public:
  /// Gives false if it is known already. A leave drops that player's inputs from its tick on.
  bool add(Fact fact);
  bool has(const Fact& fact) const;
  /// In the order of applying.
  std::span<const Fact> at(std::uint64_t tick) const;
  /// Calls visit(fact) from that tick on, in the order of applying.
  template <class Visit>
  void for_each_from(std::uint64_t tick, Visit visit) const {
    for (auto entry = facts_.lower_bound(tick); entry != facts_.end(); ++entry) {
      for (const Fact& fact : entry->second) visit(fact);
    }
  }

  /// The host has said all that it will of the ticks before this one.
  void drop_provisional_before(std::uint64_t tick);
  void forget_before(std::uint64_t tick);
  /// The earliest tick whose facts have changed since the last call, or no_tick.
  std::uint64_t take_first_change() { return std::exchange(first_change_, no_tick); }

 private:
  std::map<std::uint64_t, std::vector<Fact>> facts_;
  std::uint64_t first_change_ = no_tick;
  /// No provisional fact is earlier.
  std::uint64_t first_provisional_ = no_tick;
};

}  // namespace reprise
