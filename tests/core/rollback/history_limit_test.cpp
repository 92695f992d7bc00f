// Trimming a history to a size, the size of saved states, and skipping ticks.
#include <gmock/gmock.h>

#include "core/rollback/network.hpp"
#include "reprise/limits.hpp"
#include "reprise/saved_states.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

using testing::HasSubstr;

void play_ticks(World& world, int ticks) {
  for (; ticks > 0; --ticks) {
    run_rules(world, pit_rules);
    world.step();
  }
}

TEST(TrimmedHistory, KeepsWithinItsBytesForgetsOnlyConfirmedTicksAndChangesNoBit) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Random random(seed);
    const HistoryOptions options{std::uint32_t(1 + random.below(24)),
                                 seed % 3 == 0 ? Confirming::EachTick : Confirming::OnRequest};
    World trimmed = pit_world(), whole = pit_world();
    const auto on_both = [&](const auto& change) {
      change(trimmed);
      change(whole);
    };
    on_both([&](World& world) { world.set_history(options); });
    for (int turn = 0; turn < 300; ++turn) {
      const std::uint64_t confirmed = whole.confirmed_tick();
      const std::uint64_t open = confirmed + random.below(whole.tick() - confirmed + 1);
      const std::uint64_t choice = random.below(10);
      const double x = random.between(-3, 3);
      on_both([&](World& world) {
        if (choice == 0 && options.confirming == Confirming::OnRequest) world.rewind(open);
        if (choice == 1 || choice == 2) world.confirm(open);
        if (choice == 3) world.apply(batch_of(set_position(4, {x, 2, 0})));
        if (choice > 3) play_ticks(world, 1);
      });
      const auto max_bytes = std::size_t(random.below(whole.history_bytes() * 2));
      const std::size_t bytes = trimmed.trim_history(max_bytes);
      ASSERT_EQ(bytes, trimmed.history_bytes());
      ASSERT_TRUE(bytes <= max_bytes || trimmed.oldest_tick() == trimmed.confirmed_tick());
      ASSERT_EQ(trimmed.confirmed_tick(), whole.confirmed_tick());
      const std::uint64_t oldest = trimmed.oldest_tick();
      const std::uint64_t past = oldest + random.below(trimmed.tick() - oldest + 1);
      ASSERT_EQ(trimmed.at(past).digest(), whole.at(past).digest());
      ASSERT_EQ(trimmed.at(past).events().size(), whole.at(past).events().size());
      if (oldest == 0) continue;
      ASSERT_THAT(refusal_text([&] { trimmed.at(oldest - 1); }), HasSubstr("outside the ring"));
    }
    trimmed.validate();
    EXPECT_EQ(trimmed.snapshot(), whole.snapshot());
  }
}

TEST(TrimmedHistory, GivesItsMemoryBackAndGrowsAgainWhenItHasRoom) {
  World world = pit_world();
  world.set_history({100});
  play_ticks(world, 120);
  const std::size_t full = world.history_bytes();
  std::size_t frames = 0;
  for (std::uint64_t tick = 20; tick < 120; ++tick)
    frames += WorldAccess::core(world).history.at(tick).bytes();
  EXPECT_THAT(full, testing::AllOf(testing::Ge(frames), testing::Lt(frames * 11 / 10)));
  EXPECT_EQ(world.trim_history(full), full);
  EXPECT_EQ(world.oldest_tick(), 20U);
  EXPECT_LE(world.trim_history(full / 2), full / 2);
  EXPECT_NEAR(double(world.oldest_tick()), 70, 15);
  EXPECT_LT(world.trim_history(0), full / 20);
  EXPECT_EQ(world.oldest_tick(), 120U);
  for (int tick = 0; tick < 110; ++tick) {
    play_ticks(world, 1);
    world.trim_history(2 * full);
  }
  EXPECT_EQ(world.oldest_tick(), world.tick() - 100);
}

