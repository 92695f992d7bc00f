// Several hosts on one fake clock, with a simulated network between them.
#pragma once

#include <list>
#include <memory>

#include "server/support/life_server.hpp"
#include "worlds/server_link.hpp"

namespace reprise {

/// A client's connection, which never waits for an answer.
class FleetConnection {
 public:
  FleetConnection(Host& host, const std::string& token) {
    session_.emplace(host, [this] { has_news_ = true; });
    send(opening_bytes(R"("token": )" + quote_json(token)));
  }

  void send(const WireBytes& bytes) {
    if (!session_) return;
    session_->receive(bytes);
    session_->run();
    has_news_ = true;
  }

  /// Returns the replies and pushes that have come, but for the Welcome.
  std::vector<protocol::ReplyT> take() {
    std::vector<protocol::ReplyT> replies;
    if (!std::exchange(has_news_, false) || !session_) return replies;
    session_->run();
    while (session_->has_output()) reader_.append(session_->take_output());
    while (const auto frame = reader_.next(limits::max_frame_bytes)) {
      protocol::ReplyT reply = unpack_reply(*frame);
      if (reply.outcome.AsWelcome() == nullptr) replies.push_back(std::move(reply));
    }
    return replies;
  }

  bool has_news() const { return has_news_; }
  bool is_open() const { return session_.has_value(); }
  void close() {
    session_.reset();
    has_news_ = true;
  }

 private:
  bool has_news_ = false;
  std::optional<Session> session_;
  FrameReader reader_;
};

struct FleetServer : LifeServer {
  std::string address;
  /// It grows with each crash and each start.
  std::uint64_t epoch = 0;
  /// The disk operation at which the server dies, and whether it loses power then.
  std::uint64_t crash_at = FakeDisk::never;
  bool crashes_by_power_cut = false;
  bool has_had_disk_fault = false;
  std::vector<std::weak_ptr<FleetConnection>> connections;

  /// Makes `count` operations fail, after that many have succeeded.
  void fail_disk_after(std::uint64_t operations, std::uint64_t count) {
    has_had_disk_fault = true;
    disk.fail_operations(disk.operations() + operations, disk.operations() + operations + count);
  }

  void crash_after(std::uint64_t operations, bool cuts_power) {
    crash_at = disk.operations() + operations;
    crashes_by_power_cut = cuts_power;
    disk.fail_operations(crash_at);
  }
};

/// What the network does to one request between servers. Without a delay, the message is lost.
struct MessageFate {
  std::optional<Duration> request_delay = Duration::zero();
  std::optional<Duration> reply_delay = Duration::zero();
  /// When the sender's link fails, unless the reply has come. The request may still arrive later.
  Duration timeout = std::chrono::milliseconds(limits::max_move_request_ms);
};

class SimulatedFleet {
 public:
  /// The servers have the addresses `a:1`, `b:1` and so on. `configure` may change their options.
  explicit SimulatedFleet(std::size_t count,
                          const std::function<void(ServerOptions&)>& configure = {})
      : servers(count) {
    char letter = 'a';
    for (FleetServer& server : servers) {
      server.address = server.options.fleet.client_address = std::string(1, letter++) + ":1";
      server.options.fleet.connect = [this, &server](const std::string& address) {
        return std::make_shared<Link>(*this, server, at(address));
      };
      if (configure) configure(server.options);
      server.restart();
    }
  }
  ~SimulatedFleet() {
    for (FleetServer& server : servers) close_connections(server);
  }

  Time now() const { return servers.front().executor.time; }
  FleetServer* at(const std::string& address) {
    const auto found = std::ranges::find(servers, address, &FleetServer::address);
    return found == servers.end() ? nullptr : &*found;
  }

