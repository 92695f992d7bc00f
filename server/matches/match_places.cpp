#include "matches/match_places.hpp"

#include <algorithm>
#include <string>

namespace reprise {

std::size_t MatchPlaces::limit() const {
  return std::min(context_.options.limits.matches, context_.options.limits.worlds);
}

MatchPlaces::Place MatchPlaces::take() {
  const std::lock_guard lock(mutex_);
  if (is_draining_)
    throw Error(ErrorCode::InUse, "", "the server is draining, and takes no new match");
  if (context_.metrics.matches >= limit()) {
    throw Error(ErrorCode::LimitExceeded, "",
                "the server runs at most " + std::to_string(limit()) + " matches (--max-matches)");
  }
  return take_anyway();
}

MatchPlaces::Place MatchPlaces::take_anyway() {
  ++context_.metrics.matches;
  return std::shared_ptr<Counter>(&context_.metrics.matches, [](Counter* count) { --*count; });
}

void MatchPlaces::set_draining(bool is_draining) {
  const std::lock_guard lock(mutex_);
  is_draining_ = is_draining;
}

protocol::ServerInfoT MatchPlaces::describe() const {
  const std::lock_guard lock(mutex_);
  protocol::ServerInfoT info;
  info.matches = static_cast<std::uint32_t>(context_.metrics.matches);
  info.max_matches = static_cast<std::uint32_t>(limit());
  info.draining = is_draining_;
  if (!is_draining_) info.free_places = info.max_matches - std::min(info.matches, info.max_matches);
  return info;
}

}  // namespace reprise
