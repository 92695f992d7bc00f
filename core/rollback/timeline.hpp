// The timeline holds what is known of each tick of a match. It knows nothing of physics or sockets.
//
// It stores an input only when it changes. A tick without one repeats the player's held input,
// which is also the prediction. So an input that was predicted correctly adds no entry.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "math/function_ref.hpp"
#include "reprise/match_types.hpp"

namespace reprise {

inline constexpr std::uint64_t no_tick = std::numeric_limits<std::uint64_t>::max();

/// The kinds of entry, in the order in which a tick applies them.
enum class EntryKind : std::uint8_t { OwnerBatch, Join, Leave, Input, ScheduledBatch };

/// One thing that happens in a tick: a batch, a join, a leave or a changed input.
struct TimelineEntry {
  std::uint64_t tick = 0;
  EntryKind kind = EntryKind::Input;
  /// The player, or who scheduled the batch.
  Id sender = 0;
  /// The sequence number of a batch.
  std::uint64_t sequence = 0;
  PlayerInput input;
  /// A size-prefixed protocol::Batch that has been verified.
  Bytes batch;
  /// Whether this is a client's own input, which the host has not yet accepted.
  bool provisional = false;
  /// The failure for which the host has refused this scheduled batch, or null. Such an entry is
  /// kept only to be reported and to make its repeats known. It is never applied or sent.
  std::shared_ptr<const Error> refusal{};
};

inline bool is_live_scheduled(const TimelineEntry& entry) {
  return entry.kind == EntryKind::ScheduledBatch && !entry.refusal;
}

class Timeline {
 public:
  /// Returns false if the entry is already known. A leave drops that player's inputs from its tick
  /// on.
  bool add(TimelineEntry entry);
  bool has(const TimelineEntry& entry) const;
  /// Returns a tick's entries, in the order in which they apply.
  std::span<const TimelineEntry> at(std::uint64_t tick) const;
  /// Calls visit(entry) from that tick on, in the order of applying.
  template <class Visit>
  void for_each_from(std::uint64_t tick, Visit visit) const {
    for (auto row = entries_.lower_bound(tick); row != entries_.end(); ++row) {
      for (const TimelineEntry& entry : row->second) visit(entry);
    }
  }

  /// Drops the chosen entries of the ticks from `first` to `last`, which must not have been
  /// applied. Returns the earliest tick that had one, or no_tick.
  std::uint64_t withdraw(std::uint64_t first, std::uint64_t last,
                         FunctionRef<bool(const TimelineEntry&)> chosen);
  /// Gives a refusal to each of a tick's scheduled batches that has none.
  void refuse_scheduled(std::uint64_t tick, const Error& failure);
  /// Drops the provisional entries before `tick`, once the host has sent all entries of those
  /// ticks.
  void drop_provisional_before(std::uint64_t tick);
  void forget_before(std::uint64_t tick);
  /// Drops all entries from `tick` on, even those that have been applied.
  void forget_from(std::uint64_t tick);
  /// The first tick whose entries have not been forgotten.
  std::uint64_t first_tick() const { return first_tick_; }
  /// The earliest tick whose entries have changed since the last call, or no_tick.
  std::uint64_t take_first_change() { return std::exchange(first_change_, no_tick); }

 private:
  std::map<std::uint64_t, std::vector<TimelineEntry>> entries_;
  std::uint64_t first_tick_ = 0;
  std::uint64_t first_change_ = no_tick;
  /// No provisional entry is earlier.
  std::uint64_t first_provisional_ = no_tick;
};

}  // namespace reprise
