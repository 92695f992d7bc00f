// A host and its clients without sockets.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "platform/scratch_folder.hpp"
#include "reprise/protocol/text.hpp"
#include "server/support/fake_executor.hpp"
#include "server/support/messages.hpp"
#include "sessions/session.hpp"

namespace reprise {

class LocalClient {
 public:
  struct WithoutHandshake {};

  LocalClient(Host& host, WithoutHandshake)
      : session(host, [this] { ++wake_calls; }),
        executor_(static_cast<FakeExecutor&>(host.executor())) {}
  explicit LocalClient(Host& host, const std::string& token = "")
      : LocalClient(host, WithoutHandshake{}) {
    EXPECT_EQ(greet(R"("token": )" + quote_json(token)), "Welcome");
  }

  /// `fields` are those of the Hello besides its version. Returns the verdict.
  std::string greet(const std::string& fields) {
    return verdict(exchange(opening_bytes(fields)).at(0));
  }

  /// Gives the workers the least time that they can use.
  Session::Need run_one_slice() {
    session.run();
    const Duration usual = std::exchange(executor_.time_per_look, std::chrono::milliseconds(1));
    executor_.run_one();
    executor_.time_per_look = usual;
    return session.run();
  }

  /// The answers that have come. Progress, updates and notices go to `pushes`.
  std::vector<protocol::ReplyT> take_replies() {
    need = session.run();
    do {
      reader_.append(session.take_output());
    } while (session.has_output());
    std::vector<protocol::ReplyT> replies;
    while (const auto frame = reader_.next(limits::max_frame_bytes)) {
      protocol::ReplyT reply = unpack_reply(*frame);
      const auto& outcome = reply.outcome;
      const bool is_push = outcome.AsProgress() || outcome.AsUpdate() || outcome.AsNotice() ||
                           outcome.AsMatchMessages() || outcome.AsMatchNews() ||
                           outcome.AsMatchEnded();
      (is_push ? pushes : replies).push_back(std::move(reply));
    }
    return replies;
  }

  /// Returns once all that was sent is answered.
  std::vector<protocol::ReplyT> exchange(const WireBytes& bytes) {
    session.receive(bytes);
    while (session.run() == Session::Need::Worker && executor_.run_one()) continue;
    return take_replies();
  }

  /// Reads all that has been pushed, which may let more come.
  std::vector<protocol::ReplyT> take_pushes() {
    take_replies();
    executor_.run_all();
    take_replies();
    return std::exchange(pushes, {});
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

  std::string invite(const std::string& role, Id player = 1) {
    protocol::ReplyT reply =
        ask(R"("invite": {"role": ")" + role + R"(", "player": )" + std::to_string(player) + "}");
    return present(reply.outcome.AsPass(), reply).token;
  }

  Bytes snapshot() { return ask(R"("save_snapshot": {})").outcome.AsSavedSnapshot()->bytes; }

  std::uint64_t digest(const std::string& world = "w") {
    return read(R"({"with_digest": true})", world).digest.value();
  }

  int wake_calls = 0;
  Session session;
  Session::Need need = Session::Need::Input;
  std::vector<protocol::ReplyT> pushes;

 private:
  template <class Answer>
  static Answer& present(Answer* answer, const protocol::ReplyT& reply) {
    if (answer != nullptr) return *answer;
    const protocol::FailureT* failure = reply.outcome.AsFailure();
    throw std::runtime_error(verdict(reply) + (failure != nullptr ? ": " + failure->message : ""));
  }

  FakeExecutor& executor_;
  FrameReader reader_;
};

/// A host whose data folder is `scratch / "data"`, and one client that has shaken hands.
struct LocalServer {
  explicit LocalServer(const ServerLimits& allowed = {})
      : host({.data_folder = scratch / "data", .limits = allowed}, executor) {}

  ScratchFolder scratch;
  FakeExecutor executor;
  Host host;
  LocalClient client{host};
};

/// The fixture of tests that start from a host without worlds.
struct EmptyHostTest : testing::Test, LocalServer {};

/// The fixture of tests that start from `ball_scene` in the world `w`.
struct BallWorldTest : EmptyHostTest {
  BallWorldTest() { client.create(ball_scene); }
};

}  // namespace reprise
