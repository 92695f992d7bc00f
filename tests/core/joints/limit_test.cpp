// Limits against motors, springs and loads.
#include "core/joints/arm.hpp"

namespace reprise::mechanics {
namespace {

constexpr double allowed_overshoot_m = 0.003, allowed_gap_m = 0.003;

/// Drives that push toward the high end, or the low one for a negative `sign`. Each can lift the
/// arm.
std::vector<std::string> strong_drives(const Axis& axis, const Build& build, double sign) {
  std::vector<std::string> drives;
  for (const double strength : {300 * build.mass, 1e15}) {
    for (const double speed : {5.0, 500.0})
      drives.push_back(fill(R"("motor": {"speed": $, $})", sign * speed, axis.strength(strength)));
    drives.push_back(axis.load(sign * strength));
  }
  for (const double frequency : {200.0, 1e4}) {
    drives.push_back(fill(R"("spring": {"frequency": $, "damping_ratio": 0.2, "target": $})",
                          frequency, axis.start() + sign * 1.4));
  }
  return drives;
}

TEST(Limit, HoldsAgainstAnyDriveOnEveryAxisAndLetsGoAtOnce) {
  double worst_rad = 0, worst_m = 0, worst_gap = 0;
  for (const Axis& axis : all_axes) {
    const std::string limits = fill(R"("limits": [$, $],)", axis.start() - 0.5, axis.start() + 0.5);
    const double allowed = axis.angular ? degree : allowed_overshoot_m;
    for (const Build& build : all_builds) {
      const auto forth = strong_drives(axis, build, 1), back = strong_drives(axis, build, -1);
      for (std::size_t i = 0; i < forth.size(); ++i) {
        SCOPED_TRACE(
            fill("$ of $ kg on $ kg", fill(axis.kind, forth[i]), build.mass, build.base_mass));
        Arm arm(build, fill(axis.kind, limits + forth[i]), axis.start() * axis.along);
        double over = 0, gap = 0;
        const auto run = [&](int ticks) {
          for (int tick = 0; tick < ticks; ++tick) {
            arm.step();
            over = std::max(over, std::abs(axis.value(arm.state())) - 0.5);
            gap = std::max(gap, axis.gap(arm.state()));
          }
          return axis.value(arm.state());
        };
        // A body that tumbles on a rod pulls it a little way off its limit.
        const double short_of = axis.is_distance() ? 0.03 : allowed;
        EXPECT_GT(run(20), 0.5 - short_of);
        arm.edit(fill(axis.kind, back[i]));
        EXPECT_LT(run(1), 0.495);
        EXPECT_LT(run(20), short_of - 0.5);
        EXPECT_LT(over, allowed);
        EXPECT_LT(gap, allowed_gap_m);
        double& worst = axis.angular ? worst_rad : worst_m;
        worst = std::max(worst, over);
        worst_gap = std::max(worst_gap, gap);
      }
    }
  }
  expect_at_most("overshoot (degrees)", worst_rad / degree, 1);
  expect_at_most("overshoot (m)", worst_m, allowed_overshoot_m);
  expect_at_most("gap at the anchor (m)", worst_gap, allowed_gap_m);
}

TEST(Limit, OfABallJointHoldsItsConeAndTwistAgainstAnyDrive) {
  double worst = 0, worst_gap = 0;
  for (const Build& build : all_builds) {
    for (const V way : {V{1, 0, 0}, V{0, 0, -1}, unit(V{1, 2, 1})}) {
      std::vector<std::string> drives;
      for (const double strength : {300 * build.mass, 1e15}) {
        for (const double speed : {5.0, 400.0}) {
          drives.push_back(
              fill(R"("motor": {"velocity": $, "max_torque": $})", speed * way, strength));
        }
        drives.push_back(fill(R"("torque": $)", strength * way));
      }
      drives.push_back(fill(R"("spring": {"frequency": 1000, "target": $})", turn(way, 2)));
      for (const std::string& drive : drives) {
        SCOPED_TRACE(fill("$ of $ kg on $ kg", drive, build.mass, build.base_mass));
        Arm arm(build,
                fill(R"("spherical": {"swing": [0.6, 0.6], "twist": [-0.3, 0.3], $})", drive));
        double over = -1, gap = 0;
        for (int tick = 0; tick < 30; ++tick) {
          arm.step();
          const V angles = read(arm.state().angles);
          over = std::max({over, std::hypot(angles.x, angles.y) - 0.6, std::abs(angles.z) - 0.3});
          gap = std::max(gap, norm(read(arm.state().translation)));
        }
        EXPECT_NEAR(over, 0, degree);
        EXPECT_LT(gap, allowed_gap_m);
        worst = std::max(worst, over);
        worst_gap = std::max(worst_gap, gap);
      }
    }
  }
  expect_at_most("overshoot (degrees)", worst / degree, 1);
  expect_at_most("gap at the anchor (m)", worst_gap, allowed_gap_m);
}

TEST(Limit, HoldsOnAllSixAxesAtOnce) {
  for (const Build& build : all_builds) {
    for (const double speed : {3.0, 300.0}) {
      const auto axis = [&](const char* strength) {
        return fill(R"({"limits": [-0.4, 0.4], "motor": {"speed": $, "$": 1e12}})", speed,
                    strength);
      };
      const std::string slide = axis("max_force"), hinge = axis("max_torque");
      Arm arm(build, fill(R"("six_axis": {"x": $, "y": $, "z": $, "about_x": $, "about_y": $,
                                          "about_z": $})",
                          slide, slide, slide, hinge, hinge, hinge));
      arm.step(20);
      EXPECT_LT(norm(read(arm.state().translation) - V{0.4, 0.4, 0.4}), allowed_overshoot_m);
      EXPECT_LT(norm(read(arm.state().angles) - V{0.4, 0.4, 0.4}), degree);
    }
  }
}

