#pragma once

#include <string>
#include <vector>

#include "guest_connection.hpp"

namespace reprise {

/// The worlds that the greedy guest knows, and the tokens of its passes.
struct GuestAccess {
  /// Both worlds have a match. The second has a height field and a large snapshot.
  std::string small_world, large_world;
  std::string small_spectator, small_player, large_spectator;
  /// The passes with which it only takes up connections.
  std::vector<std::string> spare_passes;
};

/// Returns everything that the guest does from the start.
std::vector<Workload> greedy_workloads(const GuestAccess& access);
/// Returns the workloads that take every connection that the spare passes may have.
std::vector<Workload> filling_workloads(const GuestAccess& access);

}  // namespace reprise
