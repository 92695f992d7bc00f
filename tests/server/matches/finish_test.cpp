// Matches that start with parameters and a seed, and that their rules finish.

#include "server/support/match_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;

/// These finish the game 20 ticks after its start, with its parameters as the result.
Rules timed_rules() {
  const auto play_tick = [scoring = scoring_rules()](RulesTick& tick) {
    scoring(tick);
    const GameInfo& game = tick.world().game();
    protocol::FinishGameT finish;
    finish.result = game.parameters;
    if (tick.world().tick() == game.start_tick + 20) tick.apply(std::move(finish));
  };
  return declare_rules(play_tick, {"timed", "1", 1, {{"score", FieldType::U64}}});
}

struct TimedServer : MatchServer {
  explicit TimedServer(const std::string& clock) : MatchServer(clock, "{}", timed_rules()) {
    client->info(R"("end_match": {})");
    client->info(R"("start_match": {"parameters": "go", "seed": 7})");
  }

  protocol::GameStateT game() {
    return *client->step(R"({"ticks": 0, "queries": [{"read_game": {}}]})").query_results[0]->game;
  }
};

std::vector<protocol::NoticeT> notices_for(LocalClient& client) {
  std::vector<protocol::NoticeT> notices;
  for (const protocol::ReplyT& push : client.take_pushes()) {
    if (const auto* notice = push.outcome.AsNotice()) notices.push_back(*notice);
  }
  return notices;
}

TEST(FinishedMatches, EndWithANoticeOnceThePeersHaveTheLastTick) {
  TimedServer server("real_time");
  LocalClient old(*server.host), watcher(*server.host, LocalClient::WithoutHandshake{});
  watcher.greet(R"("newest_revision": 2)");
  for (LocalClient* client : {&watcher, &old}) client->info(R"("subscribe": {})");
  MatchPlayer player(*server.host, server.pass_for(1), timed_rules());
  while (!server.info().match->finished) play(server, {&player}, 1);
  server.executor.pass(1s);
  EXPECT_TRUE(notices_for(watcher).empty());
  EXPECT_EQ(server.info().tick, 21U);

  while (!player.session->result()) player.play_one_tick(0);
  EXPECT_EQ(player.session->world().digest(), server.client->digest());
  server.executor.pass(50ms);
  for (const auto& [client, kind] : {std::pair(&*player.link, protocol::NoticeKind::Ended),
                                     std::pair(&watcher, protocol::NoticeKind::Finished)}) {
    const std::vector<protocol::NoticeT> notices = notices_for(*client);
    ASSERT_EQ(notices.size(), 1U);
    EXPECT_EQ(notices[0].kind, kind);
    EXPECT_EQ(notices[0].info->match->result, (Bytes{'g', 'o'}));
    EXPECT_EQ(notices[0].info->match->finish_tick, 20U);
    EXPECT_EQ(notices[0].info->match->checks_compared, 21U);
  }
  EXPECT_TRUE(notices_for(old).empty());
  EXPECT_EQ(verdict(server.client->ask(R"("end_match": {})")), "NotFound end_match");
}

TEST(FinishedMatches, WaitOnlySoLongForASilentPeer) {
  TimedServer server("by_request");
  MatchPlayer silent(*server.host, server.pass_for(1), timed_rules());
  const protocol::StepResultT step =
      server.client->step(R"({"ticks": 500, "with_tick_hashes": true})");
  EXPECT_TRUE(step.finished);
  EXPECT_EQ(step.tick_hashes.size(), 21U);
  EXPECT_EQ(step.tick, 21U);
  server.executor.pass(std::chrono::milliseconds(limits::max_match_ending_ms) - 100ms);
  EXPECT_EQ(server.client->step("{}").tick, 21U);
  server.executor.pass(200ms);
  EXPECT_EQ(notices_for(*silent.link).at(0).message, "the game is finished");
}

TEST(FinishedMatches, KeepTheirStartAndTheirResultThroughCrashes) {
  TimedServer server("by_request");
  server.restart();
  EXPECT_EQ(server.game().seed, 7U);
  EXPECT_EQ(server.game().name, "timed");
  {
    const MatchPlayer awaited(*server.host, "", timed_rules());
    EXPECT_TRUE(server.client->step(R"({"ticks": 30})").finished);
    server.executor.ready.clear();
  }
  server.restart();
  server.executor.pass(1ms);
  EXPECT_EQ(server.info().match->result, (Bytes{'g', 'o'}));

  EXPECT_FALSE(server.client->info(R"("start_match": {})").match->finished);
  const protocol::GameStateT rematch = server.game();
  EXPECT_THAT(rematch.seed, ::testing::AllOf(::testing::Ne(0U), ::testing::Ne(7U)));
  EXPECT_EQ(rematch.start_tick, 21U);
  server.restart();
  EXPECT_EQ(server.game().seed, rematch.seed);
  EXPECT_EQ(server.client->step(R"({"ticks": 30})").tick, 42U);
}

TEST(FinishedMatches, DeclaredRulesRunInRevision1WithoutAGame) {
  TimedServer server("by_request");
  server.client->create(R"({"settings": {"revision": 1}})", "old");
  EXPECT_EQ(verdict(server.client->ask(R"("start_match": {"seed": 1})", "old")),
            "VersionMismatch start_match.seed");
  server.client->info(R"("start_match": {})", "old");
  EXPECT_EQ(server.client->step(R"({"ticks": 30})", "old").tick, 30U);
}

}  // namespace
}  // namespace reprise
