// Matches through the protocol, with real predicting sessions as the clients.

#include "reprise/predicting_session.hpp"
#include "reprise/replay/recovery.hpp"
#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

/// Each player's held byte adds to a score and pushes the ball. `bias` is a planted fault.
Rules scoring_rules(std::uint64_t bias = 0) {
  return [bias](RulesTick& tick) {
    for (const protocol::PlayerT& player : tick.world().players()) {
      if (player.held.empty()) continue;
      tick.memory_as<std::uint64_t>() += player.held[0] + bias;
      protocol::ApplyImpulseT push;
      push.body = 2;
      push.impulse = std::make_unique<protocol::Vec3>(player.held[0], 0, 0);
      tick.apply(std::move(push));
    }
  };
}

struct MatchServer : RestartableServer {
  explicit MatchServer(const std::string& clock, const std::string& settings = "{}") {
    kill();
    options.rules = scoring_rules();
    start();
    client->info(R"("create_world": {"recording": "r", "clock": {"mode": ")" + clock +
                 R"("}, "scene": )" + ball_scene + "}");
    client->info(R"("start_match": {"settings": )" + settings + "}");
  }

  std::string pass_for(Id player) { return client->invite("player", player); }
  protocol::WorldInfoT info() { return *client->read().info; }
};

struct MatchPlayer {
  MatchPlayer(Host& host, std::string pass, Rules rules = scoring_rules())
      : token(std::move(pass)) {
    session.emplace(connect(host), geometry, SessionOptions{.rules = std::move(rules)});
  }

  protocol::MatchWelcomeT connect(Host& host) {
    link.emplace(host, token);
    return *link->ask(R"("join_match": {})").outcome.AsMatchWelcome();
  }

  void play_one_tick(std::uint8_t input) {
    for (const protocol::ReplyT& push : link->take_pushes()) {
      const auto* messages = push.outcome.AsMatchMessages();
      if (messages == nullptr) continue;
      for (const auto& message : messages->messages) session->receive(message->bytes);
    }
    session->hold({&input, 1});
    session->update();
    protocol::ExchangeT exchange;
    for (Bytes& bytes : session->take_messages()) {
      exchange.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes = bytes;
    }
    EXPECT_EQ(verdict(link->ask_with(std::move(exchange))), "Done");
    if (std::optional<WantedState> wanted = session->take_wanted_state()) {
      protocol::ReportStateT report;
      report.tick = wanted->tick;
      report.snapshot = std::move(wanted->snapshot);
      EXPECT_EQ(verdict(link->ask_with(std::move(report))), "Done");
    }
  }

  std::string token;
  std::optional<LocalClient> link;
  GeometryCache geometry;
  std::optional<PredictingSession> session;
};

void play(MatchServer& server, std::initializer_list<MatchPlayer*> players, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    for (MatchPlayer* player : players) player->play_one_tick(static_cast<std::uint8_t>(tick / 7));
    server.executor.pass(16'667us);
  }
}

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
  EXPECT_THAT(server.log, HasSubstr("world_not_recovered w with_rules"));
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
