// Commands that change a live body.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

using protocol::EventKind;

std::vector<EventKind> kinds_after_a_step(Lab& lab) {
  lab.reload();
  lab.step();
  lab.world.validate();
  std::vector<EventKind> kinds;
  for (const protocol::EventT& event : lab.world.events()) kinds.push_back(event.kind);
  return kinds;
}

TEST(Edit, AGivenMassCentreAndInertiaDecideWhatAnImpulseDoes) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, box(),
          R"("mass": 4, "centre_of_mass": [0, 1, 0], "inertia": [2, 5, 8], "inertia_rotation": )" +
              fill("$", turn({0, 1, 0}, pi / 2)));
  lab.apply(R"({"apply_impulse": {"body": 1, "impulse": [8, 0, 0], "point": [0, 0, 0]}})");
  expect_near("velocity", lab[1].velocity, V{2, 0, 0}, 1e-6);
  expect_near("spin", lab[1].spin, V{0, 0, 4}, 1e-5);

  lab.set_velocity(1, {});
  lab.apply(
      R"({"set_mass": {"body": 1, "mass": 6}}, {"apply_angular_impulse": {"body": 1, "impulse": [3, 0, 0]}})");
  expect_near("spin with the shape's inertia scaled", lab[1].spin, V{3, 0, 0}, 1e-5);
  lab.apply(R"({"set_mass": {"body": 1}})");
  expect_near("mass from the shape again", lab.world.body_info(1)->mass, 1000, 1e-3);
}

TEST(Edit, ShapesComeAndGoAndTheMassFollows) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, box(), moving({}, {0, 0, 1}));
  lab.apply(fill(R"({"add_shape": {"body": 1, "shape": $}})",
                 box({0.5, 0.5, 0.5}, R"("position": [2, 0, 0])")));
  expect_near("mass", lab.world.body_info(1)->mass, 2000, 1e-3);
  expect_near("centre", read(lab.world.body_info(1)->centre_of_mass), V{1, 0, 0}, 1e-6);
  expect_near("the new centre's velocity", lab[1].velocity, V{0, 1, 0}, 1e-6);
  EXPECT_EQ(lab.world.cast_ray({2, 5, 0}, {0, -9, 0})->shape, 2U);

  lab.apply(
      fill(R"({"remove_shape": {"body": 1, "shape": 1}}, {"add_shape": {"body": 1, "shape": $}})",
           ball()));
  EXPECT_EQ(lab.world.body_info(1)->shapes, (std::vector<Id>{2, 3}));
  const std::uint64_t digest = lab.world.digest();
  EXPECT_THROW(
      lab.apply(
          R"({"remove_shape": {"body": 1, "shape": 2}}, {"remove_shape": {"body": 1, "shape": 2}})"),
      Error);
  EXPECT_EQ(lab.world.digest(), digest);
}

TEST(Edit, ABoxFallsFromTheNextTickWhenThePlatformUnderItGoes) {
  for (const std::string& command :
       {fill(R"({"set_shape": {"body": $, "shape": $}})", ground, box({100, 0.5, 100})),
        fill(R"({"remove_shape": {"body": $, "shape": 1}})", ground),
        fill(R"({"disable_body": {"body": $}})", ground)}) {
    Lab lab = sleeper();
    lab.apply(command);
    EXPECT_EQ(kinds_after_a_step(lab), (std::vector{EventKind::ContactEnd, EventKind::Wake}));
    expect_near("speed", lab[1].velocity.y, -10 * tick_s, 1e-6);
  }
}

TEST(Edit, AContactThatSurvivesAnEditNeitherEndsNorBegins) {
  for (
      const std::string& command :
      {fill(R"({"set_shape": {"body": 1, "shape": $}})", ball()),
       fill(R"({"set_mass": {"body": 1, "centre_of_mass": [0, -0.2, 0]}})"),
       fill(
           R"({"set_type": {"body": $, "type": "kinematic"}}, {"set_type": {"body": $, "type": "static"}})",
           ground, ground)}) {
    Lab lab = sleeper();
    lab.apply(command);
    EXPECT_EQ(kinds_after_a_step(lab), std::vector{EventKind::Wake});
    lab.step(60);
    expect_near("height", lab[1].position.y, 0.5, 1e-3);
  }
}

