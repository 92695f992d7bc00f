// Matches through the protocol, with real predicting sessions as the clients.

#include "reprise/replay/recovery.hpp"
#include "server/support/match_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

void expect_agreement(MatchServer& server, const MatchPlayer& player) {
  const World& confirmed = player.session->world().confirmed();
  EXPECT_GT(confirmed.tick() + 10, server.info().tick);
  EXPECT_EQ(
      server.client
          ->read(R"({"with_digest": true, "at_tick": )" + std::to_string(confirmed.tick()) + "}")
          .digest.value(),
      confirmed.digest());
}

TEST(HostedMatches, GoOnAfterACrashOnceThePlayersHaveJoinedAgain) {
  MatchServer server("real_time");
  MatchPlayer first(*server.host, server.pass_for(1));
  play(server, {&first}, 30);
  MatchPlayer late(*server.host, server.pass_for(2));
  MatchPlayer spectator(*server.host, "");
  const auto all = {&first, &late, &spectator};
  play(server, all, 60);
  for (const MatchPlayer* player : all) expect_agreement(server, *player);

  const std::uint64_t confirmed = first.session->world().confirmed_tick();
  for (MatchPlayer* player : all) player->link.reset();
  server.restart();
  EXPECT_GE(server.info().confirmed_tick, confirmed);
  for (MatchPlayer* player : all) {
    player->session->rejoin(player->connect(*server.host), player->geometry);
  }
  play(server, all, 60);
  for (const MatchPlayer* player : all) expect_agreement(server, *player);
  const protocol::MatchInfoT match = *server.info().match;
  EXPECT_THAT(match.players, ::testing::ElementsAre(1, 2));
  EXPECT_GT(match.checks_compared, 100U);
  EXPECT_EQ(match.desyncs, 0U);
  EXPECT_FALSE(first.session->world().memory().empty());
}

TEST(HostedMatches, AreNotResumedByAServerThatLacksTheirRules) {
  MatchServer server("by_request");
  server.kill();
  server.options.rules = nullptr;
  server.start();
  EXPECT_THAT(server.info().held, HasSubstr("this server has no rules"));
}

TEST(HostedMatches, ConfirmNothingToAPeerThatIsNotOnTheDisk) {
  MatchServer server("real_time");
  MatchPlayer player(*server.host, server.pass_for(1));
  play(server, {&player}, 20);
  server.fill_disk();
  play(server, {&player}, 20);
  EXPECT_LE(player.session->world().confirmed_tick(), server.info().confirmed_tick);
  server.disk.heal();
  play(server, {&player}, 120);
  EXPECT_GT(server.info().confirmed_tick, 60U);
  expect_agreement(server, player);
}

TEST(HostedMatches, WriteAReportThatNamesTheFieldInWhichAPeerWentWrong) {
  MatchServer server("real_time");
  server.client->info(R"("subscribe": {"every": 1000})");
  MatchPlayer faulty(*server.host, server.pass_for(3), scoring_rules(1));
  play(server, {&faulty}, 30);
  EXPECT_TRUE(faulty.session->should_resynchronise());
  EXPECT_EQ(server.host->metrics().desyncs, 1U);
  EXPECT_THAT(push_kinds_of(server.client->take_pushes()), ::testing::Contains("Desync"));

  const std::vector<std::string> files = server.disk.list("data/desyncs");
  ASSERT_THAT(files, ::testing::ElementsAre(HasSubstr("host.snap"), HasSubstr("peer.snap"),
                                            HasSubstr("player3")));
  const Bytes text = server.disk.content("data/desyncs/" + files[2]);
  EXPECT_THAT(std::string(text.begin(), text.end()), HasSubstr("memory[0]"));
}

