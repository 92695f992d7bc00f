// The Step request.

#include "server/support/local_client.hpp"
#include "worlds/reply_size.hpp"

namespace reprise {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<Id> ids_of(const std::vector<protocol::BodyState>& bodies) {
  std::vector<Id> ids;
  std::ranges::transform(bodies, std::back_inserter(ids), &protocol::BodyState::id);
  return ids;
}

using Steps = EmptyHostTest;

TEST_F(Steps, CarryCommandsTicksAndQueriesInOneRoundTrip) {
  client.create(ball_scene);
  const auto result = client.step(R"({"ticks": 200, "with_tick_hashes": true,
    "with_digest": true,
    "commands": [{"create_body":
      {"id": 3, "position": [3, 4, 0], "shapes": [{"sphere": {"radius": 0.25}}]}}],
    "queries": [{"cast_ray": {"origin": [3, 9, 0], "translation": [0, -9, 0]}},
                {"cast_ray": {"origin": [3, 9, 0], "translation": [0, 9, 0]}}]})");

  EXPECT_EQ(result.tick, 200U);
  ASSERT_EQ(result.tick_hashes.size(), 200U);
  EXPECT_EQ(result.tick_hashes.back(), result.hash);
  EXPECT_EQ(result.digest.value(), client.digest());
  // Both balls fell asleep long before the last tick, and are still reported.
  ASSERT_THAT(ids_of(result.bodies), ElementsAre(2, 3));
  EXPECT_NEAR(result.bodies[1].position().y(), 0.75, 0.01);
  ASSERT_EQ(result.events.size(), 4U);
  EXPECT_EQ(result.events[0]->body_b, 2U);
  EXPECT_EQ(result.events[1]->body_b, 3U);
  EXPECT_EQ(result.events[2]->kind, protocol::EventKind::Sleep);
  EXPECT_EQ(result.events[3]->kind, protocol::EventKind::Sleep);
  ASSERT_EQ(result.query_results.size(), 2U);
  EXPECT_EQ(result.query_results[0]->hits.at(0)->body, 3U);
  EXPECT_THAT(result.query_results[1]->hits, IsEmpty());
}

TEST_F(Steps, OfNoTicksReportOnlyWhatTheirCommandsDid) {
  client.create(ball_scene);
  client.step("{}");
  EXPECT_THAT(client.step(R"({"ticks": 0})").bodies, IsEmpty());

  const auto result = client.step(R"({"ticks": 0,
    "commands": [{"destroy_body": {"body": 2}},
                 {"create_body": {"id": 5, "position": [3, 4, 0], "shapes": [{"sphere": {"radius": 1}}]}}],
    "queries": [{"cast_ray": {"origin": [3, 9, 0], "translation": [0, -8, 0]}}]})");
  EXPECT_EQ(result.tick, 1U);
  EXPECT_THAT(ids_of(result.bodies), ElementsAre(5));
  EXPECT_THAT(result.destroyed, ElementsAre(2));
  EXPECT_THAT(result.events, IsEmpty());
  EXPECT_NEAR(result.query_results.at(0)->hits.at(0)->fraction, 0.5, 1e-6);
}

TEST_F(Steps, LeaveOutWhatIsNotWanted) {
  client.create(ball_scene);
  const auto result = client.step(R"({"ticks": 60, "with_bodies": false, "with_events": false})");
  EXPECT_THAT(result.bodies, IsEmpty());
  EXPECT_THAT(result.events, IsEmpty());
  EXPECT_THAT(result.tick_hashes, IsEmpty());
  EXPECT_FALSE(result.digest.has_value());
}

TEST_F(Steps, GiveTheSameReplyInSlicesAsInOneGo) {
  LocalServer whole;
  LocalServer sliced;
  whole.client.create(ball_scene);
  sliced.client.create(ball_scene);
  const std::string ray = R"({"cast_ray": {"origin": [0, 9, 0], "translation": [0, -9, 0]}})";
  const WireBytes request = request_frame(
      2, "w",
      R"("step": {"ticks": 50, "with_digest": true, "queries": [)" + ray + "," + ray + "]}");
  sliced.executor.run_all();
  sliced.client.session.receive(request);
  int slices = 1;
  while (sliced.client.run_one_slice() == Session::Need::Worker) ++slices;
  EXPECT_EQ(slices, 50);
  EXPECT_EQ(frame_of(sliced.client.take_replies().at(0)),
            frame_of(whole.client.exchange(request).at(0)));
}

TEST_F(Steps, ThatAreRefusedApplyNoneOfTheirCommands) {
  client.create(ball_scene);
  const std::uint64_t digest = client.digest();
  const std::string start = R"("step": {"commands": [{"destroy_body": {"body": 2}})";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"(, {"destroy_body": {"body": 77}}]})", "NotFound step.commands[1].destroy_body.body"},
      {R"(], "ticks": 1000001})", "LimitExceeded step.ticks"},
      {R"(], "queries": [{}]})", "InvalidValue step.queries[0]"},
      {R"(], "queries": [{"cast_ray": {"origin": [1e300, 0, 0], "translation": [0, 1, 0]}}]})",
       "InvalidValue step.queries[0].cast_ray.origin"}};
  for (const auto& [rest, expected] : cases) {
    const protocol::ReplyT reply = client.ask(start + rest);
    ASSERT_THAT(verdict(reply), ::testing::StartsWith(expected));
    EXPECT_FALSE(reply.outcome.AsFailure()->partial);
    EXPECT_EQ(client.digest(), digest);
  }

  protocol::StepT step;
  step.queries.resize(limits::max_queries_per_request + 1);
  for (auto& query : step.queries) query = std::make_unique<protocol::QueryT>();
  EXPECT_EQ(verdict(client.ask_with(std::move(step))), "LimitExceeded step.queries");
}

