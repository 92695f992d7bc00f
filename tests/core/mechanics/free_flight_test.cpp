// Bodies that touch nothing. A tolerance counts the roundings behind a value: each changes it by at
// most `rounding` of its size.
#include "core/mechanics/lab.hpp"
#include "support/refusal.hpp"

namespace reprise::mechanics {
namespace {

constexpr V brick_half{0.1, 0.25, 0.5};
constexpr double brick_kg = 100;
const Q brick_rotation = turn({1, 2, 3}, 0.9);

V spin_from(V angular_impulse, Q rotation) {
  return rotation * each_over(undo(rotation) * angular_impulse, box_moments(brick_kg, brick_half));
}

TEST(FreeFlight, AnyMassFallsAsSemiImplicitEulerSays) {
  for (const double density : {1e-3, 1.0, 1000.0, 1e9}) {
    Lab lab({.gravity = 9.81, .substeps = 1});
    lab.add(1, {}, ball(0.5, fill(R"("density": $)", density)));
    lab.step(60);
    // 60 sums, and 3 roundings in g h. The position is a double, fed by h v with 2 more. Explicit
    // Euler would be 0.16 m away.
    expect_near(fill("v at density $", density), lab[1].velocity.y, -9.81, 63 * rounding * 9.81);
    expect_near("y", lab[1].position.y, -4.98675, 65 * rounding * 4.99);
  }
}

TEST(FreeFlight, EachSubstepIsAStepOfItsOwn) {
  Lab lab;
  lab.add(1, {}, ball());
  lab.step(60);
  // g h^2 n (n + 1) / 2 after n = 240 sums.
  expect_near("y", lab[1].position.y, -10 * 241.0 / 480, 250 * rounding * 5.03);
}

TEST(FreeFlight, GravityFactorScalesTheFall) {
  for (const double factor : {0.0, 0.5, 3.0, -1.0}) {
    Lab lab({.gravity = 9.81, .substeps = 1});
    lab.add(1, {}, ball(), fill(R"("gravity_factor": $)", factor));
    lab.step(60);
    // As the plain fall, with one more product.
    const double share = 66 * rounding * std::abs(factor);
    expect_near(fill("v at factor $", factor), lab[1].velocity.y, -9.81 * factor, share * 9.81);
    expect_near("y", lab[1].position.y, -4.98675 * factor, share * 4.99);
  }
}

TEST(FreeFlight, DampingBendsAFallAndSlowsASpin) {
  Lab lab({.substeps = 1});
  lab.add(1, {}, ball(),
          moving({3, 0, 0}, {0, 0, 4}) + R"("linear_damping": 2, "angular_damping": 0.5)");
  lab.step(60);
  const double keep = 1 - 2 * tick_s, left = std::pow(keep, 60);
  // Each step rounds a sum and a product, and repeats the rounding of the factor.
  const double share = 3 * 60 * rounding;
  const V velocity{3 * left, -10 * tick_s * keep * (1 - left) / (1 - keep), 0};
  expect_near("velocity", lab[1].velocity, velocity, share * norm(velocity));
  expect_near("spin", lab[1].spin.z, 4 * std::pow(1 - 0.5 * tick_s, 60), share * 4);
}

TEST(FreeFlight, HugeDampingStopsABodyAndNeverReversesIt) {
  for (const double damping : {241.0, 1000.0, 1e30}) {
    Lab lab;
    lab.add(1, {}, ball(),
            moving({3, 2, 1}, {1, 2, 3}) +
                fill(R"("linear_damping": $, "angular_damping": $)", damping, damping));
    for (int tick = 0; tick < 3; ++tick) {
      lab.step();
      // The factor is exactly 0.
      expect_at_most("speed, spin and travel",
                     norm(lab[1].velocity) + norm(lab[1].spin) + norm(lab[1].position), 0);
    }
  }
}

TEST(FreeFlight, AForceAndATorqueActForExactlyOneTick) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, box());
  lab.apply(R"({"apply_force": {"body": 1, "force": [6000, 0, -12000]}},
               {"apply_torque": {"body": 1, "torque": [0, 1000, 0]}})");
  EXPECT_EQ(lab[1].velocity, V{});
  lab.step();
  const Reading pushed = lab[1];
  // Four sums, and under a dozen roundings in each term.
  expect_near("velocity", pushed.velocity, {0.1, 0, -0.2}, 16 * rounding * 0.23);
  expect_near("spin", pushed.spin, {0, 0.1, 0}, 16 * rounding * 0.1);
  lab.step(10);
  EXPECT_EQ(lab[1].velocity, pushed.velocity);
  EXPECT_EQ(lab[1].spin, pushed.spin);
}