  /// Returns null if the server is down.
  static std::shared_ptr<FleetConnection> connect(FleetServer& server,
                                                  const std::string& token = "") {
    if (!server.host) return nullptr;
    auto connection = std::make_shared<FleetConnection>(*server.host, token);
    std::erase_if(server.connections, [](const auto& other) { return other.expired(); });
    server.connections.push_back(connection);
    return connection;
  }
  /// Sends an owner's request, whose answer the result will have.
  static std::shared_ptr<FleetConnection> send(FleetServer& server, const std::string& operation,
                                               const std::string& world = "w") {
    std::shared_ptr<FleetConnection> connection = connect(server);
    if (connection) connection->send(request_frame(2, world, operation));
    return connection;
  }
  /// Runs the fleet, and lets time pass if need be, until the request is answered.
  protocol::ReplyT await(const std::shared_ptr<FleetConnection>& connection) {
    const Time deadline = now() + std::chrono::minutes(1);
    while (connection && connection->is_open() && now() < deadline) {
      std::vector<protocol::ReplyT> replies = connection->take();
      if (!replies.empty()) return std::move(replies.front());
      if (!step()) skip_idle_time(deadline);
    }
    return link_failure("there is no answer");
  }
  protocol::ReplyT ask(FleetServer& server, const std::string& operation,
                       const std::string& world = "w") {
    return await(send(server, operation, world));
  }

