#include "worlds/subscribers.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "worlds/id_set.hpp"

namespace reprise {
namespace {

/// With up to this many clients, writing to their sockets costs the world's worker less than waking
/// the I/O thread. With more it would hold up the world.
constexpr std::size_t max_directly_written_clients = 8;
/// In real time, guests' updates beyond this time wait for the world's next turn, so that no tick
/// waits for them. A complete update is never built inside a tick.
constexpr std::chrono::milliseconds guest_updates_time{1};
/// A guest that owes this much time is no longer kept track of, since that is work too.
constexpr std::chrono::seconds untracked_debt{1};

}  // namespace

Subscribers::Subscribers(const HostContext& context, DrainTask when_drained)
    : executor_(context.executor),
      metrics_(context.metrics),
      when_drained_(std::move(when_drained)) {}

Subscribers::~Subscribers() { metrics_.subscriptions -= count(); }

Subscribers::Member* Subscribers::find(const Outbox& client) {
  const auto found = std::ranges::find_if(
      members_, [&](const Member& member) { return member.client.get() == &client; });
  return found == members_.end() ? nullptr : &*found;
}

Subscribers::Member& Subscribers::find_or_add(const std::shared_ptr<Outbox>& client) {
  if (Member* member = find(*client)) return *member;
  return members_.emplace_back(Member{.client = client});
}

void Subscribers::subscribe(const std::shared_ptr<Outbox>& client, std::uint64_t id,
                            Subscription subscription,
                            std::optional<std::uint32_t> newest_revision) {
  const std::shared_ptr<ByteBudget>& budget = client->budget().bytes();
  if (subscription.bytes() > limits::max_exempt_frame_bytes) {
    budget->require_room(subscription.bytes());
  }
  Member& member = find_or_add(client);
  end_subscription(member);
  member.subscription_bytes = Reservation(budget, subscription.bytes());
  member.subscription.emplace(std::move(subscription));
  member.subscription_id = id;
  member.newest_revision = newest_revision;
  ++metrics_.subscriptions;
}

void Subscribers::end_subscription(Member& member) {
  if (!member.subscription) return;
  --metrics_.subscriptions;
  member.subscription.reset();
  member.subscription_bytes = {};
  member.held_notices.clear();
}

void Subscribers::unsubscribe(const Outbox& client) {
  if (Member* member = find(client)) end_subscription(*member);
}

void Subscribers::listen(const std::shared_ptr<Outbox>& client, std::uint64_t id) {
  find_or_add(client).listening_id = id;
}

void Subscribers::stop_listening(const Outbox& client) {
  if (Member* member = find(client)) member->listening_id = 0;
}

void Subscribers::remove(const Outbox& client) {
  unsubscribe(client);
  members_.remove_if([&](const Member& member) { return member.client.get() == &client; });
}

std::size_t Subscribers::count() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      members_, [](const Member& member) { return member.subscription.has_value(); }));
}

void Subscribers::on_commands(const World& world) {
  if (count() > 0) merge_ids(changed_, world.changed_bodies());
}

void Subscribers::distribute_changes(const World& world) {
  for (Member& member : members_) {
    if (member.subscription) member.subscription->on_bodies_changed(world, changed_);
  }
  changed_.clear();
}

void Subscribers::on_tick(const World& world) {
  on_commands(world);
  for (Member& member : members_) {
    if (!member.subscription) continue;
    ClientBudget& budget = member.client->budget();
    const WorkMeter meter(executor_, budget);
    if (budget.is_out_of_bytes(member.subscription_bytes.size()) ||
        (budget.is_guest() && budget.ready_at() > executor_.now() + untracked_debt)) {
      member.subscription->skip_tick(world);
    } else {
      member.subscription->on_bodies_changed(world, changed_);
      member.subscription->on_tick(world);
    }
    member.subscription_bytes.resize(member.subscription->bytes());
  }
  changed_.clear();
}

void Subscribers::on_pause(const World& world) {
  distribute_changes(world);
  for (Member& member : members_) {
    if (member.subscription) member.subscription->make_due();
  }
}

void Subscribers::on_world_replaced() {
  changed_.clear();
  for (Member& member : members_) {
    if (member.subscription) member.subscription->request_full_update();
  }
}

bool Subscribers::can_send_to(Member& member) {
  if (!member.awaits_drain && member.client->is_congested()) {
    member.awaits_drain = true;
    member.client->when_drained(when_drained_(member.client));
  }
  return !member.awaits_drain;
}

