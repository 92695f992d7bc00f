#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

int ticks_until_asleep(Lab& lab, int most) {
  int ticks = 0;
  for (; ticks <= most && lab.world.awake_count() > 0; ++ticks) lab.step();
  return ticks;
}

/// Cube 1 asleep on body 9, whose top is at y = 0.
Lab sleeper_on(const std::string& platform_type) {
  Lab lab({.sleep = true});
  lab.add(9, {0, -0.5, 0}, box({20, 0.5, 20}), fill(R"("type": "$")", platform_type));
  lab.add(1, {0, 0.5, 0}, box());
  EXPECT_LE(ticks_until_asleep(lab, 60), 60);
  return lab;
}

TEST(Sleep, StacksOfEveryShapeComeToRestAndSleep) {
  for (const bool on_mesh : {false, true}) {
    for (const std::string kind : {"boxes", "hulls", "balls", "capsules"}) {
      Lab lab({.sleep = true});
      lab.add_sheet_geometry(1, 20);
      lab.add_brick_geometry(2, {0.5, 0.25, 0.5});
      lab.add_static(ground, {0, on_mesh ? 0.0 : -1.0, 0},
                     on_mesh ? geometry(1) : box({20, 1, 20}));
      Dice dice(1);
      for (Id level = 0; level < 6; ++level) {
        const V place{0, 0.26 + 0.51 * double(level), 0};
        if (kind == "balls") {
          lab.add(level + 1, place, ball(0.25));
        } else if (kind == "capsules") {
          // Crosswise in pairs, as logs in a cabin.
          const V along = level % 2 == 0 ? V{1, 0, 0} : V{0, 0, 1}, aside = V{1, 0, 1} - along;
          const std::string lying = turned(turn(aside, pi / 2));
          lab.add(level + 1, place + 0.6 * aside, capsule(0.25, 1), lying);
          lab.add(level + 11, place - 0.6 * aside, capsule(0.25, 1), lying);
        } else {
          lab.add(level + 1, place + each_times(dice.in_cube(-0.05, 0.05), {1, 0, 1}),
                  kind == "boxes" ? box({0.5, 0.25, 0.5}) : geometry(2),
                  turned(turn({0, 1, 0}, dice.between(0, pi))));
        }
      }
      const V top = lab[6].position;
      expect_at_most(fill("ticks until $ sleep", kind), ticks_until_asleep(lab, 180), 180);
      expect_near("top", lab[6].position, {top.x, 2.75, top.z}, 0.02);
      lab.world.validate();
    }
  }
}

TEST(Sleep, ASleeperKeepsItsBitsUnlessSleepIsOff) {
  Lab lab = sleeper_on("static");
  const std::uint64_t hash = lab.world.hash();
  lab.step(100);
  EXPECT_EQ(lab.world.hash(), hash);
  EXPECT_EQ(lab[1].velocity, V{});

  Lab restless;
  restless.add_ground();
  restless.add(1, {0, 0.5, 0}, box());
  restless.step(100);
  EXPECT_TRUE(restless[1].awake);
}

TEST(Sleep, AHitWakesAWholeStackAndNoOther) {
  Lab lab = sleeper_on("static");
  lab.add(2, {0, 1.5, 0}, box());
  lab.add(3, {0, 0.5, 5}, box());
  ASSERT_LE(ticks_until_asleep(lab, 90), 90);
  lab.add(4, {-3, 0.5, 0}, ball(0.4), moving({10, 0, 0}) + R"("gravity_factor": 0)");
  while (lab[4].velocity.x == 10 && lab[4].position.x < 0) {
    EXPECT_TRUE(lab[4].position.x > -1 || !lab[1].awake);
    lab.step();
  }
  EXPECT_TRUE(lab[1].awake && lab[2].awake);
  EXPECT_GT(lab[1].velocity.x, 0.5);
  EXPECT_FALSE(lab[3].awake);
}

TEST(Sleep, AJointWakesWhenItIsMadePulledOrDestroyed) {
  Lab lab = sleeper_on("static");
  lab.add(2, {3, 0.5, 0}, box());
  ASSERT_LE(ticks_until_asleep(lab, 60), 60);
  for (const char* command :
       {R"({"create_joint": {"id": 1, "body_a": 1, "body_b": 2, "distance": {"length": 3}}})",
        R"({"apply_impulse": {"body": 2, "impulse": [2000, 0, 0]}})",
        R"({"destroy_joint": {"joint": 1}})"}) {
    lab.apply(command);
    EXPECT_TRUE(lab[1].awake && lab[2].awake) << command;
    ASSERT_LE(ticks_until_asleep(lab, 90), 90);
  }
  // Both set off at 1 m/s.
  expect_near("slide of the towed cube", lab[1].position.x, 1.0 / 12, 0.01);
}

TEST(Sleep, AKinematicCarrierWakesItsLoadAndKeepsItAwake) {
  for (const double speed : {0.01, 1.0}) {
    Lab lab = sleeper_on("kinematic");
    lab.set_velocity(9, {speed, 0, 0});
    lab.step(180);
    EXPECT_TRUE(lab[1].awake);
    expect_near("travel", lab[1].position.x, 3 * speed - speed * speed / 12, 0.01 * speed);
    lab.set_velocity(9, {});
    EXPECT_LE(ticks_until_asleep(lab, 90), 90);
  }
}

TEST(Sleep, AKinematicBodyPushesASleeperOutOfItsWay) {
  Lab lab = sleeper_on("static");
  lab.add(2, {-2, 0.5, 0}, box(), moving({1, 0, 0}) + R"("type": "kinematic")");
  lab.step(180);
  expect_near("place", lab[1].position, {2, 0.5, 0}, 0.01);
}

TEST(Sleep, ASleeperFallsFromTheTickAfterItsPlatformIsDestroyedOrMoved) {
  for (const char* type : {"static", "kinematic"}) {
    for (const char* command : {R"({"destroy_body": {"body": 9}})",
                                R"({"set_pose": {"body": 9, "position": [99, -0.5, 0]}})",
                                R"({"set_pose": {"body": 9, "position": [0, -0.6, 0]}})"}) {
      Lab lab = sleeper_on(type);
      lab.apply(command);
      lab.step();
      expect_near("velocity", lab[1].velocity, {0, -10 * tick_s, 0}, 1e-6);
    }
  }
}

TEST(Sleep, APlatformMovedUpIntoASleeperLiftsIt) {
  Lab lab = sleeper_on("static");
  lab.move(9, {0, -0.4, 0});
  ASSERT_LE(ticks_until_asleep(lab, 120), 120);
  expect_near("height", lab[1].position.y, 0.6, 0.002);
}

TEST(Sleep, NewGravityWakesASleeper) {
  Lab lab = sleeper_on("static");
  lab.apply(R"({"set_gravity": {"gravity": [0, 10, 0]}})");
  lab.step(60);
  expect_near("velocity", lab[1].velocity, {0, 10, 0}, 0.05);
}

}  // namespace
}  // namespace reprise::mechanics
