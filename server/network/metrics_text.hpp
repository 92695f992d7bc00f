#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>

#include "worlds/host_metrics.hpp"

namespace reprise {

enum class Transport : std::uint8_t { Tcp, Unix, WebSocket };

struct NetworkMetrics {
  /// Of clients that have shaken hands, by Transport.
  std::array<std::size_t, 3> connections{};
  std::uint64_t accepted = 0;
  std::uint64_t refusals = 0;
  /// Of the protocol's frames, without what TLS and WebSocket add.
  std::uint64_t bytes_received = 0;
  /// The only one that workers add to.
  std::atomic<std::uint64_t> bytes_sent = 0;
};

/// In Prometheus's text format, version 0.0.4.
std::string metrics_text(const HostMetrics& host, const NetworkMetrics& network);

}  // namespace reprise
