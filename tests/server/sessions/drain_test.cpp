// A draining server that hands its matches to another.

#include "server/support/moving_match.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;

struct Draining : testing::Test, MoveScene {
  Draining() : MoveScene(3) {}

  void create_matches(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      a.create_match(R"("clock": {"mode": "paused"})", "m" + std::to_string(i));
  }
  protocol::ReplyT drain(const std::string& fields) {
    return fleet.ask(a, R"("drain": {)" + fields + "}", "");
  }
  static std::size_t matches_on(const FleetServer& server) {
    return server.host->describe().matches;
  }

  FleetServer& c = fleet.servers[2];
};

TEST_F(Draining, MovesEveryMatchAFewAtATimeAndLeavesOtherWorlds) {
  constexpr std::size_t count = 2 * limits::max_concurrent_moves + 1;
  create_matches(count);
  a.client->create(ball_scene, "plain");
  std::size_t most_under_way = 0;
  fleet.after_step = [&] {
    const auto is_moving = [](const auto& world) { return world->departure.is_under_way(); };
    most_under_way =
        std::max<std::size_t>(most_under_way, std::ranges::count_if(a.host->worlds(), is_moving));
  };
  set_fate(protocol::Operation::PrepareMove, {.reply_delay = 10ms});
  EXPECT_EQ(drain(R"("to": "b:1")").outcome.AsServerInfo()->drain_to, "b:1");
  fleet.pass(40ms);
  EXPECT_EQ(most_under_way, limits::max_concurrent_moves);
  EXPECT_EQ(matches_on(a), 0U);
  EXPECT_EQ(matches_on(b), count);
  EXPECT_EQ(a.host->worlds().size(), 1U);
}

TEST_F(Draining, TriesAgainUntilTheOtherServerHasRoom) {
  a.options.fleet.drain_to = "b:1";
  fleet.restart(a);
  b.options.limits.matches = 1;
  fleet.crash(b, false);
  create_matches(2);
  drain("");
  fleet.pass(3s);
  EXPECT_EQ(matches_on(a), 2U);
  EXPECT_LE(a.host->metrics().failed_moves, 8U);
  fleet.start(b);
  fleet.pass(2s);
  ASSERT_EQ(matches_on(b), 1U);
  b.client->info(R"("end_match": {})", b.host->list().worlds.at(0)->name);
  fleet.pass(2s);
  EXPECT_EQ(matches_on(a), 0U);
}

TEST_F(Draining, WaitsLongerAfterEachAttemptThatHasStoppedTheMatchInVain) {
  b.options.limits.history_ticks = 4;
  fleet.restart(b);
  create_matches(1);
  drain(R"("to": "b:1")");
  fleet.pass(60s);
  EXPECT_EQ(a.host->metrics().failed_moves, 6U);
  EXPECT_THAT(a.log, testing::HasSubstr("settings.history_ticks"));
}

TEST_F(Draining, CountsAnAbortUntilTheOtherServerHasAnsweredIt) {
  create_matches(1);
  fleet.fate = [](FleetServer&, FleetServer*, const protocol::RequestT& request) {
    if (request.operation.AsSettleMove() != nullptr) return MessageFate{.request_delay = {}};
    return request.operation.AsPrepareMove() ? MessageFate{.reply_delay = {}} : MessageFate();
  };
  fleet.ask(a, move_to(b), "m0");
  fleet.pass(10s);
  EXPECT_EQ(*a.host->metrics().unanswered_aborts, 1U);
  mend_network();
  fleet.pass(10s);
  EXPECT_EQ(*a.host->metrics().unanswered_aborts, 0U);
  EXPECT_EQ(matches_on(b), 0U);
}

TEST_F(Draining, MatchesThatCannotMoveKeepNoOtherWaiting) {
  constexpr std::size_t count = 5 * limits::max_concurrent_moves;
  create_matches(count);
  a.create_match(R"("clock": {"mode": "paused"})", "z");
  fleet.fate = [](FleetServer&, FleetServer*, const protocol::RequestT& request) {
    const auto* offer = request.operation.AsOfferMatch();
    if (offer == nullptr || offer->move->world == "z") return MessageFate();
    return MessageFate{.request_delay = {}, .timeout = {}};
  };
  drain(R"("to": "b:1")");
  fleet.pass(1500ms);
  EXPECT_EQ(matches_on(a), count);
  EXPECT_NE(b.host->find("z"), nullptr);
}

TEST_F(Draining, CanBeCancelledOrSentElsewhere) {
  create_matches(1);
  EXPECT_EQ(verdict(drain(R"("to": "b")")), "InvalidValue drain.to");
  EXPECT_EQ(verdict(drain(R"("to": "b:1", "cancel": true)")), "InvalidValue drain.to");
  EXPECT_FALSE(a.host->describe().draining);
  fleet.crash(b, false);
  drain(R"("to": "b:1")");
  fleet.pass(2s);
  EXPECT_FALSE(drain(R"("cancel": true)").outcome.AsServerInfo()->draining);
  fleet.start(b);
  fleet.pass(3s);
  EXPECT_EQ(matches_on(a), 1U);
  drain(R"("to": "nowhere:1")");
  fleet.pass(100ms);
  drain(R"("to": "c:1")");
  fleet.pass(300ms);
  EXPECT_EQ(matches_on(c), 1U);
}

TEST_F(Draining, PassesOnAMatchThatWasAlreadyOnItsWayIn) {
  match.create(b, R"("players": [1])");
  play(5);
  set_fate(protocol::Operation::PrepareMove, {.request_delay = 20ms});
  const auto asked = SimulatedFleet::send(b, move_to(a));
  fleet.pass(10ms);
  EXPECT_EQ(drain(R"("to": "c:1")").outcome.AsServerInfo()->matches, 1U);
  EXPECT_EQ(message_of(fleet.await(asked)), "MatchMoved");
  play(25);
  EXPECT_EQ(match.runner(), &c);
  EXPECT_EQ(match.players.front().server, &c);
  end_cleanly();
}

}  // namespace
}  // namespace reprise
