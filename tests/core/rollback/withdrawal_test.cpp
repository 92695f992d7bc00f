// Taking back inputs and batches, and getting a match past a tick that exceeds a limit.
#include <gmock/gmock.h>

#include "core/rollback/network.hpp"

namespace reprise::support {
namespace {

using testing::HasSubstr;

constexpr Id first_of_crowd = 500, crowd_size = 16;

/// Makes balls in one place, whose 120 pairs are more than the pit allows.
protocol::BatchT crowd() {
  protocol::BatchT batch;
  for (Id id = first_of_crowd; id < first_of_crowd + crowd_size; ++id) {
    batch.commands.push_back(
        boxed(command_of(body_with(id, protocol::BodyType::Dynamic, {0, 50, 0}, sphere_shape(1)))));
  }
  return batch;
}

protocol::BatchT end_of_crowd() {
  protocol::BatchT batch;
  for (Id id = first_of_crowd; id < first_of_crowd + crowd_size; ++id)
    batch.commands.push_back(boxed(destroy_body(id)));
  return batch;
}

void add_crowd(RulesTick& tick) {
  for (const auto& command : crowd().commands) tick.apply(*command);
}

/// Any one-off input makes a crowd.
void crowding_rules(RulesTick& tick) {
  for (const protocol::PlayerT& player : tick.world().players()) {
    if (!player.once.empty()) add_crowd(tick);
  }
}

void expect_all_follow(SimulatedMatch& game) {
  const auto on_time = game.run_on_time();
  for (const SimulatedClient& client : game.clients) {
    EXPECT_EQ(first_difference(client.log, on_time), "") << client.player;
    EXPECT_GT(client.log.seen_tick + 45, game.world.tick()) << client.player;
  }
  EXPECT_EQ(game.match.statistics().desyncs, 0U);
}

TEST(Withdrawal, APlayersInputsJoinsAndLeavesAheadAreDroppedAndThePeersFollow) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SimulatedMatch game(seed);
    Match& match = game.match;
    game.add_client(1);
    game.add_client(0);
    match.join(2);
    for (std::uint64_t tick = 0; tick < 600; ++tick) match.add_input(2, tick, {{200, 200}, {9}});
    if (seed % 2 == 0) match.leave(2, 20 * seed + 10);
    if (seed % 4 == 0) match.join(2, 20 * seed + 15);
    game.run(30);
    match.withdraw_inputs(2);
    match.withdraw_inputs(77);
    EXPECT_TRUE(match.has_player(2));
    EXPECT_EQ(match.next_input_tick(2), 31U);
    game.run(170);
    const World& confirmed = game.world.confirmed();
    EXPECT_EQ(confirmed.players().back().joined, 0U);
    EXPECT_EQ(confirmed.players().back().id, 2U);
    for (const auto& [tick, batches] : game.confirmed_batches) {
      for (const protocol::BatchT& batch : batches) {
        const auto* input = batch.commands[0]->action.AsSetInput();
        if (input == nullptr || input->player != 2) continue;
        EXPECT_EQ(input->held.empty() && input->once.empty(), tick >= 30) << tick;
      }
    }
    EXPECT_EQ(game.clients.front().resynchronised, 1U);
    expect_all_follow(game);
  }
}

TEST(Withdrawal, ANewPeerPlaysAtOnceAndALeaveInThePresentTickStands) {
  World world;
  Match match(world);
  GeometryCache geometry;
  const std::uint64_t old_peer = match.connect(1).peer;
  match.join(2);
  for (std::uint64_t tick = 0; tick < 600; ++tick) match.add_input(1, tick, {{5}});
  match.advance(3);
  match.leave(2);
  match.withdraw_inputs(1);
  match.withdraw_inputs(2);
  EXPECT_FALSE(match.is_connected(old_peer));
  EXPECT_FALSE(match.has_player(2));
  PredictingSession session(match.connect(1), geometry);
  session.hold(Bytes{7});
  session.advance(6);
  for (const Bytes& message : session.take_messages()) match.receive(session.peer(), message);
  match.advance();
  EXPECT_EQ(world.players()[0].held, Bytes{});
  match.advance();
  EXPECT_EQ(world.players()[0].held, Bytes{7});
  EXPECT_EQ(world.players().size(), 1U);
}

