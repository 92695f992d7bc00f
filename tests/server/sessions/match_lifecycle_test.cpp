// Matches that CreateMatch makes, from the wait for their players to their results.

#include "server/support/life_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using protocol::EndReason;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct MatchLife : testing::Test, LifeServer {
  MatchPlayer join(const protocol::NewMatchT& made, std::size_t seat) {
    return {*host, made.passes.at(seat)->token, versioned_rules()};
  }
  protocol::MatchResultT result() { return host->results().find("w").value(); }
  Recording recording(const std::string& name = "w") {
    return Recording::scan(disk.open_input("data/" + name + ".rpl"));
  }
  /// The world is gone with its file and its place, and its recording ends where the result says.
  void expect_ended_by(EndReason reason) {
    EXPECT_EQ(result().reason, reason);
    EXPECT_EQ(verdict(client->ask(R"("read_state": {})")), "NotFound world");
    EXPECT_THAT(host->folder().world_names(), ElementsAre());
    EXPECT_EQ(host->describe().matches, 0U);
    const Recording last = recording(result().recordings.back());
    EXPECT_FALSE(last.fault());
    EXPECT_EQ(last.last_tick(), result().last_tick);
  }
};

TEST_F(MatchLife, OneRequestMakesAMatchThatItsRulesEnd) {
  const auto made = create_match(R"("players": [4, 9], "parameters": "30", "seed": 5)");
  EXPECT_EQ(made.info->body_count, 2U);
  EXPECT_EQ(made.info->match->rules->name, "tally");
  MatchPlayer first = join(made, 0), second = join(made, 1);
  EXPECT_EQ(second.session->player(), 9U);
  play({&first, &second}, 60);

  expect_ended_by(EndReason::Rules);
  EXPECT_EQ(result().id, made.id);
  EXPECT_EQ(result().result_text, "won");
  EXPECT_EQ(result().last_tick, 31U);
  EXPECT_EQ(result().hash, first.session->world().hash());
  EXPECT_EQ(result().seed, 5U);
  EXPECT_THAT(result().absent_players, ElementsAre());
  const protocol::NoticeT last = *first.link->take_pushes().back().outcome.AsNotice();
  EXPECT_EQ(last.kind, protocol::NoticeKind::Ended);
  EXPECT_EQ(last.result->result_text, "won");
  EXPECT_TRUE(last.info->match->finished);
  EXPECT_THAT(last.result->recordings, ElementsAre());
}

TEST_F(MatchLife, TheClockWaitsForEveryPlayerAtTheStartAndAfterARestart) {
  const auto made = create_match(R"("players": [1, 2])");
  for (int round = 0; round < 2; ++round) {
    const std::uint64_t tick = info().tick;
    {
      MatchPlayer first = join(made, 0);
      EXPECT_TRUE(first.link->ask(R"("join_match": {})").outcome.AsMatchWelcome()->waiting);
      executor.pass(20s);
      EXPECT_EQ(info().tick, tick);
      EXPECT_THAT(info().match->awaited_players, ElementsAre(2));
      MatchPlayer second = join(made, 1);
      EXPECT_THAT(push_kinds_of(first.link->take_pushes()), testing::Contains("Resumed"));
      executor.pass(1s);
      EXPECT_NEAR(static_cast<double>(info().tick - tick), 60, 1);
    }
    restart();
  }
}

TEST_F(MatchLife, AMatchStartsWithoutAPlayerWhoNeverComes) {
  const auto made = create_match(R"("players": [1, 2], "wait_for_players_s": 3)");
  MatchPlayer only = join(made, 0);
  executor.pass(4s);
  EXPECT_NEAR(static_cast<double>(info().tick), 60, 1);
  client->info(R"("end_match": {})");
  expect_ended_by(EndReason::Owner);
  EXPECT_THAT(result().absent_players, ElementsAre(2));
}

TEST_F(MatchLife, DestroyingTheWorldLeavesAResultToo) {
  create_match(R"("players": [1])");
  client->info(R"("destroy_world": {})");
  expect_ended_by(EndReason::Owner);
  EXPECT_EQ(verdict(try_match("")), "AlreadyExists create_match.world");
}

TEST_F(MatchLife, ATimeLimitCountsTicksAcrossARestart) {
  const auto made = create_match(R"("players": [1], "time_limit_s": 2, "wait_for_players_s": 0)");
  executor.pass(1s);
  restart();
  MatchPlayer player = join(made, 0);
  play({&player}, 200);
  expect_ended_by(EndReason::TimeLimit);
  EXPECT_EQ(result().last_tick, 120U);
}

