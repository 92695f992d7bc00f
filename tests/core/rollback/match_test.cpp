// A match on its own, with no peers.
#include <gmock/gmock.h>

#include "core/rollback/network.hpp"
#include "reprise/rollback_check.hpp"

namespace reprise::support {
namespace {

using protocol::EventStatus;

protocol::MatchSettingsT without_deadline() {
  protocol::MatchSettingsT settings;
  settings.deadline_ticks = 0;
  return settings;
}

/// Keeps in its memory the sum of the first byte of every held input, and of every one-off input.
struct Sums {
  std::uint32_t held, once;
};
void sum_inputs(RulesTick& tick) {
  Sums& sums = tick.memory_as<Sums>();
  for (const protocol::PlayerT& player : tick.world().players()) {
    sums.held += player.held.empty() ? 0 : player.held[0];
    sums.once += player.once.empty() ? 0 : player.once[0];
  }
}
std::pair<int, int> sums_of(const World& world) { return {world.memory()[0], world.memory()[4]}; }

TEST(Match, AMissingInputRepeatsTheHeldPartAndNeverTheOneOffPart) {
  World world;
  Match match(world, {}, sum_inputs);
  match.join(1);
  match.add_input(1, 0, {{2}, {50}});
  match.advance(10);
  EXPECT_EQ(sums_of(world), std::pair(20, 50));
  EXPECT_EQ(world.confirmed_tick(), 1U);
  EXPECT_EQ(match.ticks_ahead(1), -9);
}

TEST(Match, LateInputsRewindOnceForAllAndOnlyIfTheyDifferFromThePrediction) {
  World world;
  Match match(world, {}, sum_inputs);
  match.join(1);
  match.join(2);
  match.advance(10);
  for (std::uint64_t tick = 0; tick < 3; ++tick) match.add_input(1, tick, {});
  EXPECT_EQ(match.advance(0).rollback_ticks, 0U);
  for (std::uint64_t tick = 0; tick < 6; ++tick) match.add_input(2, tick, {Bytes(tick / 4, 10)});
  match.add_input(1, 3, {{1}});
  EXPECT_EQ(match.advance(0).rollback_ticks, 7U);
  EXPECT_EQ(match.statistics().rollbacks, 1U);
  EXPECT_EQ(sums_of(world), std::pair(7 + 60, 0));
  EXPECT_EQ(world.confirmed_tick(), 4U);
}

TEST(Match, AnyOrderOfArrivalWithDuplicatesGivesTheSameState) {
  const auto play_in_order = [](std::uint64_t seed) {
    World world = pit_world();
    Match match(world, without_deadline(), pit_rules);
    std::vector<std::function<void()>> arrivals;
    for (Id player = 1; player <= 3; ++player) {
      match.join(player, player);
      for (std::uint64_t tick = player; tick < 36; ++tick) {
        const PlayerInput input{{std::uint8_t(tick / 5 * 40), std::uint8_t(player * 60)},
                                Bytes(tick % 17 == player ? 1 : 0, 9)};
        arrivals.emplace_back([=, &match] { match.add_input(player, tick, input); });
      }
      match.schedule(20, 4 - player, seed % 2, batch_of(set_position(4, {double(player), 3, 0})));
    }
    Random random(seed);
    for (std::size_t left = arrivals.size(); left > 0; --left) {
      std::swap(arrivals[left - 1], arrivals[seed == 0 ? left - 1 : random.below(left)]);
      arrivals[left - 1]();
      if (seed != 0) arrivals[left - 1 + random.below(arrivals.size() - left + 1)]();
      if (seed != 0 && world.tick() < 36 && random.one_in(3)) match.advance();
    }
    match.advance(std::uint32_t(36 - world.tick()));
    EXPECT_EQ(world.confirmed_tick(), 36U);
    // The highest sender comes last.
    EXPECT_NEAR(world.at(21).body(4)->position().x(), 1, 0.1);
    EXPECT_EQ(match.statistics().rollbacks > 0, seed != 0);
    return world.digest();
  };
  for (std::uint64_t seed = 1; seed < 5; ++seed) EXPECT_EQ(play_in_order(seed), play_in_order(0));
}

TEST(Match, ASilentPlayerIsSubstitutedAtTheDeadlineOrElseWaitedFor) {
  for (const auto substitute : {protocol::Substitute::Idle, protocol::Substitute::Repeat}) {
    protocol::MatchSettingsT settings;
    settings.deadline_ticks = 5;
    settings.substitute = substitute;
    World world;
    Match match(world, settings, sum_inputs);
    match.join(1);
    match.add_input(1, 0, {{1}});
    EXPECT_EQ(match.advance(100).ticks, 100U);
    EXPECT_EQ(world.confirmed_tick(), 95U);
    EXPECT_EQ(match.statistics().substituted_inputs, 94U);
    EXPECT_EQ(sums_of(world).first, substitute == protocol::Substitute::Idle ? 1 : 100);
    EXPECT_FALSE(match.add_input(1, 94, {{3}}));
    EXPECT_TRUE(match.add_input(1, 95, {{3}}));
  }
  World world;
  Match match(world, without_deadline());
  match.join(1);
  EXPECT_EQ(match.advance(100).ticks, 40U);
  EXPECT_EQ(match.statistics().stalls, 1U);
  match.finish();
  EXPECT_EQ(world.confirmed_tick(), 40U);
  world.step();
}

TEST(Match, APlayerWhoLeavesAndJoinsAgainInheritsNoInput) {
  World world;
  Match match(world, without_deadline(), sum_inputs);
  match.join(1);
  for (std::uint64_t tick = 0; tick < 10; ++tick)
    match.add_input(1, tick, {{std::uint8_t(1 + tick / 8)}});
  match.leave(1, 4);
  EXPECT_THAT(refusal_text([&] { match.join(1, 4); }), testing::HasSubstr("must be after 4"));
  match.join(1, 6);
  match.advance(12);
  EXPECT_TRUE(world.at(5).players().empty());
  EXPECT_EQ(world.players()[0].joined, 6U);
  EXPECT_EQ(sums_of(world).first, 5);
  EXPECT_EQ(world.confirmed_tick(), 6U);
}

TEST(Match, TheOwnersCommandsApplyAtOnceAndOutlastARollback) {
  World world = pit_world();
  Match match(world, {}, pit_rules);
  match.join(1);
  match.advance(5);
  match.apply(
      batch_of(command_of(body_with(9, protocol::BodyType::Static, {0, 9, 0}, sphere_shape(1)))));
  EXPECT_EQ(world.cast_ray({0, 20, 0}, {0, -20, 0})->body, 9U);
  match.add_input(1, 0, {{1, 1}});
  EXPECT_EQ(match.advance(0).rollback_ticks, 5U);
  EXPECT_TRUE(world.body(9));
  EXPECT_FALSE(world.at(5).body(9));
  EXPECT_EQ(match.advance().refused.size(), 0U);
  EXPECT_THAT(refusal_text([&] { world.step(); }), testing::HasSubstr("a match holds this world"));
  EXPECT_THAT(refusal_text([&] { match.apply(batch_of(destroy_body(77))); }),
              testing::HasSubstr("there is no body 77"));
}

TEST(Match, AScheduledBatchThatTheWorldRefusesIsReportedOnceItsTickIsConfirmed) {
  World world;
  Match match(world);
  EXPECT_TRUE(match.schedule(2, 5, 1, batch_of(destroy_body(77))));
  EXPECT_FALSE(match.schedule(2, 5, 1, batch_of(destroy_body(77))));
  EXPECT_THAT(match.advance(2).refused, testing::IsEmpty());
  const MatchUpdate& update = match.advance();
  ASSERT_EQ(update.refused.size(), 1U);
  EXPECT_EQ(update.refused[0].sender, 5U);
  EXPECT_EQ(update.refused[0].message, "there is no body 77");
  EXPECT_FALSE(match.schedule(2, 5, 1, batch_of(destroy_body(77))));
}

TEST(Match, ThePresentsInputsCanBeHeldOnToWhileThePastIsQueried) {
  World world = pit_world();
  Match match(world);
  match.join(1);
  for (std::uint8_t tick = 0; tick < 5; ++tick) match.add_input(1, tick, {{tick}});
  match.advance(5);
  for (const protocol::PlayerT& player : world.players()) {
    EXPECT_TRUE(world.at(0).cast_ray({0, 9, 0}, {0, -20, 0}));
    EXPECT_EQ(player.held, Bytes{4});
  }
}

TEST(Match, BadInputIsRefusedWithItsCause) {
  using testing::HasSubstr;
  World world;
  protocol::MatchSettingsT settings;
  settings.deadline_ticks = 40;
  EXPECT_THAT(refusal_text([&] { Match{world, settings}; }), HasSubstr("settings.deadline_ticks"));
  settings = {};
  settings.max_scheduled_batches = 1;
  Match match(world, settings);
  EXPECT_THAT(refusal_text([&] { Match{world}; }), HasSubstr("a match holds"));
  match.advance(3);
  match.join(1);
  const protocol::BatchT batch = batch_of(destroy_body(1));
  EXPECT_THAT(refusal_text([&] { match.join(1); }), HasSubstr("in the match already"));
  EXPECT_THAT(refusal_text([&] { match.join(2, 2); }), HasSubstr("below the confirmed tick, 3"));
  EXPECT_THAT(refusal_text([&] { match.add_input(2, 3, {}); }), HasSubstr("no player 2"));
  EXPECT_THAT(refusal_text([&] { match.add_input(1, 604, {}); }), HasSubstr("max_lead_ticks"));
  EXPECT_THAT(refusal_text([&] { match.add_input(1, 3, {Bytes(257)}); }),
              HasSubstr("held: has 257"));
  EXPECT_THAT(refusal_text([&] { match.apply(batch_of(command_of(protocol::AddPlayerT{}))); }),
              HasSubstr("commands[0]: cannot change the players"));
  EXPECT_THAT(refusal_text([&] { match.apply(Bytes{1, 2, 3}); }),
              HasSubstr("is not a size-prefixed"));
  EXPECT_THAT(refusal_text([&] { match.schedule(5, 1, 1, batch_of(destroy_body(0))); }),
              HasSubstr("commands[0].destroy_body.body"));
  match.schedule(5, 1, 1, batch);
  EXPECT_THAT(refusal_text([&] { match.schedule(5, 1, 2, batch); }),
              HasSubstr("max_scheduled_batches"));
  EXPECT_THAT(refusal_text([&] { match.messages_for(8); }), HasSubstr("not connected"));
}

TEST(Match, RulesThatThrowLeaveTheTickUndoneAndItCanBeTriedAgain) {
  World world = pit_world();
  bool failing = false;
  Match match(world, {}, [&](RulesTick& tick) {
    tick.apply(destroy_body(tick.world().tick() == 3 ? 4 : 99));
    if (failing) tick.world().at(0);
  });
  match.advance(3);
  const std::uint64_t digest = world.digest();
  failing = true;
  EXPECT_EQ(refusal_text([&] { match.advance(); }), "tick: rules may read only the present");
  EXPECT_EQ(world.digest(), digest);
  failing = false;
  match.advance();
  EXPECT_FALSE(world.body(4));
}

/// A one-off input raises an event three ticks later, and later still by what player 2 holds.
void delayed_bang(RulesTick& tick) {
  auto& due = tick.memory_as<std::uint64_t>();
  const auto players = tick.world().players();
  if (!players[0].once.empty()) due = tick.world().tick() + 3;
  const std::uint64_t delay = players[1].held.empty() ? 0 : players[1].held[0];
  if (due != 0 && tick.world().tick() == due + delay) tick.apply(protocol::RaiseEventT{});
}

/// The reports of an event at tick 4 that a late input then delays.
std::vector<std::pair<EventStatus, std::uint64_t>> bang_put_off_by(std::uint8_t delay) {
  World world;
  Match match(world, without_deadline(), delayed_bang);
  match.join(1);
  match.join(2);
  ConfirmedLog log;
  std::vector<std::pair<EventStatus, std::uint64_t>> told;
  const auto advance = [&](std::uint32_t ticks) {
    const MatchUpdate& update = match.advance(ticks);
    log.see(world, update);
    for (const MatchEvent& event : update.events) told.emplace_back(event.status, event.event.tick);
  };
  for (std::uint64_t tick = 0; tick < 20; ++tick)
    match.add_input(1, tick, {{}, Bytes(tick == 0 ? 1 : 0)});
  advance(5);
  for (std::uint64_t tick = 0; tick < 20; ++tick) match.add_input(2, tick, {{delay}});
  advance(15);
  EXPECT_THAT(log.open_keys, testing::IsEmpty());
  return told;
}

TEST(MatchEvents, AnEventThatARollbackKeepsOrMovesALittleIsPredictedOnce) {
  using testing::Pair;
  for (const std::uint8_t delay : {0, 2}) {
    EXPECT_THAT(bang_put_off_by(delay),
                testing::ElementsAre(Pair(EventStatus::Predicted, 4),
                                     Pair(EventStatus::Confirmed, 4 + delay)));
  }
}

TEST(MatchEvents, AnEventThatARollbackUndoesIsCancelled) {
  using testing::Pair;
  EXPECT_THAT(
      bang_put_off_by(5),
      testing::ElementsAre(Pair(EventStatus::Predicted, 4), Pair(EventStatus::Cancelled, 4),
                           Pair(EventStatus::Predicted, 9), Pair(EventStatus::Confirmed, 9)));
}

TEST(Rules, OnlyTheBytesThatChangeBecomeCommands) {
  struct Writes : WorldObserver {
    void on_commands(const World&, std::span<const protocol::Command* const> commands,
                     protocol::BatchSource source) override {
      EXPECT_EQ(source, protocol::BatchSource::Rules);
      const auto* write = commands[0]->action_as_WriteMemory();
      runs.emplace_back(write->offset(), write->bytes()->size());
    }
    void on_step(const World&) override {}
    std::vector<std::pair<int, int>> runs;
  } writes;
  World world;
  world.set_observer(&writes);
  const Rules rules = [](RulesTick& tick) {
    tick.resize_memory(1000);
    for (const std::size_t place : {10, 20, 999}) tick.memory()[place] = 1;
    EXPECT_FALSE(tick.apply(protocol::WriteMemoryT{}));
    EXPECT_THAT(tick.refusal()->what(), testing::HasSubstr("in place"));
  };
  run_rules(world, rules);
  run_rules(world, rules);
  using testing::Pair;
  EXPECT_THAT(writes.runs, testing::ElementsAre(Pair(0, 0), Pair(10, 11), Pair(999, 1)));
}

TEST(RollbackCheck, PassesOnASoundWorldAndNamesWhatDiffersOtherwise) {
  World world = pit_world();
  RollbackCheck check(world, 6);
  for (int tick = 0; tick < 20; ++tick) {
    check.stray_and_rewind();
    ASSERT_EQ(check.compare(world), std::nullopt);
    world.step();
    check.twin().step();
  }
  check.twin().apply(batch_of(set_position(4, {0, 5, 0})));
  EXPECT_THAT(*check.compare(world), testing::HasSubstr("at tick 20"));
}

}  // namespace
}  // namespace reprise::support
