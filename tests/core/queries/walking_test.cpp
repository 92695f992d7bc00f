// A character among things that stand still.
#include <filesystem>

#include "core/queries/walker.hpp"

namespace reprise::mechanics {
namespace {

/// Body 2: a slope that rises along x from the origin, `length` long.
std::string slope_body(double angle, double length = 20) {
  const Q rotation = turn({0, 0, 1}, angle);
  return fixed_body(2, rotation * V{length / 2, -1, 0}, box({length / 2, 1, 20}), rotation);
}

/// Five steps that start at x = 0, and a landing.
std::string stair_bodies(double rise, double run, V origin = {}) {
  std::string bodies = level_floor(origin);
  for (int i = 0; i < 5; ++i)
    bodies +=
        fixed_body(2 + i, origin + V{10 + i * run, (i + 0.5) * rise, 0}, box({10, rise / 2, 20}));
  return bodies;
}

TEST(Walking, KeepsItsVelocityAndHeightAcrossSeams) {
  std::string tiles, heights;
  for (int i = 0; i < 6; ++i) tiles += fixed_body(1 + i, {i + 0.5, -0.5, 0}, box({0.5, 0.5, 9}));
  for (int i = 0; i < 400; ++i) heights += "0,";
  Walker walker(
      tiles + fixed_body(9, {6, 0, -2}, geometry(1)), {0.5, 0, 0}, "",
      fill(R"({"id": 1, "height_field": {"columns": 20, "rows": 20, "heights": [$]}})", heights));
  walker.move({3, 7, 1});
  double worst = 0;
  for (int tick = 1; tick <= 240; ++tick) {
    EXPECT_EQ(walker.run(1), 0);
    worst = std::max({worst, norm(walker.feet() - V{0.5 + tick / 20.0, 0, tick / 60.0}),
                      norm(read(walker.state().velocity) - V{3, 0, 1})});
  }
  print_measured("worst error in place (m) or velocity (m/s)", worst, 1e-4);
}

TEST(Walking, StandsStillOnASlopeAndFallsAsleep) {
  Walker walker(slope_body(40 * degree), {5, 5, 0});
  walker.run(30);
  ASSERT_TRUE(walker.state().grounded);
  EXPECT_NEAR(walker.state().ground_normal.x(), -std::sin(40 * degree), 1e-5);
  EXPECT_NEAR(walker.feet().x, 5, 1e-9);
  const V landed = walker.feet();
  for (int tick = 0; tick < 60; ++tick) {
    walker.move({});
    walker.run(1);
  }
  EXPECT_EQ(walker.feet(), landed);
  EXPECT_FALSE(walker.awake());
  walker.move({0, 0, 0.01});
  walker.run(120);
  EXPECT_NEAR(walker.feet().z, 0.02, 1e-6);
}

TEST(Walking, CrossesASlopeOnItsHeadingAndKeepsToTheGroundOverTheCrest) {
  for (const double angle : {10 * degree, 45 * degree}) {
    const V crest{4 * std::cos(angle), 4 * std::sin(angle), 0};
    Walker walker(level_floor() + slope_body(angle, 4) +
                      fixed_body(3, crest + V{10, -0.1, 0}, box({10, 0.1, 20})),
                  {-2, 0, 0});
    walker.move({8, 0, 2});
    EXPECT_EQ(walker.run(60), 0);
    EXPECT_LT(norm(walker.feet() - V{6, crest.y, 2}), 1e-3);
    walker.move({-8, 0, 2});
    EXPECT_EQ(walker.run(60), 0);
    EXPECT_LT(norm(walker.feet() - V{-2, 0, 4}), 1e-3);
  }
}

TEST(Walking, ASteepSlopeBlocksItAndSlidesItDown) {
  for (const double angle : {48 * degree, 60 * degree, 85 * degree}) {
    Walker walker(level_floor() + slope_body(angle), {-1, 0, 0});
    walker.move({4, 0, 1});
    EXPECT_EQ(walker.run(60), 0);
    EXPECT_LT(norm(walker.feet() - V{-0.3 * std::tan(angle / 2), 0, 1}), 2e-3);

    const V normal{-std::sin(angle), std::cos(angle), 0}, up{normal.y, -normal.x, 0};
    const V start = 8 * up + 0.3 * normal - V{0, 0.3, 0};
    Walker slider(level_floor() + slope_body(angle), start);
    EXPECT_EQ(slider.run(60), 60);
    EXPECT_LT(norm(slider.feet() - (start - 5 * std::sin(angle) * up)), 2e-3);
    slider.move({4, 0, 0});
    slider.run(60);
    EXPECT_NEAR(slider.feet().y, 0, 2e-3);
  }
}

TEST(Walking, ClimbsAndDescendsStairsWithoutLeavingThem) {
  for (const V origin : {V{}, far_out}) {
    for (const auto& [rise, run] : {std::pair{0.18, 0.25}, {0.35, 0.4}}) {
      for (const V velocity : {V{0.25, 0, 0}, V{2, 0, 2}, V{6, 0, 0}}) {
        SCOPED_TRACE(fill("rise $, velocity $", rise, velocity));
        Walker walker(stair_bodies(rise, run, origin), origin + V{-0.5, 0, 0});
        const int ticks = int(180 / velocity.x);
        walker.move(velocity);
        EXPECT_EQ(walker.run(ticks), 0);
        EXPECT_LT(norm(walker.feet() - origin - V{2.5, 5 * rise, 3 * velocity.z / velocity.x}),
                  0.05);
        walker.move(-1 * velocity);
        EXPECT_EQ(walker.run(ticks), 0);
        EXPECT_NEAR(walker.feet().y, 0, 1e-3);
      }
    }
  }
}

TEST(Walking, AStepAboveItsLimitBlocksItAndIsFallenFrom) {
  for (const auto& [rise, limit] : {std::pair{0.36, 0.35}, {0.2, 0.15}, {0.6, 0.55}}) {
    for (const double speed : {0.5, 8.0}) {
      Walker walker(stair_bodies(rise, 2), {-0.5, 0, 0}, fill(R"("step_height": $)", limit));
      walker.move({speed, 0, 0});
      EXPECT_EQ(walker.run(90), 0);
      EXPECT_LT(walker.feet().x, -0.25);
      EXPECT_NEAR(walker.feet().y, 0, 2e-3);
    }
  }
  Walker walker(stair_bodies(1, 2), {1, 1, 0});
  walker.move({-2, 0, 0});
  EXPECT_GT(walker.run(90), 10);
  EXPECT_LT(norm(walker.feet() - V{-2, 0, 0}), 1e-3);
}

TEST(Walking, ClimbsAndDescendsTheSharedStairs) {
  const std::filesystem::path folder = REPRISE_SOURCE_DIR "/../shared/meshes";
  if (!std::filesystem::exists(folder / "stairs.obj")) GTEST_SKIP() << folder << " is absent";
  const auto walker_with = [&](double step_height) {
    Walker walker("", {});
    const std::string scene =
        fill(R"({"geometry": [{"id": 1, "mesh": {"file": "stairs.obj"}}], "bodies": [$],
                 "characters": [{"id": 100, "position": [-2, 0, 0.2], "step_height": $}]})",
             level_floor() + fixed_body(2, {0, 0.087425, 0}, geometry(1)), step_height);
    walker.world = Scene::from_file(folder / "scene.json", scene).make_world();
    walker.move({1.5, 0, 0});
    EXPECT_EQ(walker.run(120), 0);
    return walker;
  };
  EXPECT_NEAR(walker_with(0.45).feet().y, 0, 1e-3);
  Walker walker = walker_with(0.5);
  print_measured("off the top of the stairs (m)", norm(walker.feet() - V{1, 2, 0.2}), 1e-3);
  walker.move({-1.5, 0, 0});
  EXPECT_EQ(walker.run(120), 0);
  print_measured("off the foot of the stairs (m)", norm(walker.feet() - V{-2, 0, 0.2}), 1e-3);
}

