#include "core/figures/figure_monitor.hpp"

namespace reprise::mechanics {
namespace {

void walk(World& world, V target, const std::string& more = "", int figure = 1) {
  send(world, fill(R"("walk_to": {"figure": $, "target": $, $})", figure, target, more));
}

/// Walks figure 1 to a target, and expects it to end there without a fall or a slip.
void expect_walk(World& world, V target, double seconds, const std::string& what,
                 const std::string& more = "") {
  FigureMonitor monitor(world);
  monitor.run_for(0.5);
  const std::uint64_t start = world.tick();
  walk(world, target, more);
  EXPECT_TRUE(monitor.run_until(Mode::Standing, seconds)) << what;
  const V end = read(monitor.state().position);
  fmt::print("{}: {:.1f} s, slide {:.2f} mm, turn {:.1f} degrees ({}), past a limit {:.1f} ({})\n",
             what, double(world.tick() - start) / 60, 1000 * monitor.worst.slide,
             monitor.worst.turn, monitor.worst.turn_place, monitor.worst.past_limit,
             monitor.worst.limit_place);
  EXPECT_LT(norm(end - target), 0.1) << what;
  EXPECT_LT(monitor.worst.slide, 0.005) << what;
  EXPECT_EQ(monitor.worst.falls, 0) << what;
}

TEST(FigureWalking, TurnsAndWalksToAnyTargetOnPlantedFeet) {
  World world = figure_world("");
  expect_walk(world, {0, 0, 5}, 7, "ahead");
  expect_walk(world, {0.5, 0, 2}, 8, "behind");
  expect_walk(world, {0.3, 0, 2.1}, 3, "beside");
  expect_walk(world, {-6, 0, 0}, 8, "in haste", R"("speed": 1.6, "facing": [0, 0, 1])");
  EXPECT_GT(world.figure(1)->facing.z(), 0.999);
  expect_walk(world, {-6, 0, 1.5}, 9, "slowly", R"("speed": 0.3)");
}

TEST(FigureWalking, WalksUpAndDownSlopesAndStairs) {
  const double tilt = 20 * degree;
  World hill =
      figure_world("", fixed_body(2, {0, 0, 1}, box({5, 0.001, 6}), turn({1, 0, 0}, -tilt)));
  expect_walk(hill, {0, 2 * std::tan(tilt), 3}, 7, "up a slope");
  expect_walk(hill, {2, 2 * std::tan(tilt), 3}, 7, "across it");
  expect_walk(hill, {2, 0, 0}, 8, "down it");

  std::string stairs;
  for (int i = 0; i < 5; ++i)
    stairs += fixed_body(2 + i, {0, 0.17 * i + 0.085, 3 + 0.3 * i}, box({1, 0.085, 2}));
  World flight = figure_world("", stairs);
  expect_walk(flight, {0, 0.85, 3.2}, 10, "up stairs");
  expect_walk(flight, {0, 0, 0}, 12, "down them");
}

TEST(FigureWalking, GoesRoundABenchAndGivesUpAtAWallOrACliff) {
  World park = figure_world("", fixed_body(2, {0, 0.22, 2}, box({0.9, 0.22, 0.25})));
  expect_walk(park, {0, 0, 4}, 12, "round a bench");

  World yard =
      figure_world(R"("position": [0, 0, 28])", fixed_body(2, {0, 1, 26}, box({30, 1, 0.2})));
  FigureMonitor monitor(yard);
  for (const double z : {20.0, 35.0}) {
    walk(yard, {0, 0, z});
    ASSERT_TRUE(monitor.run_until(Mode::Standing, 45));
    EXPECT_EQ(monitor.state().failure, Failure::Blocked);
  }
  EXPECT_EQ(monitor.worst.falls, 0);
}

TEST(FigureWalking, GoesRoundATableARailAPostAndALowBeam) {
  for (const std::string& obstacle : {fixed_body(2, {0, 0.73, 2}, box({0.7, 0.02, 0.4})),
                                      fixed_body(2, {0, 0.9, 2}, box({0.9, 0.02, 0.02})),
                                      fixed_body(2, {0.06, 1, 2}, box({0.02, 1, 0.02})),
                                      fixed_body(2, {0, 1.65, 2}, box({0.9, 0.05, 0.05}))}) {
    World world = figure_world("", obstacle);
    expect_walk(world, {0, 0, 4}, 12, "round an obstacle");
  }
}

TEST(FigureWalking, GivesUpAtWhatFellsItEveryTime) {
  World world = figure_world("");
  FigureMonitor monitor(world);
  walk(world, {0, 0, 9});
  monitor.step();
  for (int tick = 0; tick < 60 * 90 && monitor.mode() != Mode::Standing; ++tick) {
    if (monitor.mode() == Mode::Walking && monitor.state().position.z() > 1)
      send(world, R"("apply_impulse": {"body": 102, "impulse": [0, 0, -280]})");
    monitor.step();
  }
  EXPECT_GT(monitor.worst.falls, 1);
  EXPECT_EQ(monitor.state().failure, Failure::Blocked);
}

TEST(FigureWalking, RidesAPlatformAndFallsWhenItIsGone) {
  World world = figure_world(R"("position": [0, 1, 0])", R"(
    {"id": 2, "type": "kinematic", "position": [0, 0.9, 0], "shapes": [{"box": {"half_extents": [2, 0.1, 2]}}]})");
  FigureMonitor monitor(world);
  monitor.run_for(1);
  ASSERT_EQ(world.awake_count(), 0U);
  send(world, R"("set_velocity": {"body": 2, "linear": [0.5, 0.1, 0], "angular": [0, 0.2, 0]})");
  monitor.run_for(3);
  EXPECT_LT(norm(read(monitor.state().position) - V{1.5, 1.3, 0}), 0.03);
  EXPECT_EQ(monitor.worst.falls, 0);
  send(world, R"("destroy_body": {"body": 2})");
  EXPECT_TRUE(monitor.run_until(Mode::Limp, 0.1));
  EXPECT_TRUE(monitor.run_until(Mode::Standing, 9));
  EXPECT_NEAR(monitor.state().position.y(), 0, 0.01);
}

TEST(FigureWalking, StepsBackFromASlowPushAndStaysUp) {
  World world = figure_world("", R"(
    {"id": 2, "type": "kinematic", "position": [0, 1.2, 0.4], "linear_velocity": [0, 0, -0.25],
     "shapes": [{"box": {"half_extents": [1, 0.3, 0.1]}}]})");
  FigureMonitor monitor(world);
  monitor.run_for(5);
  EXPECT_LT(monitor.state().position.z(), -0.95);
  EXPECT_EQ(monitor.worst.falls, 0);
}

struct PlazaResult {
  int arrivals = 0, gave_up = 0, struck = 0, falls = 0, still_down = 0;
  double slide_mm = 0, turn_degrees = 0, jostled_slide_mm = 0, jostled_turn_degrees = 0;
  std::uint64_t digest = 0;