TEST_F(Steps, PlayTheScenesScriptAndReportWhatItChanged) {
  client.create(R"({"bodies": [{"id": 1}], "script": [
    {"tick": 2, "create_body": {"id": 4, "type": "static"}},
    {"tick": 3, "destroy_body": {"body": 1}}]})");
  EXPECT_THAT(ids_of(client.step(R"({"ticks": 2})").bodies), ElementsAre(1));
  const auto result = client.step(R"({"ticks": 5})");
  EXPECT_THAT(ids_of(result.bodies), ElementsAre(4));
  EXPECT_THAT(result.destroyed, ElementsAre(1));
}

TEST_F(Steps, ThatFailMidwaySayWhatTheyDidAndCanBeResumed) {
  client.create(R"({"bodies": [{"id": 1}], "script": [{"tick": 3, "destroy_body": {"body": 9}}]})");
  const auto reply = client.ask(R"("step": {"ticks": 10, "with_tick_hashes": true})");
  ASSERT_EQ(verdict(reply), "NotFound script[0].destroy_body.body");
  const protocol::FailureT& failure = *reply.outcome.AsFailure();
  EXPECT_THAT(failure.message, ::testing::HasSubstr("tick 3"));
  EXPECT_EQ(failure.partial->tick, 3U);
  EXPECT_EQ(failure.partial->tick_hashes.size(), 3U);
  EXPECT_THAT(ids_of(failure.partial->bodies), ElementsAre(1));

  EXPECT_THAT(failure.message, ::testing::HasSubstr("skips"));
  EXPECT_EQ(client.step("{}").tick, 4U);
}

TEST_F(Steps, SkipOnlyTheRefusedBatchOfAScript) {
  client.create(R"({"script": [
    {"tick": 0, "create_body": {"id": 1}}, {"tick": 0, "destroy_body": {"body": 9}},
    {"tick": 1, "create_body": {"id": 2}}]})");
  EXPECT_EQ(verdict(client.ask(R"("step": {})")), "NotFound script[1].destroy_body.body");
  EXPECT_THAT(ids_of(client.step(R"({"ticks": 2})").bodies), ElementsAre(2));
}

TEST_F(Steps, NeverMeetAScriptEntryThatNoWorldWouldTake) {
  EXPECT_EQ(verdict(client.ask(R"("create_world": {"scene": {"script": [
              {"tick": 9, "apply_impulse": {"body": 1}}]}})")),
            "InvalidValue create_world.scene.script[0].apply_impulse.impulse");
}

TEST_F(Steps, StopAtTheLimitOfEventsWithoutLosingAny) {
  LocalServer server({.events_per_reply = 1});
  server.client.create(ball_scene);
  const auto reply = server.client.ask(R"("step": {"ticks": 100})");
  ASSERT_EQ(verdict(reply), "LimitExceeded step.with_events");
  const protocol::StepResultT& partial = *reply.outcome.AsFailure()->partial;
  EXPECT_EQ(partial.events.at(0)->tick, partial.tick);
}

TEST(ReplySizes, OverTheFrameLimitBecomeFailures) {
  LocalServer server({.frame_bytes = 4000});
  server.client.create(never_sleeping_scene());
  EXPECT_EQ(verdict(server.client.ask(R"("read_state": {})")), "LimitExceeded read_state.bodies");
  EXPECT_EQ(verdict(server.client.ask(R"("save_snapshot": {})")),
            "LimitExceeded save_snapshot.name");
  const auto reply = server.client.ask(R"("step": {"ticks": 2})");
  ASSERT_EQ(verdict(reply), "LimitExceeded step");
  EXPECT_EQ(reply.outcome.AsFailure()->partial->tick, 2U);
  EXPECT_LT(frame_of(reply).size(), 4000U);
}

TEST(ReplySizes, AreNeverUnderestimated) {
  constexpr std::size_t count = 1000;
  protocol::StepResultT events;
  protocol::StepResultT queries;
  for (std::size_t i = 0; i < count; ++i) {
    events.events.push_back(std::make_unique<protocol::EventT>());
    queries.query_results.emplace_back(std::make_unique<protocol::QueryResultT>())
        ->hits.push_back(std::make_unique<protocol::HitT>());
  }
  EXPECT_LE(frame_of(events).size(), count * reply_size::event_bytes);
  EXPECT_LE(frame_of(queries).size(),
            count * (reply_size::query_result_bytes + reply_size::hit_bytes));
}

}  // namespace
}  // namespace reprise
