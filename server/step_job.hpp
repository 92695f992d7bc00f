#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "hosted_world.hpp"
#include "reprise/protocol/wire_generated.h"
#include "server_options.hpp"

namespace reprise {

/// Tells a long piece of work that it is time to let others run.
using SliceIsOver = std::function<bool()>;

/// A Step request, carried out a slice at a time.
class StepJob {
 public:
  /// Checks the request and applies its commands. If that throws Error, nothing has changed.
  /// The arguments must outlive the job, and nothing else may use the world meanwhile.
  StepJob(HostedWorld& hosted, const protocol::Step& request, const ServerLimits& limits);
  ~StepJob();
  StepJob(const StepJob&) = delete;
  StepJob& operator=(const StepJob&) = delete;

  /// Does at least one tick or query, if any is left. Returns whether the job has ended.
  bool run(const SliceIsOver& slice_is_over);
  /// Ends the job where it is.
  void interrupt(const Error& reason) { failure_ = reason; }

  /// Once the job has ended: a StepResult, or a Failure with the partial one.
  protocol::OutcomeUnion take_outcome();

 private:
  bool has_work() const;
  void advance_one_tick();
  void run_one_query();
  void add_bodies();

  HostedWorld& hosted_;
  const protocol::Step& request_;
  const ServerLimits& limits_;
  std::uint32_t ticks_done_ = 0;
  std::size_t answer_bytes_ = 0;
  std::vector<Id> changed_;
  protocol::StepResultT result_;
  std::optional<Error> failure_;
};

/// The error as a reply carries it.
protocol::FailureT to_failure(const Error& error);

}  // namespace reprise
