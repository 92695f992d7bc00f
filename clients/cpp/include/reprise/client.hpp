#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "reprise/error.hpp"
#include "reprise/protocol/address.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/wire_generated.h"

namespace reprise {

namespace detail {
protocol::WorldInfoT answer_to(const protocol::CreateWorldT&);
protocol::WorldInfoT answer_to(const protocol::DestroyWorldT&);
protocol::WorldListT answer_to(const protocol::ListWorldsT&);
protocol::StepResultT answer_to(const protocol::StepT&);
protocol::WorldStateT answer_to(const protocol::ReadStateT&);
protocol::SavedSnapshotT answer_to(const protocol::SaveSnapshotT&);
protocol::WorldInfoT answer_to(const protocol::LoadSnapshotT&);
protocol::WorldInfoT answer_to(const protocol::StartRecordingT&);
protocol::WorldInfoT answer_to(const protocol::StopRecordingT&);
}  // namespace detail

/// What the server answers to an operation of wire.fbs.
template <class Operation>
using AnswerTo = decltype(detail::answer_to(std::declval<const Operation&>()));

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

/// A blocking connection to reprise-server, for one thread at a time.
///
/// What the server refuses is thrown as Error, and the connection stays usable. After a timeout,
/// a lost connection or a reply that is not well formed, every later request throws that error.
class Client {
 public:
  static constexpr std::chrono::milliseconds default_timeout{60'000};

  /// Connects to `HOST:PORT` and shakes hands.
  explicit Client(std::string_view address = default_address,
                  std::chrono::milliseconds timeout = default_timeout);
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  ~Client();

  /// The server's versions and precision.
  const protocol::WelcomeT& welcome() const;
  /// How long one `send` or `receive` may block. A long step needs a long timeout.
  void set_timeout(std::chrono::milliseconds timeout);

  /// Sends any operation and waits for its answer: `call("w", protocol::ReadStateT{})`.
  template <class Operation>
  AnswerTo<Operation> call(std::string_view world, Operation operation) {
    return receive(send(world, std::move(operation)));
  }

  /// Sends without waiting for the answer. Any number of requests may be under way: replies that
  /// arrive meanwhile are kept until they are received.
  template <class Operation>
  [[nodiscard]] Pending<AnswerTo<Operation>> send(std::string_view world, Operation operation) {
    protocol::RequestT request;
    request.world = world;
    request.operation.Set(std::move(operation));
    return {send_request(request)};
  }

  /// Takes each answer once, in any order.
  template <class Answer>
  Answer receive(Pending<Answer> pending) {
    using Table = typename Answer::TableType;
    const protocol::Reply& reply =
        receive_reply(pending.id, protocol::OutcomeTraits<Table>::enum_value);
    Answer answer;
    static_cast<const Table*>(reply.outcome())->UnPackTo(&answer);
    return answer;
  }

  // Short forms of `call`.

  /// From scene JSON. With a `recording` name, the world is recorded from its start.
  protocol::WorldInfoT create_world(std::string_view world, std::string_view scene_json = "{}",
                                    std::string_view recording = {});
  protocol::WorldInfoT destroy_world(std::string_view world);
  protocol::WorldListT list_worlds();
  protocol::StepResultT step(std::string_view world, std::uint32_t ticks = 1);
  /// From the JSON form of a Step: `{"commands": [...], "ticks": 10, "queries": [...]}`.
  protocol::StepResultT step(std::string_view world, std::string_view step_json);
  protocol::WorldStateT read_state(std::string_view world);

 private:
  std::uint64_t send_request(protocol::RequestT& request);
  /// The result lasts until the next call.
  const protocol::Reply& receive_reply(std::uint64_t id, protocol::Outcome expected);

  struct Conversation;
  std::unique_ptr<Conversation> conversation_;
};

}  // namespace reprise