  /// Runs one task or carries one message, and returns false if none is due.
  bool step() {
    std::vector<FleetServer*> busy;
    for (FleetServer& server : servers) {
      if (next_time(server) <= now()) busy.push_back(&server);
    }
    const auto message = std::ranges::find_if(
        messages_, [&](const Message& carried) { return next_time(carried) <= now(); });
    const std::size_t options = busy.size() + (message != messages_.end() ? 1 : 0);
    if (options == 0) return false;
    if (++steps_at_once_ > 20'000) throw std::runtime_error("a server is never idle");
    if (const std::size_t chosen = choose() % options; chosen < busy.size()) {
      busy[chosen]->executor.run_one(choose());
    } else if (!carry(*message)) {
      messages_.erase(message);
    }
    for (FleetServer& server : servers) {
      // From that operation on the disk has refused all, as if the process had died there.
      if (server.disk.operations() > server.crash_at) crash(server, server.crashes_by_power_cut);
    }
    after_step();
    return true;
  }

  void pass(Duration duration) {
    const Time end = now() + duration;
    while (true) {
      if (step()) continue;
      if (now() == end) return;
      skip_idle_time(end);
    }
  }

  /// A power cut also takes the requests that have not reached their server yet.
  void crash(FleetServer& server, bool cuts_power) {
    before_crash(server, cuts_power);
    close_connections(server);
    server.kill();
    ++server.epoch;
    server.crash_at = FakeDisk::never;
    server.disk.heal();
    if (!cuts_power) return;
    server.disk.power_cut(choose());
    for (Message& message : messages_) {
      if (message.from == &server) message.arrives_at = Time::max();
    }
  }
  void start(FleetServer& server) {
    ++server.epoch;
    server.start();
    after_step();
  }
  void restart(FleetServer& server) {
    crash(server, false);
    start(server);
  }

  std::deque<FleetServer> servers;
  std::function<MessageFate(FleetServer& from, FleetServer* to, const protocol::RequestT&)> fate =
      [](auto&&...) { return MessageFate(); };
  /// Picks among the tasks and messages that are due.
  std::function<std::size_t()> choose = [] { return std::size_t{0}; };
  std::function<void()> after_step = [] {};
  std::function<void(FleetServer&, bool cuts_power)> before_crash = [](auto&&...) {};
  /// The number of requests that have arrived after their sender had given up on them.
  std::uint64_t late_requests = 0;

 private:
  struct Link final : ServerLink, std::enable_shared_from_this<Link> {
    Link(SimulatedFleet& owner, FleetServer& source, FleetServer* target)
        : fleet(owner), from(source), to(target), epoch(target != nullptr ? target->epoch : 0) {}

    void send(protocol::RequestT request, OnReply on_reply) override {
      request.id = 2;
      const MessageFate drawn = has_failed ? MessageFate{.request_delay = {}, .timeout = {}}
                                           : fleet.fate(from, to, request);
      fleet.messages_.push_back({.link = weak_from_this(),
                                 .from = &from,
                                 .to = to,
                                 .epoch = epoch,
                                 .frame = frame_of(request),
                                 .on_reply = std::move(on_reply),
                                 .reply_delay = drawn.reply_delay,
                                 .arrives_at = fleet.after(drawn.request_delay),
                                 .fails_at = fleet.after(drawn.timeout)});
    }

    SimulatedFleet& fleet;
    FleetServer& from;
    FleetServer* to;
    std::uint64_t epoch;
    bool has_failed = false;
  };

  /// A request and its reply. Each time is `Time::max()` unless that event is still to come.
  struct Message {
    std::weak_ptr<Link> link;
    FleetServer* from;
    FleetServer* to;
    std::uint64_t epoch;
    WireBytes frame;
    ServerLink::OnReply on_reply;
    std::optional<Duration> reply_delay;
    Time arrives_at;
    Time fails_at;
    Time answers_at = Time::max();
    std::shared_ptr<FleetConnection> connection;
    protocol::ReplyT reply;
  };

  static protocol::ReplyT link_failure(const char* cause) {
    protocol::ReplyT reply;
    reply.outcome.Set(to_failure(Error(ErrorCode::Io, "", cause)));
    return reply;
  }

  static void close_connections(FleetServer& server) {
    for (const auto& weak : std::exchange(server.connections, {})) {
      if (const auto connection = weak.lock()) connection->close();
    }
  }

  Time after(std::optional<Duration> delay) const { return delay ? now() + *delay : Time::max(); }
  Time next_time(const FleetServer& server) const {
    if (!server.executor.ready.empty()) return now();
    return server.executor.timers.empty() ? Time::max() : server.executor.timers.begin()->first;
  }
  Time next_time(const Message& message) const {
    if (message.connection && message.connection->has_news()) return now();
    return std::min({message.arrives_at, message.fails_at, message.answers_at});
  }

  void skip_idle_time(Time end) {
    steps_at_once_ = 0;
    for (const FleetServer& server : servers) end = std::min(end, next_time(server));
    for (const Message& message : messages_) end = std::min(end, next_time(message));
    for (FleetServer& server : servers) server.executor.time = end;
  }

  /// Returns whether anything more is to happen to the message.
  bool carry(Message& message) {
    bool is_broken = false;
    if (message.arrives_at <= now()) {
      message.arrives_at = Time::max();
      if (message.to != nullptr && message.to->epoch == message.epoch)
        message.connection = connect(*message.to);
      is_broken = !message.connection;
      if (!is_broken) message.connection->send(message.frame);
      late_requests += !is_broken && message.link.expired();
    } else if (message.connection && message.connection->has_news()) {
      std::vector<protocol::ReplyT> replies = message.connection->take();
      is_broken = !message.connection->is_open();
      if (is_broken || !replies.empty()) message.connection.reset();
      if (!replies.empty() && message.on_reply) {
        message.reply = std::move(replies.front());
        message.answers_at = after(message.reply_delay);
      }
    } else {
      answer(message);
    }
    if (is_broken && message.on_reply) message.fails_at = now();
    return message.connection || next_time(message) != Time::max();
  }

  void answer(Message& message) {
    const bool has_failed = message.answers_at > now();
    message.answers_at = message.fails_at = Time::max();
    const ServerLink::OnReply on_reply = std::exchange(message.on_reply, {});
    const std::shared_ptr<Link> link = message.link.lock();
    if (!link) return;
    link->has_failed = has_failed;
    on_reply(has_failed ? link_failure("the link has failed") : std::move(message.reply));
  }

  std::list<Message> messages_;
  /// The number of steps since time last passed.
  std::uint64_t steps_at_once_ = 0;
};

}  // namespace reprise
