#include "sessions/session.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/check.hpp"
#include "reprise/protocol/requests_generated.h"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"
#include "sessions/server_requests.hpp"
#include "sessions/world_actor.hpp"
#include "sessions/world_requests.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// A larger frame would hold up the other connections, so a worker checks it.
constexpr std::size_t quick_check_bytes = std::size_t{64} << 10;
/// No Cancel is larger, with a world's name and all its padding.
constexpr std::size_t largest_cancel_bytes = 256;
/// After this many of a guest's requests, the other connections get their turn.
constexpr std::uint64_t guest_frames_per_run = 64;

void require_version(const char* field, std::uint32_t given, std::uint32_t own) {
  if (given == own) return;
  throw Error(ErrorCode::VersionMismatch, field,
              "the server has " + std::to_string(own) + ", not " + std::to_string(given));
}

/// Returns the revision that the client's worlds have unless they state another.
std::uint32_t default_revision_for(const protocol::Hello& hello, const ServerOptions& options) {
  if (const auto stated = hello.simulation_revision())
    return checked_revision("hello.simulation_revision", *stated);
  if (const auto newest = hello.newest_revision())
    return checked_revision("hello.newest_revision", std::min(*newest, simulation_revision));
  return options.default_revision;
}

std::uint64_t request_cancelled_by(const Bytes& frame) {
  if (frame.size() > largest_cancel_bytes) return 0;
  try {
    const auto* cancel = check_message<protocol::Request>(frame).operation_as_Cancel();
    return cancel != nullptr ? cancel->request() : 0;
  } catch (const Error&) {
    return 0;  // It is refused in its turn.
  }
}

Error cancelled_by_client() { return {ErrorCode::Cancelled, "", "the request was cancelled"}; }

}  // namespace

Session::Session(Host& host, std::function<void()> wake)
    : host_(host),
      outbox_(
          std::make_shared<Outbox>(std::move(wake), host.shared_blocks(), host.budgets().buffers)),
      backlog_reservation_(host.budgets().buffers) {}

Session::~Session() {
  end_of_input();
  outbox_->detach();
}

void Session::receive(std::span<const std::uint8_t> bytes) {
  if (!is_handshake_done_) {
    if (const auto full = host_.admissions().refusal_of_anyone()) end(*full);
  }
  if (has_ended_ || bytes.empty()) return;
  reader_.append(bytes);
  backlog_reservation_.resize(backlog_bytes());
}

bool Session::has_room_for_input() const {
  // Input is then only read to be dropped.
  if (has_ended_) return outbox_->budget().ready_at() <= host_.executor().now();
  // A hang-up or a Cancel arrives behind all that the client sent before it, so only reading
  // reveals it. That matters while a request is served, and is worth as much memory as one frame.
  const std::size_t allowed =
      call_ ? std::max(max_frame_bytes(), limits::max_backlog_bytes) : limits::max_backlog_bytes;
  return backlog_bytes() < (is_handshake_done_ ? allowed : limits::max_exempt_frame_bytes) &&
         !outbox_->budget().is_out_of_bytes(backlog_bytes());
}

std::size_t Session::max_frame_bytes() const {
  if (!is_handshake_done_) return limits::max_handshake_bytes;
  const ServerLimits& allowed = host_.options().limits;
  return grant_.role == protocol::Role::Owner
             ? allowed.frame_bytes
             : std::min(allowed.frame_bytes, allowed.guest_frame_bytes);
}

bool Session::must_pause(std::uint64_t frames_this_run) {
  const ClientBudget& budget = outbox_->budget();
  if (!budget.is_guest() || backlog_bytes() == 0) return false;
  const Time now = host_.executor().now();
  if (const Time ready = budget.ready_at(); ready > now) {
    if (pause_end_ > now) return true;
    pause_end_ = ready;
    ++host_.metrics().throttled_requests;
    host_.executor().post_at(ready, [weak = std::weak_ptr(outbox_)] {
      if (const auto outbox = weak.lock()) outbox->wake();
    });
    return true;
  }
  if (frames_this_run < guest_frames_per_run) return false;
  outbox_->wake();
  return true;
}

