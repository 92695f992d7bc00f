#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "network/metrics_text.hpp"
#include "network/network_options.hpp"
#include "network/tls.hpp"
#include "sessions/host.hpp"

namespace reprise {

/// An open socket, at whatever stage.
class Peer {
 public:
  virtual ~Peer() = default;
  /// The server is stopping: closes as soon as the client is told.
  virtual void shut_down() = 0;
  /// At once. It leaves the network's lists.
  virtual void close() = 0;
};

/// What is known of a socket from the moment that it is accepted.
struct Caller {
  /// Rises with each socket.
  std::uint64_t number = 0;
  /// For the log.
  std::string address;
  std::chrono::steady_clock::time_point handshake_deadline;
};

/// What all the sockets of a server share. Used on the event loop's thread.
class Network {
 public:
  using Peers = std::map<std::uint64_t, std::shared_ptr<Peer>>;

  Network(boost::asio::io_context& event_loop, Host& served, const NetworkOptions& chosen,
          const std::optional<Tls>& encryption)
      : loop(event_loop), host(served), options(chosen), tls(encryption) {}

  const ServerLimits& allowed() const { return host.options().limits; }
  /// Counts it, and logs it unless many were logged this second.
  void note_refusal(const Caller& caller, std::string_view reason);

  boost::asio::io_context& loop;
  Host& host;
  const NetworkOptions& options;
  const std::optional<Tls>& tls;
  NetworkMetrics metrics;

  /// By the caller's number, and so oldest first. Clients have shaken hands; strangers have not.
  Peers clients;
  Peers strangers;
  /// An answer or a request is likely within microseconds, so the loop should not sleep yet.
  bool expects_work = false;

 private:
  std::chrono::steady_clock::time_point second_ends_;
  std::uint32_t refusals_logged_ = 0;
  std::uint64_t refusals_left_out_ = 0;
};

}  // namespace reprise
