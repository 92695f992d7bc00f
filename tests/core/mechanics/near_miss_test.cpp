// Only what touches bounces, in the order in which it touches.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

constexpr double pool_radius = 0.0286;
constexpr int phases = 12;

struct Passer {
  std::string name, shape, more;
  /// How far it reaches toward the other, along z.
  double reach = pool_radius;
};

/// The greatest deflection of a body that passes another, in degrees, over the phases of a tick.
double worst_deflection(const Passer& mover, const Passer& other, double clearance, double speed) {
  Lab lab({.gravity = 0});
  for (Id phase = 0; phase < phases; ++phase) {
    const double lead = 0.1 + speed * tick_s * (1 + double(phase) / phases);
    lab.add(phase + 1, {-lead, double(phase), 0}, mover.shape, mover.more + moving({speed, 0, 0}));
    lab.add(phase + 101, {0, double(phase), mover.reach + other.reach + clearance}, other.shape,
            other.more);
  }
  lab.step(int(0.2 / (speed * tick_s)) + 4);
  double worst = 0;
  for (Id id = 1; id <= phases; ++id) {
    const V velocity = lab[id].velocity;
    worst = std::max(worst, std::atan2(std::hypot(velocity.y, velocity.z), velocity.x) / degree);
  }
  return worst;
}

TEST(NearMiss, ShapesThatClearEachOtherAreNotTurned) {
  const V half{pool_radius, pool_radius, pool_radius};
  for (const double restitution : {0.0, 0.95}) {
    const std::string material = surface(0.2, restitution);
    const Passer sphere{"ball", ball(pool_radius, material), ""};
    const Passer cube{"cube", box(half, material), ""};
    const Passer corner{"corner", cube.shape, turned(turn({0, 1, 0}, pi / 4)),
                        std::sqrt(2) * pool_radius};
    const Passer post{"post", corner.shape, corner.more + R"("type": "static")", corner.reach};
    const Passer rod{"capsule", capsule(pool_radius, 0.05, material), ""};
    for (const auto& [mover, other] : {std::pair{sphere, sphere},
                                       {sphere, cube},
                                       {sphere, post},
                                       {cube, cube},
                                       {corner, corner},
                                       {rod, rod},
                                       {rod, corner}}) {
      double worst = 0;
      for (const double clearance : {0.001, 0.005, 0.015}) {
        for (const double speed : {0.2, 1.0, 2.0, 5.0, 20.0})
          worst = std::max(worst, worst_deflection(mover, other, clearance, speed));
      }
      expect_at_most(fill("$ past $, e = $", mover.name, other.name, restitution), worst, 0.1);
    }
  }
}

TEST(NearMiss, ABodyThatIsGrazedAsItFallsAsleepLeavesASoundWorld) {
  for (int ticks = 26; ticks <= 32; ++ticks) {
    Lab lab({.gravity = 0, .sleep = true});
    lab.add(1, {}, ball(pool_radius));
    lab.add(2, {-0.03 - 10 * tick_s * ticks, 0, 2 * pool_radius + 0.005}, ball(pool_radius),
            moving({10, 0, 0}));
    for (int tick = 0; tick < 34; ++tick) {
      lab.step();
      lab.reload();
    }
    EXPECT_EQ(lab[2].velocity, (V{10, 0, 0}));
  }
}

TEST(NearMiss, ControlBallsThatOverlapByAMillimetreAreTurned) {
  const Passer sphere{"ball", ball(pool_radius, surface(0, 0.95)), ""};
  EXPECT_GT(worst_deflection(sphere, sphere, -0.001, 1), 1);
}