bool Session::awaits_recovery() const {
  const protocol::Request& request = call_->request();
  if (const auto* hello = request.operation_as_Hello()) {
    return host_.await_recovery(world_of_token(flatbuffers::GetStringView(hello->token())),
                                outbox_);
  }
  if (!is_handshake_done_ || !grant_.is_for_all_worlds()) return false;
  const bool needs_all =
      request.operation_as_ListWorlds() || protocol::is_for_server(request.operation_type());
  return host_.await_recovery(needs_all ? std::nullopt : std::optional(call_->world_name()),
                              outbox_);
}

Session::Need Session::run() {
  const std::uint64_t frames_before = frames_taken_;
  while (true) {
    const Outbox::State state = outbox_->state();
    if (state.disconnect_reason) end(*state.disconnect_reason);
    if (state.has_request_in_flight) {
      look_ahead();
      return Need::Worker;
    }
    const bool has_call = std::exchange(awaits_dispatch_, false);
    if (!has_call || has_ended_) call_.reset();
    if (has_ended_) break;
    try {
      if (!has_call) {
        if (state.is_full || must_pause(frames_taken_ - frames_before)) return Need::Drain;
        if (backlog_bytes() == 0) return Need::Input;
      }
      const WorkMeter meter(host_.executor(), outbox_->budget());
      if (!has_call && !begin_call()) return Need::Input;
      if (awaits_dispatch_) continue;
      awaits_dispatch_ = awaits_recovery();
      if (awaits_dispatch_) return Need::Worker;
      dispatch();
    } catch (const std::exception&) {
      refuse();
    }
  }
  if (end_reason_ && !std::exchange(has_sent_end_reason_, true)) {
    outbox_->add(reply_frame(0, to_failure(*end_reason_)));
  }
  return Need::Nothing;
}

bool Session::begin_call() {
  std::optional<Bytes> frame;
  if (queued_frames_.empty()) {
    frame = reader_.next(max_frame_bytes());
    if (!frame) {
      // Waiting for room could be for ever, since only whole frames give their bytes back.
      const ClientBudget& budget = outbox_->budget();
      if (budget.is_out_of_bytes(backlog_bytes())) budget.bytes()->require_room(0);
      return false;
    }
  } else {
    frame = std::move(queued_frames_.front().bytes);
    queued_bytes_ -= frame->size();
    if (const std::uint64_t id = queued_frames_.front().cancels) {
      cancelled_ids_.erase(cancelled_ids_.find(id));
    }
    queued_frames_.pop_front();
  }
  ++frames_taken_;
  backlog_reservation_.resize(backlog_bytes());
  awaits_dispatch_ = frame->size() > quick_check_bytes;
  call_ = std::make_shared<Call>(std::move(*frame), outbox_, grant_, host_.metrics());
  if (!awaits_dispatch_) {
    call_->check();
    return true;
  }
  outbox_->begin_request();
  host_.executor().post([&executor = host_.executor(), call = call_] {
    const WorkMeter meter(executor, call->budget());
    call->check();
    call->outbox()->end_request({});
  });
  return true;
}

void Session::look_ahead() {
  while (queued_frames_.size() < limits::max_requests_seen_ahead && reader_.buffered_bytes() > 0) {
    std::optional<Bytes> frame;
    try {
      frame = reader_.next(max_frame_bytes());
    } catch (const Error&) {
      return;  // The reader throws it again in its turn.
    }
    if (!frame) return;
    const std::uint64_t id = request_cancelled_by(*frame);
    if (id != 0) cancelled_ids_.insert(id);
    if (id != 0 && !awaits_dispatch_ && id == call_->id()) call_->cancel(cancelled_by_client());
    queued_bytes_ += frame->size();
    queued_frames_.push_back({std::move(*frame), id});
  }
}

