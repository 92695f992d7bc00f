// reprise-server as a process.

#include <random>

#include "reprise/client.hpp"
#include "server/support/child_process.hpp"

namespace reprise {
namespace {

protocol::StepT endless_step() {
  protocol::StepT step;
  step.ticks = limits::max_ticks_per_request;
  return step;
}

/// Asks without queueing at the world, so it returns in the middle of a step.
void await_first_tick(Client& watcher) {
  while (watcher.list_worlds().worlds.at(0)->tick == 0) continue;
}

TEST(ServerPrograms, ShowExamplesInTheirHelp) {
  ChildProcess help({program_path("reprise-server"), "--help"});
  EXPECT_EQ(help.finish(), 0);
  EXPECT_THAT(help.output, ::testing::HasSubstr("Examples:"));
}

TEST(ServerPrograms, ExitWithTwoOnBadUsageOrAPortInUse) {
  const ServerProgram first;
  const std::string data = first.scratch / "second";
  const std::string any = "127.0.0.1:0";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"--listen", any, "--data-dir", data, "--bogus"}, "--bogus"},
      {{"--listen", any, "--data-dir", data, "--threads", "0"}, "--threads"},
      {{"--listen", any, "--data-dir", data, "--threads", "0x2"}, "--threads"},
      {{"--listen", any, "--data-dir", data, "--threads", "08", "one", "two"}, "one two"},
      {{"--listen", any, "--data-dir", data, "--simd", "mmx"}, "mmx"},
      {{"--listen", any, "--data-dir", program_path("reprise-server")}, "data folder"},
      {{"--listen", "7707", "--data-dir", data}, "--listen"},
      {{"--listen", first.address, "--data-dir", data}, first.address}};
  for (auto [words, mention] : cases) {
    words.insert(words.begin(), program_path("reprise-server"));
    ChildProcess second(words);
    EXPECT_EQ(second.finish(), 2) << mention;
    EXPECT_THAT(second.errors, ::testing::HasSubstr(mention));
    EXPECT_EQ(second.output, "");
  }
}

TEST(ServerPrograms, FinishTheirRecordingsOnASignalInMidStep) {
  for (const int signal : {SIGINT, SIGTERM}) {
    ServerProgram server;
    Client client(server.address);
    Client watcher(server.address);
    client.create_world("busy", never_sleeping_scene(), "busy");
    client.create_world("idle", ball_scene, "idle");
    client.step("idle", 5);
    const auto pending = client.send("busy", endless_step());
    await_first_tick(watcher);

    EXPECT_EQ(server.process.stop(signal), 0) << server.process.errors;
    EXPECT_EQ(server.process.output, "");
    try {
      client.receive(pending);
      ADD_FAILURE() << "the step ran to its end";
    } catch (const IncompleteStep& stopped) {
      EXPECT_THAT(server.process.errors,
                  ::testing::HasSubstr(
                      "recording=busy tick=" + std::to_string(stopped.partial().tick) + "\n"));
    }
    EXPECT_THAT([&] { watcher.list_worlds(); }, fails_with(ErrorCode::Io));
    EXPECT_EQ(verify_status(server.recording("busy")), 0);
    EXPECT_EQ(verify_status(server.recording("idle")), 0);
  }
}

TEST(ServerPrograms, ServeOthersDuringALongStepAndDropItWhenItsClientLeaves) {
  ServerProgram server;
  Client other(server.address);
  other.create_world("busy", never_sleeping_scene());
  other.create_world("free", ball_scene);
  Pending<protocol::StepResultT> waiting;
  {
    Client leaver(server.address);
    (void)leaver.send("busy", endless_step());
    await_first_tick(other);
    EXPECT_EQ(other.step("free", 3).tick, 3U);
    waiting = other.send("busy", protocol::StepT{});
  }
  EXPECT_LT(other.receive(waiting).tick, limits::max_ticks_per_request);
  EXPECT_EQ(server.process.stop(), 0) << server.process.errors;
}

TEST(ServerPrograms, AnswerJunkWithAnErrorAndDisturbNobody) {
  ServerProgram server;
  Client healthy(server.address);
  healthy.create_world("w", ball_scene);
  const std::string read_digest = R"({"ticks": 0, "with_digest": true})";
  const std::uint64_t digest = healthy.step("w", read_digest).digest.value();

  std::mt19937_64 random(3);
  WireBytes noise(50'000);
  for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random());
  noise[0] = 0;  // Neither HTTP nor TLS.
  WireBytes half = request_frame(2, "w", R"("step": {})");
  half.resize(half.size() / 2);
  const std::vector<std::pair<WireBytes, std::string>> cases = {
      {noise, "Malformed"},
      {opening_bytes() + size_prefix(0xffffffff) + noise, "LimitExceeded"},
      {opening_bytes() + size_prefix(50'000) + noise, "Malformed"},
      {opening_bytes() + half, "Io"}};
  for (const auto& [bytes, expected] : cases) {
    RawSocket junk(server.address);
    junk.send(bytes);
    junk.close_output();
    std::string answer = junk.next_verdict();
    if (answer == "Welcome") answer = junk.next_verdict();
    EXPECT_EQ(answer, expected);
    EXPECT_EQ(junk.next_verdict(), "closed");
    EXPECT_EQ(healthy.step("w", read_digest).digest.value(), digest);
  }
  EXPECT_EQ(server.process.stop(), 0) << server.process.errors;
}

TEST(ServerPrograms, AnswerThousandsOfPipelinedStepsInOrder) {
  ServerProgram server;
  Client client(server.address);
  client.create_world("w");
  std::vector<Pending<protocol::StepResultT>> steps(5000);
  for (auto& step : steps) step = client.send("w", protocol::StepT{});
  for (std::size_t i = 0; i < steps.size(); ++i) ASSERT_EQ(client.receive(steps[i]).tick, i + 1);
  EXPECT_EQ(server.process.stop(), 0) << server.process.errors;
}

}  // namespace
}  // namespace reprise
