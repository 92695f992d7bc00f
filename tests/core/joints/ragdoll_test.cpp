#include "core/joints/rig.hpp"

namespace reprise::mechanics {
namespace {

constexpr Id pelvis = 100, head = 103, left_calf = 109, left_foot = 112, left_ankle = 211;

std::string ragdoll(const std::string& more = "") {
  return fill(R"({"create_ragdoll": {"first_body": 100, "first_joint": 200, $}})", more);
}

/// Leaves the left calf and foot. The calf's turn about x is that of joint 1, which starts at 0.
Lab lower_leg(const Conditions& conditions, const std::string& free_axes) {
  Lab lab(conditions);
  lab.apply(ragdoll());
  for (Id id = pelvis; id < pelvis + 14; ++id) {
    if (id != left_calf && id != left_foot) lab.destroy(id);
  }
  lab.add_static(1, lab[left_calf].position, "");
  lab.add_joint(1, 1, left_calf, fill(R"("six_axis": {$})", free_axes));
  return lab;
}

/// The foot's rotation in the calf, under a steady torque about an axis of the calf.
Q foot_under(V torque) {
  Lab lab = lower_leg({.gravity = 0}, "");
  for (int tick = 0; tick < 180; ++tick) {
    lab.apply(fill(R"({"apply_torque": {"body": $, "torque": $}})", left_foot, torque));
    lab.step();
  }
  return undo(lab[left_calf].rotation) * lab[left_foot].rotation;
}

double toes_down_degrees(Q foot) { return -std::asin((foot * V{0, 0, 1}).y) / degree; }

TEST(Ragdoll, ASteadyTorqueTakesTheFootToEachOfItsLimits) {
  expect_near("toes down", toes_down_degrees(foot_under({1, 0, 0})), 50, 0.5);
  expect_near("toes up", -toes_down_degrees(foot_under({-1, 0, 0})), 35, 0.5);
  for (const double sign : {1.0, -1.0}) {
    expect_near("aside", std::asin((foot_under({0, sign, 0}) * V{0, 0, 1}).x) / degree, sign * 15,
                0.5);
    expect_near("roll", std::asin((foot_under({0, 0, sign}) * V{1, 0, 0}).y) / degree, sign * 15,
                0.5);
  }
}

TEST(Ragdoll, APlantedSoleStaysDownUntilTheShinPassesTheAnklesLimit) {
  for (const auto& [tip, lift] : {std::pair{25.0, 0.0}, {45.0, 10.0}}) {
    Lab lab = lower_leg({}, R"("y": {}, "z": {})");
    lab.add_ground();
    for (int tick = 1; tick <= 180; ++tick) {
      const double angle = tip * degree * std::min(tick / 120.0, 1.0);
      lab.apply(fill(R"({"set_joint": {"joint": 1, "six_axis": {"about_x": {"limits": [$, $]}}}})",
                     angle, angle));
      lab.step();
    }
    expect_near("shin", angle_between(lab[left_calf].rotation, {}) / degree, tip, 0.5);
    expect_near("sole", toes_down_degrees(lab[left_foot].rotation), lift, 2.5);
  }
}

TEST(Ragdoll, DroppedItComesToRestInOnePiece) {
  for (const auto& [height, more] : {std::pair{1.8, R"("ankles": true)"},
                                     {1.8, R"("ankles": false)"},
                                     {0.5, R"("facing": [1, 0, -1])"},
                                     {2.0, R"("physique": "stocky")"},
                                     {5.0, R"("physique": "dummy")"}}) {
    Lab lab({.sleep = true});
    lab.add_ground();
    lab.apply(ragdoll(fill(
        R"("position": [0, 2, 0], "linear_velocity": [1, 0, 0.5], "height": $, $)", height, more)));
    while (lab.world.awake_count() > 0 && lab.world.tick() < 1200) lab.step();
    double widest = 0;
    for (Id id = 200; id < 213; ++id) {
      if (const auto joint = lab.world.joint(id))
        widest = std::max(widest, norm(read(joint->translation)));
    }
    expect_at_most(fill("seconds to sleep with $", more), double(lab.world.tick()) * tick_s, 15);
    expect_at_most("widest joint", widest, 0.01);
    expect_at_most("height of the head", lab[head].position.y, 0.5 * height);
    lab.world.validate();
  }
}

TEST(Ragdoll, IsMadeAtRestWithinItsLimitsAndAsTallAsAsked) {
  for (const char* physique : {"average", "stocky", "dummy"}) {
    for (const double height : {0.05, 1.5, 100.0}) {
      Lab lab({.gravity = 0});
      const V place{3, 1, -2};
      lab.apply(
          ragdoll(fill(R"("position": $, "height": $, "physique": "$")", place, height, physique)));
      const V top = place + V{0, 2 * height, 0};
      expect_near("height",
                  lab.world.cast_ray(written(top), {0, -2 * height, 0}).value().point.y() - 1,
                  height, 1e-4 * height);
      const auto before = lab.world.bodies();
      lab.step(10);
      for (const protocol::BodyState& bone : before) {
        EXPECT_LT(norm(lab[bone.id()].position - read(bone.position())), 1e-5 * height)
            << bone.id();
      }
    }
  }
}

TEST(Ragdoll, FacesWhereItIsTold) {
  for (const V facing : {V{0, 0, 1}, V{0, 0, -1}, V{-3, 7, 4}, V{1, 0, -1}}) {
    Lab lab;
    lab.apply(ragdoll(fill(R"("facing": $)", facing)));
    expect_near("forward", lab[head].rotation * V{0, 0, 1}, unit(V{facing.x, 0, facing.z}), 1e-6);
  }
}

TEST(Ragdoll, TakesItsDocumentedIdsAndNames) {
  Lab with, without;
  with.apply(ragdoll(R"("name": "ann")"));
  without.apply(ragdoll(R"("ankles": false)"));
  EXPECT_EQ(std::pair(with.world.body_count(), with.world.joint_count()),
            (std::pair<std::size_t, std::size_t>(14, 19)));
  EXPECT_EQ(std::pair(without.world.body_count(), without.world.joint_count()),
            (std::pair<std::size_t, std::size_t>(12, 17)));
  EXPECT_EQ(with.world.body_name(left_foot), "ann.left_foot");
  EXPECT_EQ(without.world.body_name(pelvis), "pelvis");
  EXPECT_EQ(with.world.joint(left_ankle).value().body_b, left_foot);
  EXPECT_FALSE(without.world.joint(left_ankle));
  EXPECT_TRUE(without.world.joint(218));
}

TEST(Ragdoll, IsRefusedWhole) {
  Lab lab;
  const auto field = [&](const std::string& more) { return refused_field(lab, ragdoll(more)); };
  EXPECT_EQ(field(R"("physique": "dummy", "ankles": true)"), "commands[0].create_ragdoll.ankles");
  EXPECT_EQ(field(R"("facing": [0, 1, 0])"), "commands[0].create_ragdoll.facing");
  EXPECT_EQ(field(R"("height": 0)"), "commands[0].create_ragdoll.height");
  lab.add(1, {}, "");
  lab.add(113, {}, "");
  EXPECT_EQ(field(""), "commands[0].create_ragdoll.first_body");
  lab.add_joint(218, 1, 113, R"("weld": {})");
  EXPECT_EQ(field(R"("ankles": false)"), "commands[0].create_ragdoll.first_joint");
}

}  // namespace
}  // namespace reprise::mechanics
