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
  // What a guest may send either only reads, as a fork does, or goes to the match. A pass
  // must not be able to put off its own end by stepping.
  return protocol::least_role(request.operation_type()) != protocol::Role::Owner ||
         request.operation_type() == protocol::Operation::ForkWorld ||
         request.operation_type() == protocol::Operation::Revoke;
}

/// A request that waits for its budget is dropped within this time of being cancelled.
constexpr std::chrono::milliseconds cancel_time{100};

/// Returns whether the request is a WholeRead.
bool may_read_long(const protocol::Request& request) {
  const auto* step = request.operation_as_Step();
  return request.operation_as_SaveSnapshot() || request.operation_as_ReadState() ||
         request.operation_as_JoinMatch() || request.operation_as_ReportState() ||
         request.operation_as_ReadRulesMemory() ||
         (step != nullptr && (step->at_tick() || step->with_digest()));
}

Time ready_at(const Call& call) {
  if (call.cancellation() != nullptr) return Time::min();
  const ClientBudget& budget = call.budget();
  return may_read_long(call.request()) ? budget.ready_to_read_at() : budget.ready_at();
}

bool asks_for_present_snapshot(const Call& call) {
  const auto* save = call.request().operation_as_SaveSnapshot();
  return save != nullptr && !save->at_tick() && call.cancellation() == nullptr;
}

}  // namespace

RequestQueue::RequestQueue(WorldActor& actor)
    : actor_(actor), throttle_alarm_(actor, [this](Time) { serve_throttled(); }) {}

void RequestQueue::submit(std::shared_ptr<Call> call) {
  {
    const std::lock_guard lock(mutex_);
    if (refusal_) return call->refuse(refusal_for(*call));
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
      call->cancel(refusal_for(*call));
      call->refuse(refusal_for(*call));
    }
  }
}

Error RequestQueue::refusal_for(const Call& call) const {
  // The reason names the present tick.
  if (actor_.spectators.delays(call.grant())) return {refusal_->code(), "", "the world is held"};
  return *refusal_;
}

void RequestQueue::stop_refusing() {
  const std::lock_guard lock(mutex_);
  refusal_.reset();
}

void RequestQueue::on_arrival(const std::shared_ptr<Call>& call) {
  if (is_deferring_) return deferred_.push_back(call);
  if (actor_.spectators.delays(call->grant())) return serve(call);
  if (call->budget().is_guest() && !actor_.hosted.is_destroyed()) {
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
  // One snapshot serves all of the pass's requests for one that are waiting.
  if (asks_for_present_snapshot(*call)) {
    for (const std::shared_ptr<Call>& other : throttled_) {
      if (other->grant().pass == call->grant().pass && asks_for_present_snapshot(*other)) {
        call->add_follower(other);
      }
    }
  }
  const WholeRead read{actor_.hosted.clock().period()};
  const WorkMeter meter(actor_.host.executor(), call->budget(),
                        may_read_long(call->request()) ? std::optional(read) : std::nullopt);
  serve(call);
}

void RequestQueue::serve_throttled() {
  Executor& executor = actor_.host.executor();
  do {
    std::erase_if(throttled_,
                  [](const std::shared_ptr<Call>& call) { return call->is_answered(); });
    const Time now = executor.now();
    Time next = now + cancel_time;
    const auto first = std::ranges::find_if(throttled_, [&](const std::shared_ptr<Call>& call) {
      next = std::min(next, ready_at(*call));
      return next <= now;
    });
    if (first == throttled_.end()) {
      if (!throttled_.empty()) throttle_alarm_.ring_by(next);
      return;
    }
    const std::shared_ptr<Call> call = std::move(*first);
    throttled_.erase(first);
    serve_guest(call);
  } while (!actor_.slice_is_over());
  throttle_alarm_.ring_by(executor.now());
}

void RequestQueue::stop_deferring() {
  is_deferring_ = false;
  for (std::shared_ptr<Call>& call : std::exchange(deferred_, {}))
    actor_.post([this, deferred = std::move(call)] { on_arrival(deferred); });
}

void RequestQueue::on_world_destroyed() {
  stop_deferring();
  for (const std::shared_ptr<Call>& call : std::exchange(throttled_, {})) serve(call);
}

void RequestQueue::serve(const std::shared_ptr<Call>& call) {
  if (is_deferring_) return deferred_.push_back(call);
  HostedWorld& hosted = actor_.hosted;
  try {
    actor_.departure.check_still_here(call->request());
    if (actor_.spectators.delays(call->grant())) return actor_.spectators.forward(call);
    if (actor_.view && actor_.view->intercept(*call)) return;
    if (hosted.is_destroyed()) throw no_such_world(hosted.name());
    call->require_wanted();
    if (!actor_.has_state && !call->request().operation_as_DestroyWorld())
      hosted.require_not_held();
    if (call->request().operation_as_MoveMatch()) return serve_move_request(actor_, call);
    const protocol::Step* request = call->request().operation_as_Step();
    if (request == nullptr) return serve_request(actor_, *call);
    auto job = std::make_unique<StepJob>(hosted, call);
    if (job->run()) return;
    step_job_ = std::move(job);
    actor_.post([this] { continue_step(); });
  } catch (const std::exception&) {
    const protocol::FailureT failure = current_failure(hosted.context().options.log);
    hosted.publish();
    call->fail(failure);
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
