#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "worlds/byte_budget.hpp"

namespace reprise {

using Counter = std::atomic<std::uint64_t>;

/// A histogram of whole numbers, to which any thread may add.
class Histogram {
 public:
  static constexpr std::size_t bound_count = 12;
  using Bounds = std::array<std::uint64_t, bound_count>;

  explicit Histogram(const Bounds& ascending) : bounds_(ascending) {}

  void add(std::uint64_t value) {
    ++counts_[static_cast<std::size_t>(std::ranges::lower_bound(bounds_, value) - bounds_.begin())];
    sum_ += value;
  }

  const Bounds& bounds() const { return bounds_; }
  /// Returns the buckets. Bucket `i` counts the values above bound `i` - 1 and up to bound `i`. The
  /// last one counts those above every bound.
  std::span<const Counter> counts() const { return counts_; }
  std::uint64_t sum() const { return sum_; }

 private:
  Bounds bounds_;
  std::array<Counter, bound_count + 1> counts_{};
  Counter sum_ = 0;
};

/// The totals of all the worlds since the server started. Any thread may read them at any time.
struct HostMetrics {
  /// The time of each tick, including its rollback, its record and its updates.
  Histogram tick_time_ns{{10'000, 25'000, 50'000, 100'000, 250'000, 500'000, 1'000'000, 2'500'000,
                          5'000'000, 10'000'000, 25'000'000, 100'000'000}};
  /// The depth of each rollback.
  Histogram rollback_depth_ticks{{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128}};

  Counter ticks = 0;
  Counter real_time_ticks = 0;
  /// WorldInfo in the schema explains these two counts.
  Counter late_ticks = 0;
  Counter dropped_ticks = 0;
  /// RedoStatistics explains these two.
  Counter rollback_body_ticks = 0;
  Counter reused_body_ticks = 0;
  Counter desyncs = 0;
  Counter bytes_recorded = 0;
  Counter requests = 0;
  Counter failed_requests = 0;
  /// The number of times that a guest's request had to wait for its budget of work.
  Counter throttled_requests = 0;
  Counter updates = 0;
  /// The number of updates that were postponed because their client had not read the earlier
  /// ones, or had spent its budget of work.
  Counter coalesced_updates = 0;
  Counter recovered_worlds = 0;
  Counter created_matches = 0;
  Counter ended_matches = 0;
  Counter departed_matches = 0;
  Counter arrived_matches = 0;
  Counter failed_moves = 0;
  Counter failed_webhooks = 0;

  // These are gauges: they give the present number, and can fall.
  Counter worlds = 0;
  Counter matches = 0;
  Counter undelivered_results = 0;
  Counter recovering_worlds = 0;
  Counter stalled_worlds = 0;
  Counter held_worlds = 0;
  Counter subscriptions = 0;
  /// The moves that were given up, of which the other server is still to be told. The tasks that
  /// tell it may outlive the host.
  const std::shared_ptr<Counter> unanswered_aborts = std::make_shared<Counter>();
  /// The sum of all that counts against the server's budget of bytes.
  const std::shared_ptr<ByteBudget> budgeted = std::make_shared<ByteBudget>(ByteBudget::Options());
};

}  // namespace reprise
