// A rewind undoes everything, and reading a past tick changes nothing.
#include <gmock/gmock.h>

#include "core/laws/scenarios.hpp"
#include "support/generator_context.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

constexpr HistoryOptions ring_of_eight{8, Confirming::OnRequest};

/// Random commands and steps, none of them in the scenario.
void step_off_scenario(World& world, Random& random, std::uint64_t ticks) {
  GeneratorContext context{Random(random.bits()), {}};
  for (std::uint64_t done = 0;; ++done) {
    if (random.one_in(2)) refresh_context(context, world);
    for (auto draws = random.below(4); draws > 0 && !context.bodies.empty(); --draws) {
      for (protocol::CommandT& command : random_commands(context))
        refusal_of([&] { world.apply(batch_of(std::move(command))); });
    }
    if (done == ticks) return;
    world.step();
  }
}

World world_with_ring(const RandomScenario& scenario) {
  World world = world_of(scenario.scene);
  world.set_history(ring_of_eight);
  return world;
}

void replay_scenario(World& world, const RandomScenario& scenario, std::uint64_t end) {
  while (world.tick() < end) {
    for (const ScenarioBatch& sent : scenario.ticks[world.tick()]) {
      if (sent.valid) world.apply(sent.batch);
    }
    world.step();
  }
}

TEST(Rewind, UndoesAnyWrongFutureAndLeavesTheSameTrueOne) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    const auto stray_and_return = [&](World& world) {
      if (!random.one_in(3)) return;
      const std::uint64_t tick = world.tick(), digest = world.digest();
      const Bytes before = world.snapshot();
      step_off_scenario(world, random, random.below(5));
      const std::uint64_t back = tick - std::min(random.below(4), tick - world.confirmed_tick());
      world.rewind(back);
      world.validate();
      replay_scenario(world, scenario, tick);
      ASSERT_EQ(snapshot_difference(before, world.snapshot()), "") << back << " to " << tick;
      ASSERT_EQ(world.digest(), digest);
    };
    EXPECT_EQ(difference(play(scenario), play(scenario, world_with_ring(scenario),
                                              {.before_commands = stray_and_return})),
              "");
  });
}

TEST(Rewind, ReadingPastTicksGivesTheirStatesAndChangesNothing) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    const Observations observations = play(scenario);
    const auto read_the_past = [&](const World& world) {
      if (world.tick() < 9 || !random.one_in(2)) return;
      const std::uint64_t tick = world.tick() - random.below(9);
      const World& past = world.at(tick);
      const auto& expected = root_of<protocol::Snapshot>(observations[tick - 1].snapshot);
      ASSERT_EQ(past.hash(), expected.hash());
      ASSERT_EQ(past.events().size(), expected.events()->size());
      ASSERT_EQ(past.digest(), expected.digest()) << tick << " from " << world.tick();
      if (random.one_in(4)) past.validate();
      const ScenarioRay& ray = random.pick(scenario.rays);
      if (!random.one_in(8)) return;
      const World copy = World::from_snapshot(observations[tick - 1].snapshot);
      ASSERT_EQ(past.cast_ray(ray.origin, ray.translation).value_or(protocol::HitT{}).fraction,
                copy.cast_ray(ray.origin, ray.translation).value_or(protocol::HitT{}).fraction);
    };
    const Playback reading{.before_commands = read_the_past,
                           .apply =
                               [&](World& world, const protocol::BatchT& batch) {
                                 read_the_past(world);
                                 world.apply(batch);
                               },
                           .step =
                               [&](World& world) {
                                 read_the_past(world);
                                 world.step();
                                 read_the_past(world);
                               }};
    EXPECT_EQ(difference(observations, play(scenario, world_with_ring(scenario), reading)), "");
  });
}

TEST(Rewind, ControlAWriteThatSkipsTheBarrierSurvivesARewind) {
  World world = world_with_ring(control_scenario());
  const Bytes before = world.snapshot();
  world.digest();
  world.save_checkpoint();
  WorldState& state = WorldAccess::state(world);
  state.bodies[state.order.find(ScenarioOptions{}.floor_id)].user_value = 7;
  EXPECT_THAT(refusal_of([&] { world.validate(); })->what(), testing::HasSubstr("digest"));
  world.step();
  world.rewind(0);
  EXPECT_THAT(snapshot_difference(before, world.snapshot()), testing::HasSubstr("user_value"));
}

