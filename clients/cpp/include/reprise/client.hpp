#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "reprise/client_answers.hpp"
#include "reprise/error.hpp"
#include "reprise/protocol/address.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/wire_generated.h"

namespace reprise {

/// A request that has been sent, and whose answer is still to be taken.
template <class Answer>
struct Pending {
  std::uint64_t id = 0;
};

/// A step that was accepted and then stopped early. Unlike other errors it has changed the world.
class IncompleteStep : public Error {
 public:
  IncompleteStep(const Error& error, std::shared_ptr<const protocol::StepResultT> partial)
      : Error(error), partial_(std::move(partial)) {}

  /// The tick reached, and what happened on the way.
  const protocol::StepResultT& partial() const noexcept { return *partial_; }

 private:
  std::shared_ptr<const protocol::StepResultT> partial_;
};

/// Appends a command, such as a protocol::BodyDefT or a protocol::ApplyImpulseT.
template <class Action>
void add_command(protocol::StepT& step, Action action) {
  step.commands.emplace_back(std::make_unique<protocol::CommandT>())->action.Set(std::move(action));
}

/// Appends a query, such as a protocol::CastRayT.
template <class Kind>
void add_query(protocol::StepT& step, Kind kind) {
  step.queries.emplace_back(std::make_unique<protocol::QueryT>())->kind.Set(std::move(kind));
}

struct ClientOptions {
  static constexpr std::chrono::milliseconds default_timeout{60'000};

  /// The server's token, or that of a Pass.
  std::string token;
  /// A lesser role than the token gives.
  std::optional<protocol::Role> role;
  /// For `tls://`: the certificates to trust, in PEM, instead of the system's.
  std::filesystem::path ca_file;
  /// How long connecting, one `send` or one `receive` may block.
  std::chrono::milliseconds timeout = default_timeout;
};

/// A connection to reprise-server, for one thread at a time. It starts no thread: it reads only
/// during its calls. A game loop uses `post`, `try_receive` and `poll`, which await no reply.
///
/// What the server refuses is thrown as Error, and the connection stays usable. After a timeout,
/// a lost connection or a reply that is not well formed, every later request throws that error.
class Client {
 public:
  /// Connects to `HOST:PORT`, `tls://HOST:PORT` or `unix:PATH`, and shakes hands.
  explicit Client(std::string_view address = default_address, const ClientOptions& options = {});
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  ~Client();

  /// The server's versions and precision, and this client's role.
  const protocol::WelcomeT& welcome() const;
  /// A long step needs a long timeout.
  void set_timeout(std::chrono::milliseconds timeout);

  /// Sends any operation and waits for its answer: `call("w", protocol::ReadStateT{})`.
  template <class Operation>
  AnswerTo<Operation> call(std::string_view world, Operation operation) {
    return receive(send(world, std::move(operation)));
  }

  /// Sends without waiting for the answer. Any number of requests may be under way: replies that
  /// arrive meanwhile are kept until they are received. It blocks only if the socket is full.
  template <class Operation>
  [[nodiscard]] Pending<AnswerTo<Operation>> send(std::string_view world, Operation operation) {
    return {send_request(request_of(world, std::move(operation)), true)};
  }
  /// For an operation that is chosen at run time. The request's id is replaced.
  [[nodiscard]] Pending<protocol::ReplyT> send(protocol::RequestT request);

  /// Sends a request whose answer is of no interest, and returns its id. A Failure goes to `poll`.
  template <class Operation>
  std::uint64_t post(std::string_view world, Operation operation) {
    return send_request(request_of(world, std::move(operation)), false);
  }

  /// Takes each answer once, in any order.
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

  /// `receive`, unless that would have to wait.
  template <class Answer>
  std::optional<Answer> try_receive(Pending<Answer> pending) {
    if (!is_settled(pending.id)) return std::nullopt;
    return receive(pending);
  }

  /// The oldest message that nobody waits for: an Update, a Notice, a Progress, or the Failure of a
  /// `post`. Its id is that of the request that caused it. It waits up to `wait` for one, but no
  /// longer than until an answer arrives. Once the connection has ended and all are taken, it
  /// throws.
  std::optional<protocol::ReplyT> poll(std::chrono::milliseconds wait = {});

  // Short forms of `call`.

  /// From scene JSON. With a `recording` name, the world is recorded from its start.
  protocol::WorldInfoT create_world(std::string_view world, std::string_view scene_json = "{}",
                                    std::string_view recording = {});
  protocol::WorldInfoT fork_world(std::string_view world, std::string_view name);
  protocol::WorldInfoT destroy_world(std::string_view world);
  protocol::WorldListT list_worlds();
  protocol::StepResultT step(std::string_view world, std::uint32_t ticks = 1);
  /// From the JSON form of a Step: `{"commands": [...], "ticks": 10, "queries": [...]}`.
  protocol::StepResultT step(std::string_view world, std::string_view step_json);
  protocol::WorldStateT read_state(std::string_view world);
  protocol::WorldInfoT set_clock(std::string_view world, protocol::ClockMode mode,
                                 std::optional<double> speed = {});
  /// Returns the id that its messages bear.
  std::uint64_t subscribe(std::string_view world, protocol::SubscribeT subscription = {});
  /// Returns the pass's token.
  std::string invite(std::string_view world, protocol::Role role, std::uint64_t player = 0);
  /// Does not wait. If the request was not yet done, receiving it throws with the code Cancelled.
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
  /// Whether `receive_reply` would return or throw at once.
  bool is_settled(std::uint64_t id);
  /// The result lasts until the next call.
  const protocol::Reply& receive_reply(std::uint64_t id, std::optional<protocol::Outcome> expected);

  struct Conversation;
  std::unique_ptr<Conversation> conversation_;
};

}  // namespace reprise
