#include "core/rollback/network.hpp"

#include <gmock/gmock.h>

namespace reprise::support {
namespace {

using testing::HasSubstr;

std::uint64_t count_from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

/// Four players, then a late joiner, a spectator, a reconnect, the owner's commands and a leave.
void play_whole_match(SimulatedMatch& game, std::uint64_t ticks) {
  for (Id player = 1; player <= 4; ++player) game.add_client(player);
  game.run(ticks / 5);
  game.add_client(5);
  game.add_client(0);
  game.run(ticks / 5);
  SimulatedClient& dropped = *std::next(game.clients.begin());
  dropped.online = false;
  game.run(20 + game.random.below(40));
  game.connect(dropped);
  game.match.apply(batch_of(set_position(4, {-2, 3, 1})));
  game.match.schedule(game.world.confirmed_tick(), 7, 1, batch_of(set_position(4, {2, 3, -1})));
  game.run(ticks / 5);
  game.match.leave(4, game.world.tick() + game.random.below(20));
  game.run(ticks - game.world.tick());
}

void expect_agreement(SimulatedMatch& game, std::uint64_t ticks) {
  const auto on_time = game.run_on_time();
  EXPECT_EQ(game.world.tick(), ticks);
  EXPECT_GE(game.world.confirmed_tick(), ticks - 20);
  EXPECT_EQ(first_difference(game.log, on_time), "");
  for (const SimulatedClient& client : game.clients) {
    SCOPED_TRACE("player " + std::to_string(client.player));
    EXPECT_EQ(first_difference(client.log, on_time), "");
    EXPECT_GE(client.log.seen_tick, ticks - 45);
    EXPECT_GT(client.log.ticks.size(), ticks / 2);
    EXPECT_EQ(client.geometry_received, 1U);
    EXPECT_EQ(client.session->statistics().rollbacks > 0, client.player != 0);
    EXPECT_EQ(client.session->statistics().redo.reused_body_ticks > 0, client.player != 0);
  }
  EXPECT_GT(game.match.statistics().redo.reused_body_ticks, 0U);
  EXPECT_EQ(game.match.statistics().desyncs, 0U);
  EXPECT_GT(game.match.statistics().checks_compared, 3 * ticks);
  EXPECT_GT(game.match.statistics().rollbacks, 0U);
  EXPECT_EQ(pit_memory(game.world.confirmed()).departures, 1U);
}

TEST(Network, EveryPeerConfirmsWhatTheSameInputsGiveOnTimeOverALongMatch) {
  const std::uint64_t ticks = count_from_environment("REPRISE_MATCH_TICKS", 1500);
  SimulatedMatch game(1);
  play_whole_match(game, ticks);
  expect_agreement(game, ticks);
  EXPECT_GT(pit_memory(game.world).goals, 0U);
  EXPECT_GT(pit_memory(game.world).shots, ticks / 50);
  EXPECT_GT(game.clients.front().log.cancelled, 0U);
  const MatchStatistics host = game.match.statistics(),
                        own = game.clients.front().session->statistics();
  std::cout << "host: " << host.rollbacks << " rollbacks, " << host.substituted_inputs
            << " substitutes; player 1: " << own.rollbacks << " rollbacks of " << own.rollback_ticks
            << " ticks, " << game.clients.front().up.bytes_sent / ticks << " bytes a tick up and "
            << game.clients.front().down.bytes_sent / ticks << " down\n";
}

TEST(Network, EveryPeerConfirmsWhatTheSameInputsGiveOnTimeOverManySeeds) {
  const std::uint64_t first = count_from_environment("REPRISE_FIRST_SEED", 1);
  const std::uint64_t count = count_from_environment("REPRISE_MATCH_SEEDS", 4);
  for (std::uint64_t seed = first; seed < first + count && !HasFailure(); ++seed) {
    SCOPED_TRACE("REPRISE_FIRST_SEED=" + std::to_string(seed));
    protocol::MatchSettingsT settings;
    settings.input_delay_ticks = std::uint32_t(seed % 3);
    settings.substitute = protocol::Substitute(seed % 2);
    settings.event_slack_ticks = std::uint32_t(seed % 4);
    SimulatedMatch game(seed, settings);
    play_whole_match(game, 300);
    expect_agreement(game, 300);
  }
}

TEST(Network, EachOneOffInputIsConfirmedExactlyOnce) {
  SimulatedMatch game(3);
  SimulatedClient& client = game.add_client(1);
  game.run(600);
  std::uint64_t confirmed = 0;
  const auto count_in = [&](const protocol::BatchT& batch) {
    const auto* input = batch.commands[0]->action.AsSetInput();
    confirmed += input != nullptr && !input->once.empty() ? 1 : 0;
  };
  // The client only receives from here on, so that no more inputs are sent.
  for (int frame = 0; frame < 30; ++frame) {
    client.session->advance();
    for (const Bytes& message : client.session->take_messages())
      game.match.receive(client.peer, message);
    game.match.advance();
    for (const Bytes& message : game.match.messages_for(client.peer))
      client.session->receive(message);
  }
  for (const auto& [tick, batches] : game.confirmed_batches)
    std::ranges::for_each(batches, count_in);
  EXPECT_GT(client.shots_sent, 5U);
  EXPECT_EQ(confirmed, client.shots_sent);
}

TEST(Network, AClientWhoseClockIsFastOrSlowKeepsPaceWithTheHost) {
  for (const double period : {0.95, 1.05}) {
    SimulatedMatch game(4);
    SimulatedClient& client = game.add_client(1);
    client.period_ms = period * frame_ms;
    game.run(120);
    for (int i = 0; i < 600; ++i) {
      game.run(1);
      // The way to the host takes 3 to 6 ticks. Left alone, the clocks would part by 36.
      const auto lead = std::int64_t(client.session->world().tick() - game.world.tick());
      ASSERT_THAT(lead, testing::AllOf(testing::Ge(1), testing::Le(13))) << period;
    }
    EXPECT_EQ(game.match.statistics().substituted_inputs, 0U);
  }
}

TEST(Network, LargeInputsAndALargeBatchCrossInPiecesOfAtMost1200Bytes) {
  SimulatedMatch game(5);
  SimulatedClient& client = game.add_client(1);
  game.run(30);
  protocol::WriteMemoryT write;
  write.size = 50'000;
  write.offset = 1000;
  write.bytes.assign(49'000, 7);
  game.match.apply(batch_of(command_of(std::move(write))));
  for (int i = 0; i < 120; ++i) {
    client.session->hold(Bytes(256, std::uint8_t(i)));
    game.run(1);
  }
  EXPECT_EQ(client.session->world().confirmed().memory().size(), 50'000U);
  EXPECT_GT(client.log.seen_tick, 120U);
  EXPECT_EQ(first_difference(client.log, game.run_on_time()), "");
}

TEST(Network, AFloodOfEarlyInputsFromOnePlayerHoldsNoOtherUp) {
  SimulatedMatch game(8);
  const SimulatedClient& client = game.add_client(1);
  game.run(60);
  game.match.join(2);
  for (std::uint64_t tick = 60; tick < 660; ++tick)
    game.match.add_input(2, tick, {Bytes(256, std::uint8_t(tick)), Bytes(256, 1)});
  game.run(100);
  EXPECT_EQ(client.session->statistics().stalls, 0U);
  EXPECT_EQ(game.match.statistics().substituted_inputs, 0U);
  EXPECT_EQ(first_difference(client.log, game.run_on_time()), "");
}

TEST(Network, AReconnectKeepsAnAgreedLeaveAndAOneOffInputThatNeverArrived) {
  SimulatedMatch game(9);
  SimulatedClient& client = game.add_client(1);
  game.run(60);
  game.match.leave(1, 120);
  client.online = false;
  client.session->send_once(Bytes{1, 2, 3});
  game.run(5);
  game.connect(client);
  game.run(100);
  int arrivals = 0;
  for (const auto& [tick, batches] : game.confirmed_batches) {
    for (const protocol::BatchT& batch : batches) {
      const auto* input = batch.commands[0]->action.AsSetInput();
      arrivals += input != nullptr && input->once.size() == 3 ? 1 : 0;
    }
  }
  EXPECT_EQ(arrivals, 1);
  EXPECT_THAT(game.world.players(), testing::IsEmpty());
  EXPECT_FALSE(client.session->is_playing());
  game.match.join(1);
  EXPECT_FALSE(game.match.is_connected(client.peer));
}

/// Plays with one client whose rules go wrong in one tick, and gives the host's reports.
std::vector<DesyncReport> reports_with(const Rules& fault, std::uint64_t fault_tick) {
  SimulatedMatch game(6);
  game.add_client(1);
  SimulatedClient& faulty = game.add_client(2, [&](RulesTick& tick) {
    pit_rules(tick);
    if (tick.world().tick() == fault_tick) fault(tick);
  });
  game.run(fault_tick + 150);
  EXPECT_EQ(faulty.resynchronised, 1U);
  EXPECT_EQ(game.match.statistics().desyncs, 1U);
  const auto on_time = game.run_on_time();
  EXPECT_EQ(first_difference(faulty.log, on_time), "tick " + std::to_string(fault_tick + 1));
  EXPECT_GT(faulty.log.seen_tick, fault_tick + 100);
  EXPECT_EQ(faulty.log.ticks.at(faulty.log.seen_tick), on_time.at(faulty.log.seen_tick));
  return game.match.take_desync_reports();
}

TEST(Desync, RulesThatPushABodyByAVariableOfTheirOwnAreCaughtAndTheBodyIsNamed) {
  double calls = 0;
  const auto reports = reports_with(
      [&](RulesTick& tick) { tick.apply(set_linear_velocity(4, {0, ++calls / 8, 0})); }, 80);
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_THAT(
      describe(reports[0]),
      testing::AllOf(HasSubstr("player 2 first differs from the host at tick 81, in the hash"),
                     HasSubstr("body 4: ")));
  EXPECT_EQ(reports[0].state_tick, 81U);
  EXPECT_THAT(reports[0].comparison.bodies, testing::Contains(4U));
  EXPECT_EQ(World::from_snapshot(reports[0].host_state).digest(), reports[0].host_digest);
  EXPECT_EQ(root_of<protocol::Snapshot>(reports[0].peer_state).digest(), reports[0].peer_digest);
}

TEST(Desync, AWrongScoreIsCaughtAsAWrongPoseIs) {
  const auto reports =
      reports_with([](RulesTick& tick) { ++tick.memory_as<PitMemory>().departures; }, 60);
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_THAT(describe(reports[0]), testing::AllOf(HasSubstr("at tick 61, in the digest alone"),
                                                   HasSubstr("memory[16]: 0 and 1")));
}

TEST(Network, NoDamagedMessageDoesMoreThanThrow) {
  SimulatedMatch game(7);
  SimulatedClient& client = game.add_client(1);
  SimulatedClient& other = game.add_client(2);
  game.run(60);
  game.match.schedule(game.world.tick() + 5, 1, 1, batch_of(set_position(4, {2, 3, -1})));
  int refusals = 0;
  const auto try_damage = [&](const Bytes& sound,
                              const std::function<void(const Bytes&)>& receive) {
    for (std::size_t place = 0; place < sound.size(); ++place) {
      refusals +=
          refusal_of([&] { receive({sound.begin(), sound.begin() + std::ptrdiff_t(place)}); }) ? 1
                                                                                               : 0;
      Bytes damaged = sound;
      damaged[place] = std::uint8_t(game.random.bits());
      refusal_of([&] { receive(damaged); });
    }
  };
  const Bytes down = game.match.messages_for(client.peer)[0],
              up = client.session->take_messages()[0];
  try_damage(down, [&](const Bytes& bytes) {
    client.session->receive(bytes);
    client.session->update();
  });
  try_damage(up, [&](const Bytes& bytes) { game.match.receive(client.peer, bytes); });
  EXPECT_EQ(refusals, int(down.size() + up.size()));
  EXPECT_THAT(refusal_of([&] { game.match.receive(client.peer, down); })->what(),
              HasSubstr("not a message for this side"));
  game.clients.pop_front();
  game.run(100);
  EXPECT_GT(other.log.seen_tick, 110U);
  EXPECT_EQ(first_difference(other.log, game.run_on_time()), "");
}

}  // namespace
}  // namespace reprise::support
