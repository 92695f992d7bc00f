#include "network/api_session.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "network/api_json.hpp"
#include "platform/token.hpp"

namespace reprise {
namespace {

/// This many bytes of JSON take under a millisecond. More would hold up the other connections.
constexpr std::size_t quick_json_bytes = std::size_t{8} << 10;

}  // namespace

ApiSession::ApiSession(Network& network, PeerInfo peer, std::string token)
    : network_(network),
      peer_(std::move(peer)),
      token_(std::move(token)),
      pause_(network.loop),
      session_(network.host, [this] { schedule(); }) {
  peer_.transport = Transport::Http;
}

bool ApiSession::serves(std::string_view token) {
  // The session may not have seen yet that its pass has ended.
  session_.run();
  // Behind a proxy, the earlier token may be another client's, so the time must not reveal it.
  return !session_.has_ended() && (token_.empty() ? token.empty() : matches_token(token, token_));
}

void ApiSession::greet(const OnOutcome& on_greeted) {
  if (session_.is_handshake_done()) return on_greeted(std::nullopt);
  protocol::HelloT hello;
  hello.protocol_version = protocol_version;
  // A longer one would not fit in the handshake, and is just as wrong.
  hello.token = token_.substr(0, limits::max_token_bytes + 1);
  protocol::RequestT request;
  request.id = api_request_id;
  request.operation.Set(std::move(hello));
  const flatbuffers::DetachedBuffer greeting = pack_frame(request);
  session_.receive(connection_magic);
  ask({greeting.data(), greeting.size()}, [this, on_greeted](const Bytes& frame) {
    const protocol::Welcome* welcome = reply_in(frame).outcome_as_Welcome();
    if (welcome == nullptr) return on_greeted(unpacked(*reply_in(frame).outcome_as_Failure()));
    max_frame_bytes_ = welcome->max_frame_bytes();
    if (welcome->role() != protocol::Role::Owner) {
      max_frame_bytes_ = std::min(max_frame_bytes_, network_.server_limits().guest_frame_bytes);
    }
    on_greeted(std::nullopt);
  });
}

void ApiSession::ask(Frame frame, OnReply on_reply) {
  if (is_closed_) return;
  on_reply_ = std::move(on_reply);
  network_.metrics.bytes_received += frame.size();
  session_.receive(frame);
  schedule();
}

void ApiSession::schedule() {
  if (is_scheduled_.exchange(true)) return;
  // A worker must never be the one to destroy the session, so it holds only a weak pointer.
  network_.loop.post([weak = weak_from_this()] {
    if (const auto self = weak.lock()) {
      self->is_scheduled_ = false;
      self->guard([&self] { self->pump(); });
    }
  });
}

void ApiSession::pump() {
  const Session::Need need = session_.run();
  set_client(session_.is_handshake_done() && !session_.has_ended());
  const Bytes output = session_.take_output();
  if (output.empty()) {
    if (need != Session::Need::Nothing || !on_reply_) return;
    // The session gave its reason while no request was there to take it.
    const Frame frame = reply_frame(0, to_failure(session_.end_reason().value()));
    return std::exchange(on_reply_, nullptr)(Bytes(frame.begin(), frame.end()));
  }
  // A large reply is taken a piece at a time, between the turns of the other connections.
  schedule();
  network_.metrics.bytes_sent += output.size();
  replies_.append(output);
  while (std::optional<Bytes> frame = replies_.next(std::numeric_limits<std::size_t>::max())) {
    if (on_reply_ && reply_in(*frame).outcome_as_Progress() == nullptr) {
      std::exchange(on_reply_, nullptr)(std::move(*frame));
    }
  }
}

void ApiSession::work(std::size_t bytes, Task job, OnOutcome on_done) {
  if (is_closed_) return;
  Executor& executor = network_.host.executor();
  if (const Time ready = budget().ready_at(); ready > executor.now()) {
    ++network_.host.metrics().throttled_requests;
    return pause_.set(ready, [self = shared_from_this(), bytes, job, on_done] {
      self->guard([&] { self->work(bytes, job, on_done); });
    });
  }
  if (bytes <= quick_json_bytes) return on_done(run_metered(job));

  // All that the job keeps alive goes back to the event loop, to be destroyed there.
  struct Job {
    std::shared_ptr<ApiSession> session;
    Task run;
    OnOutcome on_done;
    std::optional<protocol::FailureT> failure;
  };
  auto posted = std::make_shared<Job>(Job{shared_from_this(), std::move(job), std::move(on_done)});
  executor.post_long([&loop = network_.loop, running = std::move(posted)]() mutable {
    running->failure = running->session->run_metered(running->run);
    loop.post([done = std::move(running)] {
      done->session->guard([&done] { done->on_done(std::move(done->failure)); });
    });
  });
}

std::optional<protocol::FailureT> ApiSession::run_metered(const Task& job) const {
  try {
    const WorkMeter meter(network_.host.executor(), budget());
    job();
    return std::nullopt;
  } catch (const std::exception&) {
    return current_failure(network_.host.options().log);
  }
}

void ApiSession::guard(const Task& step) {
  if (is_closed_) return;
  try {
    step();
  } catch (const std::exception& fault) {
    close();
    if (const auto found = network_.pending.find(peer_.number); found != network_.pending.end()) {
      std::shared_ptr(found->second)->close();
    }
    network_.host.options().log(LogLevel::Error, "connection_failed",
                                {{"peer", peer_.address}, {"reason", fault.what()}});
  }
}

void ApiSession::set_client(bool is_client) {
  if (is_client != std::exchange(is_client_, is_client)) network_.set_client(peer_, is_client);
}

void ApiSession::end(const Error& reason) {
  session_.end(reason);
  schedule();
}

void ApiSession::close() {
  is_closed_ = true;
  set_client(false);
  pause_.cancel();
  session_.end_of_input();
  on_reply_ = nullptr;
}

}  // namespace reprise