TEST(Walking, AJumpFollowsItsParabolaAndCannotBeRepeatedInTheAir) {
  Walker walker(level_floor(), {});
  walker.move({2, 0, 0}, 5);
  for (int tick = 1; tick < 60; ++tick) {
    if (tick == 20) walker.move({2, 0, 0}, 5);
    ASSERT_EQ(walker.run(1), 1);
    const double t = tick / 60.0;
    EXPECT_LT(norm(walker.feet() - V{2 * t, 5 * t - 5 * t * t, 0}), 1e-4);
  }
  EXPECT_EQ(walker.run(30), 0);
  EXPECT_NEAR(walker.feet().y, 0, 1e-4);
}

TEST(Walking, ACeilingEndsAJump) {
  Walker walker(level_floor() + fixed_body(2, {0, 3, 0}, box({5, 1, 5})), {});
  walker.move({}, 8);
  walker.run(2);
  EXPECT_NEAR(walker.feet().y, 0.2, 1e-4);
  EXPECT_NEAR(walker.state().velocity.y(), 0, 1e-6);
  // A fall of 0.2 m takes 0.2 s.
  EXPECT_EQ(walker.run(30), 11);
}

TEST(Walking, SlidesAlongAWallAndStopsDeadInACorner) {
  for (const double angle : {30 * degree, 90 * degree}) {
    const Q rotation = turn({0, 1, 0}, angle);
    Walker walker(level_floor() + fixed_body(2, {0, 0, -1}, box({20, 3, 1})) +
                      fixed_body(3, rotation * V{0, 0, 1}, box({20, 3, 1}), rotation),
                  {-8, 0, 0.3});
    walker.move({3, 0, -2});
    walker.run(60);
    EXPECT_LT(norm(walker.feet() - V{-5, 0, 0.3}), 1e-3);
    walker.run(120);
    const V stopped = walker.feet();
    EXPECT_LT(norm(stopped - V{-0.3 / std::tan(angle / 2), 0, 0.3}), 1e-3);
    EXPECT_EQ(walker.run(30), 0);
    EXPECT_LT(norm(walker.feet() - stopped), 1e-6);
  }
}

