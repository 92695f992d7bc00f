#include "sessions/request_queue.hpp"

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

}  // namespace

void RequestQueue::submit(std::shared_ptr<Call> call) {
  actor_.post([this, arrived = std::move(call)] {
    if ((!step_job_ && waiting_.empty()) || can_interleave(arrived->request()))
      return serve(arrived);
    waiting_.push_back(arrived);
  });
}

void RequestQueue::serve(const std::shared_ptr<Call>& call) {
  HostedWorld& hosted = actor_.hosted;
  try {
    if (hosted.is_destroyed()) throw no_such_world(hosted.name());
    if (const Error* reason = call->cancellation()) throw Error(*reason);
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
