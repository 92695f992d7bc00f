// What each kind holds and what it leaves free.
#include "core/joints/rig.hpp"

namespace reprise::mechanics {
namespace {

TEST(Prismatic, SlidesFreelyAlongZAndHoldsAllElse) {
  Rig rig(R"("prismatic": {})");
  rig.load({100, -80, 40}, {30, 20, -50}, 60);
  expect_near("velocity", rig.velocity(), {0, 0, 40 / rig_mass}, 1e-3);
  expect_at_most("stray", std::hypot(rig.place().x, rig.place().y), 1e-3);
  expect_at_most("turn in degrees", angle_between(rig.attitude(), {}) / degree, 0.1);
}

TEST(Prismatic, StopsAtEachLimitHoweverFast) {
  Rig rig(R"("prismatic": {"limits": [-0.5, 2]})");
  for (const auto& [speed, end] : {std::pair{200.0, 2.0}, {-200.0, -0.5}}) {
    rig.launch({0, 0, speed}, {});
    rig.step(2);
    expect_near("place", rig.place(), {0, 0, end}, 1e-3);
  }
}

TEST(Prismatic, TwoFreeBodiesKeepTheirMomentumAndAngularMomentum) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, rig_ball());
  lab.add(2, {0, 0, 2}, rig_ball(), moving({1, 0, 0}));
  lab.add_joint(1, 1, 2, R"("prismatic": {})");
  lab.step(120);
  const auto about_origin = [&](Id id) {
    return rig_mass * cross(lab[id].position, lab[id].velocity) + rig_moment * lab[id].spin;
  };
  expect_near("velocities", lab[1].velocity + lab[2].velocity, {1, 0, 0}, 1e-4);
  expect_near("angular momentum", about_origin(1) + about_origin(2), {0, 2 * rig_mass, 0}, 0.1);
}

TEST(Distance, ARopeIsSlackUntilItsLengthAndItsEndsMayPass) {
  Rig rig(R"("distance": {"limits": [0, 2]})", "", {-1, 0, 0});
  rig.launch({2, 0, 0}, {});
  rig.step(60);
  expect_near("place while slack", rig.place(), {1, 0, 0}, 1e-4);
  rig.load({200, 0, 0}, {}, 60);
  expect_near("place when taut", rig.place(), {2, 0, 0}, 1e-3);
}

TEST(Wheel, SpinsFreelyAndHoldsTheAxesThatAreLeftOut) {
  Rig rig(R"("wheel": {})");
  rig.load({100, -80, 40}, {30, 20, 40}, 60);
  expect_near("spin", rig.spin(), {0, 0, 40 / rig_moment}, 0.01);
  expect_near("place", rig.place(), {}, 1e-3);
  expect_near("axle", rig.attitude() * V{0, 0, 1}, {0, 0, 1}, 1e-3);
}

TEST(Wheel, RidesAndSteersToItsLimitsWhileItSpins) {
  Rig rig(R"("wheel": {"suspension": {"limits": [-0.2, 0.3]}, "steering": {"limits": [-0.4, 0.6]},
                       "spin": {"motor": {"speed": 30, "max_torque": 500}}})");
  for (const auto& [sign, ride, steer] : {std::tuple{1.0, 0.3, 0.6}, {-1.0, -0.2, -0.4}}) {
    rig.load({0, sign * 100, 0}, {0, sign * 20, 0}, 60);
    const V axle = turn({0, 1, 0}, steer) * V{0, 0, 1};
    expect_near("place", rig.place(), {0, ride, 0}, 1e-3);
    expect_near("axle", rig.attitude() * V{0, 0, 1}, axle, 2e-3);
    expect_near("spin", rig.spin(), 30 * axle, 0.05);
  }
}