TEST(Withdrawal, InputsSentAheadDoNotComeBackOnAnyPeerAfterALeaveAndAJoin) {
  for (const std::uint64_t leave_tick : {10U, 30U, 70U}) {
    SimulatedMatch game(leave_tick);
    game.add_client(0);
    game.match.join(2);
    for (std::uint64_t tick = 0; tick < 600; ++tick)
      game.match.add_input(2, tick, {{}, Bytes(tick < leave_tick ? 0 : 1, 9)});
    game.run(10);
    game.match.leave(2, leave_tick);
    game.match.join(2);
    game.run(130);
    EXPECT_EQ(pit_memory(game.world).shots, 0U);
    EXPECT_EQ(game.clients.front().resynchronised, 0U);
    expect_all_follow(game);
  }
}

TEST(Withdrawal, AnUnscheduledBatchAppliesNowhereAndOnlyPeersThatWereSentItRejoin) {
  for (const std::uint64_t tick : {20U, 21U, 35U, 60U, 61U, 90U}) {
    protocol::MatchSettingsT settings;
    settings.max_scheduled_batches = 2;
    SimulatedMatch game(tick, settings);
    game.add_client(1);
    game.add_client(0);
    game.match.schedule(tick, 7, 1, batch_of(destroy_body(4)));
    game.match.schedule(19, 7, 1, batch_of(set_position(4, {2, 3, -1})));
    game.run(20);
    EXPECT_FALSE(game.match.unschedule(19, 7, 1));
    EXPECT_FALSE(game.match.unschedule(tick, 7, 2));
    EXPECT_TRUE(game.match.unschedule(tick, 7, 1));
    EXPECT_TRUE(game.match.schedule(tick, 7, 1, batch_of(set_position(4, {-2, 3, 1}))));
    game.run(130);
    EXPECT_TRUE(game.world.body(4));
    EXPECT_EQ(game.clients.back().resynchronised,
              tick <= 20 + settings.max_prediction_ticks ? 1U : 0U);
    expect_all_follow(game);
  }
}

TEST(FailingTick, AScheduledBatchThatCausesItIsRefusedOnceAndThePeersFollow) {
  for (const std::uint64_t tick : {29U, 30U, 33U, 50U, 90U}) {
    SimulatedMatch game(tick);
    // A silent player keeps the last ticks unconfirmed.
    game.match.join(2);
    game.add_client(1);
    game.add_client(0);
    game.run(30);
    game.match.schedule(tick, 7, 1, crowd());
    game.run(tick - 25);
    EXPECT_FALSE(game.match.schedule(tick, 7, 1, crowd()));
    game.add_client(3);
    game.run(100);
    EXPECT_EQ(game.world.tick(), tick + 105);
    ASSERT_EQ(game.refused.size(), 1U);
    EXPECT_EQ(game.refused[0].tick, tick);
    EXPECT_EQ(game.refused[0].code, ErrorCode::LimitExceeded);
    EXPECT_THAT(game.refused[0].message, HasSubstr("more than 100 pairs"));
    EXPECT_EQ(game.clients.back().resynchronised, 0U);
    expect_all_follow(game);
  }
}

TEST(FailingTick, TheOwnersBodiesCanBeDestroyedAndAnInnocentBatchIsKept) {
  World world = pit_world();
  Match match(world);
  match.schedule(3, 7, 1, batch_of(destroy_body(4)));
  match.advance(3);
  match.apply(crowd());
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT(refusal_text([&] { match.advance(); }),
                testing::AllOf(HasSubstr("settings.max_contacts"), HasSubstr("destroy bodies")));
    EXPECT_TRUE(world.body(first_of_crowd));
  }
  match.apply(end_of_crowd());
  EXPECT_THAT(match.advance(2).refused, testing::IsEmpty());
  EXPECT_EQ(world.confirmed_tick(), 5U);
  EXPECT_FALSE(world.body(4));
}

