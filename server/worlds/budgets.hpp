// How the server's memory and processor time are shared out.
//
// Half of each budget of bytes is for past states, and half for the buffers of connections, so that
// no reader can shorten a world's history. Spectators may fill less of the buffers than players,
// and players less than the server's own token, so that none can lock out those above.
#pragma once

#include <memory>
#include <mutex>

#include "reprise/protocol/wire_generated.h"
#include "worlds/byte_budget.hpp"
#include "worlds/executor.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// How full a budget for states may be for a history to keep ticks that it could do without. The
/// rest is left for saved states, and for ticks that are not confirmed.
inline constexpr double history_share = 0.75;
/// How full the server's may be for those two to grow. The rest is left for small worlds.
inline constexpr double world_states_share = 0.875;

/// A token bucket of processor time, which holds what `saved_time` earns. Work is charged after it
/// is done, and whoever is in debt waits. Any thread may call it.
class WorkBudget {
 public:
  explicit WorkBudget(Duration per_s, Duration saved_time = std::chrono::seconds(1))
      : price_(std::chrono::duration<double>(1) / per_s), saved_time_(saved_time) {}

  void charge(Duration work, Time now);
  /// Returns the time from which more work may be done.
  Time ready_at() const;

 private:
  /// The time that it takes to earn a unit of work.
  const double price_;
  const Duration saved_time_;
  mutable std::mutex mutex_;
  Time paid_until_;
};

/// The two halves of the server's budget of bytes, or of one world's.
struct MemoryBudgets {
  /// Makes the server's, whose sum `total` counts.
  MemoryBudgets(const ServerLimits& allowed, const std::shared_ptr<ByteBudget>& total);
  /// Makes a world's.
  MemoryBudgets(const ServerLimits& allowed, const MemoryBudgets& server);

  /// Returns the part of `states` that a history may fill with ticks that it could do without.
  std::shared_ptr<ByteBudget> make_history_budget() const;
  std::uint64_t used() const { return states->used() + buffers->used(); }

  std::shared_ptr<ByteBudget> states;
  std::shared_ptr<ByteBudget> buffers;
};

/// What the connections of one pass share.
struct PassBudget {
  PassBudget(const ServerLimits& allowed, protocol::Role role, const MemoryBudgets& above);

  std::shared_ptr<ByteBudget> bytes;
  WorkBudget work;
  /// The time by which reads of a whole world have outlasted the gap between two ticks.
  WorkBudget long_reads;
};

}  // namespace reprise