TEST(Parallel, HoldsTheZAxesAndNothingElse) {
  for (const char* spring : {"", R"("spring": {"frequency": 20})"}) {
    Rig rig(fill(R"("parallel": {$})", spring));
    rig.load({20, -40, 60}, {10, -10, 4}, 60);
    expect_near("velocity", rig.velocity(), {1, -2, 3}, 1e-3);
    expect_near("spin", rig.spin(), {0, 0, 2}, 0.01);
    expect_near("z axis", rig.attitude() * V{0, 0, 1}, {0, 0, 1}, 1e-3);
  }
}

TEST(SixAxis, EachAxisAloneMovesToItsOwnLimits) {
  const V axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const std::string names[] = {"x", "y", "z"};
  for (int i = 0; i < 3; ++i) {
    Rig slider(fill(R"("six_axis": {"$": {"limits": [-0.3, 0.7]}})", names[i]), damped);
    Rig turner(fill(R"("six_axis": {"about_$": {"limits": [-0.3, 0.7]}})", names[i]), damped);
    for (const auto& [sign, end] : {std::pair{1.0, 0.7}, {-1.0, -0.3}}) {
      for (Rig* rig : {&slider, &turner})
        rig->load(sign * V{200, 200, 200}, sign * V{30, 30, 30}, 60);
      expect_near("place", slider.place() + turner.place(), end * axes[i], 1e-3);
      expect_at_most("angle missed",
                     angle_between(slider.attitude(), {}) +
                         angle_between(turner.attitude(), turn(axes[i], end)),
                     2e-3);
    }
  }
}

TEST(SixAxis, ItsAnglesAreAboutYThenXThenZ) {
  Rig rig(R"("six_axis": {"about_x": {"spring": {"frequency": 3, "target": 0.8}},
                          "about_y": {"spring": {"frequency": 3, "target": -2}},
                          "about_z": {"spring": {"frequency": 3, "target": 1.3}}})");
  rig.step(180);
  const Q expected = turn({0, 1, 0}, -2) * turn({1, 0, 0}, 0.8) * turn({0, 0, 1}, 1.3);
  expect_at_most("angle missed", angle_between(rig.attitude(), expected), 1e-3);
  expect_near("angles read", read(rig.state().angles), {0.8, -2, 1.3}, 1e-3);
}

TEST(SixAxis, TheTiltStopsShortOfARightAngleUnlessAllAnglesAreFree) {
  Rig held(R"("six_axis": {"about_x": {}})");
  held.load({}, {10, 0, 0}, 120);
  expect_near("tilt", angle_between(held.attitude(), {}), 1.5, 1e-3);
  Rig free(R"("six_axis": {"about_x": {}, "about_y": {}, "about_z": {}})");
  free.load({}, {10, 0, 0}, 120);
  expect_near("spin", free.spin(), {10, 0, 0}, 1e-3);
}

TEST(Filter, ABoxAsleepOnAPlatformFallsThroughIt) {
  Lab lab = sleeper();
  lab.add_joint(1, ground, 1, R"("filter": {})");
  lab.step(60);
  expect_near("height", lab[1].position.y, 0.5 - 5, 0.05);
}

TEST(Filter, ItsBodiesSleepAndWakeApart) {
  Lab lab({.sleep = true});
  lab.add_ground();
  lab.add(1, {0, 0.5, 0}, box());
  lab.add(2, {5, 0.5, 0}, box({0.5, 0.5, 0.5}, surface(0)));
  lab.step(60);
  lab.add_joint(1, 1, 2, R"("filter": {})");
  EXPECT_EQ(lab.world.awake_count(), 0U);
  lab.set_velocity(2, {-5, 0, 0});
  for (int tick = 0; tick < 120; ++tick) {
    lab.step();
    ASSERT_FALSE(lab[1].awake);
  }
  expect_near("x of the box that passed through", lab[2].position.x, -5, 0.01);
  lab.apply(R"({"destroy_joint": {"joint": 1}})");
  lab.set_velocity(2, {5, 0, 0});
  lab.step(60);
  EXPECT_GT(lab[1].position.x, 0.1);
  lab.world.validate();
}

}  // namespace
}  // namespace reprise::mechanics
