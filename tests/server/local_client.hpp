// A host and its clients without sockets.
#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "messages.hpp"
#include "scratch_folder.hpp"
#include "session.hpp"

namespace reprise {

class LocalClient {
 public:
  struct WithoutHandshake {};

  LocalClient(Host& host, WithoutHandshake) : session(host, [this] { ++wake_calls; }) {}
  explicit LocalClient(Host& host) : LocalClient(host, WithoutHandshake{}) {
    EXPECT_EQ(verdict(exchange(opening_bytes()).at(0)), "Welcome");
  }

  /// Gives the session the least time that it can use.
  Session::Need run_one_slice() {
    return session.run([] { return true; });
  }

  std::vector<protocol::ReplyT> take_replies() {
    reader_.append(session.take_output());
    std::vector<protocol::ReplyT> replies;
    while (const auto frame = reader_.next(limits::max_frame_bytes)) {
      replies.push_back(unpack_reply(*frame));
    }
    return replies;
  }

  std::vector<protocol::ReplyT> exchange(const WireBytes& bytes) {
    session.receive(bytes);
    need = session.run([] { return false; });
    return take_replies();
  }

  protocol::ReplyT ask(const std::string& operation, const std::string& world = "w") {
    return std::move(exchange(request_frame(7, world, operation)).at(0));
  }

  template <class Operation>
  protocol::ReplyT ask_with(Operation operation, const std::string& world = "w") {
    protocol::RequestT request;
    request.id = 7;
    request.world = world;
    request.operation.Set(std::move(operation));
    return std::move(exchange(frame_of(request)).at(0));
  }

  protocol::WorldInfoT info(const std::string& operation, const std::string& world = "w") {
    protocol::ReplyT reply = ask(operation, world);
    return std::move(present(reply.outcome.AsWorldInfo(), reply));
  }

  protocol::WorldInfoT create(const std::string& scene, const std::string& world = "w") {
    return info(R"("create_world": {"scene": )" + scene + "}", world);
  }

  protocol::StepResultT step(const std::string& json, const std::string& world = "w") {
    protocol::ReplyT reply = ask(R"("step": )" + json, world);
    return std::move(present(reply.outcome.AsStepResult(), reply));
  }

  protocol::WorldStateT read(const std::string& json = "{}", const std::string& world = "w") {
    protocol::ReplyT reply = ask(R"("read_state": )" + json, world);
    return std::move(present(reply.outcome.AsWorldState(), reply));
  }

  std::uint64_t digest(const std::string& world = "w") {
    return read(R"({"with_digest": true})", world).digest.value();
  }

  Session session;
  Session::Need need = Session::Need::Input;
  int wake_calls = 0;

 private:
  template <class Answer>
  static Answer& present(Answer* answer, const protocol::ReplyT& reply) {
    if (answer != nullptr) return *answer;
    const protocol::FailureT* failure = reply.outcome.AsFailure();
    throw std::runtime_error(verdict(reply) + (failure != nullptr ? ": " + failure->message : ""));
  }

  FrameReader reader_;
};

/// A host whose data folder is `scratch / "data"`, and one client that has shaken hands.
struct LocalServer {
  explicit LocalServer(const ServerLimits& allowed = {})
      : host({.data_folder = scratch / "data", .limits = allowed}) {}

  ScratchFolder scratch;
  Host host;
  LocalClient client{host};
};

}  // namespace reprise
