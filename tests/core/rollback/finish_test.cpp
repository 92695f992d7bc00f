// A game's parameters, seed and result, and how a match ends by them.
#include <gmock/gmock.h>

#include "core/rollback/network.hpp"
#include "reprise/limits.hpp"
#include "reprise/plain/call_definitions.hpp"

namespace reprise::support {
namespace {

protocol::FinishGameT finish_with(std::string_view text) {
  protocol::FinishGameT finish;
  finish.result.assign(text.begin(), text.end());
  return finish;
}

Rules pit_rules_until(std::uint64_t last_tick) {
  return [last_tick](RulesTick& tick) {
    pit_rules(tick);
    if (tick.world().tick() == last_tick) tick.apply(finish_with("time"));
  };
}

/// These count their ticks, and finish the game when a player shoots.
void sudden_death_rules(RulesTick& tick) {
  ++tick.memory_as<std::uint8_t>();
  for (const protocol::PlayerT& player : tick.world().players()) {
    if (!player.once.empty()) tick.apply(finish_with("won by " + std::to_string(player.id)));
  }
}

TEST(GameStart, SetsWhatItIsGivenAndDropsTheResult) {
  World world = world_of(parse_json<protocol::SceneT>(
      R"({"game": {"parameters": "to 3", "seed": 18446744073709551615}})"));
  EXPECT_EQ(world.game().parameters_text(), "to 3");
  world.step();
  world.apply(batch_of(command_of(finish_with("first"))));
  world.apply(batch_of(command_of(finish_with("second"))));
  const plain::GameState read = world.read_game().value();
  EXPECT_EQ(read.seed, ~std::uint64_t{0});
  EXPECT_THAT(read.parameters, testing::ElementsAre('t', 'o', ' ', '3'));
  EXPECT_TRUE(read.finished && read.finish_tick == 1);
  EXPECT_THAT(read.result, testing::ElementsAre('f', 'i', 'r', 's', 't'));
  run_rules(world, sudden_death_rules);
  EXPECT_TRUE(world.memory().empty());

  world.step();
  protocol::StartGameT start;
  start.seed = 0;
  const Match match(world, {}, sudden_death_rules, start);
  EXPECT_EQ(world.game(), (GameInfo{{}, {'t', 'o', ' ', '3'}, 0, 2, {}}));
  EXPECT_FALSE(match.result());
}

TEST(GameStart, IsRefusedByNameWhereItCannotBe) {
  World world;
  protocol::StartGameT start;
  start.parameters.resize(limits::max_game_bytes + 1);
  EXPECT_EQ(refusal_text([&] { Match(world, {}, declare_rules(pit_rules, {"pit"}), start); }),
            "parameters: has 16385 bytes; the limit is 16384");
  EXPECT_TRUE(world.game().empty());
  run_rules(world, [&](RulesTick& tick) {
    EXPECT_FALSE(tick.apply(protocol::StartGameT{}));
    EXPECT_FALSE(tick.apply(finish_with(std::string(limits::max_game_bytes + 1, 'x'))));
  });
  World old = world_of(parse_json<protocol::SceneT>(R"({"settings": {"revision": 1}})"));
  for (const auto& command : {command_of(protocol::StartGameT{}), command_of(finish_with("")),
                              command_of(protocol::DeclareRulesT{})}) {
    EXPECT_THAT(refusal_text([&] { old.apply(batch_of(command)); }),
                testing::HasSubstr("needs simulation revision 2"));
  }
}

TEST(GameFinish, IsRolledBackWhilePredictedAndEndsTheMatchOnceConfirmed) {
  World world;
  Match match(world, {}, sudden_death_rules);
  match.join(1);
  match.join(2);
  for (std::uint64_t tick = 0; tick < 9; ++tick) match.add_input(1, tick, {{}, Bytes(tick == 5)});
  match.advance(9);
  EXPECT_EQ(world.game().result->text(), "won by 1");
  EXPECT_FALSE(match.result());

  for (std::uint64_t tick = 0; tick < 9; ++tick) match.add_input(2, tick, {{}, Bytes(tick == 3)});
  match.advance(5);
  EXPECT_EQ(match.result().value().text(), "won by 2");
  EXPECT_EQ(match.result()->tick, 3U);
  EXPECT_EQ(match.advance().ticks, 0U);
  EXPECT_EQ(world.tick(), 4U);
  EXPECT_EQ(world.confirmed_tick(), 4U);
  EXPECT_THAT(world.memory(), testing::ElementsAre(4));
  EXPECT_EQ(refusal_of([&] { match.apply(batch_of(destroy_body(1))); })->code(), ErrorCode::InUse);
  match.finish();
  EXPECT_EQ(Match(world).result(), match.result());
}

TEST(GameFinish, LeavesEveryPeerOfABadNetworkInTheHostsLastState) {
  struct Case {
    std::uint32_t delay_ticks, check_interval_ticks;
    double round_trip_ms;
  };
  for (const Case& each : {Case{0, 1, 150}, Case{2, 7, 150}, Case{20, 1, 50}}) {
    protocol::MatchSettingsT settings;
    settings.input_delay_ticks = each.delay_ticks;
    settings.check_interval_ticks = each.check_interval_ticks;
    SimulatedMatch game(3, settings, {.round_trip_ms = each.round_trip_ms},
                        {.rules = pit_rules_until(60)});
    for (const Id player : {1U, 2U, 0U}) game.add_client(player, pit_rules_until(60));
    while (!game.match.result() && game.now_ms < 2000) game.run(1);
    EXPECT_FALSE(game.match.peers_have_result());
    while (!game.match.peers_have_result() && game.now_ms < 3000) game.run(1);
    ASSERT_TRUE(game.match.peers_have_result());
    game.add_client(0, pit_rules_until(60));
    game.run(8);
    EXPECT_EQ(game.world.tick(), 61U);
    EXPECT_TRUE(game.log.open_keys.empty());
    EXPECT_EQ(game.match.statistics().desyncs, 0U);
    for (const SimulatedClient& client : game.clients) {
      EXPECT_EQ(client.session->result(), game.match.result());
      EXPECT_EQ(client.session->world().digest(), game.world.digest());
      EXPECT_TRUE(client.log.open_keys.empty());
    }
  }
}

TEST(GameFinish, APeerThatFinishesAloneRejoinsAndPlaysOn) {
  for (const std::uint32_t interval : {1U, 50U}) {
    protocol::MatchSettingsT settings;
    settings.check_interval_ticks = interval;
    SimulatedMatch game(4, settings);
    const SimulatedClient& client = game.add_client(1, pit_rules_until(20));
    game.run(80);
    EXPECT_EQ(client.resynchronised, 1U);
    EXPECT_FALSE(client.session->result());
    EXPECT_GT(client.session->world().confirmed_tick(), 40U);
  }
}

}  // namespace
}  // namespace reprise::support
