#include "reprise/client.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "platform/network/client_socket.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

Error to_error(const protocol::Failure& failure) {
  return {failure.code(), printable(flatbuffers::GetStringView(failure.field())),
          printable(flatbuffers::GetStringView(failure.message()))};
}

using Frame = std::vector<std::uint8_t>;

const protocol::Reply& checked_reply(const Frame& frame) {
  return *flatbuffers::GetSizePrefixedRoot<protocol::Reply>(frame.data());
}

ClientSocket::Deadline deadline_after(std::chrono::milliseconds time) {
  // Keeps the sum within the clock's range when the time is milliseconds::max().
  constexpr std::chrono::milliseconds ten_years = std::chrono::years(10);
  return std::chrono::steady_clock::now() + std::clamp(time, {}, ten_years);
}

}  // namespace

/// Requests have the ids 1, 2, 3 and so on, and their answers must come in that order.
struct Client::Conversation {
  void take_bytes(std::span<const std::uint8_t> bytes) {
    reader.append(bytes);
    while (auto frame = reader.next(limits::max_frame_bytes)) take_frame(std::move(*frame));
  }

  void take_frame(Frame frame) {
    const auto& reply = check_message<protocol::Reply>(frame);
    const protocol::Failure* failure = reply.outcome_as_Failure();
    if (reply.id() == 0 && failure != nullptr) throw to_error(*failure);
    const bool is_push = detail::is_push(reply.outcome_type());
    if (reply.id() > last_sent || (!is_push && reply.id() != last_answered + 1)) {
      throw Error(ErrorCode::Malformed, "id",
                  "the server answered request " + std::to_string(reply.id()) + " out of turn");
    }
    if (is_push) return hold_push(std::move(frame));
    if (posted.erase(++last_answered) == 0) {
      arrived.emplace(last_answered, std::move(frame));
    } else if (failure != nullptr) {
      hold_push(std::move(frame));
    }
  }

  void hold_push(Frame frame) {
    push_bytes += frame.size();
    pushes.push_back(std::move(frame));
    if (push_bytes > limits::max_held_push_bytes) {
      throw Error(ErrorCode::LimitExceeded, "",
                  "over " + std::to_string(limits::max_held_push_bytes) +
                      " bytes of updates have not been taken with poll");
    }
  }

  /// A transfer that fails leaves the stream at an unknown place, so it is the last.
  template <class Transfer>
  void transfer(Transfer run) {
    if (ending) return;
    try {
      run();
    } catch (const Error& error) {
      ending = error;
      stream.reset();
    }
  }

  /// Reads until `is_enough`, which is asked first. Past the deadline it reads only what is there.
  template <class Condition>
  void read_until(ClientSocket::Deadline deadline, Condition is_enough) {
    transfer([&] {
      while (!is_enough() && stream->read_some(deadline)) continue;
    });
  }

  void require_unreceived(std::uint64_t id) const {
    if (id > last_sent || posted.contains(id) || (id <= last_answered && !arrived.contains(id))) {
      throw Error(ErrorCode::NotFound, "id", "no such request is waiting to be received");
    }
  }

  std::chrono::milliseconds timeout{};
  protocol::WelcomeT welcome;
  FrameReader reader;
  std::uint64_t last_sent = 0;
  std::uint64_t last_answered = 0;
  /// Unanswered requests whose answers will not be kept.
  std::set<std::uint64_t> posted;
  /// Checked answers that have not been received, by id.
  std::map<std::uint64_t, Frame> arrived;
  std::deque<Frame> pushes;
  std::size_t push_bytes = 0;
  Frame last_received;
  std::optional<Error> ending;
  std::optional<ClientSocket> stream;
};

Client::Client(std::string_view address, const ClientOptions& options)
    : conversation_(std::make_unique<Conversation>()) {
  Conversation& talk = *conversation_;
  talk.timeout = options.timeout;
  const ClientSocket::Deadline deadline = deadline_after(talk.timeout);
  talk.stream.emplace(address, options.ca_file, deadline,
                      [&talk](std::span<const std::uint8_t> bytes) { talk.take_bytes(bytes); });
  talk.stream->write(connection_magic, deadline);

  protocol::HelloT hello;
  hello.protocol_version = protocol_version;
  hello.simulation_revision = options.revision;
  hello.newest_revision = simulation_revision;
  hello.token = options.token;
  hello.role = options.role;
  talk.welcome = receive(Pending<protocol::WelcomeT>{send_request(request_of({}, hello), true)});
}

Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

