#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "worlds/host_context.hpp"
#include "worlds/subscription.hpp"

namespace reprise {

/// The clients that receive one world's updates and notices. It never waits for any of them, and is
/// used on the world's strand.
class Subscribers {
 public:
  /// Makes a task that any thread may run, and that leads to a call of `resume` for the client.
  using DrainTask = std::function<Task(const std::shared_ptr<Outbox>& client)>;
  Subscribers(const HostContext& context, DrainTask when_drained);
  ~Subscribers();
  Subscribers(const Subscribers&) = delete;
  Subscribers& operator=(const Subscribers&) = delete;

  /// Starts or replaces the client's subscription. Its messages carry `id`. Throws Error if it does
  /// not fit the client's budget. `newest_revision` is the client's, if it has stated one.
  void subscribe(const std::shared_ptr<Outbox>& client, std::uint64_t id, Subscription subscription,
                 std::optional<std::uint32_t> newest_revision);
  void unsubscribe(const Outbox& client);
  /// Sends the client notices that carry `id`, besides those of any subscription.
  void listen(const std::shared_ptr<Outbox>& client, std::uint64_t id);
  void stop_listening(const Outbox& client);
  /// Forgets a client that has gone.
  void remove(const Outbox& client);
  std::size_t count() const;

  // These four are told of the world's confirmed history, in order.
  void on_commands(const World& world);
  void on_tick(const World& world);
  /// Makes an update due for the commands since the last tick.
  void on_pause(const World& world);
  void on_world_replaced();

  enum class Occasion : std::uint8_t { Tick, BetweenTicks };
  /// Why some of the updates that are due were not sent, apart from congestion.
  enum class Unsent : std::uint8_t { None, OverBudget, OutOfTime };
  /// Sends the updates that are due to the clients that are not congested. `world` must be the one
  /// that was last reported. A complete update counts as `read`.
  Unsent send_updates(const World& world, const WholeRead& read, Occasion occasion);
  /// Sends the news unless it is empty. A client that is congested or over its budget misses it.
  void send_match_news(protocol::MatchNewsT news);
  /// Sends a notice to every client. A congested one gets the last notice of each kind later.
  void send_notice(protocol::NoticeKind kind, const std::string& message,
                   const protocol::WorldInfoT& info);
  /// Does the same for a notice that has its info.
  void send_notice(const protocol::NoticeT& notice);
  /// Sends the held notices of a client that has caught up. Its update goes with the next
  /// `send_updates`.
  void resume(const Outbox& client);

 private:
  struct Member {
    std::shared_ptr<Outbox> client;
    std::optional<Subscription> subscription = {};
    Reservation subscription_bytes = {};
    std::uint64_t subscription_id = 0;
    std::uint64_t listening_id = 0;
    std::vector<std::pair<protocol::NoticeKind, Bytes>> held_notices = {};
    bool awaits_drain = false;
    std::optional<std::uint32_t> newest_revision = {};
  };

  /// The updates of one tick, by their sharing key.
  using SharedUpdates = std::map<unsigned, Bytes>;

  Member* find(const Outbox& client);
  Member& find_or_add(const std::shared_ptr<Outbox>& client);
  bool can_send_to(Member& member);
  void distribute_changes(const World& world);
  void send_update(Member& member, const World& world, SharedUpdates& shared);
  void end_subscription(Member& member);

  Executor& executor_;
  HostMetrics& metrics_;
  DrainTask when_drained_;
  std::list<Member> members_;
  /// The bodies that commands have changed since the last tick.
  std::vector<Id> changed_;
};

}  // namespace reprise
