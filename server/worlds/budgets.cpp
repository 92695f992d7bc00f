#include "worlds/budgets.hpp"

#include <algorithm>

namespace reprise {
namespace {

constexpr double spectators_share = 0.75, players_share = 0.875;
/// Spectators tend to join together and then read nothing large, so their pass saves up for longer.
constexpr std::chrono::seconds long_reads_saved_time{10};
/// No single piece of work makes anyone wait for longer than this.
constexpr std::chrono::seconds longest_debt{30};

std::shared_ptr<ByteBudget> make_budget(ByteBudget::Options options) {
  return std::make_shared<ByteBudget>(std::move(options));
}

}  // namespace

void WorkBudget::charge(Duration work, Time now) {
  const std::lock_guard lock(mutex_);
  const Time start = std::max(paid_until_, now - saved_time_);
  paid_until_ = std::min(start + std::chrono::ceil<Duration>(work * price_), now + longest_debt);
}

Time WorkBudget::ready_at() const {
  const std::lock_guard lock(mutex_);
  return paid_until_;
}

MemoryBudgets::MemoryBudgets(const ServerLimits& allowed, const std::shared_ptr<ByteBudget>& total)
    : states(make_budget({allowed.server_bytes / 2, "the histories and saved states of all worlds",
                          "--max-server-bytes", total})),
      buffers(make_budget({allowed.server_bytes / 2, "the buffers of all connections",
                           "--max-server-bytes", total})) {}

MemoryBudgets::MemoryBudgets(const ServerLimits& allowed, const MemoryBudgets& server)
    : states(make_budget({allowed.world_bytes / 2, "this world's history and saved states",
                          "--max-world-bytes", server.states, world_states_share})),
      buffers(make_budget({allowed.world_bytes / 2, "the buffers of this world's passes",
                           "--max-world-bytes", server.buffers})) {}

std::shared_ptr<ByteBudget> MemoryBudgets::make_history_budget() const {
  return make_budget({.parent = states, .share = history_share});
}

PassBudget::PassBudget(const ServerLimits& allowed, protocol::Role role, const MemoryBudgets& above)
    : bytes(make_budget({role == protocol::Role::Owner ? ByteBudget::unlimited : allowed.pass_bytes,
                         "the buffers of this pass", "--max-pass-bytes", above.buffers,
                         role == protocol::Role::Spectator ? spectators_share : players_share})),
      work(allowed.pass_work_per_s),
      long_reads(allowed.pass_work_per_s, long_reads_saved_time) {}

}  // namespace reprise