TEST(FailingTick, EachWayOutWorksForAnInputInThePresentOrInARollback) {
  enum class Way : std::uint8_t { Leave, LeaveSooner, Withdraw, Finish, FinishAtOnce };
  for (const std::uint32_t late_ticks : {0U, 6U}) {
    for (const Way way :
         {Way::Leave, Way::LeaveSooner, Way::Withdraw, Way::Finish, Way::FinishAtOnce}) {
      SCOPED_TRACE(std::to_string(late_ticks) + " ticks late, way " + std::to_string(int(way)));
      World world = pit_world();
      Match match(world, {}, crowding_rules);
      match.join(1);
      if (way == Way::LeaveSooner) match.leave(1, 9);
      match.advance(4 + late_ticks);
      for (std::uint64_t tick = 0; tick <= 4; ++tick)
        match.add_input(1, tick, {{}, Bytes(tick / 4, 1)});
      if (way != Way::FinishAtOnce) {
        EXPECT_THAT(refusal_text([&] { match.advance(); }), HasSubstr("remove the player"));
        EXPECT_EQ(world.tick(), 4U);
      }
      if (way == Way::Leave || way == Way::LeaveSooner) match.leave(1);
      if (way == Way::Withdraw) match.withdraw_inputs(1);
      if (way == Way::Finish || way == Way::FinishAtOnce) {
        match.finish();
        EXPECT_EQ(world.confirmed_tick(), 4U);
        for (int tick = 0; tick < 30; ++tick) world.step();
      } else {
        match.advance(30);
        EXPECT_EQ(world.players().size(), way == Way::Withdraw ? 1U : 0U);
      }
      EXPECT_EQ(world.tick(), 34U);
      EXPECT_GE(world.confirmed_tick(), 14U);
    }
  }
}

TEST(FailingTick, TheOwnersBatchMendsARollbackThatFailsWhetherOrNotThatWasReported) {
  for (const bool reported : {false, true}) {
    World world = pit_world();
    Match match(world);
    match.join(1);
    match.advance(2);
    // Half of the crowd is within the limit, and a late batch brings the other half a tick earlier.
    protocol::BatchT late = crowd(), own;
    for (Id count = 0; count < crowd_size / 2; ++count, late.commands.pop_back())
      own.commands.push_back(std::move(late.commands.back()));
    match.apply(own);
    match.advance(5);
    match.schedule(1, 7, 1, late);
    if (reported) {
      EXPECT_THAT(refusal_text([&] { match.advance(); }), HasSubstr("at tick 2"));
    }
    match.apply(end_of_crowd());
    EXPECT_EQ(world.tick(), 2U);
    EXPECT_THAT(match.advance(30).refused, testing::IsEmpty());
    EXPECT_EQ(world.confirmed_tick(), 12U);
  }
}

TEST(FailingTick, ASessionWaitsAtAPredictedOneAndRejoinsIfTheHostGotPastIt) {
  SimulatedMatch game(3);
  const SimulatedClient& client = game.add_client(1, [](RulesTick& tick) {
    pit_rules(tick);
    if (tick.world().tick() == 30) add_crowd(tick);
  });
  game.run(32);
  EXPECT_EQ(client.session->world().tick(), 30U);
  EXPECT_EQ(client.resynchronised, 0U);
  game.run(100);
  EXPECT_EQ(client.resynchronised, 1U);
  expect_all_follow(game);
}

TEST(FailingTick, ASessionGoesOnWithoutRejoiningOnceTheHostHasCorrectedItsPrediction) {
  World world = pit_world();
  Match match(world);
  GeometryCache geometry;
  PredictingSession session(match.connect(1), geometry);
  const auto deliver = [&] {
    for (const Bytes& message : match.messages_for(session.peer())) session.receive(message);
  };
  match.advance(2);
  session.advance(8);
  match.apply(crowd());
  deliver();
  for (const std::uint32_t ticks : {0U, 3U}) {
    session.advance(ticks);
    EXPECT_EQ(session.world().tick(), 2U);
  }
  match.apply(end_of_crowd());
  deliver();
  EXPECT_EQ(session.advance(3).ticks, 3U);
  EXPECT_FALSE(session.should_resynchronise());
  match.advance(3);
  EXPECT_EQ(session.world().digest(), world.digest());
}

}  // namespace
}  // namespace reprise::support
