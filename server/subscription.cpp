#include "subscription.hpp"

#include <algorithm>
#include <iterator>
#include <string>

#include "id_set.hpp"
#include "reply_size.hpp"

namespace reprise {
namespace {

/// Returns how many it dropped.
template <class Item>
std::size_t drop_oldest(std::deque<Item>& items, std::size_t kept) {
  const std::size_t excess = items.size() - std::min(items.size(), kept);
  items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(excess));
  return excess;
}

}  // namespace

Subscription::Subscription(const protocol::Subscribe& request, const ServerLimits& limits)
    : limits_(limits),
      every_(request.every()),
      with_bodies_(request.with_bodies()),
      with_events_(request.with_events()),
      with_tick_hashes_(request.with_tick_hashes()),
      with_match_news_(request.with_match_news()) {
  if (every_ == 0) throw Error(ErrorCode::InvalidValue, "every", "must be at least 1");
  if (flatbuffers::VectorLength(request.bodies()) > limits::max_subscribed_bodies) {
    throw Error(ErrorCode::LimitExceeded, "bodies",
                "choose at most " + std::to_string(limits::max_subscribed_bodies) + ", or all");
  }
  if (request.bodies()) chosen_.assign(request.bodies()->begin(), request.bodies()->end());
  std::ranges::sort(chosen_);
  chosen_.erase(std::unique(chosen_.begin(), chosen_.end()), chosen_.end());
}

bool Subscription::wants(Id body) const {
  return chosen_.empty() || std::ranges::binary_search(chosen_, body);
}

void Subscription::note_bodies(const World& world, std::span<const Id> changed) {
  ++changes_noted_;
  if (!with_bodies_ || is_complete_) return;
  if (chosen_.empty()) {
    merge_ids(changed_, changed);
  } else {
    std::vector<Id> wanted;
    std::ranges::copy_if(changed, std::back_inserter(wanted), [&](Id id) { return wants(id); });
    merge_ids(changed_, wanted);
  }
  // Ids that came and went would otherwise pile up for ever.
  if (changed_.size() > world.body_count() + limits_.held_events) {
    is_complete_ = true;
    changed_ = {};
  }
}

void Subscription::note_tick(const World& world) {
  if (with_events_) {
    // Only older events give way, so a client that keeps up misses none of a busy tick.
    missed_events_ += drop_oldest(events_, limits_.held_events);
    for (const protocol::EventT& event : world.events()) {
      if (wants(event.body_a) || wants(event.body_b)) events_.push_back(event);
    }
  }
  if (with_tick_hashes_) {
    hashes_.push_back(world.hash());
    missed_hashes_ += drop_oldest(hashes_, limits_.held_events);
  }
  ++ticks_noted_;
  if (world.tick() % every_ == 0) is_due_ = true;
}

void Subscription::start_over() {
  const std::uint64_t missed_events = missed_events_ + events_.size();
  const std::uint64_t missed_hashes = missed_hashes_ + hashes_.size();
  mark_told();
  missed_events_ = missed_events;
  missed_hashes_ = missed_hashes;
  is_complete_ = is_due_ = true;
}

std::optional<unsigned> Subscription::sharing_key() const {
  if (!chosen_.empty() || is_complete_ || ticks_noted_ != 1 || changes_noted_ != 1)
    return std::nullopt;
  return (with_bodies_ ? 1U : 0U) | (with_events_ ? 2U : 0U) | (with_tick_hashes_ ? 4U : 0U);
}

Frame Subscription::build_update(std::uint64_t id, const World& world) const {
  const bool lists_all = with_bodies_ && is_complete_ && chosen_.empty();
  const std::vector<Id>& ids = with_bodies_ && is_complete_ ? chosen_ : changed_;
  reply_size::check((lists_all ? world.body_count() : ids.size()) * reply_size::body_bytes +
                        events_.size() * reply_size::event_bytes +
                        hashes_.size() * sizeof(std::uint64_t),
                    limits_.frame_bytes, "subscribe to fewer bodies");

  std::vector<protocol::BodyState> bodies;
  std::vector<Id> destroyed;
  if (lists_all) {
    bodies = world.bodies();
  } else {
    read_bodies(world, ids, bodies, destroyed);
  }
  if (is_complete_) destroyed.clear();

  flatbuffers::FlatBufferBuilder& builder = reply_builder();
  std::vector<flatbuffers::Offset<protocol::Event>> events;
  events.reserve(events_.size());
  for (const protocol::EventT& event : events_) {
    events.push_back(protocol::Event::Pack(builder, &event));
  }
  const std::vector<std::uint64_t> hashes(hashes_.begin(), hashes_.end());
  return finish_reply(
      builder, id,
      protocol::CreateUpdateDirect(builder, world.tick(), world.hash(), world.after_commands(),
                                   with_bodies_ && is_complete_, &bodies, &destroyed, &events,
                                   &hashes, missed_events_, missed_hashes_));
}

void Subscription::mark_told() {
  is_due_ = is_complete_ = false;
  changed_.clear();
  events_.clear();
  hashes_.clear();
  missed_events_ = missed_hashes_ = ticks_noted_ = changes_noted_ = 0;
}

}  // namespace reprise
