// The order in which a HostedWorld serves requests.

#include <utility>

#include "hosted_world.hpp"
#include "world_requests.hpp"

namespace reprise {

void HostedWorld::submit(std::shared_ptr<Call> call) {
  post([this, arrived = std::move(call)] {
    const protocol::Request& request = arrived->request();
    // A step with many queries is itself a job of many slices.
    const protocol::Step* asked = request.operation_as_Step();
    const bool can_go_between =
        is_match_traffic(request) || (only_reads(request) && (!asked || StepJob::is_brief(*asked)));
    if (can_go_between || (!step_job_ && waiting_.empty())) return serve(arrived);
    waiting_.push_back(arrived);
  });
}

void HostedWorld::serve(const std::shared_ptr<Call>& call) {
  try {
    if (is_destroyed_) throw no_such_world(name_);
    if (const Error* reason = call->cancellation()) throw Error(*reason);
    const protocol::Step* request = call->request().operation_as_Step();
    if (request == nullptr) return serve_request(*this, *call);
    auto job = std::make_unique<StepJob>(*this, call);
    if (job->run()) return;
    step_job_ = std::move(job);
    post([this] { continue_step(); });
  } catch (const std::exception&) {
    const Error error = current_error(context_.options.log);
    publish();
    call->refuse(error);
  }
}

void HostedWorld::continue_step() {
  std::erase_if(waiting_, [](const std::shared_ptr<Call>& call) {
    const Error* reason = call->cancellation();
    if (reason != nullptr) call->refuse(*reason);
    return reason != nullptr;
  });
  if (!step_job_->run()) return post([this] { continue_step(); });
  step_job_.reset();
  serve_waiting();
}

void HostedWorld::serve_waiting() {
  if (waiting_.empty()) return;
  const std::shared_ptr<Call> call = std::move(waiting_.front());
  waiting_.pop_front();
  serve(call);
  if (!step_job_ && !waiting_.empty()) post([this] { serve_waiting(); });
}

void HostedWorld::cancel_step() {
  if (!step_job_) return;
  step_job_->interrupt(Error(ErrorCode::Cancelled, "", "another connection cancelled the step"));
}

}  // namespace reprise