  bool operator==(const PlazaResult&) const = default;
};

/// Walkers of mixed heights cross a square of 16 m to places drawn by lot. Two are struck early on.
PlazaResult run_plaza(int walkers, std::uint64_t seed, int seconds, unsigned threads) {
  Dice dice(seed);
  std::string figures;
  for (int i = 1; i <= walkers; ++i) {
    const V outward = toward(360.0 * i / walkers);
    figures += fill(R"({"id": $, "first_body": $, "position": $, "facing": $, "height": $},)", i,
                    100 * i, 7 * outward, -1 * outward, dice.between(1.5, 2));
  }
  World world = world_with(fill(R"("bodies": [$], "figures": [$])",
                                fixed_body(1, {0, -0.5, 0}, box({30, 0.5, 30})), figures),
                           {.threads = std::make_shared<ThreadPool>(threads)});
  FigureMonitor monitor(world);
  for (int i = 1; i <= walkers; ++i) walk(world, -1 * read(monitor.state(Id(i)).position), "", i);
  PlazaResult card;
  for (int tick = 1; tick <= 60 * seconds; ++tick) {
    monitor.step();
    if (tick == 120 || tick == 60 * seconds / 2 - 60) {
      const int victim = 1 + (int(seed) + 7 * card.struck++) % walkers;
      send(world, fill(R"("apply_impulse": {"body": $, "impulse": $})", 100 * victim + 2,
                       220 * toward(dice.between(0, 360))));
    }
    for (int i = 1; i <= walkers; ++i) {
      if (monitor.mode(Id(i)) != Mode::Standing) continue;
      ++(monitor.state(Id(i)).failure == Failure::None ? card.arrivals : card.gave_up);
      walk(world, {dice.between(-8, 8), 0, dice.between(-8, 8)}, "", i);
    }
  }
  for (int i = 1; i <= walkers; ++i) {
    if (monitor.mode(Id(i)) == Mode::Limp || monitor.mode(Id(i)) == Mode::GettingUp)
      ++card.still_down;
  }
  card.falls = monitor.worst.falls;
  card.slide_mm = 1000 * monitor.worst.slide;
  card.turn_degrees = monitor.worst.turn;
  card.jostled_slide_mm = 1000 * monitor.jostled.slide;
  card.jostled_turn_degrees = monitor.jostled.turn;
  card.digest = world.digest();
  fmt::print(
      "{} walkers, seed {}, {} s, {} threads: {} arrivals, {} gave up, {} struck, {} falls, "
      "{} still down, slide {:.1f} mm, worst turn {:.1f} degrees ({}); "
      "beside the fallen {:.1f} mm and {:.1f} degrees\n",
      walkers, seed, seconds, threads, card.arrivals, card.gave_up, card.struck, card.falls,
      card.still_down, card.slide_mm, card.turn_degrees, monitor.worst.turn_place,
      card.jostled_slide_mm, card.jostled_turn_degrees);
  return card;
}

void check_plaza(int walkers, std::uint64_t seed, int seconds) {
  const PlazaResult card = run_plaza(walkers, seed, seconds, 1);
  EXPECT_EQ(card.falls, card.struck);
  EXPECT_EQ(card.still_down, 0);
  EXPECT_LT(card.slide_mm, 5);
  // Unhindered, a walker would arrive about every eleven seconds after its first crossing.
  EXPECT_GE(card.arrivals, walkers * (seconds - 20) / 20);
  EXPECT_TRUE(card == run_plaza(walkers, seed, seconds, 4));
}

TEST(FigurePlaza, OnlyTheStruckFallTheyGetUpAndThreadsChangeNothing) {
  if (!full_grid()) {
    check_plaza(20, 1, 24);
    return;
  }
  for (const int walkers : {20, 24, 28}) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) check_plaza(walkers, seed, 60);
  }
}

}  // namespace
}  // namespace reprise::mechanics
