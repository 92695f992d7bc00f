#include "sessions/call.hpp"

#include <utility>

#include "reprise/protocol/check.hpp"
#include "reprise/protocol/text.hpp"
#include "worlds/errors.hpp"

namespace reprise {

protocol::FailureT to_failure(const Error& error) {
  protocol::FailureT failure;
  failure.code = error.code();
  failure.field = printable(error.field());
  failure.message = printable(error.cause());
  return failure;
}

protocol::FailureT current_failure(const Log& log) {
  try {
    throw;
  } catch (const WorldMoved& moved) {
    protocol::FailureT failure = to_failure(moved);
    failure.moved_to = moved.address();
    return failure;
  } catch (const std::exception&) {
    return to_failure(current_error(log));
  }
}

Call::Call(Bytes frame, std::shared_ptr<Outbox> outbox, const Grant& grant, HostMetrics& metrics)
    : frame_(std::move(frame)),
      outbox_(std::move(outbox)),
      frame_bytes_(outbox_->budget().bytes(), frame_.size()),
      grant_(grant),
      metrics_(metrics) {}

void Call::check() {
  try {
    request_ = &check_message<protocol::Request>(frame_);
    id_ = request_->id();
    return;
  } catch (const Error& error) {
    fault_ = error;
  }
  try {
    id_ = check_message<protocol::MessageHead>(frame_).id();
  } catch (const Error&) {
    id_ = 0;
  }
}

const protocol::Request& Call::request() const {
  if (fault_) throw Error(*fault_);
  return *request_;
}

void Call::cancel(const Error& reason) {
  const std::lock_guard lock(cancel_mutex_);
  if (is_cancelled_) return;
  cancellation_ = reason;
  is_cancelled_ = true;
}

void Call::require_wanted() const {
  if (const Error* reason = cancellation()) throw Error(*reason);
  if (grant_.pass && grant_.pass->has_ended) throw pass_has_ended();
}

void Call::fail(const protocol::FailureT& failure) const {
  if (is_answered_) return;
  ++metrics_.failed_requests;
  send(reply_frame(id_, failure), {});
}

void Call::send(Frame frame, const std::vector<std::shared_ptr<Call>>& followers) const {
  Outbox::Pieces pieces = outbox_->split(frame);
  for (const std::shared_ptr<Call>& follower : followers) {
    Bytes head(pieces.head.begin(), pieces.head.end());
    set_reply_id(head, follower->id_);
    if (!follower->is_answered_.exchange(true))
      follower->outbox_->end_request({head, pieces.blocks});
  }
  if (!is_answered_.exchange(true)) outbox_->end_request(std::move(pieces));
  release_large_reply();
}

}  // namespace reprise