void Subscribers::send_update(Member& member, const World& world, SharedUpdates& shared) {
  Subscription& subscription = member.subscription.value();
  Outbox& client = *member.client;
  const auto send = [&](Frame update) {
    members_.size() <= max_directly_written_clients ? client.push_direct(update)
                                                    : client.push(update);
  };
  const auto key = members_.size() > 1 ? subscription.sharing_key() : std::nullopt;
  try {
    if (const auto found = key ? shared.find(*key) : shared.end(); found != shared.end()) {
      client.budget().require_room_for_reply(found->second.size());
      set_reply_id(found->second, member.subscription_id);
      send(found->second);
    } else {
      const Frame update =
          subscription.build_update(member.subscription_id, world, client.budget());
      send(update);
      if (key) shared[*key].assign(update.begin(), update.end());
      release_large_reply();
    }
    subscription.mark_sent();
    member.subscription_bytes.resize(subscription.bytes());
    ++metrics_.updates;
  } catch (const Error& error) {
    protocol::NoticeT notice;
    notice.kind = protocol::NoticeKind::Ended;
    notice.message = error.cause();
    client.push(reply_frame(member.subscription_id, notice));
    end_subscription(member);
  }
}

Subscribers::Unsent Subscribers::send_updates(const World& world, const WholeRead& read,
                                              Occasion occasion) {
  if (!changed_.empty()) distribute_changes(world);
  SharedUpdates shared;
  Unsent unsent = Unsent::None;
  std::optional<Time> guests_end;
  auto first_left_out = members_.end();
  for (auto member = members_.begin(); member != members_.end(); ++member) {
    if (!member->subscription || !member->subscription->is_due()) continue;
    if (!can_send_to(*member)) {
      ++metrics_.coalesced_updates;
      continue;
    }
    ClientBudget& budget = member->client->budget();
    const bool is_complete = member->subscription->is_next_complete();
    if (budget.is_guest()) {
      const Time now = executor_.now();
      if (!guests_end) guests_end = now + guest_updates_time;
      if ((is_complete ? budget.ready_to_read_at() : budget.ready_at()) > now) {
        ++metrics_.coalesced_updates;
        unsent = Unsent::OverBudget;
        continue;
      }
      if (read.tick_period && (now > *guests_end || (is_complete && occasion == Occasion::Tick))) {
        if (first_left_out == members_.end()) first_left_out = member;
        continue;
      }
    }
    const WorkMeter meter(executor_, budget, is_complete ? std::optional(read) : std::nullopt);
    send_update(*member, world, shared);
  }
  if (first_left_out == members_.end()) return unsent;
  // Those that were left out go first next time.
  members_.splice(members_.end(), members_, members_.begin(), first_left_out);
  return Unsent::OutOfTime;
}

void Subscribers::send_match_news(protocol::MatchNewsT news) {
  if (news.events.empty() && news.refused.empty() && news.rollback_ticks == 0) return;
  for (Member& member : members_) {
    if (!member.subscription || !member.subscription->wants_match_news()) continue;
    ClientBudget& budget = member.client->budget();
    if (can_send_to(member) && (!budget.is_guest() || budget.ready_at() <= executor_.now())) {
      const WorkMeter meter(executor_, budget);
      news.missed = member.subscription->take_missed_match_news();
      member.client->push(reply_frame(member.subscription_id, news));
    } else {
      member.subscription->miss_match_news();
    }
  }
}

void Subscribers::send_notice(protocol::NoticeKind kind, const std::string& message,
                              const protocol::WorldInfoT& info) {
  protocol::NoticeT notice;
  notice.kind = kind;
  notice.message = printable(message);
  notice.info = std::make_unique<protocol::WorldInfoT>(info);
  send_notice(notice);
}

void Subscribers::send_notice(const protocol::NoticeT& notice) {
  const protocol::NoticeKind kind = notice.kind;
  const bool is_last = kind == protocol::NoticeKind::Ended;
  for (Member& member : members_) {
    // The C++ client of 0.1.0 refuses a kind of notice that it does not know, and states no
    // revision.
    if (kind == protocol::NoticeKind::Finished &&
        member.newest_revision.value_or(0) < notice.info->revision) {
      continue;
    }
    std::erase_if(member.held_notices, [&](const auto& held) { return held.first == kind; });
    for (const std::uint64_t id :
         {member.subscription ? member.subscription_id : 0, member.listening_id}) {
      if (id == 0) continue;
      const Frame frame = reply_frame(id, notice);
      if (is_last || can_send_to(member)) {
        member.client->push(frame);
      } else {
        member.held_notices.emplace_back(kind, Bytes(frame.begin(), frame.end()));
      }
    }
    if (is_last) end_subscription(member);
  }
  if (is_last) members_.clear();
}

void Subscribers::resume(const Outbox& client) {
  Member* member = find(client);
  if (member == nullptr) return;
  member->awaits_drain = false;
  for (const auto& [kind, frame] : std::exchange(member->held_notices, {})) {
    member->client->push(frame);
  }
}

}  // namespace reprise
