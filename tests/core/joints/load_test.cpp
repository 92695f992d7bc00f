// Plain forces and torques, and viscous damping.
#include "core/joints/arm.hpp"

namespace reprise::mechanics {
namespace {

struct LoadedRig : Rig {
  LoadedRig(const Axis& chosen, const std::string& keys)
      : Rig(fill(chosen.kind, keys), "", chosen.start() * chosen.along), axis(chosen) {}

  double speed() const { return dot(axis.angular ? spin() : velocity(), axis.along); }

  Axis axis;
};

double inertia_on(const Axis& axis) { return axis.angular ? rig_moment : rig_mass; }

TEST(JointLoad, AcceleratesByNewtonsLawUntilItIsChanged) {
  for (const Axis& axis : all_axes) {
    LoadedRig rig(axis, axis.load(2 * inertia_on(axis)));
    rig.step(30);
    EXPECT_NEAR(rig.speed(), 1, 1e-4) << axis.kind;
    const V reaction = read(axis.angular ? rig.state().torque : rig.state().force);
    EXPECT_LT(norm(reaction - 2 * inertia_on(axis) * (rig_frame * axis.along)), 0.01) << axis.kind;
    rig.edit(fill(axis.kind, axis.load(-6 * inertia_on(axis))));
    rig.reload();
    rig.step(20);
    EXPECT_NEAR(rig.speed(), -1, 1e-4) << axis.kind;
  }
}

TEST(JointLoad, TurnsAnArmAboutItsPivot) {
  for (const double lever : {0.1, 1.0, 10.0}) {
    const double moment = rig_moment + rig_mass * lever * lever;
    for (const std::string& kind : {fill(R"("revolute": {"torque": $})", moment),
                                    fill(R"("spherical": {"torque": [0, 0, $]})", moment)}) {
      Lab lab({.gravity = 0});
      lab.add_static(1, {}, "");
      lab.add(2, {lever, 0, 0}, rig_ball());
      lab.add_joint(1, 1, 2, fill(R"("frame_b": {"position": [$, 0, 0]}, $)", -lever, kind));
      lab.step(120);
      expect_near("spin", lab[2].spin, {0, 0, 2}, 0.01);
    }
  }
}

TEST(JointLoad, ActsOnBothBodiesEquallyAndOppositely) {
  Lab lab({.gravity = 0});
  lab.add(1, {}, rig_ball(), R"("mass": 80)");
  lab.add(2, {}, rig_ball());
  lab.add_joint(1, 1, 2, R"("six_axis": {"z": {"force": 40}, "about_z": {"torque": -8}})");
  lab.step(60);
  expect_near("a's velocity", lab[1].velocity, {0, 0, -0.5}, 1e-4);
  expect_near("b's velocity", lab[2].velocity, {0, 0, 2}, 1e-4);
  expect_near("a's spin", lab[1].spin, {0, 0, 1}, 1e-4);
  expect_near("b's spin", lab[2].spin, {0, 0, -4}, 1e-4);
}

TEST(JointDamping, SlowsAsItsImplicitStepSaysAtAnyValue) {
  std::vector<Axis> axes(std::begin(all_axes), std::end(all_axes));
  axes.push_back({R"("spherical": {$})", unit(V{1, 1, -1}), true});
  for (const Axis& axis : axes) {
    for (const double rate : {0.0, 2.0, 500.0, 1e13}) {
      LoadedRig rig(axis, fill(R"("damping": $)", rate * inertia_on(axis)));
      axis.angular ? rig.launch({}, axis.along) : rig.launch(axis.along, {});
      rig.step(15);
      EXPECT_NEAR(rig.speed(), std::pow(1 + rate * tick_s / 4, -60), 1e-4) << axis.kind << rate;
    }
  }
}

TEST(JointDamping, LetsALoadLessItsFrictionReachTheirQuotient) {
  for (const Axis& axis : all_axes) {
    for (const double size : {1e3, 1e8, 1e14}) {
      LoadedRig rig(axis,
                    fill(R"("damping": $, "friction": $, $)", size, size, axis.load(3 * size)));
      rig.step(20);
      EXPECT_NEAR(rig.speed(), 2, 1e-3) << axis.kind << size;
    }
  }
  const V way = unit(V{1, -2, 2});
  for (const double size : {1e3, 1e8, 1e14}) {
    Rig rig(fill(R"("spherical": {"damping": $, "friction": $, "torque": $})", size, size,
                 3 * size * way));
    rig.step(20);
    expect_near("a ball joint's spin", rig.spin(), 2 * way, 1e-3);
  }
}

TEST(JointDamping, LeavesMotorsAndSpringsTheirOwnLaws) {
  const V way = unit(V{1, -2, 2});
  Rig driven(fill(R"("spherical": {"damping": 0, "friction": 1,
                                   "motor": {"velocity": $, "max_torque": 5}})",
                  way));
  for (const double speed : {0.5, 1.0, 1.0}) {
    driven.step(15);
    expect_near("spin", driven.spin(), speed * way, 1e-3);
  }
  for (const char* kind : {"revolute", "spherical"}) {
    Lab lab({.gravity = 0});
    lab.add_static(1, {}, "");
    lab.add(2, {0.5, 0, 0}, box({0.5, 0.05, 1}), moving({0, 0.5, 0}, {0, 0, 1}));
    lab.add_joint(1, 1, 2,
                  fill(R"("frame_b": {"position": [-0.5, 0, 0]},
        "$": {"damping": 0, "spring": {"frequency": 2, "damping_ratio": 0}})",
                       kind));
    expect_near(kind, frequency_of(lab, [&] { return lab[2].position.y; }), 2, 0.02);
  }
}

TEST(JointLoad, KeepsASlowBodyAwakeUntilItStalls) {
  Lab lab({.gravity = 0, .sleep = true});
  lab.add_static(1, {}, "");
  lab.add(2, {}, rig_ball());
  lab.add_joint(1, 1, 2, R"("prismatic": {"limits": [0, 0.03], "force": 100, "damping": 1e4})");
  lab.step(120);
  expect_near("place", lab[2].position.z, 0.02, 1e-4);
  lab.step(180);
  expect_near("place at the limit", lab[2].position.z, 0.03, 1e-4);
  EXPECT_FALSE(lab[2].awake);
  lab.apply(R"({"set_joint": {"joint": 1, "prismatic": {"force": -100}}})");
  lab.step(60);
  expect_near("place on the way back", lab[2].position.z, 0.02, 1e-4);
}

TEST(JointLoad, IsRefusedByNameOutOfRangeAndInRevision1) {
  for (const auto& [kind, key, value] : {std::tuple{"revolute", "torque", "$"},
                                         {"revolute", "damping", "$"},
                                         {"prismatic", "force", "$"},
                                         {"distance", "damping", "$"},
                                         {"spherical", "damping", "$"},
                                         {"spherical", "torque", "[0, $, 0]"}}) {
    for (const auto& [revision, size] : {std::pair{1, 1.0}, {2, 1e16}, {2, -1e16}}) {
      Lab lab({.more = fill(R"("revision": $)", revision)});
      lab.add(1, {}, ball());
      lab.add(2, {}, ball());
      EXPECT_EQ(refused_field(lab, fill(R"({"create_joint": {"id": 1, "body_a": 1, "body_b": 2,
                                                             "$": {"$": $}}})",
                                        kind, key, fill(value, size))),
                fill("commands[0].create_joint.$.$", kind, key));
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