/// Repeats what it is shown in a world of its own.
struct Mirror : WorldObserver {
  explicit Mirror(World start) : copy(std::move(start)) {}
  void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override {
    EXPECT_EQ(world.tick(), copy.tick());
    EXPECT_EQ(source, protocol::BatchSource(world.tick() % 3));
    copy.apply(commands);
    std::ranges::copy(copy.changed_bodies(), std::inserter(changed, changed.end()));
  }
  void on_step(const World& world) override {
    copy.step();
    std::ranges::copy(copy.changed_bodies(), std::inserter(changed, changed.end()));
    EXPECT_EQ(world.digest(), copy.digest());
    EXPECT_TRUE(std::ranges::includes(world.changed_bodies(), std::exchange(changed, {})));
  }

  World copy;
  std::set<Id> changed;
};

TEST(Rewind, TheObserverSeesEachConfirmedTickOnceAndNothingThatWasUndone) {
  const RandomScenario scenario = control_scenario();
  World world = world_with_ring(scenario);
  Mirror mirror(world_of(scenario.scene));
  world.set_observer(&mirror);
  Random random(5);
  for (std::uint64_t tick = 0; tick < scenario.ticks.size(); ++tick) {
    step_off_scenario(world, random, random.below(3));
    world.rewind(tick);
    replay_scenario(world, scenario, tick + 1);
    if (random.one_in(6)) world.confirm(tick + 1 - random.below(2));
    ASSERT_EQ(mirror.copy.tick(), world.confirmed_tick());
    ASSERT_EQ(mirror.copy.hash(), world.confirmed().hash());
  }
  world.set_history({});
  EXPECT_EQ(snapshot_difference(mirror.copy.snapshot(), world.snapshot()), "");
}

TEST(Rewind, ATickOutsideTheRingOrBelowTheConfirmedOneIsRefusedAndNothingChanges) {
  const RandomScenario scenario = control_scenario();
  World world = world_of(scenario.scene);
  const auto refusal = [&](std::uint64_t tick) {
    const Bytes before = world.snapshot();
    std::string text = refusal_text([&] { world.rewind(tick); });
    EXPECT_EQ(world.snapshot(), before);
    return text;
  };
  replay_scenario(world, scenario, 2);
  EXPECT_THAT(refusal(1), testing::HasSubstr("keeps no history"));
  world.set_history({.ticks = 8});
  replay_scenario(world, scenario, 4);
  EXPECT_THAT(refusal(3), testing::HasSubstr("confirms each tick"));
  EXPECT_EQ(world.at(2).tick(), 2U);
  world.set_history(ring_of_eight);
  replay_scenario(world, scenario, 20);
  EXPECT_EQ(world.confirmed_tick(), 12U);
  EXPECT_EQ(refusal(11), "tick: 11 is outside the ring of checkpoints, which holds ticks 12 to 20");
  EXPECT_EQ(refusal(21), "tick: 21 is after the present tick, 20");
  world.confirm(15);
  EXPECT_EQ(refusal(14), "tick: 14 is below the confirmed tick, 15");
  world.rewind(15);
  EXPECT_EQ(world.oldest_tick(), 12U);
  EXPECT_TRUE(refusal_of([&] { world.set_history({0, Confirming::OnRequest}); }));
}

TEST(Rewind, ANamedStateCanBeReturnedToFromAnyBranch) {
  const RandomScenario scenario = control_scenario();
  World world = world_with_ring(scenario);
  replay_scenario(world, scenario, 20);
  world.save_state("fork");
  replay_scenario(world, scenario, 40);
  const Bytes end = world.snapshot();
  Random random(3);
  for (int branch = 0; branch < 2; ++branch) {
    step_off_scenario(world, random, 12);
    world.load_state("fork");
    EXPECT_EQ(world.oldest_tick(), 20U);
    replay_scenario(world, scenario, 40);
    EXPECT_EQ(snapshot_difference(end, world.snapshot()), "");
  }
  EXPECT_THAT(world.state_names(), testing::ElementsAre("fork"));
  Mirror mirror{World()};
  world.set_observer(&mirror);
  EXPECT_EQ(refusal_of([&] { world.load_state("fork"); })->code(), ErrorCode::InUse);
  world.drop_state("fork");
  EXPECT_EQ(refusal_of([&] { world.load_state("fork"); })->code(), ErrorCode::NotFound);
}

}  // namespace
}  // namespace reprise::support
