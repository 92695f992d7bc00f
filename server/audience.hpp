#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host_metrics.hpp"
#include "subscription.hpp"

namespace reprise {

/// The clients that listen to one world. It never waits for any of them. Used on the world's
/// strand.
class Audience {
 public:
  /// `when_drained` makes a task, for any thread, that leads to a call of `resume`.
  using DrainTask = std::function<Task(const std::shared_ptr<Outbox>& client)>;
  Audience(HostMetrics& metrics, DrainTask when_drained);
  ~Audience();
  Audience(const Audience&) = delete;
  Audience& operator=(const Audience&) = delete;

  /// Messages will bear `id`.
  void subscribe(const std::shared_ptr<Outbox>& client, std::uint64_t id, Subscription wishes);
  void unsubscribe(const Outbox& client);
  /// For notices alone, which bear the subscription's id instead while the client has one.
  void listen(const std::shared_ptr<Outbox>& client, std::uint64_t id);
  void stop_listening(const Outbox& client);
  /// The client has gone.
  void remove(const Outbox& client);
  std::size_t subscribers() const;

  // The world's confirmed history, in order.
  void note_commands(const World& world);
  void note_tick(const World& world);
  /// Makes the commands since the last tick news of their own.
  void note_pause(const World& world);
  void note_replacement();

  /// Sends the updates that are due to those who have room. `world` is the one last noted.
  void send_updates(const World& world);
  /// Unless it has nothing to say. A client that has no room misses it.
  void send_match_news(protocol::MatchNewsT news);
  /// A client that has no room gets the last notice of each kind later.
  void announce(protocol::NoticeKind kind, const std::string& message,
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
  void hand_out_changes(const World& world);
  void end_subscription(Member& member);

  HostMetrics& metrics_;
  DrainTask when_drained_;
  std::list<Member> members_;
  /// By commands since the last tick.
  std::vector<Id> changed_;
};

}  // namespace reprise
