#include "sessions/match_results.hpp"

namespace reprise {

MatchResults::MatchResults(const HostContext&, const DataFolder&) {}

void MatchResults::start() {}

void MatchResults::add(const protocol::MatchResultT& result) {
  const std::lock_guard lock(mutex_);
  results_.emplace(result.world, result);
}

bool MatchResults::has(std::string_view world) const { return find(world).has_value(); }

std::optional<protocol::MatchResultT> MatchResults::find(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  const auto found = results_.find(world);
  return found == results_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t MatchResults::count() const {
  const std::lock_guard lock(mutex_);
  return results_.size();
}

void MatchResults::unsubscribe(const Outbox&) {}

}  // namespace reprise