TEST(Limit, AtAHalfTurnIsNotDrivenThrough) {
  for (const char* kind :
       {R"("revolute": {"limits": [$, $], "motor": {"speed": 30, "max_torque": 1e9}})",
        R"("six_axis": {"about_z": {"limits": [$, $], "torque": 1e9}})",
        R"("spherical": {"swing": [0.1, 0.1], "twist": [$, $],
                         "motor": {"velocity": [0, 0, 30], "max_torque": 1e9}})"}) {
    Arm arm(all_builds[0], fill(kind, -pi, pi));
    arm.step(60);
    expect_near("angle", arm.state().angles.z(), pi, degree);
    EXPECT_EQ(arm.state().turns, 0);
  }
}

TEST(Limit, ADriveThatPressesOnItStillResistsWithItsWholeStrength) {
  // The spring's force at the limit is 20 kg times (2 pi)^2 times 0.5 m.
  const double force = 10 * 4 * pi * pi;
  for (const std::string& drive :
       {fill(R"("motor": {"speed": 1, "max_force": $})", force), fill(R"("force": $)", force),
        std::string(R"("spring": {"frequency": 1, "target": 0.6})")}) {
    Rig rig(fill(R"("prismatic": {"limits": [-9, 0.1], $})", drive));
    rig.step(60);
    rig.load({0, 0, -0.95 * force}, {}, 30);
    expect_near("place under less", rig.place().z, 0.1, 3e-4);
    expect_near("reaction", dot(read(rig.state().force), rig_frame * V{0, 0, 1}), 0.95 * force, 1);
    rig.load({0, 0, -1.1 * force}, {}, 30);
    EXPECT_LT(rig.place().z, 0.08) << drive;
  }
}

TEST(Limit, HoldsOnABodyThatIsLockedToAPlane) {
  for (
      const char* kind :
      {R"("revolute": {"limits": [-1, 0.5], "motor": {"speed": 2, "max_torque": 1e9}})",
       R"("spherical": {"twist": [-1, 0.5], "motor": {"velocity": [0, 0, 2], "max_torque": 1e9}})"}) {
    Lab lab;
    lab.add_static(1, {}, "");
    lab.add(2, {1, 0, 0}, rig_ball(), R"("locks": {"z": true, "about_x": true, "about_y": true})");
    lab.add_joint(1, 1, 2, fill(R"("frame_b": {"position": [-1, 0, 0]}, $)", kind));
    lab.step(60);
    expect_near("place", lab[2].position, {std::cos(0.5), std::sin(0.5), 0}, 0.002);
  }
}

TEST(Limit, HoldsInEachJointOfAnArmOfSeveralLinks) {
  for (const auto& [strength, last] : {std::pair{1e4, Id{4}}, {1e15, 4}, {1e5, 7}, {1e15, 11}}) {
    Lab lab;
    lab.add_static(1, {-0.3, 0, 0}, "");
    for (Id id = 2; id <= last; ++id) {
      lab.add(id, {0.6 * double(id) - 0.9, 0, 0}, box({0.25, 0.05, 0.05}));
      lab.add_joint(
          id, id - 1, id,
          fill(R"("frame_a": {"position": [0.3, 0, 0]}, "frame_b": {"position": [-0.3, 0, 0]},
                            "revolute": {"limits": [-0.4, 0.4], "motor": {"speed": $, "max_torque": $}})",
               id % 2 == 0 ? 2 : -2, strength));
    }
    double worst = 0;
    for (int tick = 0; tick < 300; ++tick) {
      lab.step();
      for (Id id = 2; id <= last; ++id)
        worst = std::max(worst, std::abs(lab.world.joint(id)->angles.z()) - 0.4);
    }
    if (last == 4) expect_at_most("worst overshoot", worst, degree);
    for (Id id = 2; id <= last; ++id)
      expect_near("angle", std::abs(lab.world.joint(id)->angles.z()), 0.4, degree);
  }
}

}  // namespace
}  // namespace reprise::mechanics
