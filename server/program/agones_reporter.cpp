#include "program/agones_reporter.hpp"

#include <algorithm>
#include <utility>

namespace reprise {

void AgonesReporter::attempt(std::string_view step, const std::function<void()>& calls) {
  std::string reason;
  try {
    calls();
  } catch (const std::exception& error) {
    reason = error.what();
  }
  if (std::exchange(failures_[step], reason) == reason || reason.empty()) return;
  host_.options().log(LogLevel::Warning, "agones_failed",
                      {{"step", std::string(step)}, {"reason", reason}});
}

void AgonesReporter::report_health() {
  attempt("health", [this] { sidecar_.health(); });
}

void AgonesReporter::report_shutdown() {
  attempt("shutdown", [this] { sidecar_.shutdown(); });
}

void AgonesReporter::report(const Occupancy& occupancy) {
  // The counter comes first, so that no allocation finds a Ready server with the wrong capacity.
  attempt("counter", [&] { update_counter(occupancy); });
  attempt("state", [&] {
    const GameServer server = sidecar_.read_game_server();
    follow_label(server);
    if (server.state == "Allocated" && (!last_ || last_->state != server.state ||
                                        last_->last_allocated != server.last_allocated)) {
      allocated_until_ = host_.executor().now() + allocation_time_;
    }
    if (!last_ || last_->state != server.state)
      host_.options().log(LogLevel::Info, "agones_state", {{"state", server.state}});
    last_ = server;
    update_state(server, occupancy);
  });
}

void AgonesReporter::update_counter(const Occupancy& occupancy) {
  const Time now = host_.executor().now();
  // Allocations expire even while the counter cannot be read.
  ledger_.update(0, 0, now);
  const MatchCounter counter = sidecar_.read_counter();
  const std::int64_t capacity = occupancy.info.max_matches;
  const std::int64_t taken = capacity - occupancy.info.free_places;
  const std::int64_t seen = std::min(counter.count, capacity);
  const std::int64_t allocations = seen - expected_count_.value_or(std::min(seen, taken));
  const std::uint64_t created = occupancy.created_matches;
  ledger_.update(allocations, created - std::exchange(created_matches_, created), now);

  const std::int64_t wanted =
      std::min(capacity, taken + static_cast<std::int64_t>(ledger_.waiting()));
  expected_count_ = seen;
  if (counter.capacity != capacity) {
    sidecar_.set_counter({wanted, capacity});
  } else if (counter.count != wanted) {
    sidecar_.add_to_counter(wanted - counter.count);
  }
  expected_count_ = wanted;
}

void AgonesReporter::follow_label(const GameServer& server) {
  // Only a new label counts, so that the operator can cancel or redirect the drain.
  if (!server.has_drain_label || (last_ && last_->has_drain_label)) return;
  if (!host_.describe().draining) host_.drain().set({});
}

void AgonesReporter::update_state(const GameServer& server, const Occupancy& occupancy) {
  if (!host_.is_ready() || server.state == "Shutdown" || server.state == "Unhealthy") return;
  const bool is_allocated = server.state == "Allocated";
  const bool is_in_use = occupancy.is_needed || ledger_.waiting() > 0;
  if (is_allocated) has_been_ready_ = true;
  if (!has_been_ready_) {
    sidecar_.ready();
    has_been_ready_ = true;
  } else if (is_in_use) {
    if (server.state == "Ready") sidecar_.allocate();
  } else if (is_allocated && !occupancy.info.draining &&
             host_.executor().now() >= allocated_until_) {
    sidecar_.ready();
  }
}

}  // namespace reprise
