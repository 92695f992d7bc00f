#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "reprise/client_answers.hpp"
#include "reprise/error.hpp"
#include "reprise/protocol/address.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/wire_generated.h"

namespace reprise {

/// A handle to a request that has been sent. Pass it to `Client::receive` to take the answer.
template <class Answer>
struct Pending {
  std::uint64_t id = 0;
};

/// The error for a step that was accepted and then stopped early. Unlike other errors, it means
/// that the world has changed.
class IncompleteStep : public Error {
 public:
  IncompleteStep(const Error& error, std::shared_ptr<const protocol::StepResultT> partial)
      : Error(error), partial_(std::move(partial)) {}

  /// Returns the tick that the step reached, and what happened on the way.
  const protocol::StepResultT& partial() const noexcept { return *partial_; }

 private:
  std::shared_ptr<const protocol::StepResultT> partial_;
};

/// The error for a request whose world's match has moved to another server.
class MovedMatch : public Error {
 public:
  MovedMatch(const Error& error, std::string moved_to)
      : Error(error), moved_to_(std::move(moved_to)) {}

  /// Returns the address of that server, on which the same token is valid.
  const std::string& moved_to() const noexcept { return moved_to_; }

 private:
  std::string moved_to_;
};

/// Appends a command, such as a protocol::BodyDefT or a protocol::ApplyImpulseT, to a Step request.
template <class Action>
void add_command(protocol::StepT& step, Action action) {
  step.commands.emplace_back(std::make_unique<protocol::CommandT>())->action.Set(std::move(action));
}

/// Appends a query, such as a protocol::CastRayT, to a Step request.
template <class Kind>
void add_query(protocol::StepT& step, Kind kind) {
  step.queries.emplace_back(std::make_unique<protocol::QueryT>())->kind.Set(std::move(kind));
}

/// The options of a Client's connection.
struct ClientOptions {
  static constexpr std::chrono::milliseconds default_timeout{60'000};

  /// The token to connect with: either the server's own, or that of a Pass.
  std::string token;
  /// The role to take, if it should be lower than the one that the token gives.
  std::optional<protocol::Role> role;
  /// A PEM file of the certificates to trust for a `tls://` address, instead of the system's.
  std::filesystem::path ca_file;
  /// The longest time for which connecting, one `send` or one `receive` may block.
  std::chrono::milliseconds timeout = default_timeout;
  /// The simulation revision of the worlds that this client creates, unless their scenes or
  /// snapshots state another. It defaults to the newest that both the client and the server have.
  std::optional<std::uint32_t> revision;
};

/// Client is a connection to reprise-server. Use it from one thread at a time. It starts no thread,
/// and reads from the socket only during its calls. A game loop should use `post`, `try_receive`
/// and `poll`, which do not wait for a reply.
///
/// If the server refuses a request, the client throws Error and the connection stays usable. After
/// a timeout, a lost connection or a malformed reply, every later request throws that error.
///
/// Each request for the server as a whole is a method, such as `create_match` or `read_result`.
class Client : public detail::ServerCalls<Client> {
 public:
  /// Connects to `HOST:PORT`, `tls://HOST:PORT` or `unix:PATH`, and completes the handshake.
  explicit Client(std::string_view address = default_address, const ClientOptions& options = {});
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  ~Client();

  /// Returns the server's versions and precision, and this client's role.
  const protocol::WelcomeT& welcome() const;
  /// Sets how long one `send` or one `receive` may block. A long step needs a long timeout.
  void set_timeout(std::chrono::milliseconds timeout);

  /// Sends any operation and waits for its answer, as in `call("w", protocol::ReadStateT{})`.
  template <class Operation>
  AnswerTo<Operation> call(std::string_view world, Operation operation) {
    return receive(send(world, std::move(operation)));
  }

  /// Sends an operation without waiting for its answer. Any number of requests may be in flight,
  /// and replies that arrive meanwhile are kept until they are received. The call blocks only if
  /// the socket is full.
  template <class Operation>
  [[nodiscard]] Pending<AnswerTo<Operation>> send(std::string_view world, Operation operation) {
    return {send_request(request_of(world, std::move(operation)), true)};
  }
  /// Sends a request whose operation is chosen at run time, without waiting for its answer. The
  /// client replaces the request's id.
  [[nodiscard]] Pending<protocol::ReplyT> send(protocol::RequestT request);

