// The hitscan example's own rules and bots, on a network with a round trip of 150 ms.
#include "core/rollback/network.hpp"
#include "hitscan/bot.hpp"
#include "reprise/c_rules.hpp"

namespace reprise::support {
namespace {

/// Three bots dodge and shoot at each other, and a fourth joins late. Returns all their hits.
hitscan::HitCounts play_shootout(hitscan::View view, NetworkQuality network) {
  std::list<hitscan::Bot> bots;
  SimulatedMatch game(5, {}, network, {[] { return World(); }, rules_from_c(reprise_rules_v1)});
  const auto add_bot = [&](Id player, Id target) {
    game.add_client(player).play = [bot = &bots.emplace_back(target, view, std::uint32_t(player))](
                                       PredictingSession& session) -> const MatchUpdate& {
      return bot->play(session);
    };
  };
  add_bot(1, 2);
  add_bot(2, 3);
  add_bot(3, 2);
  game.run(200);
  add_bot(4, 3);
  game.run(200);

  const auto on_time = game.run_on_time();
  EXPECT_EQ(first_difference(game.log, on_time), "");
  for (const SimulatedClient& client : game.clients) {
    EXPECT_EQ(first_difference(client.log, on_time), "") << "player " << client.player;
    EXPECT_GT(client.log.ticks.size(), 150U);
    EXPECT_EQ(client.resynchronised, 0U);
  }
  EXPECT_GT(game.clients.back().log.joined_tick, 150U);
  EXPECT_GT(bots.back().hits.confirmed, 0U);
  EXPECT_EQ(game.match.statistics().desyncs, 0U);
  hitscan::HitCounts all;
  for (const hitscan::Bot& bot : bots) {
    all.predicted += bot.hits.predicted;
    all.confirmed += bot.hits.confirmed;
    all.cancelled += bot.hits.cancelled;
  }
  std::cout << all.cancelled << " of " << all.predicted << " predicted hits were cancelled\n";
  EXPECT_GE(all.predicted, 100U);
  return all;
}

TEST(Hitscan, FewerThanOneInTwentyPredictedHitsAreCancelledWithOrWithoutJitterAndLoss) {
  for (const NetworkQuality network : {NetworkQuality{150, 0, 0, 0}, {150, 50, 0.05, 0.05}}) {
    const hitscan::HitCounts hits = play_shootout(hitscan::View::Confirmed, network);
    EXPECT_LT(20 * hits.cancelled, hits.predicted);
    EXPECT_GE(hits.confirmed, 100U);
  }
}

TEST(Hitscan, ControlAimingAtThePredictedPresentHasOverAQuarterCancelled) {
  const hitscan::HitCounts hits = play_shootout(hitscan::View::Predicted, {150, 50, 0.05, 0.05});
  EXPECT_GT(4 * hits.cancelled, hits.predicted);
}

TEST(Hitscan, AClaimFromFurtherBackThanAllowedMissesAndNoShotFailsTheTick) {
  World world;
  Match match(world, {}, rules_from_c(reprise_rules_v1));
  match.join(1);
  match.join(2);
  const auto score_after = [&](const hitscan::Shot& shot) {
    for (std::uint64_t i = 0; i < 40; ++i) {
      match.add_input(1, world.tick(), {{}, i == 39 ? to_bytes(shot) : Bytes{}});
      match.add_input(2, world.tick(), {to_bytes(hitscan::Stick{100, 0}), {}});
      match.advance();
    }
    hitscan::Memory memory{};
    std::ranges::copy(world.memory(), reinterpret_cast<std::uint8_t*>(&memory));
    return memory.score[1];
  };
  // Player 2 starts at x = 0 and z = 12, and walks along x.
  const auto shot_at = [](std::uint64_t tick) {
    return hitscan::Shot{tick, std::int64_t(tick * 5000 / 60), 900, 12'000};
  };
  EXPECT_EQ(score_after(shot_at(39 - hitscan::max_rewind_ticks)), 1U);
  EXPECT_EQ(score_after(shot_at(79 - hitscan::max_rewind_ticks - 8)), 1U);
  constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
  EXPECT_EQ(score_after({~std::uint64_t{0}, lowest, lowest, lowest}), 1U);
}

}  // namespace
}  // namespace reprise::support
