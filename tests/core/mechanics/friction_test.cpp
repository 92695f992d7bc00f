#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

/// A slab at the origin on a slope that falls toward -x. The two surfaces mix to a friction of 0.6.
Lab slab_on_slope(double angle, bool on_mesh, V half = {0.5, 0.25, 0.5}, double heading = 0) {
  Lab lab;
  const Q tilt = turn({0, 0, 1}, angle);
  lab.add_sheet_geometry(1, 50);
  lab.add_static(ground, tilt * V{0, -half.y - (on_mesh ? 0 : 1), 0},
                 on_mesh ? geometry(1, surface(0.9)) : box({50, 1, 50}, surface(0.9)),
                 turned(tilt));
  lab.add(1, {}, box(half, surface(0.4)), turned(tilt * turn({0, 1, 0}, heading)));
  return lab;
}

TEST(Friction, HoldsJustBelowItsAngle) {
  for (const bool on_mesh : {false, true}) {
    Lab lab = slab_on_slope(std::atan(0.6) - degree, on_mesh);
    lab.step(30);
    const V settled = lab[1].position;
    lab.step(300);
    expect_at_most("slip while settling", norm(settled), 0.005);
    expect_at_most("creep in 5 s", norm(lab[1].position - settled), 0.001);
  }
}

TEST(Friction, SlidesAtCoulombsAccelerationAboveItsAngle) {
  for (const bool on_mesh : {false, true}) {
    for (const double angle : {std::atan(0.6) + degree, 40 * degree, 55 * degree}) {
      Lab lab = slab_on_slope(angle, on_mesh);
      lab.step(30);
      const V before = lab[1].velocity;
      lab.step(60);
      const double expected = 10 * (std::sin(angle) - 0.6 * std::cos(angle));
      expect_near("acceleration", lab[1].velocity - before,
                  turn({0, 0, 1}, angle) * V{-expected, 0, 0}, 0.01 * expected);
    }
  }
}

TEST(Friction, ALongPlankSlidesStraightAtAnyHeading) {
  for (const double heading : {0.0, 30.0, 45.0, 80.0}) {
    Lab lab = slab_on_slope(40 * degree, false, {2, 0.1, 0.15}, heading * degree);
    const Q start = lab[1].rotation;
    lab.step(120);
    expect_near(fill("travel at $ degrees", heading), norm(lab[1].position),
                20 * (std::sin(40 * degree) - 0.6 * std::cos(40 * degree)), 0.04);
    expect_at_most("drift aside", std::abs(lab[1].position.z), 0.01);
    expect_at_most("turn in degrees", angle_between(lab[1].rotation, start) / degree, 0.5);
  }
}

TEST(Friction, ASlidingBoxStopsAfterTheSameDistanceInAnyDirection) {
  for (const V direction : {V{1, 0, 0}, V{0, 0, -1}, V{0.6, 0, 0.8}}) {
    Lab lab = slab_on_slope(0, false);
    lab.step(30);
    lab.set_velocity(1, 6 * direction);
    lab.step(90);
    // v^2 / (2 mu g), less the half substep by which semi-implicit Euler leads.
    expect_near("place", lab[1].position, (3 - 6 * tick_s / 8) * direction, 0.01);
  }
}

TEST(Friction, ASpinningBoxSlowsAsIfItStoodOnItsCorners) {
  Lab lab = slab_on_slope(0, false);
  lab.step(30);
  lab.set_velocity(1, {}, {0, 10, 0});
  lab.step(15);
  // A torque of mu m g times the half diagonal, on an inertia of m / 6.
  expect_near("spin lost in 0.25 s", 10 - lab[1].spin.y, 0.25 * 6 * std::sqrt(0.5) * 6, 0.06);
  lab.step(30);
  expect_at_most("spin left", norm(lab[1].spin), 1e-3);
  expect_at_most("wander", norm(lab[1].position), 0.002);
}

TEST(Friction, ASlidingBallEndsRollingAtFiveSevenths) {
  Lab lab;
  lab.add_ground();
  lab.add(1, {0, 0.5, 0}, ball(), moving({7, 0, 0}));
  lab.step(60);
  expect_near("velocity", lab[1].velocity, {5, 0, 0}, 0.01);
  expect_near("spin", lab[1].spin, {0, 0, -10}, 0.02);
  lab.step(300);
  expect_near("velocity 5 s later", lab[1].velocity, {5, 0, 0}, 0.01);
}

TEST(Friction, ABallRollsDownASlopeAtFiveSevenths) {
  Lab lab = slab_on_slope(20 * degree, true);
  lab.destroy(1);
  lab.add(1, {}, ball(0.25));
  lab.step(120);
  expect_near("speed", norm(lab[1].velocity), 20 * std::sin(20 * degree) * 5 / 7, 0.02);
}

TEST(Friction, WithoutAnyABoxKeepsItsSpeedAndSpin) {
  Lab lab;
  lab.add_ground(surface(0));
  lab.add(1, {0, 0.5, 0}, box(), moving({3, 0, 1}, {0, 2, 0}));
  lab.step(300);
  expect_near("velocity", lab[1].velocity, {3, 0, 1}, 1e-3);
  expect_near("spin", lab[1].spin, {0, 2, 0}, 1e-3);
}

}  // namespace
}  // namespace reprise::mechanics
