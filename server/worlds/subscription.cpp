#include "worlds/subscription.hpp"

#include <algorithm>
#include <iterator>
#include <string>

#include "worlds/id_set.hpp"
#include "worlds/reply_size.hpp"

namespace reprise {
namespace {

/// Drops all but the newest `kept` items, and returns how many it dropped.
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
  if (request.bodies()) body_filter_.assign(request.bodies()->begin(), request.bodies()->end());
  std::ranges::sort(body_filter_);
  body_filter_.erase(std::unique(body_filter_.begin(), body_filter_.end()), body_filter_.end());
}

bool Subscription::wants(Id body) const {
  return body_filter_.empty() || std::ranges::binary_search(body_filter_, body);
}

void Subscription::on_bodies_changed(const World& world, std::span<const Id> changed) {
  ++pending_changes_;
  if (!with_bodies_ || needs_full_update_) return;
  if (body_filter_.empty()) {
    merge_ids(changed_, changed);
  } else {
    std::vector<Id> wanted;
    std::ranges::copy_if(changed, std::back_inserter(wanted), [&](Id id) { return wants(id); });
    merge_ids(changed_, wanted);
  }
  // Ids that came and went would otherwise pile up for ever.
  if (changed_.size() > world.body_count() + limits_.held_events) {
    needs_full_update_ = true;
    changed_ = {};
  }
}

void Subscription::on_tick(const World& world) {
  if (with_events_) {
    // Only the events of earlier ticks are dropped, so a client that keeps up misses none of a busy
    // tick.
    missed_events_ += drop_oldest(events_, limits_.held_events);
    for (const protocol::EventT& event : world.events()) {
      if (wants(event.body_a) || wants(event.body_b)) events_.push_back(event);
    }
  }
  if (with_tick_hashes_) {
    hashes_.push_back(world.hash());
    missed_hashes_ += drop_oldest(hashes_, limits_.held_events);
  }
  ++pending_ticks_;
  if (world.tick() % every_ == 0) is_due_ = true;
}

void Subscription::skip_tick(const World& world) {
  const bool was_due = is_due_;
  request_full_update();
  changed_ = std::vector<Id>();
  if (with_events_) {
    missed_events_ += static_cast<std::uint64_t>(std::ranges::count_if(
        world.events(),
        [&](const protocol::EventT& event) { return wants(event.body_a) || wants(event.body_b); }));
  }
  if (with_tick_hashes_) ++missed_hashes_;
  is_due_ = was_due || world.tick() % every_ == 0;
}

std::size_t Subscription::bytes() const {
  return (body_filter_.capacity() + changed_.capacity() + hashes_.size()) * sizeof(Id) +
         events_.size() * sizeof(protocol::EventT);
}

void Subscription::request_full_update() {
  const std::uint64_t missed_events = missed_events_ + events_.size();
  const std::uint64_t missed_hashes = missed_hashes_ + hashes_.size();
  mark_sent();
  missed_events_ = missed_events;
  missed_hashes_ = missed_hashes;
  needs_full_update_ = is_due_ = true;
}

std::optional<unsigned> Subscription::sharing_key() const {
  if (!body_filter_.empty() || needs_full_update_ || pending_ticks_ != 1 || pending_changes_ != 1)
    return std::nullopt;
  return (with_bodies_ ? 1U : 0U) | (with_events_ ? 2U : 0U) | (with_tick_hashes_ ? 4U : 0U);
}

Frame Subscription::build_update(std::uint64_t id, const World& world,
                                 const ClientBudget& budget) const {
  const bool lists_all = with_bodies_ && needs_full_update_ && body_filter_.empty();
  const std::vector<Id>& ids = with_bodies_ && needs_full_update_ ? body_filter_ : changed_;
  reply_size::check((lists_all ? world.body_count() : ids.size()) * reply_size::body_bytes +
                        events_.size() * reply_size::event_bytes +
                        hashes_.size() * sizeof(std::uint64_t),
                    limits_.frame_bytes, budget, "subscribe to fewer bodies");

  std::vector<protocol::BodyState> bodies;
  std::vector<Id> destroyed;
  if (lists_all) {
    bodies = world.bodies();
  } else {
    read_bodies(world, ids, bodies, destroyed);
  }
  if (needs_full_update_) destroyed.clear();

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
                                   with_bodies_ && needs_full_update_, &bodies, &destroyed, &events,
                                   &hashes, missed_events_, missed_hashes_));
}

void Subscription::mark_sent() {
  is_due_ = needs_full_update_ = false;
  changed_.clear();
  events_.clear();
  hashes_.clear();
  missed_events_ = missed_hashes_ = pending_ticks_ = pending_changes_ = 0;
}

}  // namespace reprise
