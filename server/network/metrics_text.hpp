#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>

#include "worlds/host_metrics.hpp"

namespace reprise {

struct NetworkMetrics {
  /// The number of clients that have completed the handshake, for each Transport.
  std::array<std::size_t, 3> connections{};
  std::uint64_t accepted = 0;
  std::uint64_t refusals = 0;
  /// The bytes of the protocol's frames, without what TLS and WebSocket add.
  std::uint64_t bytes_received = 0;
  /// This is the only count that workers add to.
  std::atomic<std::uint64_t> bytes_sent = 0;
};

/// Returns the metrics in Prometheus's text format, version 0.0.4.
std::string metrics_text(const HostMetrics& host, const NetworkMetrics& network);

}  // namespace reprise
