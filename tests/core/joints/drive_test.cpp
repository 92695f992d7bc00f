// Springs, motors and friction, on every coordinate that can have them.
#include "core/joints/rig.hpp"

namespace reprise::mechanics {
namespace {

/// A coordinate of some kind of joint. The `$` stands for its keys.
struct DrivenAxis {
  const char* kind;
  V axis;
  bool angular;

  double inertia() const { return angular ? rig_moment : rig_mass; }
  const char* strength() const { return angular ? "max_torque" : "max_force"; }
  /// A distance needs a length to have a direction.
  double start() const { return std::string_view(kind).starts_with(R"("distance)") ? 3 : 0; }
  Rig rig(const std::string& keys) const { return Rig(fill(kind, keys), "", start() * axis); }

  double value(const Rig& rig) const {
    const Q q = rig.attitude();
    return angular ? 2 * std::atan2(dot(q.v, axis), q.w) : dot(rig.place(), axis) - start();
  }
  double speed(const Rig& rig) const { return dot(angular ? rig.spin() : rig.velocity(), axis); }
  void launch(Rig& rig, double v) const {
    angular ? rig.launch({}, v * axis) : rig.launch(v * axis, {});
  }
  void load(Rig& rig, double f, int ticks) const {
    angular ? rig.load({}, f * axis, ticks) : rig.load(f * axis, {}, ticks);
  }
};

constexpr DrivenAxis ways[] = {
    {R"("revolute": {$})", {0, 0, 1}, true},
    {R"("prismatic": {$})", {0, 0, 1}, false},
    {R"("distance": {$})", {0.6, 0.8, 0}, false},
    {R"("wheel": {"suspension": {$}})", {0, 1, 0}, false},
    {R"("wheel": {"steering": {$}})", {0, 1, 0}, true},
    {R"("wheel": {"spin": {$}})", {0, 0, 1}, true},
    {R"("six_axis": {"x": {$}})", {1, 0, 0}, false},
    {R"("six_axis": {"about_x": {$}})", {1, 0, 0}, true},
};

TEST(Spring, SwingsAtItsFrequencyAboutItsTarget) {
  for (const DrivenAxis& way : ways) {
    Rig rig = way.rig(
        fill(R"("spring": {"frequency": 2, "damping_ratio": 0, "target": $})", way.start() + 0.3));
    expect_near(way.kind, frequency_of(rig, [&] { return way.value(rig) - 0.3; }), 2, 0.01);
  }
}

TEST(Spring, YieldsToALoadByHookesLawUpToItsStrength) {
  for (const DrivenAxis& way : ways) {
    Rig rig = way.rig(fill(R"("spring": {"frequency": 2, "target": $, "$": $})", way.start(),
                           way.strength(), 20 * way.inertia()));
    way.load(rig, 10 * way.inertia(), 90);
    expect_near(way.kind, way.value(rig), 10 / (16 * pi * pi), 1e-4);
    way.load(rig, 24 * way.inertia(), 15);
    const double before = way.speed(rig);
    way.load(rig, 24 * way.inertia(), 15);
    expect_near("speed gained past its strength", way.speed(rig) - before, 1, 0.01);
  }
}

TEST(Spring, OvershootsAsItsDampingRatioSays) {
  for (const double ratio : {0.2, 0.5, 1.0}) {
    Rig rig(fill(R"("prismatic": {"spring": {"frequency": 1, "damping_ratio": $, "target": 1}})",
                 ratio));
    double most = 0;
    for (int tick = 0; tick < 180; ++tick) {
      rig.step();
      most = std::max(most, rig.place().z);
    }
    // The implicit step adds pi * frequency * h to the ratio.
    const double effective_ratio = ratio + pi * tick_s / 4;
    expect_near("overshoot", most - 1,
                effective_ratio < 1 ? std::exp(-pi * effective_ratio /
                                               std::sqrt(1 - effective_ratio * effective_ratio))
                                    : 0,
                0.01);
  }
}

TEST(Spring, ADoorSwingsAtItsFrequencyAboutTheHingeAtItsEdge) {
  for (const char* kind : {"revolute", "spherical"}) {
    Lab lab({.gravity = 0});
    lab.add_static(1, {}, "");
    lab.add(2, {0.5, 0, 0}, box({0.5, 0.05, 1}), moving({0, 0.5, 0}, {0, 0, 1}));
    lab.add_joint(1, 1, 2,
                  fill(R"("frame_b": {"position": [-0.5, 0, 0]},
                                   "$": {"spring": {"frequency": 2, "damping_ratio": 0}})",
                       kind));
    expect_near(kind, frequency_of(lab, [&] { return lab[2].position.y; }), 2, 0.02);
  }
}

TEST(Spring, OnAWholePositionOrRotationReachesItsTargetAtItsFrequency) {
  const Q target = turn({1, 2, -2}, 2.5);
  for (const char* kind : {"motor", "weld"}) {
    Rig rig(fill(R"("$": {"linear_spring": {"frequency": 2, "target": [1, 2, 3]},
                          "angular_spring": {"frequency": 3, "target": $}})",
                 kind, target));
    rig.step(120);
    expect_near("place", rig.place(), {1, 2, 3}, 1e-4);
    expect_at_most("angle missed", angle_between(rig.attitude(), target), 1e-4);
    rig.edit(fill(
        R"("$": {"linear_spring": {"damping_ratio": 0}, "angular_spring": {"damping_ratio": 0}})",
        kind));
    rig.launch({1, 0, 0}, {});
    expect_near("linear", frequency_of(rig, [&] { return rig.place().x - 1; }), 2, 0.01);
    rig.launch({}, {0, 1, 0});
    expect_near("angular", frequency_of(rig, [&] { return rig.spin().y; }), 3, 0.02);
  }
}