  /// Sends a request whose answer is not wanted, and returns its id. If the request fails, `poll`
  /// returns the Failure.
  template <class Operation>
  std::uint64_t post(std::string_view world, Operation operation) {
    return send_request(request_of(world, std::move(operation)), false);
  }

  /// Waits for the answer to a request, and returns it. Each answer can be taken once, and answers
  /// can be taken in any order.
  template <class Answer>
  Answer receive(Pending<Answer> pending) {
    using Table = typename Answer::TableType;
    constexpr protocol::Outcome expected = protocol::OutcomeTraits<Table>::enum_value;
    const protocol::Reply& reply = receive_reply(pending.id, expected);
    Answer answer;
    static_cast<const Table*>(reply.outcome())->UnPackTo(&answer);
    return answer;
  }
  protocol::ReplyT receive(Pending<protocol::ReplyT> pending);

  /// Returns the answer to a request as `receive` does, or nothing if that would have to wait.
  template <class Answer>
  std::optional<Answer> try_receive(Pending<Answer> pending) {
    if (!is_settled(pending.id)) return std::nullopt;
    return receive(pending);
  }

  /// Returns the oldest message that no `receive` will take: a push such as an Update, or
  /// the Failure of a `post`. The message's id is that of the request that caused it. The call
  /// waits up to `wait` for a message, but stops waiting when an answer arrives. It throws once the
  /// connection has ended and all messages have been taken.
  std::optional<protocol::ReplyT> poll(std::chrono::milliseconds wait = {});

  // The methods below are short forms of `call`.

  /// Creates a world from scene JSON. If `recording` gives a name, the world is recorded from its
  /// start.
  protocol::WorldInfoT create_world(std::string_view world, std::string_view scene_json = "{}",
                                    std::string_view recording = {});
  /// Creates a world called `name` with the state and script of `world`.
  protocol::WorldInfoT fork_world(std::string_view world, std::string_view name);
  /// Destroys a world and finishes its recording.
  protocol::WorldInfoT destroy_world(std::string_view world);
  /// Describes the server's worlds, sorted by name.
  protocol::WorldListT list_worlds();
  /// Advances a world by `ticks` ticks.
  protocol::StepResultT step(std::string_view world, std::uint32_t ticks = 1);
  /// Sends a Step request that is given as JSON, such as `{"commands": [...], "ticks": 10,
  /// "queries": [...]}`.
  protocol::StepResultT step(std::string_view world, std::string_view step_json);
  /// Reads a world's settings and all of its bodies.
  protocol::WorldStateT read_state(std::string_view world);
  /// Sets the mode of a world's clock, and its speed if one is given.
  protocol::WorldInfoT set_clock(std::string_view world, protocol::ClockMode mode,
                                 std::optional<double> speed = {});
  /// Subscribes to a world's updates. Returns the id that the subscription's messages will carry.
  std::uint64_t subscribe(std::string_view world, protocol::SubscribeT subscription = {});
  /// Subscribes to the results of the server's matches, which `poll` returns as MatchEnded. Returns
  /// the id that those messages will carry.
  std::uint64_t subscribe_results(protocol::SubscribeResultsT subscription = {});
  /// Returns the bytes of a recording's file. Of one that is still being written, it returns what
  /// the file held when the download began.
  std::vector<std::uint8_t> download_recording(std::string_view name);
  /// Downloads a recording without holding all of it, by passing each part to `take` in order.
  void download_recording(std::string_view name,
                          const std::function<void(const protocol::RecordingPartT&)>& take);
  /// Creates a pass for a role in one world, and returns the pass's token.
  std::string invite(std::string_view world, protocol::Role role, std::uint64_t player = 0);
  /// Cancels a request without waiting for the server. If the request had not finished, receiving
  /// its answer throws Error with the code Cancelled.
  void cancel(std::uint64_t request_id);

 private:
  template <class Operation>
  static protocol::RequestT request_of(std::string_view world, Operation operation) {
    protocol::RequestT request;
    request.world = world;
    request.operation.Set(std::move(operation));
    return request;
  }

  std::uint64_t send_request(protocol::RequestT request, bool keeps_answer);
  /// Returns whether `receive_reply` would return or throw at once.
  bool is_settled(std::uint64_t id);
  /// Waits for a reply, which is valid until the next call.
  const protocol::Reply& receive_reply(std::uint64_t id, std::optional<protocol::Outcome> expected);

  struct Conversation;
  std::unique_ptr<Conversation> conversation_;
};

}  // namespace reprise