void Session::dispatch() {
  using protocol::Operation;
  ++host_.metrics().requests;
  const protocol::Request& request = call_->request();
  const Operation operation = request.operation_type();
  if (request.id() == 0) throw Error(ErrorCode::InvalidValue, "id", "must not be 0");
  if (operation == Operation::NONE) {
    throw Error(ErrorCode::InvalidValue, "operation", "the request has none");
  }
  if ((operation == Operation::Hello) == is_handshake_done_) {
    throw Error(ErrorCode::InvalidValue, "hello", "must be the first request, and only the first");
  }
  if (const auto* hello = request.operation_as_Hello()) return do_handshake(*hello);
  count_request();
  require_permission(grant_, request);
  if (cancelled_ids_.contains(request.id())) throw cancelled_by_client();

  if (const auto* cancel = request.operation_as_Cancel(); cancel && cancel->request() != 0) {
    return answer(protocol::DoneT());
  }
  if (operation == Operation::ListWorlds) return list_worlds();
  if (operation == Operation::CreateWorld) {
    outbox_->begin_request();
    return host_.create(call_);
  }
  if (protocol::is_for_server(operation)) {
    outbox_->begin_request();
    return serve_server_request(host_, call_);
  }
  const std::shared_ptr<WorldActor> world = find_world();
  if (operation == Operation::Subscribe || operation == Operation::JoinMatch)
    track_attachment(world);
  outbox_->begin_request();
  world->requests.submit(call_);
}

void Session::count_request() {
  const ServerLimits& allowed = host_.options().limits;
  const std::uint32_t rate = grant_.role == protocol::Role::Owner ? allowed.owner_requests_per_s
                                                                  : allowed.guest_requests_per_s;
  const Time now = host_.executor().now();
  const double idle_s =
      last_request_time_ ? std::chrono::duration<double>(now - *last_request_time_).count() : 1;
  last_request_time_ = now;
  rate_limit_tokens_ = std::min<double>(rate, rate_limit_tokens_ + idle_s * rate);
  if (rate_limit_tokens_ < 1) {
    throw Error(ErrorCode::LimitExceeded, "",
                "this connection may make " + std::to_string(rate) + " requests a second");
  }
  rate_limit_tokens_ -= 1;
}

void Session::list_worlds() {
  if (grant_.is_for_all_worlds()) return answer(host_.list());
  protocol::WorldListT list;
  const std::shared_ptr<WorldActor> world = own_world();
  if (!world || (!world->view && !host_.holds(*world))) return answer(list);
  if (spectator_link_) {
    outbox_->begin_request();
    return world->requests.submit(call_);
  }
  list.worlds.push_back(std::make_unique<protocol::WorldInfoT>(world->hosted.published_info()));
  answer(list);
}

std::shared_ptr<WorldActor> Session::own_world() const {
  // The match's own world serves no request of such a pass, and makes the other for the first.
  const std::shared_ptr<WorldActor> delayed = spectator_link_ ? spectator_link_->world() : nullptr;
  return delayed ? delayed : own_world_.lock();
}

std::shared_ptr<WorldActor> Session::find_world() const {
  const std::string_view name = call_->world_name();
  if (!grant_.is_for_all_worlds() && name != own_world_name_) {
    throw Error(ErrorCode::Denied, "world", "the pass is for world " + excerpt(own_world_name_));
  }
  auto world = grant_.is_for_all_worlds() ? host_.find(name) : own_world();
  if (!world) host_.throw_absent(name);
  return world;
}

void Session::track_attachment(const std::shared_ptr<WorldActor>& world) {
  if (attachments_.size() >= 2 * host_.options().limits.worlds) {
    std::erase_if(attachments_, [](const auto& entry) { return entry.second.expired(); });
  }
  attachments_[world->hosted.name()] = world;
}

Grant Session::authenticate(std::string_view token) {
  const auto& is_owner_token = host_.options().is_owner_token;
  if (is_owner_token ? is_owner_token(token) : token.empty()) {
    return {.role = protocol::Role::Owner};
  }
  if (const auto world = host_.find(world_of_token(token))) {
    if (const std::shared_ptr<LivePass> pass = world->passes.find(token)) {
      own_world_ = world;
      own_world_name_ = world->hosted.name();
      Grant grant{pass->role, pass->player, pass};
      if (world->spectators.delays(grant)) spectator_link_ = world->spectators.link();
      return grant;
    }
  }
  if (const auto address = host_.move_notes().address_for_pass(token)) throw WorldMoved(*address);
  throw Error(ErrorCode::Denied, "hello.token",
              token.empty()    ? "this server needs a token"
              : is_owner_token ? "is neither the server's token nor that of a pass"
                               : "is not that of a pass, and this server has no token of its own");
}