TEST(NearMiss, AStruckBallLeavesAlongTheLineOfCentresAtTheTouch) {
  for (const double cut : {15, 45, 70}) {
    for (int phase = 0; phase < phases; ++phase) {
      Lab lab({.gravity = 0, .more = R"("restitution_threshold": 0.1)"});
      const std::string shape = ball(pool_radius, surface(0, 0.95));
      lab.add(1, {-0.1 - 1.1 * tick_s * phase / phases, 0, 0}, shape, moving({1.1, 0, 0}));
      lab.add(2, {0, 0, 2 * pool_radius * std::sin(cut * degree)}, shape);
      lab.step(20);
      const V velocity = lab[2].velocity;
      expect_near(fill("cut of $ degrees", cut), std::atan2(velocity.z, velocity.x) / degree, cut,
                  0.2);
    }
  }
}

TEST(OrderOfImpacts, ARowOfBallsPassesAnImpactOnFromOneToTheNext) {
  constexpr Id last = 6;
  for (const double restitution : {1.0, 0.95}) {
    for (const double gap : {0.0, 1e-4, 0.001, 0.01, 0.019, 0.03}) {
      for (const double speed : {1.5, 2.0, 2.7}) {
        Lab lab({.gravity = 0});
        const std::string shape = ball(pool_radius, surface(0, restitution));
        lab.add(1, {-0.1, 0, 0}, shape, moving({speed, 0, 0}));
        for (Id id = 2; id <= last; ++id)
          lab.add(id, {double(id - 2) * (2 * pool_radius + gap), 0, 0}, shape);
        lab.step(20);
        // Each impact of equal masses hands on (1 + e) / 2 of the speed.
        expect_near(fill("e = $, gap $ m, $ m/s", restitution, gap, speed),
                    lab[last].velocity.x / speed, std::pow((1 + restitution) / 2, last - 1), 0.005);
      }
    }
  }
}

TEST(OrderOfImpacts, ABallThatMeetsTwoBouncesOffTheNearerFirstOrOffBothAtOnce) {
  const auto after = [](double lead) {
    Lab lab({.gravity = 0, .more = R"("restitution_threshold": 0.1, "restitution_passes": 16)"});
    const std::string shape = ball(pool_radius, surface(0, 1));
    const double side = 2 * pool_radius * std::sin(pi / 4);
    lab.add(1, {-0.1, 0, 0}, shape, moving({1, 0, 0}));
    lab.add(2, {-lead, 0, side}, shape);
    lab.add(3, {0, 0, -side}, shape);
    lab.step(20);
    return std::pair{lab[2].velocity, lab[3].velocity};
  };
  // At 45 degrees, the first ball takes the part of the velocity along its line of centres.
  for (const double lead : {0.0005, 0.002, 0.005})
    expect_near(fill("the nearer by $ m", lead), after(lead).first, {0.5, 0, 0.5}, 0.01);
  const auto [left, right] = after(0);
  expect_near("both at once", left, {right.x, 0, -right.z}, 0.01);
}

TEST(OrderOfImpacts, EachImpactInARowRaisesItsHitAndReportsItsImpulse) {
  Lab lab({.gravity = 0});
  const std::string shape = ball(0.5, surface(0, 1) + R"("hit_events": true)");
  lab.add(1, {-1.001, 0, 0}, shape, moving({2, 0, 0}) + R"("mass": 3)");
  for (Id id = 2; id <= 4; ++id) lab.add(id, {double(id - 2) * 1.001, 0, 0}, shape, R"("mass": 3)");
  lab.step();
  int hits = 0;
  for (const protocol::EventT& event : lab.world.events()) {
    if (event.kind != protocol::EventKind::Hit) continue;
    ++hits;
    expect_near("speed of a hit", event.speed, 2, 1e-4);
    for (const protocol::ContactT& contact : lab.world.contacts(event.body_b))
      expect_near("impulse", contact.impulse.x(), 6, 1e-3);
  }
  EXPECT_EQ(hits, 3);
  // The speed passes down the row at once, so the last ball leaves when the three gaps have closed.
  expect_near("the last ball", lab[4].position.x, 2.002 + (2 * tick_s - 0.003), 1e-5);
}

}  // namespace
}  // namespace reprise::mechanics
