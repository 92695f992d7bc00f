#pragma once

#include <cstdint>

#include "sessions/host.hpp"

namespace reprise {

/// What a server holds at one moment.
struct Occupancy {
  protocol::ServerInfoT info;
  /// The number of matches that CreateMatch has made since the server started.
  std::uint64_t created_matches = 0;
  /// Whether anyone still needs the server: for a match, for a result, for the last ticks of a
  /// delayed match, or to learn where a match has gone.
  bool is_needed = true;
};

/// Follows a server's occupancy over time, which decides when it may go.
class OccupancyWatch {
 public:
  OccupancyWatch(const Host& host, Duration linger_time)
      : host_(host), linger_time_(linger_time), last_result_(host.executor().now()) {}

  Occupancy read();

 private:
  const Host& host_;
  Duration linger_time_;
  /// The counts at the last reading.
  std::uint64_t ended_matches_ = 0;
  std::uint64_t undelivered_results_ = 0;
  std::uint64_t departed_matches_ = 0;
  /// When a result was last stored or awaited the webhook. At first it is the server's start.
  Time last_result_;
  Time last_departure_;
};

}  // namespace reprise