TEST(FreeFlight, AnImpulseChangesVelocityAtOnce) {
  Lab lab({.gravity = 0});
  const V place{5, 6, 7}, impulse{30, -20, 50}, arm{0.1, 0.2, -0.3};
  lab.add(1, place, box(brick_half), turned(brick_rotation));
  lab.apply(
      fill(R"({"apply_impulse": {"body": 1, "impulse": $, "point": $}})", impulse, place + arm));
  // Three sides, the inverse mass and the result are rounded; for the spin, the rotation too.
  expect_near("velocity", lab[1].velocity, (1 / brick_kg) * impulse, 5 * rounding * 0.62);
  const V spin = spin_from(cross(arm, impulse), brick_rotation);
  expect_near("spin", lab[1].spin, spin, 24 * rounding * norm(spin));
  EXPECT_EQ(lab[1].position, place);
}

TEST(FreeFlight, StaticAndKinematicBodiesIgnoreLoadsAndKeepNone) {
  const auto run = [](bool loaded) {
    Lab lab;
    lab.add_static(1, {}, box());
    lab.add(2, {5, 0, 0}, box(), R"("type": "kinematic",)" + moving({1, 0, 0}, {0, 2, 0}));
    for (int id = 1; loaded && id <= 2; ++id) {
      lab.apply(fill(R"({"apply_force": {"body": $, "force": [1e6, 0, 0], "point": [0, 9, 0]}},
                        {"apply_torque": {"body": $, "torque": [1e6, 0, 0]}},
                        {"apply_impulse": {"body": $, "impulse": [1e6, 0, 0]}},
                        {"apply_angular_impulse": {"body": $, "impulse": [1e6, 0, 0]}})",
                     id, id, id, id));
    }
    lab.step();
    return lab;
  };
  Lab lab = run(true);
  // A snapshot holds the pending force and torque.
  EXPECT_EQ(lab.world.snapshot(), run(false).world.snapshot());
  lab.step(59);
  EXPECT_EQ(lab[1].position, V{});
  EXPECT_EQ(lab[2].velocity, (V{1, 0, 0}));
  EXPECT_EQ(lab[2].spin, (V{0, 2, 0}));
  // Each tick's travel is h and three sums.
  expect_near("kinematic position", lab[2].position, {6, 0, 0}, 4 * rounding);
}

TEST(FreeFlight, ADestroyedBodyIsNotTouchedAndItsIdIsRefused) {
  Lab lab, without;
  lab.add(1, {}, ball(), moving({1, 2, 3}));
  lab.apply(R"({"apply_force": {"body": 1, "force": [1e6, 0, 0]}})");
  lab.destroy(1);
  for (Lab* each : {&lab, &without}) {
    each->add(2, {}, ball());
    each->step(5);
  }
  for (const char* command :
       {R"({"apply_impulse": {"body": 1, "impulse": [1, 0, 0]}})",
        R"({"apply_force": {"body": 1, "force": [1, 0, 0]}})", R"({"set_velocity": {"body": 1}})",
        R"({"set_pose": {"body": 1}})", R"({"destroy_body": {"body": 1}})"}) {
    EXPECT_EQ(refusal_of([&] { lab.apply(command); }).value().code(), ErrorCode::NotFound);
  }
  EXPECT_FALSE(lab.world.body(1).has_value());
  EXPECT_EQ(lab.world.snapshot(), without.world.snapshot());
}

TEST(FreeFlight, ATorqueOnARotatedBrickMatchesTheClosedForm) {
  Lab lab({.gravity = 0, .substeps = 1});
  const V torque{30, -50, 20};
  lab.add(1, {}, box(brick_half), turned(brick_rotation));
  lab.apply(fill(R"({"apply_torque": {"body": 1, "torque": $}})", torque));
  lab.step();
  const V spin = spin_from(tick_s * torque, brick_rotation);
  // Two rotations of about ten roundings each, and a dozen in the inertia and the products.
  expect_near("spin", lab[1].spin, spin, 32 * rounding * norm(spin));
}

TEST(FreeFlight, RotationsStayUnit) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, box(brick_half), moving({}, {3, -7, 11}));
  lab.add(2, {9, 0, 0}, box(brick_half), moving({}, {280, 280, -280}));
  double worst = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    lab.step();
    for (const Id id : {1, 2}) worst = std::max(worst, std::abs(norm(lab[id].rotation) - 1));
  }
  // Normalising rounds the square three times, which the root halves, then three times more.
  expect_at_most("error of length", worst, 4.5 * rounding);
}