TEST(Walking, PassesThroughNoMeshAtAnySpeed) {
  Walker walker(fixed_body(1, {}, geometry(1)), {0, 50, 0}, "", R"({"id": 1, "mesh": {
      "vertices": [[5, 0, -90], [5, 0, 90], [-90, 0, 0], [5, 90, 0]],
      "triangles": [[0, 1, 2], [0, 1, 3]]}})");
  send(walker.world, R"("set_velocity": {"body": 100, "linear": [0, -900, 0]})");
  walker.run(5);
  walker.move({900, 0, 0});
  walker.run(5);
  EXPECT_LT(norm(walker.feet() - V{4.7, 0, 0}), 1e-3);
}

TEST(Walking, GetsOutOfAnOverlapByTheShortestWayWithoutGainingSpeed) {
  const std::string bodies = level_floor() + fixed_body(2, {10, 0, 0}, box({1, 9, 9}));
  for (const auto& [start, end] : {std::pair<V, V>{{0, -0.1, 0}, {}},
                                   {{0, -1.2, 0}, {}},
                                   {{8.9, 0, 0}, {8.7, 0, 0}},
                                   {{10.4, -0.2, 0}, {11.3, 0, 0}}}) {
    Walker walker(bodies, start);
    walker.run(3);
    EXPECT_LT(norm(walker.feet() - end), 1e-3) << fill("$", walker.feet());
    EXPECT_LT(norm(read(walker.state().velocity)), 1e-3);
  }
}

TEST(Walking, NeverSinksIntoRoughGroundOnARandomWalk) {
  Dice dice(2);
  std::string heights, bodies = fixed_body(1, {-15, 0, -15}, geometry(1));
  for (int i = 0; i < 31 * 31; ++i) {
    const bool rim = i % 31 % 30 == 0 || i / 31 % 30 == 0;
    heights += fill("$,", rim ? 20 : dice.between(0, 0.9));
  }
  for (int id = 2; id < 90; ++id) {
    bodies +=
        fixed_body(id, each_times(dice.in_cube(-1, 1), {9, 1, 9}) + V{0, 1, 0},
                   id % 2 == 0 ? box(dice.in_cube(0.1, 0.9)) : capsule(0.3, 1), dice.rotation());
  }
  Walker walker(
      bodies, {0, 5, 0}, "",
      fill(R"({"id": 1, "height_field": {"columns": 31, "rows": 31, "heights": [$]}})", heights));
  double travelled = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    if (tick % 25 == 0) walker.move(dice.in_cube(-6, 6), tick % 100 == 0 ? 5 : 0);
    const V before = walker.feet();
    walker.world.step();
    travelled += norm(walker.feet() - before);
    const std::string slimmer =
        capsule(0.299, 0.6, fill(R"("position": $)", walker.feet() + V{0, 0.9, 0}));
    ASSERT_THAT(bodies_hit(walker.world, fill(R"("overlap": {"shape": $})", slimmer)),
                testing::ElementsAre(Walker::id))
        << "tick " << tick;
    ASSERT_GT(walker.feet().y, 0);
  }
  EXPECT_GT(travelled, 120);
}

}  // namespace
}  // namespace reprise::mechanics
