#include "program/allocation_ledger.hpp"

#include <algorithm>

namespace reprise {
namespace {

/// The sidecar learns of an allocation well within this time. A match that has seen none by then
/// was made without one, and must not use up another's.
constexpr std::chrono::seconds counter_lag{2};

}  // namespace

void AllocationLedger::update(std::int64_t allocations, std::uint64_t new_matches, Time now) {
  for (std::deque<Time>* entries : {&allocations_, &matches_})
    std::erase_if(*entries, [now](Time expiry) { return expiry <= now; });
  const std::int64_t count = std::max<std::int64_t>(std::ssize(allocations_) + allocations, 0);
  allocations_.resize(static_cast<std::size_t>(count), now + allocation_time_);
  matches_.resize(matches_.size() + new_matches, now + counter_lag);
  while (!allocations_.empty() && !matches_.empty()) {
    allocations_.pop_front();
    matches_.pop_front();
  }
}

}  // namespace reprise
