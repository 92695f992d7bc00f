#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "network/network.hpp"
#include "sessions/session.hpp"

namespace reprise {

/// The Session of an HTTP connection. It lasts for as long as the connection's requests give the
/// same token, so they have the limits and budgets of one client of the framed protocol. It is used
/// on the event loop, and calls no handler after `close`.
class ApiSession : public std::enable_shared_from_this<ApiSession> {
 public:
  using OnReply = std::function<void(Bytes frame)>;
  using OnOutcome = std::function<void(std::optional<protocol::FailureT> failure)>;

  ApiSession(Network& network, PeerInfo peer, std::string token);

  /// Returns whether the session can serve a further request that gives this token.
  bool serves(std::string_view token);
  /// Sends Hello, unless that has been done.
  void greet(const OnOutcome& on_greeted);
  /// Sends a request. If the session ends first, the reply is a Failure with the id 0.
  void ask(Frame frame, OnReply on_reply);
  /// Runs `job` at the client's expense, on a worker if it handles many bytes, and then gives
  /// `on_done` whatever it threw.
  void work(std::size_t bytes, Task job, OnOutcome on_done);

  /// Makes the request that is being served fail, and every later one.
  void end(const Error& reason);
  /// Cancels the request that is being served.
  void close();

  const PeerInfo& peer() const { return peer_; }
  ClientBudget& budget() const { return session_.budget(); }
  std::size_t max_frame_bytes() const { return max_frame_bytes_; }

 private:
  /// Any thread may call this.
  void schedule();
  void pump();
  void set_client(bool is_client);
  std::optional<protocol::FailureT> run_metered(const Task& job) const;
  /// Runs `step` unless the session is closed. A fault closes only this connection.
  void guard(const Task& step);

  Network& network_;
  PeerInfo peer_;
  std::string token_;
  std::size_t max_frame_bytes_ = 0;
  Timer pause_;
  FrameReader replies_;
  OnReply on_reply_;
  std::atomic<bool> is_scheduled_ = false;
  bool is_client_ = false;
  bool is_closed_ = false;
  /// This comes last, so that no worker calls `schedule` once the other members are gone.
  Session session_;
};

}  // namespace reprise
