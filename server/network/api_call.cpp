#include "network/api_call.hpp"

#include <algorithm>
#include <utility>

#include "network/api_json.hpp"

namespace reprise {
namespace {

/// A download holds one part of this size at a time.
constexpr std::uint32_t download_part_bytes = 256 << 10;

}  // namespace

ApiCall::ApiCall(Network& network, std::shared_ptr<ApiSession> session,
                 std::shared_ptr<HttpExchange> exchange, ApiRequest request)
    : network_(network),
      session_(std::move(session)),
      exchange_(std::move(exchange)),
      request_(std::move(request)) {}

void ApiCall::start() {
  session_->greet([self = shared_from_this()](const std::optional<protocol::FailureT>& failure) {
    failure ? self->refuse_greeting(*failure) : self->read_body();
  });
}

void ApiCall::refuse_greeting(const protocol::FailureT& failure) {
  if (failure.code != ErrorCode::Denied) {
    network_.count_refusal(session_->peer(), failure.message);
    return respond(api_failure(failure, "hello"));
  }
  if (request_.token.empty()) {
    return refuse(401, failure.message + ": give the header Authorization: Bearer TOKEN");
  }
  refuse(401, (failure.field == "hello.token" ? "the token " : "") + failure.message);
}

void ApiCall::read_body() {
  held_ = Reservation(session_->budget().bytes());
  exchange_->read_body(std::min(limits::max_http_body_bytes, session_->max_frame_bytes()),
                       std::bind_front(&ApiCall::take_body, shared_from_this()),
                       std::bind_front(&ApiCall::refuse, shared_from_this()));
}

void ApiCall::take_body(std::string_view part, bool is_last) {
  body_ += part;
  held_.resize(body_.size());
  try {
    // Waiting for room could be for ever, since only whole requests give their bytes back.
    const ClientBudget& budget = session_->budget();
    if (budget.is_out_of_bytes(body_.size())) budget.bytes()->require_room(0);
  } catch (const Error& error) {
    return respond(api_failure(to_failure(error), request_.operation));
  }
  if (is_last) request_.operation.empty() ? ask_for_part() : ask();
}

void ApiCall::ask() {
  session_->work(
      body_.size(), [this] { frame_ = api_request_frame(request_, body_); },
      [this, self = shared_from_this()](const std::optional<protocol::FailureT>& failure) {
        if (failure) return respond(api_failure(*failure, request_.operation));
        if (frame_.size() > session_->max_frame_bytes()) {
          return refuse(413, "the request takes " + std::to_string(frame_.size()) +
                                 " bytes as a frame, which is over the limit of " +
                                 std::to_string(session_->max_frame_bytes()));
        }
        session_->ask(std::exchange(frame_, {}), [self](Bytes reply) {
          self->frame_ = std::move(reply);
          self->answer();
        });
      });
}

void ApiCall::answer() {
  const protocol::Failure* refusal = reply_in(frame_).outcome_as_Failure();
  // The session has ended, as it does when its pass is revoked.
  if (reply_in(frame_).id() == 0) return refuse_greeting(unpacked(*refusal));
  held_.resize(body_.size() + frame_.size());
  // Finding the position of a failure's field reads the body again.
  session_->work(
      frame_.size() + (refusal != nullptr ? body_.size() : 0),
      [this] { response_ = api_response(reply_in(frame_), request_.operation, body_); },
      [this, self = shared_from_this()](const std::optional<protocol::FailureT>& failure) {
        respond(failure ? api_failure(*failure, request_.operation) : std::move(response_));
      });
}

void ApiCall::ask_for_part() {
  protocol::ReadRecordingT read;
  read.name = request_.recording;
  read.offset = sent_bytes_;
  read.max_bytes = download_part_bytes;
  protocol::RequestT request;
  request.id = api_request_id;
  request.operation.Set(std::move(read));
  const flatbuffers::DetachedBuffer frame = pack_frame(request);
  session_->ask({frame.data(), frame.size()}, [this, self = shared_from_this()](const Bytes& got) {
    const protocol::Reply& reply = reply_in(got);
    if (const auto* part = reply.outcome_as_RecordingPart()) return take_part(*part);
    if (sent_bytes_ > 0) return exchange_->close();
    respond(api_response(reply, "read_recording", ""));
  });
}

void ApiCall::take_part(const protocol::RecordingPart& part) {
  const bool is_first = sent_bytes_ == 0;
  if (is_first) {
    download_bytes_ = part.size_bytes();
    was_running_ = part.running();
  }
  const std::size_t size = std::min<std::uint64_t>(flatbuffers::VectorLength(part.bytes()),
                                                   download_bytes_ - sent_bytes_);
  // Only a running recording grows. Any other change means that the file has been replaced.
  const bool is_same_file =
      was_running_ ? part.size_bytes() >= download_bytes_ : part.size_bytes() == download_bytes_;
  if (!is_same_file || (size == 0 && download_bytes_ > 0)) return exchange_->close();

  std::string bytes;
  if (size > 0) bytes.assign(reinterpret_cast<const char*>(part.bytes()->data()), size);
  sent_bytes_ += size;
  held_.resize(body_.size() + size);
  const auto go_on = [this, self = shared_from_this()] {
    if (sent_bytes_ < download_bytes_ && !request_.is_head) ask_for_part();
  };
  if (!is_first) return exchange_->send_more(std::move(bytes), go_on);
  // The name is one that the data folder has accepted, so it needs no escaping.
  exchange_->respond({.content_type = "application/octet-stream",
                      .body = std::move(bytes),
                      .headers = "Content-Disposition: attachment; filename=\"" +
                                 request_.recording + ".rpl\"\r\n",
                      .later_bytes = download_bytes_ - size},
                     go_on);
}

void ApiCall::refuse(unsigned status, const std::string& reason) {
  network_.count_refusal(session_->peer(), reason);
  respond(api_refusal(status, reason));
}

void ApiCall::respond(HttpResponse response) {
  std::string().swap(body_);
  frame_ = Bytes();
  held_.resize(response.body.size());
  exchange_->respond(std::move(response), [self = shared_from_this()] {});
}

}  // namespace reprise
