#include "core/joints/rig.hpp"

namespace reprise::mechanics {
namespace {

TEST(SetJoint, ChangesWhatItGivesAndKeepsTheRest) {
  Rig rig(R"("revolute": {"limits": [-1, 2], "motor": {"speed": 1, "max_torque": 200}})");
  rig.step(30);
  rig.edit(R"("revolute": {"motor": {"speed": -2}})");
  rig.step(15);
  expect_near("spin", rig.spin(), {0, 0, -2}, 1e-3);
  rig.step(60);
  expect_near("angle", rig.state().angles.z(), -1, 2e-3);
  rig.edit(R"("frame_a": {"position": [0, 1, 0]})");
  rig.step(30);
  expect_near("position", rig[2].position, {0, 1, 0}, 1e-3);
  expect_at_most("angle missed", angle_between(rig.attitude(), turn({0, 0, 1}, -1)), 2e-3);
}

TEST(SetJoint, RestatingAValueOnEveryTickChangesNoBit) {
  const std::string kind = R"("wheel": {"spin": {"motor": {"speed": 3, "max_torque": 50}},
                                        "suspension": {"spring": {"frequency": 4}}})";
  Rig left(kind), patched(kind), replaced(kind);
  for (int tick = 0; tick < 30; ++tick) {
    patched.edit(R"("wheel": {"spin": {"motor": {"speed": 3}}})");
    replaced.edit(R"("replace": true,)" + kind);
    for (Rig* rig : {&left, &patched, &replaced}) rig->load({10, 20, 30}, {3, 2, 1}, 1);
  }
  EXPECT_EQ(patched.world.digest(), left.world.digest());
  EXPECT_EQ(replaced.world.digest(), left.world.digest());
}

TEST(SetJoint, ReplaceRemovesWhatItLeavesOutAndMayChangeTheKind) {
  Rig rig(R"("revolute": {"limits": [0, 0], "friction": 100})");
  rig.edit(R"("replace": true, "revolute": {})");
  EXPECT_EQ(rig.world.digest(), Rig(R"("revolute": {})").world.digest());
  rig.apply(R"({"set_joint": {"joint": 1, "replace": true, "prismatic": {}}},
               {"set_joint": {"joint": 1, "prismatic": {"motor": {"speed": 2, "max_force": 1e4}}}})");
  rig.step(10);
  expect_near("velocity", rig.velocity(), {0, 0, 2}, 1e-3);
  rig.world.validate();
}

TEST(SetJoint, WakesItsBodiesAndCanLetThemCollide) {
  Lab lab({.gravity = 0, .sleep = true});
  lab.add(1, {}, ball());
  lab.add(2, {0, 0, 0.5}, ball());
  lab.add_joint(1, 1, 2, R"("prismatic": {})");
  lab.step(60);
  ASSERT_EQ(lab.world.awake_count(), 0U);
  lab.apply(R"({"set_joint": {"joint": 1, "collide_connected": true}})");
  EXPECT_EQ(lab.world.awake_count(), 2U);
  lab.step(60);
  expect_between("distance", norm(lab[2].position - lab[1].position), 0.99, 1.1);
}

TEST(SetJoint, ABadEditIsRefusedByFieldAndChangesNothing) {
  Rig rig(R"("revolute": {})");
  for (const auto& [keys, field] : {
           std::pair{R"("joint": 2)", "joint"},
           {R"("joint": 1, "weld": {})", "weld"},
           {R"("joint": 1, "force_threshold": -1)", "force_threshold"},
           {R"("joint": 1, "revolute": {"limits": [1, 0]})", "revolute.limits"},
           {R"("joint": 1, "revolute": {"friction": 1, "spring": {"target": 4e4}})",
            "revolute.spring.target"},
           {R"("joint": 1, "replace": true, "revolute": {"motor": {"speed": 1}})",
            "revolute.motor.max_torque"},
           {R"("joint": 1, "replace": true, "parallel": {"spring": {}})",
            "parallel.spring.frequency"},
           {R"("joint": 1, "replace": true, "distance": {})", "distance.length"},
           {R"("joint": 1, "replace": true, "distance": {"limits": [-1, 1]})", "distance.limits"},
           {R"("joint": 1, "replace": true, "six_axis": {"about_x": {"limits": [0, 2]}})",
            "six_axis.about_x.limits"},
       }) {
    EXPECT_EQ(refused_field(rig, fill(R"({"set_joint": {"joint": 1, "breakable": false}},
                                         {"set_joint": {$}})",
                                      keys)),
              fill("commands[1].set_joint.$", field));
  }
}

}  // namespace
}  // namespace reprise::mechanics
