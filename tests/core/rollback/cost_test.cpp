// The cost of history must follow what is awake. Work and allocations are counted, not timed.
#include <gmock/gmock.h>

#include "core/rollback/allocations.hpp"
#include "support/objects.hpp"
#include "world/facade/world_access.hpp"
#include "world/stages/stages.hpp"

namespace reprise::support {
namespace {

constexpr std::uint32_t cost_depth = 8;

/// Balls that roll for ever on one ground with sleeping boxes, their ids mixed.
World rollers_among_sleepers(int sleepers) {
  using Type = protocol::BodyType;
  protocol::SceneT scene;
  scene.bodies.push_back(boxed(body_with(1, Type::Static, {0, -1, 0}, box_shape({500, 1, 500}))));
  for (int i = 0; i < 10; ++i) {
    auto ball = body_with(1000 * Id(i) + 5, Type::Dynamic, {-10, 0.5, 2.0 * i}, sphere_shape(0.5));
    ball.name = "a name that is too long for a short string";
    ball.linear_velocity = boxed(protocol::Vec3(-1, 0, 0));
    scene.bodies.push_back(boxed(std::move(ball)));
  }
  for (int i = 0; i < sleepers; ++i) {
    const int row = i / 100;
    scene.bodies.push_back(
        boxed(body_with(2 * Id(i) + 2, Type::Dynamic, {2.0 * (i % 100), 0.5, 2.0 * row},
                        box_shape({0.5, 0.5, 0.5}))));
  }
  World world = world_of(scene);
  for (int tick = 0; tick < 40; ++tick) world.step();
  EXPECT_EQ(world.awake_count(), 10U);
  world.set_history({cost_depth, Confirming::OnRequest});
  for (std::uint32_t tick = 0; tick < cost_depth; ++tick) world.step();
  world.digest();
  return world;
}

/// A step, a rollback, a digest and a look into the past.
void play_frames(World& world, int frames) {
  for (; frames > 0; --frames) {
    world.step();
    world.rewind(world.tick() - cost_depth);
    for (std::uint32_t tick = 0; tick < cost_depth; ++tick) world.step();
    world.digest();
    world.at(world.tick() - 3).digest();
  }
}

std::uint64_t work_of(World& world, const std::function<void()>& action) {
  const std::uint64_t before = WorldAccess::state(world).tracker.work;
  action();
  return WorldAccess::state(world).tracker.work - before;
}

TEST(HistoryCost, SavingRestoringAndDigestingDoTheSameWorkAmongTwentyTimesTheSleepers) {
  World few = rollers_among_sleepers(50), many = rollers_among_sleepers(1000);
  const auto frames_with_a_wake = [](World& world) {
    return work_of(world, [&] {
      play_frames(world, 5);
      world.apply(batch_of(set_linear_velocity(2, {0, 1, 0})));
      world.apply(batch_of(destroy_body(4)));
      play_frames(world, 5);
    });
  };
  const std::uint64_t work = frames_with_a_wake(few);
  EXPECT_GT(work, 10 * cost_depth * 30);
  EXPECT_EQ(frames_with_a_wake(many), work);
  EXPECT_EQ(many.history_bytes(), few.history_bytes());
}

TEST(HistoryCost, WarmingTheCacheReadsWithinABudgetOfWhatIsAwake) {
  const auto warmed_bytes = [](const World& world) {
    return warm_cache(WorldAccess::state(world));
  };
  World world = rollers_among_sleepers(1000);
  EXPECT_LE(warmed_bytes(world), 2048 * world.awake_count());
  protocol::SetGravityT gravity;
  gravity.gravity = boxed(protocol::Vec3(0, -5, 0));
  world.apply(batch_of(command_of(std::move(gravity))));
  EXPECT_GT(warmed_bytes(world), 1000 * sizeof(Body));
}

TEST(HistoryCost, ControlWakingTheSleepersIsCounted) {
  World world = rollers_among_sleepers(1000);
  const std::uint64_t asleep = work_of(world, [&] { play_frames(world, 1); });
  protocol::SetGravityT gravity;
  gravity.gravity = boxed(protocol::Vec3(0, -5, 0));
  world.apply(batch_of(command_of(std::move(gravity))));
  EXPECT_GT(work_of(world,
                    [&] {
                      world.step();
                      world.digest();
                    }),
            10 * asleep);
}

TEST(HistoryCost, ASteadyRollbackAllocatesNothingAndTheRingDoesNotGrow) {
  World world = rollers_among_sleepers(200);
  play_frames(world, 40);
  const std::size_t bytes = world.history_bytes();
  EXPECT_EQ(count_allocations([&] { play_frames(world, 100); }), 0U);
  EXPECT_EQ(world.history_bytes(), bytes);
  EXPECT_GT(count_allocations([&] { world.snapshot(); }), 0U);
}

TEST(HistoryCost, ABodyThatIsAlwaysReusedLeavesNoCandidatesBehind) {
  protocol::SceneT scene;
  for (Id id = 1; id <= 100; ++id) {
    scene.bodies.push_back(
        boxed(body_with(id, protocol::BodyType::Static, {double(id), 0, 0}, sphere_shape(0.3))));
  }
  auto ball = body_with(200, protocol::BodyType::Dynamic, {0, 0.5, 0.5}, sphere_shape(0.3));
  ball.linear_velocity = boxed(protocol::Vec3(30, 0, 0));
  ball.gravity_factor = 0;
  scene.bodies.push_back(boxed(std::move(ball)));
  World world = world_of(scene);
  world.set_history({cost_depth, Confirming::OnRequest});
  for (std::uint32_t tick = 0; tick < cost_depth; ++tick) world.step();
  play_frames(world, 150);
  EXPECT_EQ(world.redo_statistics().reused_share(), 1);
  EXPECT_THAT(WorldAccess::state(world).pairs.size(),
              testing::AllOf(testing::Gt(0), testing::Lt(8)));
}

TEST(HistoryCost, AHistoryThatIsTrimmedOnEveryTickReusesItsFrames) {
  for (const std::size_t share_percent : {0U, 30U, 45U, 70U}) {
    World world = rollers_among_sleepers(200);
    world.set_history({32});
    for (int tick = 0; tick < 40; ++tick) world.step();
    const std::size_t max_bytes = world.history_bytes() * share_percent / 100;
    const auto play = [&] {
      for (int tick = 0; tick < 100; ++tick) {
        world.step();
        world.trim_history(max_bytes);
      }
    };
    play();
    // A reused frame may have to lengthen a list once. A new one takes over ten allocations.
    EXPECT_LT(count_allocations(play), 10U) << share_percent;
    EXPECT_LT(world.tick() - world.oldest_tick(), 25U);
  }
}

TEST(HistoryCost, AWalkingFigureAllocatesNothingInAStepOrARewind) {
  protocol::SceneT scene;
  scene.bodies.push_back(
      boxed(body_with(1, protocol::BodyType::Static, {0, -1, 0}, box_shape({50, 1, 50}))));
  scene.figures.emplace_back(boxed(protocol::FigureDefT{}))->id = 100;
  World world = world_of(scene);
  protocol::WalkToT walk;
  walk.figure = 100;
  walk.target = boxed(protocol::Vec3{0, 0, 40});
  world.apply(batch_of(command_of(walk)));
  world.set_history({cost_depth, Confirming::OnRequest});
  const auto walk_on = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) {
      world.step();
      world.step();
      world.rewind(world.tick() - 1);
      world.confirm(world.tick());
    }
  };
  walk_on(400);
  EXPECT_EQ(count_allocations([&] { walk_on(80); }), 0U);
  EXPECT_GT(world.figure(100)->position.z(), 6);
}

}  // namespace
}  // namespace reprise::support