TEST_F(MatchLife, ATimeLimitEndsAMatchThatIsSteppedByRequest) {
  create_match(R"("time_limit_s": 0.5, "clock": {"mode": "by_request"})");
  EXPECT_EQ(client->step(R"({"ticks": 100})").tick, 30U);
  executor.run_all();
  expect_ended_by(EndReason::TimeLimit);
}

TEST_F(MatchLife, AMatchEndsOnceItHasStoodEmptyForLongEnough) {
  const auto made = create_match(R"("players": [1], "max_empty_s": 2)");
  {
    const MatchPlayer player = join(made, 0);
    executor.pass(5500ms);
  }
  const MatchPlayer spectator(*host, made.spectator_pass->token, versioned_rules());
  executor.pass(1900ms);
  EXPECT_FALSE(host->results().has("w"));
  executor.pass(200ms);
  expect_ended_by(EndReason::Empty);
}

TEST_F(MatchLife, APausedMatchDoesNotStandEmpty) {
  create_match(R"("max_empty_s": 2, "clock": {"mode": "paused"})");
  executor.pass(10s);
  EXPECT_FALSE(host->results().has("w"));
}

TEST_F(MatchLife, AMatchStandsEmptyOnlyFromWhenItsWaitEndsOrItsPlayerLeaves) {
  create_match(R"("players": [1], "wait_for_players_s": 1.9, "max_empty_s": 1)");
  executor.pass(2800ms);
  EXPECT_FALSE(host->results().has("w"));
  executor.pass(300ms);
  expect_ended_by(EndReason::Empty);

  const auto made = create_match(R"("players": [1], "max_empty_s": 1)", "v");
  LocalClient player(*host, made.passes[0]->token);
  player.ask(R"("join_match": {})", "v");
  executor.pass(2900ms);
  player.ask(R"("leave_match": {})", "v");
  executor.pass(900ms);
  EXPECT_FALSE(host->results().has("v"));
  executor.pass(200ms);
  EXPECT_TRUE(host->results().has("v"));
}

TEST_F(MatchLife, ALevelFromAnEarlierMatchBringsNeitherItsResultNorItsOtherPlayers) {
  client->create(ball_scene, "old");
  client->step(R"({"ticks": 5, "commands": [{"add_player": {"player": 1}},
      {"add_player": {"player": 8}}, {"finish_game": {"result": "stale"}}]})",
               "old");
  client->ask(R"("save_snapshot": {"name": "pitch", "replace": true})", "old");
  client->info(R"("destroy_world": {})", "old");
  const auto made =
      create_match(R"("players": [1], "time_limit_s": 0.5, "settings": {"deadline_ticks": 0})");
  EXPECT_THAT(made.info->match->awaited_players, ElementsAre(1));
  EXPECT_FALSE(made.info->match->finished);
  restart();
  MatchPlayer player = join(made, 0);
  play({&player}, 10);
  EXPECT_THAT(info().match->players, ElementsAre(1));
  play({&player}, 30);
  expect_ended_by(EndReason::TimeLimit);
  EXPECT_EQ(result().last_tick, 35U);
}

TEST_F(MatchLife, AnEndMatchThatComesAfterTheTimeLimitLeavesTheReasonAsItIs) {
  const auto made = create_match(R"("players": [1], "time_limit_s": 0.1)");
  const MatchPlayer silent = join(made, 0);
  executor.pass(500ms);
  client->info(R"("end_match": {})");
  expect_ended_by(EndReason::TimeLimit);
}

TEST_F(MatchLife, AMatchThatIsHeldForItsRulesCanBeEndedOrDestroyed) {
  for (const char* world : {"v", "w"}) create_match(R"("wait_for_players_s": 0)", world);
  executor.pass(200ms);
  offer({versioned_rules("2")});
  restart();
  const std::uint64_t tick = info().tick;
  EXPECT_EQ(host->metrics().held_worlds, 2U);
  client->info(R"("destroy_world": {})", "v");
  client->info(R"("end_match": {})");
  expect_ended_by(EndReason::Owner);
  EXPECT_EQ(result().last_tick, tick);
  EXPECT_EQ(result().rules->version, "1");
  EXPECT_EQ(host->results().find("v")->last_tick, tick);
  EXPECT_EQ(host->metrics().held_worlds, 0U);
}