TEST(Edit, ABodyMovesAsItsNewTypeDoes) {
  Lab lab;
  lab.add_static(1, {}, box());
  lab.apply(R"({"set_type": {"body": 1, "type": "dynamic"}})");
  lab.step(6);
  expect_near("dynamic", lab[1].velocity.y, -1, 1e-5);
  lab.apply(R"({"set_type": {"body": 1, "type": "kinematic"}})");
  lab.step(6);
  expect_near("kinematic", lab[1].velocity.y, -1, 1e-5);
  lab.apply(R"({"set_type": {"body": 1, "type": "static"}})");
  const V place = lab[1].position;
  lab.step(6);
  EXPECT_EQ(lab[1].position, place);

  lab.add_sheet_geometry(1, 5);
  lab.add_static(2, {}, geometry(1));
  EXPECT_THROW(lab.apply(R"({"set_type": {"body": 2, "type": "dynamic"}})"), Error);
}

TEST(Edit, ADisabledBodyIsOutOfTheWorldUntilEnabled) {
  Lab lab;
  lab.add_static(1, {0, 2, 0}, ball(0.1));
  lab.add(2, {0, 1, 0}, ball(0.1), R"("enabled": false, "user_value": 18446744073709551615)");
  lab.add_joint(1, 1, 2, R"("distance": {"length": 2})");
  lab.apply(R"({"apply_impulse": {"body": 2, "impulse": [9, 0, 0]}})");
  lab.step(10);
  EXPECT_EQ(lab[2].position, (V{0, 1, 0}));
  EXPECT_FALSE(lab[2].awake);
  EXPECT_FALSE(lab.world.cast_ray({-1, 1, 0}, {2, 0, 0}));
  EXPECT_EQ(lab.world.body_info(2)->user_value, ~std::uint64_t{0});

  lab.apply(R"({"enable_body": {"body": 2}})");
  EXPECT_TRUE(lab.world.cast_ray({-1, 1, 0}, {2, 0, 0}));
  lab.step(60);
  expect_near("hanging from its rod", lab[2].position, V{}, 1e-3);
}

TEST(Edit, LockedAxesStayExactlyStillAndTheRestMoveAsOnAnAxle) {
  Lab lab;
  lab.add_static(ground, {0, -1, 0}, box({100, 1, 100}), turned(turn({1, 0, 1}, 0.2)));
  const V half{0.2, 0.4, 0.7};
  const Q tilt = turn({1, 2, 3}, 1);
  lab.add(1, {0, 3, 0}, box(half),
          turned(tilt) +
              R"("gyroscopic": true, "locks": {"z": true, "about_x": true, "about_y": true})");
  lab.apply(R"({"apply_angular_impulse": {"body": 1, "impulse": [70, 80, 90]}})");
  const V axle = undo(tilt) * V{0, 0, 1};
  expect_near("spin", lab[1].spin,
              V{0, 0, 90 / dot(axle, each_times(box_moments(448, half), axle))}, 1e-5);
  lab.apply(R"({"apply_force": {"body": 1, "force": [0, 0, 9000], "point": [1, 2, 3]}})");
  for (int tick = 0; tick < 240; ++tick) {
    lab.step();
    ASSERT_EQ(lab[1].position.z, 0);
    ASSERT_EQ(lab[1].spin.x, 0);
    ASSERT_EQ(lab[1].spin.y, 0);
  }
  EXPECT_FALSE(lab.world.contacts(1).empty());
}

TEST(Edit, BodiesLockedToAPlaneSwingOnAHingeAsFreeOnesDo) {
  V ends[2];
  for (const bool locked : {false, true}) {
    Lab lab;
    lab.add_static(1, {}, "");
    lab.add(2, {1, 0, 0}, box({1, 0.1, 0.1}),
            turned(turn({1, 0, 0}, 1e-6)) +
                fill(R"("locks": {"z": $, "about_x": $, "about_y": $})", locked, locked, locked));
    lab.add_joint(1, 1, 2, R"("frame_b": {"position": [-1, 0, 0]}, "revolute": {})");
    lab.step(100);
    ends[locked ? 1 : 0] = lab[2].position;
  }
  expect_near("where it has swung to", ends[1], ends[0], 1e-3);
}