void Session::do_handshake(const protocol::Hello& hello) {
  require_version("hello.protocol_version", hello.protocol_version(), protocol_version);
  require_version("hello.format_version", hello.format_version().value_or(format_version),
                  format_version);
  const std::uint32_t revision = default_revision_for(hello, host_.options());
  if (hello.precision().value_or(precision()) != precision()) {
    throw Error(ErrorCode::VersionMismatch, "hello.precision",
                "the server has " + enum_name(precision(), protocol::EnumNamePrecision));
  }
  grant_ = authenticate(flatbuffers::GetStringView(hello.token()));
  const protocol::Role role = hello.role().value_or(grant_.role);
  if (role > grant_.role) throw Error(ErrorCode::Denied, "hello.role", "the token gives less");
  if (role == protocol::Role::Player && grant_.role != role) {
    throw Error(ErrorCode::InvalidValue, "hello.role", "a player needs a player's pass");
  }
  grant_.role = role;
  grant_.default_revision = revision;
  grant_.newest_revision =
      hello.newest_revision() ? hello.newest_revision() : hello.simulation_revision();
  if (const auto full = host_.admissions().admit(grant_.pass.get(), outbox_)) return end(*full);
  is_handshake_done_ = true;
  const auto& shared = grant_.pass ? grant_.pass->budget : host_.spectators_budget();
  if (role != protocol::Role::Owner) {
    outbox_->set_budget(
        std::make_unique<ClientBudget>(shared, host_.options().limits.guest_work_per_s));
  } else if (grant_.pass) {
    outbox_->set_budget(std::make_unique<ClientBudget>(shared->bytes));
  }
  backlog_reservation_ = Reservation(outbox_->budget().bytes(), backlog_bytes());

  protocol::WelcomeT welcome;
  welcome.protocol_version = protocol_version;
  welcome.format_version = format_version;
  welcome.simulation_revision = revision;
  welcome.newest_revision = simulation_revision;
  welcome.precision = precision();
  welcome.product_version = product_version;
  welcome.max_frame_bytes = static_cast<std::uint32_t>(host_.options().limits.frame_bytes);
  welcome.role = grant_.role;
  welcome.world = own_world_name_;
  welcome.player = grant_.player;
  answer(welcome);
}

template <class Answer>
void Session::answer(const Answer& value) {
  outbox_->add(reply_frame(call_->id(), value));
}

void Session::refuse() {
  const protocol::FailureT failure = current_failure(host_.options().log);
  ++host_.metrics().failed_requests;
  // Without an id the client could not tell which request failed, so the conversation is over.
  const bool has_id = call_ && call_->id() != 0;
  if (has_id) answer(failure);
  if (!has_id || !is_handshake_done_) end(Error(failure.code, failure.field, failure.message));
}

void Session::stop_serving() {
  has_ended_ = true;
  outbox_->close();
  reader_ = FrameReader();
  queued_frames_.clear();
  queued_bytes_ = 0;
  backlog_reservation_.resize(0);
  host_.results().unsubscribe(*outbox_);
  host_.admissions().release(grant_.pass.get(), *outbox_);
  for (const auto& [name, weak] : std::exchange(attachments_, {})) {
    if (const auto world = weak.lock()) world->detach(outbox_);
  }
  if (const auto link = std::exchange(spectator_link_, nullptr)) {
    if (const auto delayed = link->world()) delayed->detach(outbox_);
  }
}

void Session::end(const Error& reason) {
  if (has_ended_) return;
  if (call_) call_->cancel(reason);
  end_reason_ = reason;
  stop_serving();
}

void Session::end_of_input() {
  if (has_ended_) return;
  if (outbox_->state().has_request_in_flight || awaits_dispatch_ || backlog_bytes() > 0) {
    return end(
        Error(ErrorCode::Io, "", "the client closed the connection before a request was done"));
  }
  stop_serving();
}

}  // namespace reprise
