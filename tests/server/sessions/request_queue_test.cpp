// How requests share a world and the workers: order, progress, cancelling and fairness.

#include "server/support/local_client.hpp"

namespace reprise {
namespace {

WireBytes step_frame(std::uint64_t id, std::uint32_t ticks, const std::string& world = "w") {
  return request_frame(id, world, R"("step": {"ticks": )" + std::to_string(ticks) + "}");
}

/// A world whose first client is three ticks into a step of 1000, with the id 2.
struct BusyWorldTest : BallWorldTest {
  BusyWorldTest() {
    executor.run_all();
    client.session.receive(step_frame(2, 1000));
    for (int i = 0; i < 3; ++i) client.run_one_slice();
    executor.time_per_look = std::chrono::milliseconds(1);
  }
};

using RequestQueues = BusyWorldTest;
using Cancels = BusyWorldTest;
using Progress = BallWorldTest;
using ExpectedTicks = BallWorldTest;

TEST_F(RequestQueues, NoWorldIsTouchedByTheThreadThatRunsTheSession) {
  LocalServer server;
  for (const WireBytes& frame :
       {request_frame(2, "w", R"("create_world": {})"), step_frame(3, 1)}) {
    server.client.session.receive(frame);
    const int wakes = server.client.wake_calls;
    EXPECT_TRUE(server.client.take_replies().empty());
    EXPECT_EQ(server.client.need, Session::Need::Worker);
    server.executor.run_all();
    EXPECT_EQ(server.client.wake_calls, wakes + 1);
    EXPECT_EQ(server.client.take_replies().size(), 1U);
  }
}

TEST_F(RequestQueues, ChangesWaitForALongStepInTheOrderAsked) {
  LocalClient second(host);
  client.session.receive(step_frame(3, 5));
  EXPECT_EQ(second.step("{}").tick, 1001U);
  const auto replies = client.exchange({});
  EXPECT_EQ(replies.at(0).outcome.AsStepResult()->tick, 1000U);
  EXPECT_EQ(replies.at(1).outcome.AsStepResult()->tick, 1006U);
}

TEST_F(RequestQueues, ReadsGoBetweenTheTicksOfALongStep) {
  LocalClient tool(host);
  EXPECT_LT(tool.read().info->tick, 10U);
  EXPECT_LT(tool.step(R"({"ticks": 0})").tick, 10U);
  EXPECT_LT(tool.info(R"("fork_world": {"name": "copy"})").tick, 10U);
  EXPECT_EQ(client.exchange({}).at(0).outcome.AsStepResult()->bodies.size(), 1U);
}

TEST_F(RequestQueues, ALongStepSharesOneWorkerEvenlyWithAnotherWorld) {
  LocalClient other(host);
  other.create(ball_scene, "other");
  other.step(R"({"ticks": 100})", "other");
  EXPECT_NEAR(static_cast<double>(other.read().info->tick), 105, 5);
}

TEST_F(RequestQueues, ARequestThatWaitedForADestroyedWorldFindsItGone) {
  LocalClient destroyer(host);
  LocalClient latecomer(host);
  destroyer.session.receive(request_frame(3, "w", R"("destroy_world": {})"));
  destroyer.session.run();
  EXPECT_EQ(verdict(latecomer.ask(R"("step": {})")), "NotFound world");
  EXPECT_EQ(destroyer.exchange({}).at(0).outcome.AsWorldInfo()->tick, 1000U);
}

TEST_F(RequestQueues, AClientThatLeavesInMidStepFreesTheWorldAtTheTickReached) {
  client.session.end_of_input();
  EXPECT_EQ(client.exchange({}).at(0).outcome.AsFailure()->partial->tick, 3U);
  EXPECT_EQ(LocalClient(host).step("{}").tick, 4U);
}

TEST_F(Cancels, StopARunningStepAndDropOneThatWaitsBehindIt) {
  const auto replies = client.exchange(
      step_frame(3, 50) + step_frame(4, 1) + request_frame(5, "", R"("cancel": {"request": 3})") +
      request_frame(6, "", R"("cancel": {"request": 2})") + step_frame(3, 10));
  std::vector<std::string> verdicts;
  std::ranges::transform(replies, std::back_inserter(verdicts), verdict);
  ASSERT_THAT(verdicts, ::testing::ElementsAre("Cancelled", "Cancelled", "StepResult", "Done",
                                               "Done", "StepResult"));
  EXPECT_EQ(replies[0].outcome.AsFailure()->partial->tick, 3U);
  EXPECT_FALSE(replies[1].outcome.AsFailure()->partial);
  EXPECT_EQ(replies[5].outcome.AsStepResult()->tick, 14U);
}

TEST_F(Cancels, FreeAClientThatWaitsForAnothersStep) {
  LocalClient waiter(host);
  const auto replies =
      waiter.exchange(step_frame(8, 1) + request_frame(9, "", R"("cancel": {"request": 8})"));
  EXPECT_EQ(verdict(replies.at(0)), "Cancelled");
  EXPECT_LT(waiter.read().info->tick, 10U);
}

TEST_F(Cancels, WithoutAnIdStopTheWorldsStepWhoeverAskedForIt) {
  EXPECT_EQ(verdict(LocalClient(host).ask(R"("cancel": {})")), "Done");
  EXPECT_LT(client.exchange({}).at(0).outcome.AsFailure()->partial->tick, 10U);
}

TEST_F(Progress, ComesAsOftenAsAskedAndOnlyIfAsked) {
  executor.time_per_look = std::chrono::microseconds(100);
  client.step(R"({"ticks": 500})");
  EXPECT_TRUE(client.pushes.empty());

  const Time start = executor.time;
  client.step(R"({"ticks": 500, "progress_ms": 20})");
  const double intervals = (executor.time - start) / std::chrono::duration<double>(0.02);
  EXPECT_NEAR(static_cast<double>(client.pushes.size()), intervals, 1.5);
  std::uint64_t last = 500;
  for (const protocol::ReplyT& push : client.pushes) {
    EXPECT_EQ(push.outcome.AsProgress()->last_tick, 1000U);
    EXPECT_GT(push.outcome.AsProgress()->tick, last);
    last = push.outcome.AsProgress()->tick;
  }
}

TEST_F(ExpectedTicks, MakeARetryOrTwoClientsAdvanceTheWorldOnce) {
  const std::string step =
      R"({"expected_tick": 0, "ticks": 4, "commands": [{"create_body": {"id": 3}}]})";
  const auto first = client.step(step);
  const auto second = LocalClient(host).step(step);
  EXPECT_FALSE(first.repeated);
  EXPECT_TRUE(second.repeated);
  EXPECT_EQ(second.tick, 4U);
  EXPECT_EQ(second.hash, first.hash);

  // As after a connection that was lost in mid-step.
  EXPECT_EQ(client.step(R"({"expected_tick": 0, "ticks": 10})").tick, 10U);
  EXPECT_EQ(verdict(client.ask(R"("step": {"expected_tick": 11})")),
            "InvalidValue step.expected_tick");
}

}  // namespace
}  // namespace reprise
