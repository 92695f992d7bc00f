// What can be read of a joint, and what an overload does to it.
#include "core/joints/rig.hpp"
#include "reprise/protocol/json.hpp"

namespace reprise::mechanics {
namespace {

TEST(Reaction, IsTheWeightOfAHangingBody) {
  for (const char* kind :
       {R"("spherical": {})", R"("revolute": {})", R"("weld": {})", R"("distance": {"length": 1})",
        R"("distance": {"spring": {"frequency": 3}})", R"("prismatic": {})", R"("wheel": {})",
        R"("six_axis": {})", R"("motor": {"linear_spring": {"frequency": 3}})"}) {
    Lab lab;
    lab.add_static(1, {}, "");
    lab.add(2, {0, -0.01, 0}, rig_ball());
    lab.add_joint(1, 1, 2, kind);
    lab.step(120);
    expect_near(kind, read(lab.world.joint(1)->force), {0, 10 * rig_mass, 0}, 0.05);
  }
}

TEST(Reaction, HasTheMomentOfABeamsWeight) {
  Lab lab({.sleep = true});
  lab.add_static(1, {}, "");
  lab.add(2, {1, 0, 0}, box({1, 0.1, 0.1}));
  lab.add_joint(1, 1, 2, R"("frame_b": {"position": [-1, 0, 0]}, "weld": {})");
  lab.step(120);
  EXPECT_FALSE(lab[2].awake);
  expect_near("force", read(lab.world.joint(1)->force), {0, 800, 0}, 1);
  expect_near("torque", read(lab.world.joint(1)->torque), {0, 0, 800}, 1);
}

TEST(Reaction, BalancesATorqueOnEveryKindOfAngularRow) {
  const V torque{12, -20, 16};
  for (
      const char* kind :
      {R"("spherical": {"swing": [0.5, 0.3], "twist": [-0.4, 0.4]})",
       R"("spherical": {"friction": 50})", R"("revolute": {"motor": {"max_torque": 50}})",
       R"("revolute": {"limits": [0, 1]})",
       R"("six_axis": {"about_x": {"limits": [0, 0.5]}, "about_y": {"spring": {"frequency": 1}}})"}) {
    Rig rig(kind, damped);
    rig.load({}, torque, 300);
    // Damping takes its share of what the torque adds in each substep.
    expect_near(kind, read(rig.state().torque), rig_frame * ((5 * tick_s / 4 - 1) * torque), 0.1);
  }
}

TEST(JointState, GivesFrameBAsSeenFromFrameA) {
  Rig rig(R"("motor": {})");
  const Q pose = turn({3, 4, 0}, 0.5) * turn({0, 0, 1}, -2);
  rig.apply(fill(R"({"set_pose": {"body": 2, "position": $, "rotation": $}})",
                 rig_frame * V{1, 2, 3}, rig_frame * pose * undo(rig_frame)));
  rig.launch({4, 5, 6}, {7, 8, 9});
  const protocol::JointStateT state = rig.state();
  expect_near("translation", read(state.translation), {1, 2, 3}, 1e-5);
  expect_near("angles", read(state.angles), {0.3, 0.4, -2}, 1e-5);
  expect_near("velocity", read(state.linear_velocity), {4, 5, 6}, 1e-5);
  expect_near("spin", read(state.angular_velocity), {7, 8, 9}, 1e-5);
  EXPECT_FALSE(rig.world.joint(2));
}

TEST(JointState, IsAQueryToo) {
  Rig rig(R"("weld": {})");
  rig.load({100, 0, 0}, {}, 30);
  const auto ask = [&](int id) {
    return rig.world.query(
        parse_json<protocol::QueryT>(fill(R"({"read_joint": {"joint": $}})", id)));
  };
  const protocol::QueryResultT found = ask(1);
  ASSERT_TRUE(found.joint);
  expect_near("force", read(found.joint->force), rig_frame * V{-100, 0, 0}, 0.01);
  EXPECT_TRUE(ask(2).not_found);
  EXPECT_THROW(ask(0), Error);
}

TEST(Threshold, AJointHoldsBelowItAndBreaksAbove) {
  for (const bool angular : {false, true}) {
    Rig rig(fill(R"("weld": {}, "$_threshold": 100)", angular ? "torque" : "force"));
    const auto load = [&](double size) {
      angular ? rig.load({0, 500, 0}, {size, 0, 0}, 1) : rig.load({0, size, 0}, {500, 0, 0}, 1);
    };
    int size = 0;
    while (rig.world.joint_count() == 1 && size < 200) load(++size);
    expect_between("load at the break", size, 99, 101);
    ASSERT_EQ(rig.world.events().size(), 1U);
    const protocol::EventT event = rig.world.events()[0];
    EXPECT_EQ(event.kind, protocol::EventKind::JointBreak);
    EXPECT_EQ(std::tuple(event.joint, event.body_a, event.body_b), std::tuple(1U, 1U, 2U));
    rig.world.validate();
    rig.reload();
    EXPECT_EQ(rig.world.events()[0].joint, 1U);
    load(0);
    EXPECT_GT(norm(rig.velocity()) + norm(rig.spin()), 0.4);
    EXPECT_TRUE(rig.world.events().empty());
  }
}

TEST(Threshold, ABlowThatIsOverWithinTheTickStillCounts) {
  // Stopping 20 kg at 1 m/s in a substep takes 4,800 N.
  for (const auto& [threshold, joints] : {std::pair{4000, 0U}, {6000, 1U}}) {
    Rig rig(fill(R"("spherical": {}, "force_threshold": $)", threshold));
    rig.launch({1, 0, 0}, {});
    rig.step();
    EXPECT_EQ(rig.world.joint_count(), joints);
  }
}

TEST(Threshold, EventsComeLastByJointIdAndAnUnbreakableJointStays) {
  Lab lab;
  lab.add_ground();
  lab.add(9, {0, 0.5, 0}, box());
  for (const Id id : {1U, 2U, 3U}) {
    lab.add(id, {0, 5, 0}, rig_ball());
    lab.add_joint(10 - id, ground, id,
                  fill(R"("frame_a": {"position": [0, 6, 0]}, "weld": {},
                                               "force_threshold": 100, "breakable": $)",
                       id != 2));
  }
  using Kind = protocol::EventKind;
  using Events = std::vector<std::pair<Kind, Id>>;
  const auto step = [&] {
    lab.step();
    Events events;
    for (const protocol::EventT& event : lab.world.events())
      events.emplace_back(event.kind, event.joint);
    return events;
  };
  EXPECT_EQ(step(), (Events{{Kind::ContactBegin, 0},
                            {Kind::JointBreak, 7},
                            {Kind::JointOverload, 8},
                            {Kind::JointBreak, 9}}));
  EXPECT_EQ(step(), (Events{{Kind::JointOverload, 8}}));
  EXPECT_EQ(lab.world.joint_count(), 1U);
}

}  // namespace
}  // namespace reprise::mechanics
