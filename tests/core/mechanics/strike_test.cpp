// Sweeps by relative motion: paddles, bats and bullets that meet a body between two ticks.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

constexpr int strike_phases = 10;
constexpr const char* is_kinematic = R"("type": "kinematic",)";

std::string paddle_plate(const std::string& more = "") { return box({0.025, 0.5, 0.5}, more); }

/// A ball, a cube or an upright capsule, each `size` from its centre to its front.
std::string struck_shape(int kind, double size, const std::string& more) {
  return kind == 0   ? ball(size, more)
         : kind == 1 ? box({size, size, size}, more)
                     : capsule(size, size, more);
}

/// The gap that a closing speed takes two ticks and a phase to cover.
double gap_for(double speed, int phase) {
  return speed * tick_s * (2 + double(phase) / strike_phases);
}

TEST(Strikes, APaddleSendsOffAnyBodyInEveryPhaseAwakeOrAsleep) {
  for (const double speed : {3.0, 20.0, 100.0}) {
    double worst = 0, worst_tipped = 0;
    for (int trial = 0; trial < 18 * strike_phases; ++trial) {
      const int phase = trial % strike_phases, variant = trial / strike_phases;
      const double e = 0.5 * (variant / 3 % 3), size = variant % 2 == 0 ? 0.11 : 0.02;
      const bool asleep = variant >= 9;
      Lab lab({.gravity = 0, .sleep = asleep});
      lab.add(2, {}, struck_shape(variant % 3, size, surface(0.6, e)),
              fill(R"("bullet": $)", variant % 4 == 0));
      if (asleep) lab.apply(R"({"sleep_body": {"body": 2}})");
      lab.add(1, {-size - 0.025 - gap_for(speed, phase), 0.1, 0}, paddle_plate(),
              is_kinematic + moving({speed, 0, 0}));
      lab.step(6);
      // In some phases the solver meets the body, and tips a dead box or capsule a little.
      double& of_kind = e == 0 && variant % 3 != 0 ? worst_tipped : worst;
      of_kind = std::max(of_kind, std::abs(lab[2].velocity.x / ((1 + e) * speed) - 1));
      ASSERT_GT(lab[2].position.x - lab[1].position.x, size) << speed << " " << trial;
    }
    expect_at_most(fill("error at $ m/s", speed), worst, 0.01);
    expect_at_most("of those that can tip", worst_tipped, 0.05);
  }
}

TEST(Strikes, OnlyTheRelativeSpeedCounts) {
  // In the first, each is too slow to be swept alone.
  for (const auto& [paddle, own] : {std::pair{2.5, -2.5}, {50, -50}, {100, 70}, {-10, -60}}) {
    double worst = 0;
    for (int phase = 0; phase < strike_phases; ++phase) {
      Lab lab({.gravity = 0});
      lab.add(1, {-0.125 - gap_for(paddle - own, phase), 0, 0}, paddle_plate(),
              is_kinematic + moving({paddle, 0, 0}));
      lab.add(2, {}, ball(0.1, surface(0, 0.5)), moving({own, 0, 0}));
      lab.step(6);
      worst = std::max(worst, std::abs((lab[2].velocity.x - paddle) / (paddle - own) - 0.5));
    }
    expect_at_most(fill("error of restitution at $ and $ m/s", paddle, own), worst, 0.01);
  }
}

TEST(Strikes, ABatSendsABallOffSquareToWhereItWasWhenItHit) {
  for (const double speed : {10.0, 40.0, 100.0}) {
    for (const double arm : {0.4, 1.0}) {
      double worst = 0;
      for (int trial = 0; trial < 2 * strike_phases; ++trial) {
        // The solver turns a body by this much in a tick.
        const double spin = speed / arm, per_tick = 8 * std::atan(spin * tick_s / 8);
        const double early = std::min(per_tick, 2.5) * (0.1 + 0.1 * (trial % strike_phases));
        const bool asleep = trial >= strike_phases;
        Lab lab({.gravity = 0, .sleep = asleep});
        lab.add(2, {arm, 0.06, 0}, ball(0.04, surface(0, 0.8)));
        if (asleep) lab.apply(R"({"sleep_body": {"body": 2}})");
        lab.add(
            1, {}, box({0.55 * arm, 0.02, 0.1}, fill(R"("position": $)", V{0.55 * arm, 0, 0})),
            is_kinematic + turned(turn({0, 0, 1}, -early - 0.03 / arm)) + moving({}, {0, 0, spin}));
        lab.step(3);
        worst = std::max(worst, norm(lab[2].velocity - V{0, 1.8 * speed, 0}) / (1.8 * speed));
      }
      // A contact that begins 2 cm early keeps the normal that the bat had then.
      expect_at_most(fill("error at $ m/s and $ m", speed, arm), worst, 0.03 + 0.02 / arm);
    }
  }
}

