#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "platform/network/http_server.hpp"
#include "sessions/host.hpp"
#include "worlds/host_metrics.hpp"

namespace reprise {

struct NetworkMetrics {
  /// The number of clients that have completed the handshake, for each Transport.
  std::array<std::size_t, 4> connections{};
  std::uint64_t accepted = 0;
  std::uint64_t refusals = 0;
  /// The bytes of the protocol's frames, without what TLS and WebSocket add.
  std::uint64_t bytes_received = 0;
  /// This is the only count that workers add to.
  std::atomic<std::uint64_t> bytes_sent = 0;
};

/// Returns the metrics in Prometheus's text format, version 0.0.4.
std::string metrics_text(const HostMetrics& host, const NetworkMetrics& network);

/// Where a server listens, and who may reach it there. With a certificate, the TCP port serves
/// nothing but /healthz and /readyz without TLS.
struct NetworkOptions : ListenOptions {
  /// The origins whose pages may connect, as `parse_origin` returns them.
  std::vector<std::string> allowed_origins;
};

/// The state that all the sockets of a server share. It is used on the event loop's thread.
class Network {
 public:
  using Sockets = std::map<std::uint64_t, std::shared_ptr<OpenSocket>>;

  Network(EventLoop& event_loop, Host& served, const NetworkOptions& chosen)
      : loop(event_loop), host(served), options(chosen) {}

  const ServerLimits& server_limits() const { return host.options().limits; }
  /// Moves a socket from `pending` to `clients`, or back.
  void set_client(const PeerInfo& peer, bool is_client);
  /// Counts a refusal, and logs it unless many were logged this second.
  void count_refusal(const PeerInfo& peer, std::string_view reason);

  EventLoop& loop;
  Host& host;
  const NetworkOptions& options;
  NetworkMetrics metrics;

  /// The open sockets by their peer's number, and so oldest first. Clients have completed the
  /// handshake, and pending sockets have not.
  Sockets clients;
  Sockets pending;
  /// Whether a reply or a request is likely within microseconds, so that the loop should not sleep
  /// yet.
  bool expects_work = false;

 private:
  std::chrono::steady_clock::time_point second_ends_;
  std::uint32_t refusals_logged_ = 0;
  std::uint64_t refusals_left_out_ = 0;
};

}  // namespace reprise
