#include "session.hpp"

#include <string>
#include <utility>

#include "reprise/protocol/check.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

void require_version(const char* field, std::uint32_t given, std::uint32_t own) {
  if (given == own) return;
  throw Error(ErrorCode::VersionMismatch, field,
              "the server has " + std::to_string(own) + ", not " + std::to_string(given));
}

/// 0 if not even that can be read.
std::uint64_t id_of_bad_request(const Bytes& frame) {
  try {
    return check_message<protocol::MessageHead>(frame).id();
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace

Session::Session(Host& host, std::function<void()> wake) : host_(host), wake_(std::move(wake)) {}

void Session::receive(std::span<const std::uint8_t> bytes) {
  if (!has_ended_) reader_.append(bytes);
}

Bytes Session::take_output() { return std::exchange(output_, {}); }

Session::Need Session::run(const SliceIsOver& slice_is_over) {
  while (!has_ended_) {
    try {
      if (request_ == nullptr) {
        if (output_.size() >= limits::max_unsent_bytes) return Need::Drain;
        if (!take_frame()) return Need::Input;
        read_request();
      }
      if (const std::optional<Need> need = serve(slice_is_over)) return *need;
    } catch (const Error& error) {
      refuse(error);
    } catch (const std::exception& fault) {
      host_.options().log(LogLevel::Warning, "a request failed: " + printable(fault.what()));
      refuse(Error(ErrorCode::Internal, "", fault.what()));
    }
    release_request();
    if (!has_ended_ && backlog_bytes() > 0 && slice_is_over()) return Need::Time;
  }
  return Need::Nothing;
}

bool Session::take_frame() {
  std::optional<Bytes> frame = reader_.next(has_shaken_hands_ ? host_.options().limits.frame_bytes
                                                              : limits::max_handshake_bytes);
  if (!frame) return false;
  frame_ = std::move(*frame);
  ++frames_taken_;
  return true;
}

void Session::read_request() {
  try {
    request_ = &check_message<protocol::Request>(frame_);
  } catch (const Error&) {
    request_id_ = id_of_bad_request(frame_);
    throw;
  }
  request_id_ = request_->id();
  if (request_id_ == 0) throw Error(ErrorCode::InvalidValue, "id", "must not be 0");
  if (request_->operation_type() == protocol::Operation::NONE) {
    throw Error(ErrorCode::InvalidValue, "operation", "the request has none");
  }
  const bool is_hello = request_->operation_type() == protocol::Operation::Hello;
  if (is_hello == has_shaken_hands_) {
    throw Error(ErrorCode::InvalidValue, "hello", "must be the first request, and only the first");
  }
}

std::optional<Session::Need> Session::serve(const SliceIsOver& slice_is_over) {
  if (!step_) {
    if (serve_without_world()) return std::nullopt;
    if (!take_turn()) return Need::Turn;
    const protocol::Step* step = request_->operation_as_Step();
    if (step == nullptr) {
      serve_in_one_go(turn_->world());
      return std::nullopt;
    }
    step_.emplace(turn_->world(), *step, host_.options().limits);
  }
  if (!step_->run(slice_is_over)) return Need::Time;
  send(request_id_, step_->take_outcome());
  return std::nullopt;
}

bool Session::serve_without_world() {
  if (const auto* hello = request_->operation_as_Hello()) {
    answer(shake_hands(*hello));
  } else if (const auto* create = request_->operation_as_CreateWorld()) {
    answer(host_.create(flatbuffers::GetStringView(request_->world()), *create));
  } else if (request_->operation_as_ListWorlds() != nullptr) {
    answer(host_.list());
  } else {
    return false;
  }
  return true;
}

bool Session::take_turn() {
  // The world may have been destroyed during the wait, and its name given to another.
  if (turn_ && !host_.holds(turn_->world())) turn_.reset();
  if (!turn_) turn_.emplace(host_.find(flatbuffers::GetStringView(request_->world())), wake_);
  return turn_->has_come();
}

void Session::serve_in_one_go(HostedWorld& hosted) {
  using protocol::Operation;
  switch (request_->operation_type()) {
    case Operation::DestroyWorld:
      return answer(host_.destroy(hosted));
    case Operation::ReadState:
      return answer(host_.read(hosted, *request_->operation_as_ReadState()));
    case Operation::SaveSnapshot:
      return answer(host_.save(hosted, *request_->operation_as_SaveSnapshot()));
    case Operation::LoadSnapshot:
      return answer(host_.load(hosted, *request_->operation_as_LoadSnapshot()));
    case Operation::StartRecording:
      return answer(Host::start_recording(hosted, *request_->operation_as_StartRecording()));
    case Operation::StopRecording:
      return answer(Host::stop_recording(hosted));
    default:
      break;
  }
  throw Error(ErrorCode::Internal, "operation", "has no handler");
}

protocol::WelcomeT Session::shake_hands(const protocol::Hello& hello) {
  require_version("hello.protocol_version", hello.protocol_version(), protocol_version);
  require_version("hello.format_version", hello.format_version().value_or(format_version),
                  format_version);
  require_version("hello.simulation_revision",
                  hello.simulation_revision().value_or(simulation_revision), simulation_revision);
  if (hello.precision().value_or(precision()) != precision()) {
    throw Error(ErrorCode::VersionMismatch, "hello.precision",
                "the server has " + enum_name(precision(), protocol::EnumNamePrecision));
  }
  has_shaken_hands_ = true;

  protocol::WelcomeT welcome;
  welcome.protocol_version = protocol_version;
  welcome.format_version = format_version;
  welcome.simulation_revision = simulation_revision;
  welcome.precision = precision();
  welcome.product_version = product_version;
  welcome.max_frame_bytes = static_cast<std::uint32_t>(host_.options().limits.frame_bytes);
  return welcome;
}

template <class Answer>
void Session::answer(Answer value) {
  protocol::OutcomeUnion outcome;
  outcome.Set(std::move(value));
  send(request_id_, std::move(outcome));
}

void Session::refuse(const Error& error) {
  // Without an id the client could not tell which request failed, so the conversation is over.
  if (request_id_ != 0) answer(to_failure(error));
  if (request_id_ == 0 || !has_shaken_hands_) end(error);
}

void Session::send(std::uint64_t id, protocol::OutcomeUnion outcome) {
  if (!std::exchange(has_sent_magic_, true)) {
    output_.assign(connection_magic.begin(), connection_magic.end());
  }
  protocol::ReplyT reply;
  reply.id = id;
  reply.outcome = std::move(outcome);
  const flatbuffers::DetachedBuffer frame = pack_frame(reply);
  output_.insert(output_.end(), frame.data(), frame.data() + frame.size());
}

void Session::release_request() {
  step_.reset();
  turn_.reset();
  request_ = nullptr;
  request_id_ = 0;
  frame_ = Bytes();
}

void Session::end(const Error& reason) {
  if (std::exchange(has_ended_, true)) return;
  if (step_) {
    step_->interrupt(reason);
    send(request_id_, step_->take_outcome());
  }
  release_request();
  answer(to_failure(reason));
  ending_ = reason;
  reader_ = FrameReader();
}

void Session::end_of_input() {
  if (request_ != nullptr || backlog_bytes() > 0) {
    end(Error(ErrorCode::Io, "", "the client closed the connection before a request was done"));
  }
  has_ended_ = true;
}

}  // namespace reprise