TEST(FreeFlight, NoSpinChangesNoBitOfARotation) {
  Lab lab;
  // Unit only within the tolerance of input, so that normalising would change it.
  lab.add(1, {}, box(), R"("rotation": [-0.0, 0.6000002, 0, 0.8], "gyroscopic": true)");
  const Q before = lab[1].rotation;
  lab.step(100);
  EXPECT_EQ(lab[1].rotation, before);
  EXPECT_TRUE(std::signbit(lab[1].rotation.v.x));
  EXPECT_EQ(lab[1].spin, V{});
}

TEST(FreeFlight, SpinMultipliesOnTheLeft) {
  Lab lab({.gravity = 0, .substeps = 1});
  const Q start = turn({1, 0, 0}, pi / 2), step{(tick_s / 2) * V{0, 30, 0}, 1};
  lab.add(1, {}, ball(), turned(start) + moving({}, {0, 30, 0}));
  lab.step();
  // Up to eight roundings in a component; an angle is twice the components' error.
  expect_at_most("angle to the left product", angle_between(lab[1].rotation, unit(step * start)),
                 16 * rounding);
  expect_between("angle to the right product", angle_between(lab[1].rotation, unit(start * step)),
                 0.5, pi);
}

TEST(FreeFlight, SpinIsConstantWithoutTheGyroscopicOption) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, box(brick_half), moving({}, {1, 2, 3}));
  lab.add(2, {9, 0, 0}, box(brick_half), moving({}, {1, 2, 3}) + R"("gyroscopic": true)");
  lab.step(60);
  EXPECT_EQ(lab[1].spin, (V{1, 2, 3}));
  EXPECT_GT(norm(lab[2].spin - V{1, 2, 3}), 0.1);
}

TEST(FreeFlight, AGyroscopicTopPrecessesAtEulersRate) {
  Lab lab({.gravity = 0});
  const V half{0.5, 0.5, 0.1}, moments = box_moments(1, half);
  lab.add(1, {}, box(half), moving({}, {0.5, 0, 2}) + R"("gyroscopic": true)");
  lab.step(60);
  const double angle = 2 * (moments.z / moments.x - 1);
  // A first-order method loses (rate h)^2 / 2 of the wobble in each of 240 steps: 0.7 %.
  expect_near("spin in the body", undo(lab[1].rotation) * lab[1].spin,
              {0.5 * std::cos(angle), 0.5 * std::sin(angle), 2}, 0.01 * 0.5);
}

TEST(FreeFlight, AGyroscopicBrickFlipsAboutItsMiddleAxisAndGainsNoEnergy) {
  Lab lab({.gravity = 0});
  const V moments = box_moments(1, brick_half), start{0.05, 5, 0};
  lab.add(1, {}, box(brick_half), moving({}, start) + R"("gyroscopic": true)");
  double most_energy = 0, least_y = 5;
  for (int tick = 0; tick < 240; ++tick) {
    lab.step();
    const V spin = undo(lab[1].rotation) * lab[1].spin;
    most_energy = std::max(most_energy, dot(spin, each_times(moments, spin)));
    least_y = std::min(least_y, spin.y);
  }
  expect_at_most("least spin about y", least_y, -4.5);
  expect_at_most("energy gained", most_energy / dot(start, each_times(moments, start)) - 1, 1e-5);
  const V momentum = lab[1].rotation * each_times(moments, undo(lab[1].rotation) * lab[1].spin);
  expect_near("angular momentum", momentum, each_times(moments, start), 0.03 * 5 * moments.y);
}

TEST(FreeFlight, AFastGyroscopicBrickKeepsItsAngularMomentum) {
  const V moments = box_moments(1, brick_half);
  for (const double spin : {30.0, 100.0}) {
    Lab lab({.gravity = 0});
    lab.add(1, {}, box(brick_half), moving({}, {0.1, spin, 0.1}) + R"("gyroscopic": true)");
    lab.step(600);
    const double momentum = norm(each_times(moments, undo(lab[1].rotation) * lab[1].spin));
    // The method's error swings by about (h w)^2 / 8 and does not add up.
    expect_near(fill("share kept at $ rad/s", spin), momentum / (spin * moments.y), 1, 0.025);
  }
}

}  // namespace
}  // namespace reprise::mechanics
