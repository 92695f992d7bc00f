#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

constexpr int shots = 64;

/// How many of some small bodies of every shape, thrown down at a thin floor, get below it.
int shots_through(double speed, bool at_mesh, bool continuous) {
  Lab lab({.gravity = 0, .continuous = continuous});
  lab.add_sheet_geometry(1, 400);
  lab.add_brick_geometry(2, {0.05, 0.1, 0.07});
  lab.add_static(ground, {}, at_mesh ? geometry(1) : box({400, 0.005, 400}));
  Dice dice(7);
  const std::string alone = R"("category": 2, "mask": 1)";
  const std::string shapes[] = {ball(0.05, alone), box({0.05, 0.05, 0.2}, alone),
                                capsule(0.04, 0.2, alone), geometry(2, alone)};
  for (Id i = 0; i < shots; ++i) {
    const V direction = unit(V{dice.between(-1, 1), -1, dice.between(-1, 1)});
    lab.add(i + 1, V{0, 6, 0} + dice.in_cube(-3, 3), shapes[i % 4],
            turned(dice.rotation()) + moving(speed * direction, dice.in_cube(-20, 20)));
  }
  std::vector<bool> through(shots);
  for (int tick = 0; tick < 60; ++tick) {
    lab.step();
    for (Id i = 0; i < shots; ++i) through[i] = through[i] || lab[i + 1].position.y < 0;
  }
  return int(std::count(through.begin(), through.end(), true));
}

TEST(Continuous, NothingPassesAThinBoxOrAMesh) {
  for (const bool at_mesh : {false, true}) {
    for (const double speed : {20.0, 100.0, 300.0}) {
      expect_at_most(fill("through at $ m/s", speed), shots_through(speed, at_mesh, true), 0);
    }
  }
}

TEST(Continuous, WithoutItMostShotsPass) {
  for (const bool at_mesh : {false, true}) {
    expect_between("through", shots_through(300, at_mesh, false), shots / 2.0, shots);
  }
}

