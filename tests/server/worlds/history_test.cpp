// A remote client that rewinds and steps by itself, and reads the past.

#include "server/support/body_mirror.hpp"
#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

const std::string recorded_ball = R"("create_world": {"recording": "r", "scene": {
  "script": [{"tick": 7, "create_body": {"id": 7}}], )" +
                                  ball_scene.substr(1) + "}";

TEST(Histories, RecordAndPublishOnlyWhatIsConfirmed) {
  RestartableServer server;
  LocalClient& client = *server.client;
  client.info(recorded_ball);
  client.info(R"("fork_world": {"name": "straight"})");
  client.info(R"("set_history": {"ticks": 16, "confirm_on_request": true})");
  client.info(R"("subscribe": {})");
  client.step(R"({"ticks": 5})");
  client.step(R"({"ticks": 5, "commands": [{"destroy_body": {"body": 2}}]})");
  EXPECT_EQ(client.info(R"("confirm": {"tick": 3})").confirmed_tick, 3U);
  EXPECT_EQ(verdict(client.ask(R"("rewind": {"tick": 2})")), "InvalidValue rewind.tick");
  EXPECT_EQ(client.info(R"("rewind": {"tick": 5})").body_count, 2U);

  const std::string score =
      R"({"ticks": 3, "commands": [{"write_memory": {"size": 1, "bytes": [9]}}]})";
  client.step(score);
  client.info(R"("rewind": {"tick": 7})");
  EXPECT_EQ(client.step(R"({"ticks": 4})").confirmed_tick, 3U);
  client.info(R"("confirm": {"tick": 8})");
  client.step(R"({"ticks": 5})", "straight");
  const std::uint64_t hash = client.step(score, "straight").hash;

  BodyMirror mirror;
  for (const protocol::ReplyT& push : client.take_pushes()) mirror.apply(*push.outcome.AsUpdate());
  EXPECT_EQ(mirror.tick, 8U);
  EXPECT_EQ(mirror.hash(), hash);

  const std::uint64_t digest = client.digest("straight");
  server.restart();
  EXPECT_EQ(server.client->digest(), digest);
  EXPECT_EQ(server.client->step("{}").confirmed_tick, 8U);
}

TEST(Histories, CountWhatARewindReusedInTheMetrics) {
  LocalServer server({.history_ticks = 20});
  LocalClient& client = server.client;
  client.create(ball_scene);
  client.info(R"("set_history": {"ticks": 16, "confirm_on_request": true})");
  client.step(R"({"ticks": 6})");
  client.info(R"("rewind": {"tick": 1})");
  client.step(R"({"ticks": 2})");
  client.step(
      R"({"ticks": 9, "commands": [{"apply_impulse": {"body": 2, "impulse": [1, 0, 0]}}]})");
  EXPECT_EQ(server.host.metrics().rollback_body_ticks, 5U);
  EXPECT_EQ(server.host.metrics().reused_body_ticks, 2U);
}

TEST(Histories, AnswerQueriesReadsSnapshotsAndForksAtAPastTick) {
  LocalServer server({.history_ticks = 20});
  LocalClient& client = server.client;
  client.create(ball_scene);
  EXPECT_EQ(verdict(client.ask(R"("set_history": {"ticks": 21})")),
            "LimitExceeded set_history.ticks");
  client.info(R"("set_history": {"ticks": 20})");
  const std::string ray =
      R"("queries": [{"cast_ray": {"origin": [0, 9, 0], "translation": [0, -9, 0]}}]})";
  const auto then = client.step(R"({"ticks": 10, )" + ray);
  client.step(R"({"ticks": 15})");
  const std::uint64_t digest = client.digest();

  const auto past = client.step(R"({"ticks": 0, "at_tick": 10, )" + ray);
  EXPECT_EQ(past.query_results.at(0)->hits.at(0)->distance,
            then.query_results.at(0)->hits.at(0)->distance);
  EXPECT_EQ(client.read(R"({"at_tick": 10})").info->hash, then.hash);
  EXPECT_EQ(client.ask(R"("save_snapshot": {"at_tick": 10})").outcome.AsSavedSnapshot()->hash,
            then.hash);
  EXPECT_EQ(client.info(R"("fork_world": {"name": "f", "at_tick": 10})").hash, then.hash);
  EXPECT_EQ(verdict(client.ask(R"("read_state": {"at_tick": 4})")), "NotFound read_state.at_tick");
  EXPECT_EQ(client.digest(), digest);
}

TEST(SavedStates, ReturnWithTheirGeometryAndStartALinkedRecording) {
  LocalServer server({.states = 2});
  LocalClient& client = server.client;
  client.info(recorded_ball);
  client.step(R"({"commands": [{"create_geometry": {"id": 1,
    "hull": {"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}}}]})");
  const std::uint64_t digest = client.digest();
  client.info(R"("save_state": {"name": "a"})");
  client.info(R"("save_state": {"name": "b"})");
  EXPECT_EQ(verdict(client.ask(R"("save_state": {"name": "c"})")), "LimitExceeded save_state.name");
  client.info(R"("drop_state": {"name": "a"})");
  EXPECT_EQ(client.ask(R"("drop_state": {"name": "a"})").outcome.AsFailure()->message,
            R"(there is no saved state "a")");
  EXPECT_EQ(verdict(client.ask(R"("load_state": {"name": "a"})")), "NotFound load_state.name");

  for (const char* recording : {"r.2", "r.3"}) {
    client.step(R"({"commands": [{"destroy_geometry": {"geometry": 1}}]})");
    EXPECT_EQ(client.info(R"("load_state": {"name": "b"})").recording, recording);
    EXPECT_EQ(client.digest(), digest);
  }
}

}  // namespace
}  // namespace reprise
