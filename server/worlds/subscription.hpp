#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "worlds/outbox.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// One client's choice of what to receive from a world, and the changes that it has not yet been
/// sent. Those never take more memory than the world's ids and a fixed number of events.
class Subscription {
 public:
  /// Throws Error, with a field of Subscribe.
  Subscription(const protocol::Subscribe& request, const ServerLimits& limits);

  /// Adds bodies to the next update. Their ids are ascending.
  void on_bodies_changed(const World& world, std::span<const Id> changed);
  /// Adds the events and the hash of the tick that the world has just reached.
  void on_tick(const World& world);
  /// Counts that tick's events and hash as missed, and frees all that is held for the next update.
  void skip_tick(const World& world);
  /// Returns the memory that it holds.
  std::size_t bytes() const;
  /// Makes the next update list every body, and nothing from before.
  void request_full_update();
  void make_due() { is_due_ = true; }
  bool is_due() const { return is_due_; }
  /// Returns whether the next update lists every body.
  bool is_next_complete() const { return needs_full_update_; }

  /// Returns a key that is equal for subscriptions whose next update is the same. It returns
  /// nothing if this one filters bodies or has more than one tick to report.
  std::optional<unsigned> sharing_key() const;
  /// Builds the update for the world that was last reported. Throws Error if it would be over the
  /// limit of a frame, or the client's budget.
  Frame build_update(std::uint64_t id, const World& world, const ClientBudget& budget) const;
  void mark_sent();

  bool wants_match_news() const { return with_match_news_; }
  void miss_match_news() { ++missed_news_; }
  std::uint64_t take_missed_match_news() { return std::exchange(missed_news_, 0); }

 private:
  bool wants(Id body) const;

  const ServerLimits& limits_;
  std::uint32_t every_;
  /// The ascending ids of the bodies to report. If it is empty, all are reported.
  std::vector<Id> body_filter_;
  bool with_bodies_;
  bool with_events_;
  bool with_tick_hashes_;
  bool with_match_news_;

  bool is_due_ = true;
  bool needs_full_update_ = true;
  std::vector<Id> changed_;
  std::deque<protocol::EventT> events_;
  std::deque<std::uint64_t> hashes_;
  std::uint64_t missed_events_ = 0;
  std::uint64_t missed_hashes_ = 0;
  std::uint64_t missed_news_ = 0;
  std::uint64_t pending_ticks_ = 0;
  std::uint64_t pending_changes_ = 0;
};

}  // namespace reprise
