#include "reprise/client.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reprise/limits.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"
#include "tcp_stream.hpp"

namespace reprise {
namespace {

Error to_error(const protocol::Failure& failure) {
  return {failure.code(), printable(flatbuffers::GetStringView(failure.field())),
          printable(flatbuffers::GetStringView(failure.message()))};
}

}  // namespace

/// Requests have the ids 1, 2, 3 and so on, and replies must come in that order.
struct Client::Conversation {
  TcpStream::Deadline deadline() const {
    // Keeps the sum within the clock's range when the timeout is milliseconds::max().
    constexpr std::chrono::milliseconds ten_years = std::chrono::years(10);
    return std::chrono::steady_clock::now() + std::min(timeout, ten_years);
  }

  void take_bytes(std::span<const std::uint8_t> bytes) {
    reader.append(bytes);
    while (auto frame = reader.next(limits::max_frame_bytes)) {
      const auto& reply = check_message<protocol::Reply>(*frame);
      if (reply.id() == 0 && reply.outcome_as_Failure() != nullptr) {
        throw to_error(*reply.outcome_as_Failure());
      }
      if (reply.id() != last_answered + 1 || reply.id() > last_sent) {
        throw Error(ErrorCode::Malformed, "id",
                    "the server answered request " + std::to_string(reply.id()) + " out of turn");
      }
      arrived.emplace(++last_answered, std::move(*frame));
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

  std::chrono::milliseconds timeout = default_timeout;
  protocol::WelcomeT welcome;
  FrameReader reader;
  std::uint64_t last_sent = 0;
  std::uint64_t last_answered = 0;
  /// Checked replies that have not been received, by id.
  std::map<std::uint64_t, std::vector<std::uint8_t>> arrived;
  std::vector<std::uint8_t> last_received;
  std::optional<Error> ending;
  std::optional<TcpStream> stream;
};

Client::Client(std::string_view address, std::chrono::milliseconds timeout)
    : conversation_(std::make_unique<Conversation>()) {
  Conversation& talk = *conversation_;
  talk.timeout = timeout;
  talk.stream.emplace(parse_address(address), talk.deadline(),
                      [&talk](std::span<const std::uint8_t> bytes) { talk.take_bytes(bytes); });
  talk.stream->write(connection_magic, talk.deadline());

  protocol::HelloT hello;
  hello.protocol_version = protocol_version;
  protocol::RequestT request;
  request.operation.Set(hello);
  talk.welcome = receive(Pending<protocol::WelcomeT>{send_request(request)});
}

Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

const protocol::WelcomeT& Client::welcome() const { return conversation_->welcome; }

void Client::set_timeout(std::chrono::milliseconds timeout) { conversation_->timeout = timeout; }

std::uint64_t Client::send_request(protocol::RequestT& request) {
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
    talk.stream->write({frame.data(), frame.size()}, talk.deadline());
  });
  if (talk.ending && talk.last_answered < request.id) throw Error(*talk.ending);
  return request.id;
}

const protocol::Reply& Client::receive_reply(std::uint64_t id, protocol::Outcome expected) {
  Conversation& talk = *conversation_;
  if (id > talk.last_sent || (id <= talk.last_answered && !talk.arrived.contains(id))) {
    throw Error(ErrorCode::NotFound, "id", "no such request is waiting to be received");
  }
  talk.transfer([&] {
    const TcpStream::Deadline deadline = talk.deadline();
    while (talk.last_answered < id) talk.stream->read_some(deadline);
  });
  // A reply that arrived before the connection ended still counts.
  if (talk.last_answered < id) throw Error(*talk.ending);

  talk.last_received = std::move(talk.arrived.extract(id).mapped());
  const auto& reply = *flatbuffers::GetSizePrefixedRoot<protocol::Reply>(talk.last_received.data());
  if (const protocol::Failure* failure = reply.outcome_as_Failure()) {
    if (failure->partial() == nullptr) throw to_error(*failure);
    throw IncompleteStep(to_error(*failure), std::shared_ptr<const protocol::StepResultT>(
                                                 failure->partial()->UnPack()));
  }
  if (reply.outcome_type() != expected) {
    talk.transfer([] {
      throw Error(ErrorCode::Malformed, "outcome", "the server's answer is of the wrong kind");
    });
    throw Error(*talk.ending);
  }
  return reply;
}

protocol::WorldInfoT Client::create_world(std::string_view world, std::string_view scene_json,
                                          std::string_view recording) {
  protocol::SceneJsonT scene;
  scene.text = scene_json;
  protocol::CreateWorldT create;
  create.source.Set(std::move(scene));
  create.recording = recording;
  return call(world, std::move(create));
}

protocol::WorldInfoT Client::destroy_world(std::string_view world) {
  return call(world, protocol::DestroyWorldT{});
}

protocol::WorldListT Client::list_worlds() { return call({}, protocol::ListWorldsT{}); }

protocol::StepResultT Client::step(std::string_view world, std::uint32_t ticks) {
  protocol::StepT request;
  request.ticks = ticks;
  return call(world, std::move(request));
}

protocol::StepResultT Client::step(std::string_view world, std::string_view step_json) {
  return call(world, parse_json<protocol::StepT>(step_json));
}

protocol::WorldStateT Client::read_state(std::string_view world) {
  return call(world, protocol::ReadStateT{});
}

}  // namespace reprise