TEST(Spring, OnAFreeHingeTakesTheShorterWay) {
  Rig rig(R"("revolute": {"spring": {"frequency": 3, "target": 3}})");
  rig.step(90);
  rig.edit(R"("revolute": {"spring": {"target": -3}})");
  rig.step(3);
  EXPECT_GT(rig.spin().z, 0);
  rig.step(90);
  expect_at_most("angle missed", angle_between(rig.attitude(), turn({0, 0, 1}, -3)), 1e-3);
}

TEST(Motor, AcceleratesWithItsStrengthAndThenHoldsItsSpeed) {
  for (const DrivenAxis& way : ways) {
    Rig rig = way.rig(fill(R"("motor": {"speed": 1, "$": $})", way.strength(), 2 * way.inertia()));
    rig.step(15);
    expect_near(way.kind, way.speed(rig), 0.5, 1e-3);
    rig.step(20);
    way.load(rig, -way.inertia(), 15);
    expect_near("speed under half its strength", way.speed(rig), 1, 1e-3);
  }
}

TEST(Motor, OnAWholePositionOrRotationHasOneStrengthInEveryDirection) {
  const V way = unit(V{1, -2, 2});
  Rig rig(fill(R"("motor": {"linear_motor": {"velocity": $, "max_force": 40},
                            "angular_motor": {"velocity": $, "max_torque": 4}})",
               way, way));
  Rig ball_joint(fill(R"("spherical": {"motor": {"velocity": $, "max_torque": 4}})", way));
  for (const double speed : {0.5, 1.0, 1.0}) {
    rig.step(15);
    ball_joint.step(15);
    for (const V got : {rig.velocity(), rig.spin(), ball_joint.spin()})
      expect_near("velocity", got, speed * way, 1e-3);
  }
}