TEST(TrimmedHistory, CountsDestroyedGeometryUntilItsTickIsForgotten) {
  World world = pit_world();
  world.set_history({10});
  const std::weak_ptr<const Geometry> mesh = WorldAccess::state(world).geometry.find(1)->geometry;
  world.apply(batch_of(destroy_body(1)));
  const std::size_t before = world.history_bytes();
  world.apply(batch_of(destroy_geometry(1)));
  EXPECT_GE(world.history_bytes(), before + mesh.lock()->counted_bytes() + sizeof(GeometryEntry));
  world.step();
  world.trim_history(0);
  EXPECT_TRUE(mesh.expired());
}

TEST(TrimmedHistory, AMatchStillReportsADesyncAndKnowsARepeatedBatch) {
  SimulatedMatch game(7);
  game.max_history_bytes = 0;
  game.add_client(1);
  const SimulatedClient& faulty = game.add_client(2, [](RulesTick& tick) {
    pit_rules(tick);
    if (tick.world().tick() == 40) ++tick.memory_as<PitMemory>().departures;
  });
  const protocol::BatchT batch = batch_of(set_position(4, {2, 3, -1}));
  game.match.schedule(80, 7, 1, batch);
  game.run(120);
  EXPECT_EQ(game.world.oldest_tick(), game.world.confirmed_tick());
  EXPECT_FALSE(game.match.schedule(80, 7, 1, batch));
  EXPECT_EQ(faulty.resynchronised, 1U);
  const auto reports = game.match.take_desync_reports();
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_THAT(describe(reports[0]), HasSubstr("memory[16]: 0 and 1"));
}

TEST(SavedStates, CountEachSnapshotAndTheirSharedGeometryOnce) {
  const World world = pit_world();
  const std::size_t snapshot = world.snapshot_without_geometry().size();
  SavedStates states;
  states.save("a", world);
  const std::size_t one = states.bytes();
  EXPECT_GT(one, snapshot);
  states.save("a", world);
  states.save("b", world);
  EXPECT_EQ(states.bytes(), one + snapshot);
  states.drop("a");
  states.drop("b");
  EXPECT_EQ(states.bytes(), 0U);
}

TEST(SkippingTicks, GivesASoundWorldThatMovesAsItWouldHave) {
  for (int ticks = 0; ticks < 60; ticks += 3) {
    World world = pit_world();
    world.set_history({8, Confirming::OnRequest});
    world.apply(parse_json<protocol::BatchT>(R"({"commands": [{"add_player": {"player": 1}}]})"));
    play_ticks(world, ticks);
    if (ticks % 2 == 0) world.apply(batch_of(destroy_body(4)));
    World plain = World::from_snapshot(world.snapshot());
    world.digest();
    world.skip_to_tick(5000);
    world.validate();
    EXPECT_TRUE(world.events().empty());
    EXPECT_EQ(world.oldest_tick(), 5000U);
    EXPECT_EQ(world.confirmed_tick(), 5000U);
    World loaded = World::from_snapshot(world.snapshot());
    for (World* each : {&world, &plain, &loaded}) each->step();
    EXPECT_EQ(world.hash(), plain.hash());
    EXPECT_EQ(world.events().size(), plain.events().size());
    EXPECT_EQ(world.digest(), loaded.digest());
    world.rewind(5000);
    world.step();
    EXPECT_EQ(world.digest(), loaded.digest());
  }
}

TEST(SkippingTicks, IsRefusedBackwardPastTheLastTickAndWhileTheWorldIsFollowed) {
  SimulatedMatch game(1);
  World& world = game.world;
  game.run(5);
  EXPECT_THAT(refusal_text([&] { world.skip_to_tick(9); }), HasSubstr("a match holds"));
  game.match.finish();
  EXPECT_THAT(refusal_text([&] { world.skip_to_tick(9); }), HasSubstr("has an observer"));
  world.set_observer(nullptr);
  EXPECT_EQ(refused_field([&] { world.skip_to_tick(4); }), "tick");
  EXPECT_EQ(refused_field([&] { world.skip_to_tick(limits::max_tick + 1); }), "tick");
  EXPECT_EQ(world.tick(), 5U);
}

}  // namespace
}  // namespace reprise::support
