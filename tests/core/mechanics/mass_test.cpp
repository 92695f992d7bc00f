#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

struct Part {
  double mass;
  V moments, position;
  Q rotation;
};

TEST(Mass, OffsetShapesAddUpByTheParallelAxisTheorem) {
  const double ball_kg = 500 * 4 * pi / 3 * 0.027, ball_moment = 0.4 * ball_kg * 0.09;
  // A capsule of radius 0.2 and length 1 between its caps' centres.
  const double tube = 1000 * pi * 0.04, caps = 1000 * 4 * pi / 3 * 0.008;
  const double across = tube * (0.01 + 1.0 / 12) + caps * (0.4 * 0.04 + 0.25 + 3 * 0.2 / 8);
  const Part parts[] = {{ball_kg, {ball_moment, ball_moment, ball_moment}, {1, 0, 0}, {}},
                        {96, box_moments(96, {0.1, 0.2, 0.3}), {0, 1, 0.5}, turn({1, 1, 0}, 0.7)},
                        {tube + caps,
                         {across, (tube / 2 + 0.4 * caps) * 0.04, across},
                         {-1, 0, 0},
                         turn({1, 0, 2}, 1)},
                        {64, box_moments(64, {0.4, 0.1, 0.2}), {0, 0, -2}, turn({0, 1, 1}, 2)}};
  const auto placed = [&](int i, double density) {
    return fill(R"("position": $, "rotation": $, "density": $)", parts[i].position,
                parts[i].rotation, density);
  };
  double mass = 0;
  V moment;
  for (const Part& part : parts) {
    mass += part.mass;
    moment = moment + part.mass * part.position;
  }
  const V centre = (1 / mass) * moment;

  for (const V axis : {V{1, 0, 0}, V{0, 1, 0}, V{0, 0, 1}}) {
    Lab lab({.gravity = 0});
    lab.add_brick_geometry(1, {0.4, 0.1, 0.2});
    lab.add(
        1, {},
        fill("$, $, $, $, $, $", ball(0.3, placed(0, 500)), box({0.1, 0.2, 0.3}, placed(1, 2000)),
             capsule(0.2, 0.5, placed(2, 1000)), geometry(1, placed(3, 1000)),
             ball(3, R"("sensor": true)"), ball(2, placed(0, 0))));
    V momentum;
    for (const Part& part : parts) {
      const V arm = part.position - centre;
      momentum = momentum + part.mass * cross(arm, cross(axis, arm)) +
                 part.rotation * each_times(part.moments, undo(part.rotation) * axis);
    }
    lab.apply(fill(R"({"apply_impulse": {"body": 1, "impulse": $, "point": $}},
                      {"apply_angular_impulse": {"body": 1, "impulse": $}})",
                   mass * axis, centre, momentum));
    expect_near("velocity", lab[1].velocity, axis, 1e-6);
    expect_near("spin", lab[1].spin, axis, 2e-6);
    lab.step(60);
    expect_near("centre after 1 s", lab[1].position + lab[1].rotation * centre, centre + axis,
                1e-5);
  }
}

TEST(Mass, ABodyWithoutAnyWeighsOneKilogram) {
  Lab lab;
  lab.add(1, {}, "");
  lab.apply(R"({"apply_impulse": {"body": 1, "impulse": [2, 0, 0]}})");
  EXPECT_EQ(lab[1].velocity, (V{2, 0, 0}));
}

TEST(Mass, CollisionsKeepMomentum) {
  // Balls and cubes, whose inertia is the same about every axis.
  constexpr Id count = 27;
  Lab lab({.gravity = 0});
  Dice dice(3);
  std::vector<double> masses, moments;
  for (Id i = 0; i < count; ++i) {
    const V place = 2 * V{double(i % 3) - 1, double(i / 3 % 3) - 1, std::floor(double(i) / 9) - 1};
    const double density = dice.between(100, 1000);
    const std::string material = surface(0.6, 0.4) + fill(R"("density": $)", density);
    masses.push_back(i % 2 == 0 ? density * pi / 6 : density);
    moments.push_back(masses.back() / (i % 2 == 0 ? 10 : 6));
    lab.add(i + 1, place, i % 2 == 0 ? ball(0.5, material) : box({0.5, 0.5, 0.5}, material),
            turned(dice.rotation()) + moving(dice.in_cube(-1, 1) - place, dice.in_cube(-2, 2)));
  }
  struct Totals {
    V linear, angular;
    double size = 0, energy = 0;
  };
  const auto totals = [&] {
    Totals sum;
    for (Id i = 0; i < count; ++i) {
      const Reading body = lab[i + 1];
      const V momentum = masses[i] * body.velocity;
      sum.linear = sum.linear + momentum;
      sum.angular = sum.angular + cross(body.position, momentum) + moments[i] * body.spin;
      sum.size += norm(momentum);
      sum.energy += dot(momentum, body.velocity) + moments[i] * dot(body.spin, body.spin);
    }
    return sum;
  };
  const Totals before = totals();
  lab.step(120);
  const Totals after = totals();
  expect_near("momentum", after.linear, before.linear, 1e-5 * before.size);
  // A contact's arms are those of the tick's start, which is up to a centimetre out.
  expect_near("angular momentum", after.angular, before.angular, 0.01 * before.size);
  expect_at_most("share of energy left", after.energy / before.energy, 0.7);
}

TEST(Mass, ALockedBodyNeverTurns) {
  Lab lab;
  lab.add_ground();
  lab.add(1, {0, 2, 0}, box(),
          turned(turn({0, 0, 1}, 0.3)) + moving({2, 0, 0}, {1, 1, 1}) + R"("lock_rotation": true)");
  const Q start = lab[1].rotation;
  lab.apply(R"({"apply_impulse": {"body": 1, "impulse": [0, 0, 1000], "point": [0, 3, 0]}},
               {"apply_torque": {"body": 1, "torque": [1e5, 0, 0]}},
               {"set_velocity": {"body": 1, "angular": [0, 5, 0]}})");
  expect_near("velocity", lab[1].velocity, {2, 0, 1}, 1e-6);
  lab.step(120);
  EXPECT_EQ(lab[1].rotation, start);
  expect_near("height on its edge", lab[1].position.y, (std::cos(0.3) + std::sin(0.3)) / 2, 0.002);
  expect_at_most("speed", norm(lab[1].velocity), 1e-3);
}

}  // namespace
}  // namespace reprise::mechanics