TEST(Motor, KeepsASlowBodyAwakeUntilItStalls) {
  Lab lab({.gravity = 0, .sleep = true});
  lab.add_static(1, {}, "");
  lab.add(2, {}, rig_ball());
  lab.add_joint(
      1, 1, 2, R"("prismatic": {"limits": [0, 0.03], "motor": {"speed": 0.01, "max_force": 100}})");
  lab.step(120);
  expect_near("place", lab[2].position.z, 0.02, 1e-4);
  lab.step(180);
  expect_near("place at the limit", lab[2].position.z, 0.03, 1e-4);
  EXPECT_FALSE(lab[2].awake);
}

TEST(JointFriction, SlowsAtASteadyRateAndThenHoldsASmallerLoad) {
  std::vector<DrivenAxis> all(std::begin(ways), std::end(ways));
  all.push_back({R"("spherical": {$})", unit(V{1, 1, -1}), true});
  for (const DrivenAxis& way : all) {
    Rig rig = way.rig(fill(R"("friction": $)", 2 * way.inertia()));
    way.launch(rig, 1);
    rig.step(15);
    expect_near(way.kind, way.speed(rig), 0.5, 1e-3);
    rig.step(30);
    const double rest = way.value(rig);
    way.load(rig, 1.9 * way.inertia(), 60);
    expect_near("creep", way.value(rig) - rest, 0, 1e-5);
  }
}

TEST(JointFriction, OfAMotorJointSlowsBothMotions) {
  Rig rig(R"("motor": {"linear_friction": 40, "angular_friction": 2})");
  rig.launch({0.6, 0.8, 0}, {0, 0.6, 0.8});
  rig.step(15);
  expect_near("velocity", rig.velocity(), {0.3, 0.4, 0}, 1e-3);
  expect_near("spin", rig.spin(), {0, 0.45, 0.6}, 1e-3);
}

TEST(Drives, WorkOnABodyThatIsLockedToAPlane) {
  for (const char* kind :
       {R"("revolute": {"motor": {"speed": 2, "max_torque": 1000}})",
        R"("spherical": {"motor": {"velocity": [0, 0, 2], "max_torque": 1000}})"}) {
    Lab lab;
    lab.add_static(1, {}, "");
    lab.add(2, {1, 0, 0}, rig_ball(), R"("locks": {"z": true, "about_x": true, "about_y": true})");
    lab.add_joint(1, 1, 2, fill(R"("frame_b": {"position": [-1, 0, 0]}, $)", kind));
    lab.step(60);
    expect_near(kind, lab[2].spin, {0, 0, 2}, 0.05);
  }
}

TEST(Drives, AtTheEndsOfTheirRangesLeaveEveryNumberSound) {
  const std::string slide = R"({"spring": {"frequency": $, "damping_ratio": 0, "target": 1e5},
                                "motor": {"speed": -1000, "max_force": 1e15}})";
  for (const double radius : {0.001, 1e4}) {
    for (const double frequency : {1e-30, 1e4}) {
      for (const std::string& kind :
           {fill(R"("prismatic": $)", fill(slide, frequency)),
            fill(R"("distance": $)", fill(slide, frequency)),
            fill(
                R"("six_axis": {"y": $, "about_x": {"motor": {"speed": 500, "max_torque": 1e15}}})",
                fill(slide, frequency)),
            fill(R"("motor": {"linear_spring": {"frequency": $}, "angular_friction": 1e15})",
                 frequency),
            fill(R"("parallel": {"spring": {"frequency": $, "target": [1, 0, 0, 0]}})",
                 frequency)}) {
        Lab lab;
        lab.add(1, {}, ball(0.001));
        lab.add(2, {1e6, 0, 0}, ball(radius));
        lab.add_joint(1, 1, 2, R"("frame_a": {"position": [1e5, 0, 1e5]},)" + kind);
        lab.step(30);
        EXPECT_NO_THROW(lab.reload()) << kind;
        EXPECT_TRUE(std::isfinite(norm(read(lab.world.joint(1)->force)))) << kind;
      }
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