TEST_F(MatchLife, RequestsThatWaitWhileAMatchEndsAreAllAnswered) {
  const auto made = create_match(R"("players": [1], "clock": {"mode": "by_request"})");
  LocalClient second(*host), player(*host, made.passes[0]->token);
  client->session.receive(request_frame(1, "w", R"("end_match": {})"));
  second.session.receive(request_frame(2, "w", R"("destroy_world": {})"));
  player.session.receive(request_frame(3, "w", R"("join_match": {})"));
  for (LocalClient* asker : {&*client, &second, &player}) asker->session.run();
  executor.run_all();
  EXPECT_EQ(verdict(client->take_replies().at(0)), "WorldInfo");
  EXPECT_EQ(verdict(second.take_replies().at(0)), "NotFound world");
  EXPECT_EQ(verdict(player.take_replies().at(0)), "NotFound world");
  EXPECT_EQ(host->metrics().ended_matches, 1U);
  EXPECT_THAT(result().absent_players, ElementsAre(1));
}

TEST_F(MatchLife, ABadRequestNamesItsFieldAndLeavesNothing) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("players": [1, 0])", "InvalidValue create_match.players[1]"},
      {R"("players": [1, 2, 1])", "InvalidValue create_match.players[2]"},
      {R"("wait_for_players_s": -1)", "InvalidValue create_match.wait_for_players_s"},
      {R"("max_empty_s": 1e9)", "InvalidValue create_match.max_empty_s"},
      {R"("time_limit_s": 1e300)", "InvalidValue create_match.time_limit_s"},
      {R"("spectator_delay_s": 901)", "InvalidValue create_match.spectator_delay_s"},
      {R"("clock": {"speed": 0})", "InvalidValue create_match.clock.speed"},
      {R"("rules": "chess")", "NotFound create_match.rules"},
      {R"("rules_version": "7")", "NotFound create_match.rules_version"},
      {R"("recording": "../x")", "InvalidValue create_match.recording"},
      {R"("with_recording": false, "recording": "x")", "InvalidValue create_match.with_recording"},
      {R"("settings": {"history_ticks": 4000})",
       "LimitExceeded create_match.settings.history_ticks"}};
  for (const auto& [fields, expected] : cases) EXPECT_EQ(verdict(try_match(fields)), expected);
  EXPECT_EQ(verdict(client->ask(R"("create_match": {"world": "w", "level": "moon"})", "")),
            "NotFound create_match.level");
  EXPECT_THAT(host->folder().recordings(), ElementsAre());
  EXPECT_EQ(host->describe().matches, 0U);
  EXPECT_EQ(verdict(try_match("")), "NewMatch");
}

TEST_F(MatchLife, APassReachesNoRequestForTheServer) {
  create_match("");
  LocalClient owner(*host, client->invite("owner"));
  for (const char* request : {"create_match", "list_results", "list_recordings", "read_server",
                              "drain", "reload_rules", "move_match", "settle_move"}) {
    EXPECT_EQ(verdict(owner.ask('"' + std::string(request) + R"(": {})")),
              "Denied " + std::string(request));
  }
}

TEST_F(MatchLife, AFullOrDrainingServerTakesNoNewMatch) {
  options.limits.matches = 1;
  restart();
  create_match("");
  EXPECT_EQ(verdict(try_match("", "v")), "LimitExceeded create_match");
  client->info(R"("end_match": {})");
  EXPECT_EQ(host->describe().free_places, 1U);
  EXPECT_EQ(client->ask(R"("drain": {})", "").outcome.AsServerInfo()->free_places, 0U);
  EXPECT_THAT(message_of(try_match("", "v")), HasSubstr("draining"));
  client->create(ball_scene, "u");
  EXPECT_THAT(message_of(client->ask(R"("start_match": {})", "u")), HasSubstr("draining"));
  client->ask(R"("drain": {"cancel": true})", "");
  EXPECT_EQ(verdict(try_match("", "v")), "NewMatch");
}

TEST_F(MatchLife, AnEndWaitsForAFullDiskAndIsToldOnlyOnceWritten) {
  const auto made = create_match(R"("players": [1])");
  MatchPlayer player = join(made, 0);
  play({&player}, 20);
  fill_disk();
  EXPECT_THAT(message_of(client->ask(R"("end_match": {})")), HasSubstr("waits for the disk"));
  executor.pass(3s);
  EXPECT_THAT(push_kinds_of(player.link->take_pushes()), testing::Not(testing::Contains("Ended")));
  disk.heal();
  executor.pass(2s);
  expect_ended_by(EndReason::Owner);
  EXPECT_EQ(push_kinds_of(player.link->take_pushes()).back(), "Ended");
}

}  // namespace
}  // namespace reprise
