#include "network/server_links.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "platform/network/client_socket.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/text.hpp"
#include "sessions/call.hpp"

namespace reprise {
namespace {

ClientSocket::Deadline link_deadline() {
  return std::chrono::steady_clock::now() + std::chrono::milliseconds(limits::max_move_request_ms);
}

/// A connection on which one request at a time is asked and answered. Failures throw Error.
class LinkConnection {
 public:
  LinkConnection(const ClientSocket::Target& target, const std::string& token) {
    const ClientSocket::Deadline deadline = link_deadline();
    socket_.emplace(target, deadline, [this](std::span<const std::uint8_t> bytes) { take(bytes); });
    socket_->write(connection_magic, deadline);
    protocol::HelloT hello;
    hello.protocol_version = protocol_version;
    hello.precision = precision();
    hello.newest_revision = simulation_revision;
    hello.token = token;
    protocol::RequestT request;
    request.operation.Set(std::move(hello));
    ask(std::move(request), deadline);
  }

  protocol::ReplyT ask(protocol::RequestT request, ClientSocket::Deadline deadline) {
    request.id = ++last_id_;
    const flatbuffers::DetachedBuffer frame = pack_frame(request);
    socket_->write({frame.data(), frame.size()}, deadline);
    while (!reply_) {
      if (!socket_->read_some(deadline)) throw socket_->timeout();
    }
    return *std::exchange(reply_, std::nullopt);
  }

 private:
  std::optional<protocol::ReplyT> next_reply() {
    try {
      const std::optional<Bytes> frame = reader_.next(limits::max_guest_frame_bytes);
      if (!frame) return std::nullopt;
      return unpacked(check_message<protocol::Reply>(*frame));
    } catch (const Error& error) {
      throw Error(ErrorCode::Io, "", "what answers there is not reprise-server: " + error.cause());
    }
  }

  void take(std::span<const std::uint8_t> bytes) {
    reader_.append(bytes);
    while (std::optional<protocol::ReplyT> reply = next_reply()) {
      const protocol::FailureT* failure = reply->outcome.AsFailure();
      const bool is_greeting = last_id_ <= 1;
      if (failure != nullptr && (is_greeting || reply->id == 0)) {
        const Error reason(failure->code, failure->field, failure->message);
        throw Error(is_greeting ? failure->code : ErrorCode::Io, "",
                    std::string(is_greeting ? "the connection was refused: "
                                            : "the connection was closed: ") +
                        reason.what());
      }
      if (reply_ || reply->id != last_id_) {
        throw Error(ErrorCode::Io, "", "the other server answered out of turn");
      }
      reply_ = std::move(reply);
    }
  }

  FrameReader reader_;
  std::uint64_t last_id_ = 0;
  std::optional<protocol::ReplyT> reply_;
  std::optional<ClientSocket> socket_;
};

/// The requests of one link, which its user adds and its thread serves.
class LinkQueue {
 public:
  void add(protocol::RequestT request, ServerLink::OnReply on_reply) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back({std::move(request), std::move(on_reply), link_deadline()});
    changed_.notify_one();
  }

  void release() {
    const std::lock_guard lock(mutex_);
    is_released_ = true;
    changed_.notify_one();
  }

  /// Returns once the link has been released.
  void serve(const std::string& address, const LinkOptions& options) {
    std::optional<Waiting> current;
    protocol::FailureT failure;
    try {
      LinkConnection connection({parse_address(address), options.tls, options.ca_file,
                                 [this] { return is_released_.load(); }},
                                options.token);
      while ((current = next())) {
        protocol::ReplyT reply = connection.ask(std::move(current->request), current->deadline);
        if (!is_released_) current->on_reply(std::move(reply));
        current.reset();
      }
    } catch (const Error& error) {
      failure = to_failure(error);
    } catch (const std::exception& fault) {
      failure = to_failure({ErrorCode::Io, "", fault.what()});
    }
    while (current || (current = next())) {
      protocol::ReplyT reply;
      reply.outcome.Set(protocol::FailureT(failure));
      if (!is_released_) current->on_reply(std::move(reply));
      current.reset();
    }
    has_ended_ = true;
  }

  bool has_ended() const { return has_ended_; }

 private:
  struct Waiting {
    protocol::RequestT request;
    ServerLink::OnReply on_reply;
    ClientSocket::Deadline deadline;
  };

  std::optional<Waiting> next() {
    std::deque<Waiting> dropped;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return is_released_ || !waiting_.empty(); });
    if (is_released_) {
      dropped.swap(waiting_);
      return std::nullopt;
    }
    Waiting first = std::move(waiting_.front());
    waiting_.pop_front();
    return first;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Waiting> waiting_;
  std::atomic<bool> is_released_ = false;
  std::atomic<bool> has_ended_ = false;
};

/// The threads of all links. A link that is released does not wait for its thread, and no thread
/// may outlive the host that its replies go to, or OpenSSL.
class LinkThreads {
 public:
  ~LinkThreads() { close(); }

  void start(const std::shared_ptr<LinkQueue>& queue, const std::string& address,
             const LinkOptions& options) {
    const std::lock_guard lock(mutex_);
    if (is_closed_) return;
    running_.remove_if([](const Running& each) { return each.queue->has_ended(); });
    running_.emplace_back(queue, address, options);
  }

  void close() {
    std::list<Running> ending;
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    ending.swap(running_);
    for (const Running& each : ending) each.queue->release();
  }

 private:
  struct Running {
    Running(std::shared_ptr<LinkQueue> served, const std::string& address,
            const LinkOptions& options)
        : queue(std::move(served)), thread(&LinkQueue::serve, queue.get(), address, options) {}
    ~Running() { thread.join(); }

    std::shared_ptr<LinkQueue> queue;
    std::thread thread;
  };

  std::mutex mutex_;
  std::list<Running> running_;
  bool is_closed_ = false;
};

LinkThreads& link_threads() {
  static LinkThreads threads;
  return threads;
}

class SocketLink final : public ServerLink {
 public:
  SocketLink(const std::string& address, const LinkOptions& options) {
    link_threads().start(queue_, address, options);
  }
  ~SocketLink() override { queue_->release(); }

  void send(protocol::RequestT request, OnReply on_reply) override {
    // The reply may release this link before the call returns.
    const std::shared_ptr<LinkQueue> queue = queue_;
    queue->add(std::move(request), std::move(on_reply));
  }

 private:
  std::shared_ptr<LinkQueue> queue_ = std::make_shared<LinkQueue>();
};

}  // namespace

std::function<std::shared_ptr<ServerLink>(const std::string& address)> server_connector(
    LinkOptions options) {
  return [chosen = std::move(options)](const std::string& address) {
    return std::make_shared<SocketLink>(address, chosen);
  };
}

void close_server_links() { link_threads().close(); }

}  // namespace reprise
