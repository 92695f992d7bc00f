#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sessions/call.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {

/// A Step request, carried out a slice at a time on its world's strand.
class StepJob {
 public:
  /// Returns whether the request has so few queries that, without ticks, it is done in one slice.
  static bool is_small(const protocol::Step& request);

  /// Checks the request and applies its commands. If that throws Error, nothing has changed.
  /// Nothing else may change the world while the job has ticks to make.
  StepJob(HostedWorld& hosted, std::shared_ptr<Call> call);
  ~StepJob();
  StepJob(const StepJob&) = delete;
  StepJob& operator=(const StepJob&) = delete;

  /// Does at least one tick or query, if any is left. Returns whether it has answered the call.
  bool run();
  /// Makes the next `run` end the job where it is.
  void interrupt(const Error& reason) { failure_ = reason; }

 private:
  void check_request();
  /// Runs `action` with the budget of one query, and names the limit if that is spent.
  template <class Action>
  decltype(auto) within_query_budget(std::size_t index, Action action);
  bool work_for_a_slice();
  void mark_all_match_bodies_changed();
  bool has_work() const;
  void advance_one_tick();
  void run_one_query();
  void report_progress();
  void answer();

  HostedWorld& hosted_;
  std::shared_ptr<Call> call_;
  const protocol::Step& request_;
  const ServerLimits& limits_;
  /// For a guest, all the queries of the request share this.
  QueryBudget query_budget_;
  std::uint64_t ticks_left_ = 0;
  bool may_block_world_ = false;
  bool changes_world_ = false;
  bool has_unflushed_commands_ = false;
  bool has_begun_ = false;
  std::optional<Time> last_progress_;
  std::size_t answer_bytes_ = 0;
  std::vector<Id> changed_;
  protocol::StepResultT result_;
  std::optional<Error> failure_;
};

}  // namespace reprise