TEST(HostedMatches, LetAPlayerSpeakOnlyForThemselvesAndFromOneConnection) {
  MatchServer server("by_request");
  MatchPlayer old(*server.host, server.pass_for(1));
  MatchPlayer other(*server.host, server.pass_for(2));
  for (const std::string operation : {"join_match", "send_input", "leave_match", "enter_match"}) {
    EXPECT_EQ(verdict(other.link->ask('"' + operation + R"(": {"player": 1})")),
              "Denied " + operation + ".player");
  }
  const MatchPlayer again(*server.host, old.token);
  EXPECT_THAT(push_kinds_of(old.link->take_pushes()), ::testing::ElementsAre("Ended"));
  EXPECT_EQ(verdict(old.link->ask(R"("exchange": {})")), "NotFound exchange");
  EXPECT_THAT(verdict(other.link->ask(R"("exchange": {"messages": [{"bytes": [255]}]})")),
              ::testing::StartsWith("Malformed"));

  other.link->ask(R"("leave_match": {})");
  server.client->step(R"({"ticks": 2})");
  EXPECT_THAT(server.info().match->players, ::testing::ElementsAre(1));
  EXPECT_EQ(server.info().match->peers, 1U);
}

TEST(HostedMatches, SteppedByRequestRollBackForLateInputsAndWaitForMissingOnes) {
  MatchServer server("by_request", R"({"deadline_ticks": 0, "max_prediction_ticks": 4})");
  LocalClient& owner = *server.client;
  LocalClient player(*server.host, server.pass_for(1));
  owner.info(R"("subscribe": {"every": 1000, "with_match_news": true})");
  player.ask(R"("enter_match": {})");
  owner.ask(R"("schedule": {"tick": 1, "commands": [{"destroy_body": {"body": 77}}]})");
  const auto waiting = owner.ask(R"("step": {"ticks": 10})");
  ASSERT_EQ(verdict(waiting), "InUse step.ticks");
  EXPECT_EQ(waiting.outcome.AsFailure()->partial->tick, 4U);
  EXPECT_EQ(waiting.outcome.AsFailure()->partial->confirmed_tick, 0U);

  for (std::uint64_t tick = 0; tick < 3; ++tick) {
    const auto reply = player.ask(R"("send_input": {"held": [50]})");
    EXPECT_EQ(reply.outcome.AsInputReceipt()->confirmed_tick, tick + 1);
  }
  EXPECT_FALSE(player.ask(R"("send_input": {"tick": 2})").outcome.AsInputReceipt()->accepted);
  EXPECT_GT(owner.read().bodies.at(1).position().x(), 0);
  EXPECT_EQ(server.host->metrics().rollback_depth_ticks.sum(), 4U);
  const protocol::MatchInfoT counted = *server.info().match;
  EXPECT_GE(counted.rollback_body_ticks, counted.reused_body_ticks + 4);
  const auto pushes = owner.take_pushes();
  ASSERT_THAT(push_kinds_of(pushes), ::testing::ElementsAre("Update", "MatchNews"));
  EXPECT_EQ(pushes.back().outcome.AsMatchNews()->refused.at(0)->code, ErrorCode::NotFound);

  EXPECT_EQ(verdict(owner.ask(R"("rewind": {"tick": 3})")), "InUse rewind");
  owner.step(R"({"ticks": 0, "commands": [{"create_body": {"id": 3}}]})");
  const protocol::WorldInfoT ended = owner.info(R"("end_match": {})");
  EXPECT_EQ(ended.confirmed_tick, 4U);
  EXPECT_FALSE(ended.match);
  EXPECT_EQ(Recovery(server.disk, "data/r.rpl").world().digest(), owner.digest());
}

TEST(HostedMatches, TakeTheServersLimitsAsSettings) {
  LocalServer server({.history_ticks = 64, .queued_commands = 1, .input_lead_ticks = 100});
  LocalClient& owner = server.client;
  owner.create("{}");
  EXPECT_EQ(verdict(owner.ask(R"("start_match": {"settings": {"history_ticks": 65}})")),
            "LimitExceeded start_match.settings.history_ticks");
  owner.info(R"("start_match": {})");
  const auto welcome = owner.ask(R"("join_match": {"player": 1})");
  EXPECT_EQ(welcome.outcome.AsMatchWelcome()->settings->max_lead_ticks, 100U);
  EXPECT_EQ(verdict(owner.ask(R"("send_input": {"player": 1, "tick": 101})")),
            "LimitExceeded send_input.tick");
  EXPECT_EQ(verdict(owner.ask(R"("schedule": {"tick": 5})")), "Done");
  EXPECT_EQ(verdict(owner.ask(R"("schedule": {"tick": 6})")), "LimitExceeded schedule");
}

}  // namespace
}  // namespace reprise