TEST(Continuous, ABouncyBallStaysInAThinWalledRoom) {
  Lab lab({.gravity = 0});
  Id wall = 10;
  for (const V axis : {V{1, 0, 0}, V{0, 1, 0}, V{0, 0, 1}}) {
    for (const double side : {-1, 1}) {
      lab.add_static(wall++, side * axis, box(V{1, 1, 1} - 0.995 * axis));
    }
  }
  lab.add(1, {}, ball(0.05, surface(0, 1)), moving({200, 170, 140}));
  double farthest = 0;
  for (int tick = 0; tick < 600; ++tick) {
    lab.step();
    const V p = lab[1].position;
    farthest = std::max({farthest, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
  }
  expect_at_most("farthest centre", farthest, 0.995);
  expect_near("speed", norm(lab[1].velocity), norm(V{200, 170, 140}), 3);
}

TEST(Continuous, ASpinningRodWhoseCentreIsHeldAtAFloorWorksFree) {
  for (const bool at_mesh : {false, true}) {
    Lab lab;
    lab.add_sheet_geometry(1, 100);
    lab.add_static(ground, {0, at_mesh ? 0.0 : -1.0, 0},
                   at_mesh ? geometry(1) : box({100, 1, 100}));
    // Its centre is going down and its sunken end is coming up, so no contact pushes.
    lab.add(1, {0, 2e-4, 0}, capsule(0.03, 0.15),
            turned(turn({0, 0, 1}, 1)) + moving({0, -2, 0}, {0, 0, 60}));
    lab.step(300);
    expect_near("height", lab[1].position.y, 0.03, 0.002);
  }
}

TEST(Continuous, AnyFastBodyHitsAThinKinematicOneButOnlyABulletADynamicOne) {
  for (const char* type : {"dynamic", "kinematic"}) {
    for (const bool bullet : {true, false}) {
      Lab lab({.gravity = 0, .sleep = true});
      lab.add(1, {}, box({0.01, 1, 1}), fill(R"("type": "$")", type));
      lab.step(40);
      ASSERT_FALSE(lab[1].awake);
      lab.add(2, {-7, 0, 0}, ball(0.05), moving({300, 0, 0}) + fill(R"("bullet": $)", bullet));
      lab.step(10);
      const bool hits = bullet || type[0] == 'k';
      EXPECT_EQ(lab[2].position.x < lab[1].position.x, hits) << type;
      const double bullet_kg = 1000 * 4 * pi / 3 * 0.05 * 0.05 * 0.05;
      const double common = type[0] == 'd' ? 300 * bullet_kg / (80 + bullet_kg) : 0;
      expect_near("speed after", lab[2].velocity.x, hits ? common : 300, 0.01);
    }
  }
}

TEST(Continuous, TwoBulletsCollideHeadOn) {
  for (int phase = 0; phase < 8; ++phase) {
    Lab lab({.gravity = 0});
    const std::string shape = ball(0.05, surface(0, 0.5));
    lab.add(1, {-5, 0, 0}, shape, moving({100, 0, 0}) + R"("bullet": true)");
    lab.add(2, {5 + 0.41 * phase, 0, 0}, shape, moving({-100, 0, 0}) + R"("bullet": true)");
    lab.step(10);
    expect_near("first", lab[1].velocity, {-50, 0, 0}, 1);
    expect_near("second", lab[2].velocity, {50, 0, 0}, 1);
  }
}

// Trying each bullet against all whose paths' boxes overlap its own would take most of a minute.
TEST(Continuous, InADenseVolleyOnlyTheBulletsThatMeetAreStopped) {
  constexpr int side = 14, count = side * side * side, ticks = 12;
  const std::string bullet = R"("bullet": true,)";
  const V velocity{300, 300, 300};
  Lab lab({.gravity = 0});
  const auto place_of = [](int i) {
    const int row = i / side;
    return 0.1 * V{double(i % side), double(row % side), std::floor(double(row) / side)};
  };
  for (int i = 0; i < count; ++i)
    lab.add(Id(i) + 1, place_of(i), ball(0.01), moving(velocity) + bullet);
  // It reaches the first of the volley from the side, in the middle of the last tick.
  const V across{6, 0, 0};
  lab.add(count + 1, -(ticks - 0.5) * tick_s * across, ball(0.01),
          moving(velocity + across) + bullet);
  lab.step(ticks);
  for (int i = 0; i < count; ++i) {
    const double lag = norm(place_of(i) + ticks * tick_s * velocity - lab[Id(i) + 1].position);
    ASSERT_EQ(lag > 0.01, i == 0) << i;
  }
}

// As would trying each shape against the body's others.
TEST(Continuous, ABulletOfThousandsOfOverlappingShapesFliesFreely) {
  std::string shapes;
  for (int i = 0; i < 4000; ++i) shapes += ball(0.5) + ",";
  Lab lab({.gravity = 0});
  lab.add(1, {}, shapes, moving({60, 0, 60}) + R"("bullet": true,)");
  lab.step(30);
  expect_near("position", lab[1].position, {30, 0, 30}, 1e-3);
}

TEST(Continuous, ASweepIgnoresSensorsAndFilteredShapes) {
  Lab lab({.gravity = 0});
  lab.add_static(1, {2, 0, 0}, box({0.1, 1, 1}, R"("sensor": true)"));
  lab.add_static(2, {3, 0, 0}, box({0.1, 1, 1}, R"("mask": 2)"));
  lab.add(3, {}, ball(0.05), moving({300, 0, 0}) + R"("bullet": true)");
  lab.step();
  expect_near("place", lab[3].position, {5, 0, 0}, 1e-5);
}

TEST(Continuous, ABulletStaysAheadOfAPlateThatPushesOrFollowsIt) {
  for (const double own_speed : {0.0, 10.0, 30.0}) {
    Lab lab({.gravity = 0});
    lab.add(1, {}, box({0.05, 1, 1}), R"("type": "kinematic",)" + moving({30, 0, 0}));
    lab.add(2, {own_speed == 0 ? 0.15 : 0.3, 0, 0}, ball(0.1),
            R"("bullet": true,)" + moving({own_speed, 0, 0}));
    for (int tick = 0; tick < 10; ++tick) {
      lab.step();
      ASSERT_GT(lab[2].position.x - lab[1].position.x, own_speed == 30 ? 0.29 : 0.14) << own_speed;
    }
  }
}

TEST(Continuous, ABulletThatCatchesUpWithAPlateHitsIt) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, box({0.05, 1, 1}), R"("type": "kinematic",)" + moving({30, 0, 0}));
  lab.add(2, {-4, 0, 0}, ball(0.1), R"("bullet": true,)" + moving({200, 0, 0}));
  lab.step(10);
  expect_near("speed", lab[2].velocity.x, 30, 0.01);
  expect_near("behind the plate", lab[1].position.x - lab[2].position.x, 0.15, 0.01);
}

TEST(Continuous, SmallBallsLandOnAKinematicMeshThatStandsOrRises) {
  for (const double speed : {0.0, 3.0}) {
    Lab lab({.sleep = true});
    lab.add_sheet_geometry(1, 20);
    lab.add(ground, {}, geometry(1), R"("type": "kinematic",)" + moving({0, speed, 0}));
    for (Id id = 1; id <= 20; ++id)
      lab.add(id, {0.5 * double(id), 1 + 0.37 * double(id), 0}, ball(0.05));
    lab.step(150);
    for (Id id = 1; id <= 20; ++id)
      EXPECT_NEAR(lab[id].position.y - lab[ground].position.y, 0.05, 0.005);
  }
}

}  // namespace
}  // namespace reprise::mechanics