const protocol::WelcomeT& Client::welcome() const { return conversation_->welcome; }

void Client::set_timeout(std::chrono::milliseconds timeout) { conversation_->timeout = timeout; }

std::uint64_t Client::send_request(protocol::RequestT request, bool keeps_answer) {
  Conversation& talk = *conversation_;
  request.id = talk.last_sent + 1;
  const flatbuffers::DetachedBuffer frame = pack_frame(request);
  if (talk.last_sent > 0 && frame.size() > talk.welcome.max_frame_bytes) {
    throw Error(ErrorCode::LimitExceeded, "",
                "a request of " + std::to_string(frame.size()) +
                    " bytes is over the server's limit of " +
                    std::to_string(talk.welcome.max_frame_bytes));
  }
  talk.transfer([&] {
    ++talk.last_sent;
    if (!keeps_answer) talk.posted.insert(request.id);
    talk.stream->write({frame.data(), frame.size()}, deadline_after(talk.timeout));
  });
  if (talk.ending && talk.last_answered < request.id) throw Error(*talk.ending);
  return request.id;
}

Pending<protocol::ReplyT> Client::send(protocol::RequestT request) {
  return {send_request(std::move(request), true)};
}

bool Client::is_settled(std::uint64_t id) {
  Conversation& talk = *conversation_;
  talk.require_unreceived(id);
  // A server that pushes faster than this reads must not keep a game's frame from ending.
  const std::size_t enough_bytes = talk.push_bytes + limits::max_unsent_bytes;
  talk.read_until({}, [&] { return talk.last_answered >= id || talk.push_bytes > enough_bytes; });
  return talk.last_answered >= id || talk.ending;
}

const protocol::Reply& Client::receive_reply(std::uint64_t id,
                                             std::optional<protocol::Outcome> expected) {
  Conversation& talk = *conversation_;
  talk.require_unreceived(id);
  talk.transfer([&] {
    const ClientSocket::Deadline deadline = deadline_after(talk.timeout);
    while (talk.last_answered < id) {
      if (!talk.stream->read_some(deadline)) throw talk.stream->timeout();
    }
  });
  // A reply that arrived before the connection ended still counts.
  if (talk.last_answered < id) throw Error(*talk.ending);

  talk.last_received = std::move(talk.arrived.extract(id).mapped());
  const protocol::Reply& reply = checked_reply(talk.last_received);
  if (const protocol::Failure* failure = reply.outcome_as_Failure()) {
    if (const auto moved_to = flatbuffers::GetStringView(failure->moved_to()); !moved_to.empty())
      throw MovedMatch(to_error(*failure), printable(moved_to));
    if (failure->partial() == nullptr) throw to_error(*failure);
    throw IncompleteStep(to_error(*failure), std::shared_ptr<const protocol::StepResultT>(
                                                 failure->partial()->UnPack()));
  }
  if (reply.outcome() == nullptr || (expected && reply.outcome_type() != *expected)) {
    talk.transfer([] {
      throw Error(ErrorCode::Malformed, "outcome", "the server's answer is of the wrong kind");
    });
    throw Error(*talk.ending);
  }
  return reply;
}

protocol::ReplyT Client::receive(Pending<protocol::ReplyT> pending) {
  protocol::ReplyT reply;
  receive_reply(pending.id, std::nullopt).UnPackTo(&reply);
  return reply;
}

std::optional<protocol::ReplyT> Client::poll(std::chrono::milliseconds wait) {
  Conversation& talk = *conversation_;
  // While any is held it reads no more, so what a slow program has not taken stays with the server,
  // which coalesces it.
  const std::size_t answers = talk.arrived.size();
  const auto has_answer = [&] { return talk.arrived.size() > answers; };
  talk.read_until(deadline_after(wait), [&] { return !talk.pushes.empty() || has_answer(); });
  if (talk.pushes.empty()) {
    if (talk.ending && !has_answer()) throw Error(*talk.ending);
    return std::nullopt;
  }
  std::optional<protocol::ReplyT> push(std::in_place);
  checked_reply(talk.pushes.front()).UnPackTo(&*push);
  talk.push_bytes -= talk.pushes.front().size();
  talk.pushes.pop_front();
  return push;
}

}  // namespace reprise
