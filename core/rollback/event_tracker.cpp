#include "rollback/event_tracker.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace reprise {
namespace {

template <class... Word>
std::uint64_t hash_words(Word... words) {
  const std::array<std::uint64_t, sizeof...(Word)> list{std::uint64_t(words)...};
  return XXH3_64bits(list.data(), sizeof list);
}

/// An event's identity leaves out its point and speed, which a rollback changes a little.
std::uint64_t identity_of(const protocol::EventT& event) {
  return hash_words(event.kind, event.body_a, event.body_b, event.shape_a, event.shape_b,
                    event.joint, event.code, event.subject);
}

}  // namespace

void EventTracker::restart(std::uint64_t tick, std::uint32_t slack_ticks) {
  rewind(confirmed_tick_);
  if (tick != confirmed_tick_) confirmed_tick_ = first_tick_ = tick;
  slack_ticks_ = slack_ticks;
}

EventTracker::Tracked* EventTracker::find_orphan(std::uint64_t identity, std::uint64_t tick) {
  Tracked* nearest = nullptr;
  std::uint64_t least = std::uint64_t{slack_ticks_} + 1;
  for (Tracked& orphan : std::ranges::equal_range(orphans_, identity, {}, &Tracked::identity)) {
    const std::uint64_t distance =
        std::max(tick, orphan.event.tick) - std::min(tick, orphan.event.tick);
    if (orphan.adopted || distance >= least) continue;
    nearest = &orphan;
    least = distance;
  }
  return nearest;
}

void EventTracker::add_tick(std::span<const protocol::EventT> events,
                            std::vector<MatchEvent>& notices) {
  std::vector<Tracked>& tracked = ticks_.emplace_back();
  tracked.reserve(events.size());
  for (const protocol::EventT& event : events) {
    const std::uint64_t identity = identity_of(event);
    if (Tracked* orphan = find_orphan(identity, event.tick)) {
      orphan->adopted = true;
      tracked.push_back({identity, orphan->key, event});
      continue;
    }
    const std::uint64_t key =
        hash_words(identity, event.tick, keys_made_[{event.tick, identity}]++);
    tracked.push_back({identity, key, event});
    notices.push_back({key, protocol::EventStatus::Predicted, event});
  }
}

void EventTracker::drop_adopted() {
  std::erase_if(orphans_, [](const Tracked& orphan) { return orphan.adopted; });
}

void EventTracker::rewind(std::uint64_t tick) {
  drop_adopted();
  for (; confirmed_tick_ + ticks_.size() > tick; ticks_.pop_back())
    orphans_.insert(orphans_.end(), ticks_.back().begin(), ticks_.back().end());
  std::ranges::sort(orphans_, {}, [](const Tracked& orphan) {
    return std::tuple(orphan.identity, orphan.event.tick, orphan.key);
  });
}

MatchEvent EventTracker::lost_notice(const Tracked& orphan) const {
  using Status = protocol::EventStatus;
  const bool skipped = orphan.event.tick <= first_tick_;
  return {orphan.key, skipped ? Status::Unknown : Status::Cancelled, orphan.event};
}

void EventTracker::confirm(std::uint64_t tick, std::vector<MatchEvent>& notices) {
  for (; confirmed_tick_ < tick; ++confirmed_tick_, ticks_.pop_front()) {
    for (const Tracked& tracked : ticks_.front())
      notices.push_back({tracked.key, protocol::EventStatus::Confirmed, tracked.event});
  }
  keys_made_.erase(keys_made_.begin(), keys_made_.lower_bound({tick + 1, 0}));
  drop_adopted();
  const auto is_lost = [&](const Tracked& orphan) {
    return orphan.event.tick + slack_ticks_ <= tick;
  };
  for (const Tracked& orphan : orphans_) {
    if (is_lost(orphan)) notices.push_back(lost_notice(orphan));
  }
  std::erase_if(orphans_, is_lost);
}

void EventTracker::cancel_orphans(std::vector<MatchEvent>& notices) {
  drop_adopted();
  for (const Tracked& orphan : std::exchange(orphans_, {})) notices.push_back(lost_notice(orphan));
}

}  // namespace reprise