TEST(Strikes, AMoverThatStopsAtItsTargetStillHitsAndSaysSo) {
  for (const bool mesh : {false, true}) {
    for (int phase = 1; phase < strike_phases; ++phase) {
      Lab lab({.gravity = 0, .sleep = true});
      lab.add_sheet_geometry(1, 1);
      lab.add(1, {}, mesh ? geometry(1) : box({1, 0.005, 1}), is_kinematic);
      lab.add(2, {0.3, 0.05 + 0.1 * phase, 0},
              ball(0.05, surface(0, 0.5) + R"("hit_events": true)"));
      lab.step(40);
      ASSERT_FALSE(lab[2].awake);
      lab.apply(R"({"set_target": {"body": 1, "position": [0, 1, 0], "ticks": 1}})");
      std::string events;
      for (int tick = 0; tick < 4; ++tick) {
        lab.step();
        lab.reload();
        for (const protocol::EventT& event : lab.world.events()) {
          if (event.body_b != 0) events += EnumNameEventKind(event.kind);
          if (event.kind != protocol::EventKind::Hit) continue;
          EXPECT_NEAR(event.speed, 60, 0.01);
          EXPECT_NEAR(event.normal.y(), 1, 1e-5);
        }
      }
      EXPECT_EQ(events, "ContactBeginHitContactEnd");
      EXPECT_NEAR(lab[2].velocity.y, 90, 0.01);
    }
  }
}

TEST(Strikes, APaddleThatLeansOverABallDrivesItAlongTheFloor) {
  for (const double lean : {0.0, 3 * degree, 10 * degree}) {
    for (const double speed : {10.0, 80.0}) {
      for (int phase = 0; phase < strike_phases; ++phase) {
        Lab lab;
        lab.add_ground(surface(0.2));
        lab.add(2, {0, 0.03, 0}, ball(0.03, surface(0.2, 0.3)));
        lab.add(1, {-0.06 - gap_for(speed, phase), 0, 0}, paddle_plate(),
                is_kinematic + turned(turn({0, 0, 1}, -lean)) + moving({speed, 0, 0}));
        lab.step(8);
        EXPECT_GT(lab[2].position.x, lab[1].position.x) << lean << " " << speed << " " << phase;
        EXPECT_GT(lab[2].position.y, 0);
      }
    }
  }
}

TEST(Strikes, ASleeperBesideThePathSleepsOn) {
  Lab lab({.gravity = 0, .sleep = true});
  lab.add(2, {2, 0, 0}, ball(0.1));
  lab.step(40);
  lab.add(1, {}, box({0.025, 0.3, 0.3}), is_kinematic + moving({200, 200, 0}));
  lab.step();
  EXPECT_FALSE(lab[2].awake);
}

TEST(Strikes, ADynamicPaddleHitsABallIfEitherIsABullet) {
  for (const double speed : {5.0, 20.0, 100.0}) {
    double worst = 0;
    for (int trial = 0; trial < 12 * strike_phases; ++trial) {
      const int phase = trial % strike_phases, variant = trial / strike_phases;
      const double paddle_kg = variant % 2 == 0 ? 5000 : 1;
      const bool asleep = variant >= 6;
      Lab lab({.gravity = 0, .sleep = asleep});
      lab.add(2, {}, ball(0.05, surface(0, 0.5)),
              fill(R"("mass": 1, "bullet": $)", variant % 3 != 0));
      if (asleep) lab.apply(R"({"sleep_body": {"body": 2}})");
      lab.add(
          1, {-0.075 - gap_for(speed, phase), 0, 0}, paddle_plate(),
          moving({speed, 0, 0}) + fill(R"("mass": $, "bullet": $)", paddle_kg, variant % 3 != 1));
      lab.step(6);
      worst =
          std::max(worst, std::abs(lab[2].velocity.x / speed - 1.5 * paddle_kg / (paddle_kg + 1)));
      ASSERT_GT(lab[2].position.x, lab[1].position.x) << speed << " " << trial;
    }
    expect_at_most(fill("error at $ m/s", speed), worst, 0.02);
  }
}

TEST(Strikes, AHeavyBulletIsNotDraggedByTheBallThatItHits) {
  for (const double spin : {20.0, 60.0, 100.0}) {
    for (int phase = 0; phase < strike_phases; ++phase) {
      Lab lab({.gravity = 0});
      lab.add(1, {}, box({1.1, 0.02, 0.2}),
              R"("bullet": true, "mass": 5000,)" + moving({}, {0, 0, spin}) +
                  turned(turn({0, 0, 1}, -0.1 - spin * tick_s * phase / strike_phases)));
      lab.add(2, {0.9, 0.07, 0}, ball(0.05, surface(0)), moving({}, {0, 0, 30}));
      lab.step(8);
      EXPECT_LT(norm(lab[1].position), 0.005) << spin << " " << phase;
      EXPECT_GT(norm(lab[2].velocity), 0.89 * spin);
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
