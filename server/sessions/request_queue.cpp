#include "sessions/request_queue.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/requests_generated.h"
#include "sessions/world_requests.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// Returns whether the request may be served between the ticks of a long step.
bool can_interleave(const protocol::Request& request) {
  // A step with many queries is itself a job of many slices.
  if (const auto* step = request.operation_as_Step())
    return only_reads(*step) && StepJob::is_small(*step);
  // What a guest may send either only reads, as a fork does, or goes to the match.
  return protocol::least_role(request.operation_type()) != protocol::Role::Owner ||
         request.operation_type() == protocol::Operation::ForkWorld;
}

/// A read may take this long between two ticks without making the second late.
constexpr std::chrono::milliseconds brief_read_time{8};
/// Beyond that, a read of a real-time world costs this many times its length. A pass then makes at
/// most one tick in a hundred late.
constexpr int real_time_surcharge = 30;

/// A request that waits for its budget is dropped within this time of being cancelled.
constexpr std::chrono::milliseconds cancel_time{100};

/// Returns whether the request's cost grows with the whole world's size, and cannot be split.
bool may_read_long(const protocol::Request& request) {
  const auto* step = request.operation_as_Step();
  return request.operation_as_SaveSnapshot() || request.operation_as_ReadState() ||
         request.operation_as_JoinMatch() || request.operation_as_ReportState() ||
         (step != nullptr && (step->at_tick() || step->with_digest()));
}

Time ready_at(const Call& call) {
  if (call.cancellation() != nullptr) return Time::min();
  const ClientBudget& budget = call.budget();
  return may_read_long(call.request()) ? std::max(budget.ready_at(), budget.long_reads().ready_at())
                                       : budget.ready_at();
}

}  // namespace

RequestQueue::RequestQueue(WorldActor& actor)
    : actor_(actor), throttle_alarm_(actor, [this](Time) { serve_throttled(); }) {}

void RequestQueue::submit(std::shared_ptr<Call> call) {
  {
    const std::lock_guard lock(mutex_);
    if (refusal_) return call->refuse(*refusal_);
    if (submitted_.size() == submitted_.capacity()) {
      std::erase_if(submitted_, [](const std::weak_ptr<Call>& old) { return old.expired(); });
      submitted_.reserve(2 * submitted_.size());
    }
    submitted_.push_back(call);
  }
  actor_.post([this, arrived = std::move(call)] { on_arrival(arrived); });
}

void RequestQueue::refuse_all(const Error& reason) {
  const std::lock_guard lock(mutex_);
  refusal_ = reason;
  for (const std::weak_ptr<Call>& weak : std::exchange(submitted_, {})) {
    if (const auto call = weak.lock()) {
      call->cancel(reason);
      call->refuse(reason);
    }
  }
}

void RequestQueue::stop_refusing() {
  const std::lock_guard lock(mutex_);
  refusal_.reset();
}

void RequestQueue::on_arrival(const std::shared_ptr<Call>& call) {
  if (call->budget().is_guest()) {
    const Time ready = ready_at(*call);
    if (ready <= actor_.host.executor().now()) return serve_guest(call);
    ++actor_.host.metrics().throttled_requests;
    throttled_.push_back(call);
    return throttle_alarm_.ring_by(std::min(ready, actor_.host.executor().now() + cancel_time));
  }
  if ((!step_job_ && waiting_.empty()) || can_interleave(call->request())) return serve(call);
  waiting_.push_back(call);
}

void RequestQueue::serve_guest(const std::shared_ptr<Call>& call) {
  Executor& executor = actor_.host.executor();
  const Duration before = executor.cpu_time();
  serve(call);
  Duration cost = executor.cpu_time() - before;
  const Time now = executor.now();
  // The rest delays only further long reads, so a player who has joined a large world can play.
  if (cost > brief_read_time && may_read_long(call->request())) {
    const int price = actor_.hosted.clock().is_in_real_time() ? real_time_surcharge : 1;
    call->budget().long_reads().charge((cost - brief_read_time) * price, now);
    cost = brief_read_time;
  }
  call->budget().charge(cost, now);
}

void RequestQueue::serve_throttled() {
  Executor& executor = actor_.host.executor();
  Time next = executor.now() + cancel_time;
  bool may_serve = true;
  for (std::shared_ptr<Call>& call : std::exchange(throttled_, {})) {
    const Time ready = ready_at(*call);
    if (may_serve && ready <= executor.now()) {
      serve_guest(call);
      may_serve = !actor_.slice_is_over();
    } else {
      next = std::min(next, ready);
      throttled_.push_back(std::move(call));
    }
  }
  if (!throttled_.empty()) throttle_alarm_.ring_by(std::max(next, executor.now()));
}

void RequestQueue::serve(const std::shared_ptr<Call>& call) {
  HostedWorld& hosted = actor_.hosted;
  try {
    if (hosted.is_destroyed()) throw no_such_world(hosted.name());
    call->require_wanted();
    if (!actor_.has_state && !call->request().operation_as_DestroyWorld())
      hosted.require_not_held();
    const protocol::Step* request = call->request().operation_as_Step();
    if (request == nullptr) return serve_request(actor_, *call);
    auto job = std::make_unique<StepJob>(hosted, call);
    if (job->run()) return;
    step_job_ = std::move(job);
    actor_.post([this] { continue_step(); });
  } catch (const std::exception&) {
    const Error error = current_error(hosted.context().options.log);
    hosted.publish();
    call->refuse(error);
  }
}

void RequestQueue::continue_step() {
  std::erase_if(waiting_, [](const std::shared_ptr<Call>& call) {
    const Error* reason = call->cancellation();
    if (reason != nullptr) call->refuse(*reason);
    return reason != nullptr;
  });
  if (!step_job_->run()) return actor_.post([this] { continue_step(); });
  step_job_.reset();
  serve_waiting();
}

void RequestQueue::serve_waiting() {
  if (waiting_.empty()) return;
  const std::shared_ptr<Call> call = std::move(waiting_.front());
  waiting_.pop_front();
  serve(call);
  if (!step_job_ && !waiting_.empty()) actor_.post([this] { serve_waiting(); });
}

void RequestQueue::cancel_step() {
  if (!step_job_) return;
  step_job_->interrupt(Error(ErrorCode::Cancelled, "", "another connection cancelled the step"));
}

}  // namespace reprise
