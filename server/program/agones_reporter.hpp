#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "program/agones_sidecar.hpp"
#include "program/allocation_ledger.hpp"
#include "program/occupancy.hpp"

namespace reprise {

/// Keeps the GameServer's state and counter in step with a Host. It compares them afresh in each
/// round, so a call that fails or is overtaken by an allocation is made good in the next. Failures
/// are logged, and never thrown. One thread uses it.
class AgonesReporter {
 public:
  AgonesReporter(Host& host, Duration allocation_time)
      : host_(host), allocation_time_(allocation_time), ledger_(allocation_time) {}

  void report_health();
  void report(const Occupancy& occupancy);
  void report_shutdown();

 private:
  void update_counter(const Occupancy& occupancy);
  void follow_label(const GameServer& server);
  void update_state(const GameServer& server, const Occupancy& occupancy);
  /// Makes some calls, and logs a failure unless it is the same as that step's last.
  void attempt(std::string_view step, const std::function<void()>& calls);

  Host& host_;
  AgonesSidecar sidecar_;
  Duration allocation_time_;
  AllocationLedger ledger_;
  /// The count that the counter has unless allocations have been added since the last round.
  std::optional<std::int64_t> expected_count_;
  std::uint64_t created_matches_ = 0;
  /// The GameServer as the last round saw it.
  std::optional<GameServer> last_;
  /// The server stays Allocated until then, since an allocation need not use the counter.
  Time allocated_until_;
  bool has_been_ready_ = false;
  std::map<std::string_view, std::string> failures_;
};

}  // namespace reprise
