#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "worlds/host_metrics.hpp"
#include "worlds/subscription.hpp"

namespace reprise {

/// The clients that listen to one world. It never waits for any of them. Used on the world's
/// strand.
class Subscribers {
 public:
  /// `when_drained` makes a task, for any thread, that leads to a call of `resume`.
  using DrainTask = std::function<Task(const std::shared_ptr<Outbox>& client)>;
  Subscribers(HostMetrics& metrics, DrainTask when_drained);
  ~Subscribers();
  Subscribers(const Subscribers&) = delete;
  Subscribers& operator=(const Subscribers&) = delete;

  /// Messages will bear `id`.
  void subscribe(const std::shared_ptr<Outbox>& client, std::uint64_t id,
                 Subscription subscription);
  void unsubscribe(const Outbox& client);
  /// For notices alone, which bear the subscription's id instead while the client has one.
  void listen(const std::shared_ptr<Outbox>& client, std::uint64_t id);
  void stop_listening(const Outbox& client);
  /// The client has gone.
  void remove(const Outbox& client);
  std::size_t count() const;

  // The world's confirmed history, in order.
  void on_commands(const World& world);
  void on_tick(const World& world);
  /// Makes the commands since the last tick news of their own.
  void on_pause(const World& world);
  void on_world_replaced();

  /// Sends the updates that are due to those who have room. `world` is the one last noted.
  void send_updates(const World& world);
  /// Unless it has nothing to say. A client that has no room misses it.
  void send_match_news(protocol::MatchNewsT news);
  /// A client that has no room gets the last notice of each kind later.
  void send_notice(protocol::NoticeKind kind, const std::string& message,
                   const protocol::WorldInfoT& info);
  /// The client has room again. It gets its notices now, and its update with the next sending.
  void resume(const Outbox& client);

 private:
  struct Member {
    std::shared_ptr<Outbox> client;
    std::optional<Subscription> subscription = {};
    std::uint64_t subscription_id = 0;
    std::uint64_t listening_id = 0;
    std::vector<std::pair<protocol::NoticeKind, Bytes>> held_notices = {};
    bool awaits_room = false;
  };

  Member* find(const Outbox& client);
  Member& find_or_add(const std::shared_ptr<Outbox>& client);
  bool has_room(Member& member);
  void distribute_changes(const World& world);
  void end_subscription(Member& member);

  HostMetrics& metrics_;
  DrainTask when_drained_;
  std::list<Member> members_;
  /// By commands since the last tick.
  std::vector<Id> changed_;
};

}  // namespace reprise