TEST(Edit, AKinematicBodyReachesItsTargetAndStops) {
  for (const int ticks : {1, 45}) {
    Lab lab({.sleep = true});
    lab.add(1, {1, 2, 3}, box(), R"("type": "kinematic",)" + turned(turn({1, 0, 0}, 0.4)));
    const Q rotation = turn({1, 2, -1}, 2.2);
    lab.apply(
        fill(R"({"set_target": {"body": 1, "position": [2, 0, 3], "rotation": $, "ticks": $}})",
             rotation, ticks));
    for (const int more : {ticks, 20}) {
      lab.step(more);
      expect_near("position", lab[1].position, V{2, 0, 3}, 1e-5);
      expect_at_most("angle", angle_between(lab[1].rotation, rotation), 1e-4);
    }
    EXPECT_FALSE(lab[1].awake);
  }
}

TEST(Edit, SleepTakesAWholeIslandAndEachChangeIsReportedOnce) {
  Lab lab = sleeper();
  lab.add(2, {0, 1.5, 0}, box());
  lab.step(2);
  lab.apply(R"({"sleep_body": {"body": 2}})");
  EXPECT_EQ(kinds_after_a_step(lab), (std::vector{EventKind::Sleep, EventKind::Sleep}));
  lab.apply(R"({"wake_body": {"body": 1}}, {"sleep_body": {"body": 1}})");
  EXPECT_EQ(kinds_after_a_step(lab), std::vector<EventKind>{});
  lab.apply(R"({"set_body": {"body": 1, "allow_sleep": false}}, {"sleep_body": {"body": 2}})");
  EXPECT_EQ(kinds_after_a_step(lab), (std::vector{EventKind::Wake, EventKind::Wake}));
  lab.step(120);
  EXPECT_TRUE(lab[2].awake);
}

TEST(Edit, AnExplosionPushesByTheAreaShownAndFadesWithDistance) {
  Lab lab({.gravity = 0});
  lab.add_brick_geometry(1, {0.5, 1, 1});
  lab.add(1, {2, 0, 0}, box());
  lab.add(2, {0, 4.5, 0}, ball());
  lab.add(3, {-2, 0, 0}, geometry(1));
  lab.add(4, {0, 0, 6}, box());
  lab.add(5, {0, 0, -2}, box({0.5, 0.5, 0.5}, R"("category": 2)"));
  lab.apply(
      R"({"explode": {"position": [0, 0, 0], "radius": 3, "falloff": 2, "impulse_per_area": 1000, "mask": 1}})");
  expect_near("cube", lab[1].velocity, V{1, 0, 0}, 1e-5);
  expect_near("ball, at half strength", lab[2].velocity, V{0, 0.75, 0}, 1e-5);
  expect_near("hull", lab[3].velocity, V{-1, 0, 0}, 1e-4);
  EXPECT_EQ(lab[4].velocity, V{});
  EXPECT_EQ(lab[5].velocity, V{});
}

TEST(Edit, AnOverlapAlongALockedAxisMakesNoFriction) {
  Lab lab;
  lab.add_static(ground, {0, 0, -1.499}, box({50, 50, 1}));
  lab.add(1, {}, box(), R"("locks": {"z": true})");
  lab.step(60);
  expect_near("speed of the fall", lab[1].velocity.y, -10, 0.01);
}

TEST(Edit, AJointsGapAlongALockedAxisMakesNoForce) {
  Lab lab;
  lab.add_static(1, {}, "");
  lab.add(2, {0, -1, 0.01}, ball(0.1),
          R"("mass": 80, "locks": {"z": true, "about_x": true, "about_y": true})");
  lab.add_joint(1, 1, 2, R"("frame_b": {"position": [0, 1, 0]}, "revolute": {})");
  lab.step(60);
  expect_near("force", read(lab.world.joint(1)->force), V{0, 800, 0}, 1);
}

TEST(Edit, AVelocitySetOnAWalkingCharacterDoesNotSendItBack) {
  Lab lab;
  lab.add_ground();
  lab.apply(
      R"({"create_character": {"id": 1}}, {"move_character": {"body": 1, "velocity": [5, 0, 0]}})");
  lab.step(30);
  lab.set_velocity(1, {0, 5, 0});
  lab.step(10);
  expect_near("still walking", lab[1].velocity.x, 5, 0.01);
  lab.apply(R"({"move_character": {"body": 1, "velocity": [0, 0, 0]}})");
  lab.step(5);
  expect_near("stopped", lab[1].velocity.x, 0, 0.01);
}

}  // namespace
}  // namespace reprise::mechanics
