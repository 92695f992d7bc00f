// Surfaces are frictionless, and impacts are at 5 m/s without gravity unless a body is dropped.
#include <algorithm>

#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

/// A body over the ground, with 0.3 m and `phase` of a tick's travel between them.
Lab landing(const std::string& shape, double half_height, double speed = 5, double phase = 0.5,
            V spin = {}) {
  Lab lab({.gravity = 0});
  lab.add_ground(surface(0));
  lab.add(1, {0, half_height + 0.3 + phase * speed * tick_s, 0}, shape,
          moving({0, -speed, 0}, spin));
  return lab;
}

/// Of a body dropped so that its underside falls by `height`, as shares of that.
std::vector<double> apexes(Lab& lab, double height, std::size_t count) {
  std::vector<double> found;
  for (int tick = 0; tick < 5000 && found.size() < count; ++tick) {
    const Reading before = lab[1];
    lab.step();
    if (before.velocity.y > 0 && lab[1].velocity.y <= 0) {
      found.push_back((std::max(before.position.y, lab[1].position.y) - 0.5) / height);
    }
  }
  EXPECT_EQ(found.size(), count);
  found.resize(count);
  return found;
}

TEST(Restitution, TwoBallsPartAtTheirCoefficient) {
  for (const double e : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    for (const double ratio : {1.0, 10.0, 100.0}) {
      Lab lab({.gravity = 0});
      lab.add(1, {-1, 0, 0}, ball(0.5, surface(0, e)), moving({2.5, 0, 0}));
      lab.add(2, {1.03, 0, 0}, ball(0.5, surface(0, e) + fill(R"("density": $)", 1000 * ratio)),
              moving({-2.5, 0, 0}));
      lab.step(40);
      const double light = lab[1].velocity.x, heavy = lab[2].velocity.x;
      expect_near(fill("e at ratio $", ratio), (heavy - light) / 5, e, 0.02);
      expect_near("common velocity", (light + ratio * heavy) / (1 + ratio),
                  2.5 * (1 - ratio) / (1 + ratio), 1e-4);
    }
  }
}

TEST(Restitution, ThePhaseOfAnImpactWithinATickHardlyMatters) {
  for (const double e : {0.25, 0.5, 0.9}) {
    double least = 2, most = 0, sum = 0;
    for (int phase = 0; phase < 16; ++phase) {
      Lab lab = landing(ball(0.5, surface(0, e)), 0.5, 5, phase / 16.0);
      lab.step(20);
      const double measured = lab[1].velocity.y / 5;
      least = std::min(least, measured);
      most = std::max(most, measured);
      sum += measured;
    }
    expect_at_most("spread", most - least, 0.05);
    expect_near("mean", sum / 16, e, 0.05);
  }
}

TEST(Restitution, ABallComesBackFromAColumnOfDeadBalls) {
  for (const double e : {0.5, 0.9}) {
    for (int column = 0; column <= 3; ++column) {
      Lab lab = landing(ball(0.5, surface(0, e)), 0.5 + column);
      for (int i = 0; i < column; ++i) lab.add(Id(2) + i, {0, 0.5 + i, 0}, ball(0.5, surface(0)));
      lab.step(30);
      expect_between(fill("e of $ on $ balls", e, column), lab[1].velocity.y / 5, e / 2, e + 0.01);
    }
  }
}

TEST(Restitution, ASlabThatLandsFlatLeavesFlat) {
  for (const double e : {0.5, 0.9}) {
    for (const double phase : {0.0, 0.25, 0.5, 0.75}) {
      Lab lab = landing(box({1, 0.25, 1}, surface(0, e)), 0.25, 5, phase);
      lab.step(20);
      expect_near("e", lab[1].velocity.y / 5, e, 0.01);
      expect_at_most("spin", norm(lab[1].spin), 0.03);
    }
  }
}

TEST(Restitution, AnElasticSlabReversesBothSpeedAndSpin) {
  for (const double spin : {0.0, 0.5, 1.0, 2.0}) {
    Lab lab = landing(box({1, 0.25, 1}, surface(0, 1)), 0.25, 5, 0, {0, 0, spin});
    lab.move(1, {0, 0.25, 0});
    lab.step(2);
    expect_near("speed", lab[1].velocity.y, 5, 0.05);
    expect_near("spin", lab[1].spin.z, -spin, 0.05);
  }
}

TEST(Restitution, AnElasticBallNeverRisesAboveItsDrop) {
  for (const double height : {40.0, 20.0, 10.0, 7.3, 13.1, 26.2, 33.9}) {
    Lab lab;
    lab.add_ground(surface(0));
    lab.add(1, {0, height + 0.5, 0}, ball(0.5, surface(0, 1)));
    const std::vector<double> tops = apexes(lab, height, 6);
    expect_at_most(fill("highest apex from $ m", height), *std::ranges::max_element(tops),
                   1.001 * std::min(1.0, tops[0]));
    expect_between("last over first", tops[5] / tops[0], 0.8, 1.001);
  }
}

TEST(Restitution, AnElasticCubeBouncesFlatToNearItsDrop) {
  Lab lab;
  lab.add_ground(surface(0));
  lab.add(1, {0, 10.5, 0}, box({0.5, 0.5, 0.5}, surface(0, 1)));
  expect_between("apex", apexes(lab, 10, 1)[0], 0.95, 1.001);
  expect_at_most("spin", norm(lab[1].spin), 0.01);
  for (const double top : apexes(lab, 10, 3)) expect_between("apex", top, 0.95, 1.001);
}

TEST(Restitution, OnlyAnImpactAboveTheThresholdBounces) {
  for (const double speed : {0.5, 0.9, 1.5, 4.0}) {
    Lab lab = landing(ball(0.5, surface(0, 1)), 0.5, speed);
    lab.step(60);
    expect_between(fill("share back from $ m/s", speed), lab[1].velocity.y / speed,
                   speed < 1 ? -1e-3 : 0.9, speed < 1 ? 0.05 : 1.001);
  }
}

TEST(Restitution, AStackOfBouncyCubesStandsStill) {
  Lab lab;
  lab.add_ground();
  for (Id id = 1; id <= 10; ++id) {
    lab.add(id, {0, double(id) - 0.5, 0}, box({0.5, 0.5, 0.5}, surface(0.6, 0.9)));
  }
  lab.step(240);
  const V top = lab[10].position;
  double drift = 0, speed = 0;
  for (int tick = 0; tick < 300; ++tick) {
    lab.step();
    drift = std::max(drift, norm(lab[10].position - top));
    for (Id id = 1; id <= 10; ++id) speed = std::max(speed, norm(lab[id].velocity));
  }
  expect_at_most("drift of the top", drift, 0.01);
  expect_at_most("speed", speed, 0.05);
}

}  // namespace
}  // namespace reprise::mechanics
