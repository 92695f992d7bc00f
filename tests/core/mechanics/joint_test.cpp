#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

/// So that no axis of a joint is one of the world's or of a body's.
const Q joint_frame = turn({1, -2, 0.5}, 1.1);

/// Body 2, a ball of 2 kg m^2 with heavy damping, joined at its centre to a static body.
Lab joined_ball(const std::string& kind) {
  Lab lab({.gravity = 0});
  lab.add_static(1, {}, "");
  lab.add(2, {}, ball(0.5, fill(R"("density": $)", 120 / pi)), R"("angular_damping": 5)");
  lab.add_joint(1, 1, 2,
                fill(R"("frame_a": {"rotation": $}, "frame_b": {"rotation": $}, $)", joint_frame,
                     joint_frame, kind));
  return lab;
}

/// Applies a steady torque. It and the resulting rotation are in the joint's frame.
Q wrench(Lab& lab, V torque, int ticks = 240) {
  for (int tick = 0; tick < ticks; ++tick) {
    lab.apply(fill(R"({"apply_torque": {"body": 2, "torque": $}})", joint_frame * torque));
    lab.step();
  }
  return undo(joint_frame) * lab[2].rotation * joint_frame;
}

double twist_of(Q q) { return 2 * std::atan(q.v.z / q.w); }

/// The rotation vector that takes z to its image by the shortest way.
V swing_of(Q q) {
  const V z = q * V{0, 0, 1}, axis = cross({0, 0, 1}, z);
  return norm(axis) == 0 ? V{} : std::atan2(norm(axis), z.z) * unit(axis);
}

/// From the times at which body 2 passes x = 0 toward -x.
double period_of(Lab& lab) {
  std::vector<double> times;
  for (int tick = 0; tick < 2000 && times.size() < 4; ++tick) {
    const double before = lab[2].position.x;
    lab.step();
    const double after = lab[2].position.x;
    if (before > 0 && after <= 0) times.push_back((tick + before / (before - after)) * tick_s);
  }
  return times.size() == 4 ? (times[3] - times[0]) / 3 : 0;
}

TEST(Spherical, ASteadyTorqueAboutAnAxisOfTheConeStopsAtItsHalfAngle) {
  for (const V axis : {V{1, 0, 0}, V{-1, 0, 0}, V{0, 1, 0}, V{0, -1, 0}}) {
    Lab lab = joined_ball(
        fill(R"("spherical": {"swing": [$, $], "twist": [0, 0]})", 50 * degree, 35 * degree));
    expect_near("swing in degrees", (1 / degree) * swing_of(wrench(lab, 20 * axis, 60)),
                each_times(axis, {50, 35, 0}), 0.5);
  }
}

TEST(Spherical, AnEllipticalConeIsReachedAtTheRightAngleInEveryDirection) {
  for (const auto& [about_x, about_y] : {std::pair{50.0, 15.0}, {20.0, 120.0}, {40.0, 40.0}}) {
    for (int heading = 10; heading < 360; heading += 50) {
      Lab lab = joined_ball(
          fill(R"("spherical": {"swing": [$, $]})", about_x * degree, about_y * degree));
      const V axis{std::cos(heading * degree), std::sin(heading * degree), 0};
      // It turns freely at 0.1 degrees a tick, until the rim deflects it.
      const V spin = joint_frame * (6 * degree * axis);
      double angle = 0;
      do {
        angle = angle_between(lab[2].rotation, {}) / degree;
        lab.set_velocity(2, {}, spin);
        lab.step();
      } while (angle < 170 && norm(lab[2].spin - std::pow(1 - 5 * tick_s / 4, 4) * spin) < 1e-4);
      expect_near(fill("degrees at heading $", heading), angle,
                  1 / std::hypot(axis.x / about_x, axis.y / about_y), 0.5);
    }
  }
}

TEST(Spherical, ABodyPressedAlongTheRimStaysOnIt) {
  Lab lab = joined_ball(R"("spherical": {"swing": [0.9, 0.3], "twist": [-0.2, 0.2]})");
  for (int heading = 10; heading < 360; heading += 40) {
    const V swing = swing_of(
        wrench(lab, 30 * V{std::cos(heading * degree), std::sin(heading * degree), 0}, 90));
    expect_near("share of the rim's radius", std::hypot(swing.x / 0.9, swing.y / 0.3), 1, 0.01);
  }
}

TEST(Spherical, TwistStopsAtEachLimit) {
  for (const double lean : {0.0, 20.0}) {
    Lab lab = joined_ball(R"("spherical": {"swing": [0.6, 0.6], "twist": [-0.3, 1.2]})");
    expect_near("high, in degrees", twist_of(wrench(lab, {lean, 0, 20})) / degree, 1.2 / degree,
                0.5);
    expect_near("low", twist_of(wrench(lab, {lean, 0, -20})) / degree, -0.3 / degree, 0.5);
  }
}

TEST(Spherical, WithoutLimitsItResistsNoTurn) {
  Lab lab = joined_ball(R"("spherical": {})");
  wrench(lab, {30, 20, 10});
  // Damping balances the torque.
  expect_near("spin", undo(joint_frame) * lab[2].spin, (1 - 5 * tick_s / 4) * V{3, 2, 1}, 1e-3);
}

TEST(Revolute, HoldsItsAxisAndTurnsFreelyAboutIt) {
  Lab lab = joined_ball(R"("revolute": {})");
  expect_at_most("tilt in degrees", norm(swing_of(wrench(lab, {100, -60, 30}))) / degree, 0.1);
  expect_near("spin", undo(joint_frame) * lab[2].spin, {0, 0, 3 * (1 - 5 * tick_s / 4)}, 0.01);
}

TEST(Revolute, StopsAtEachLimit) {
  for (const auto& [low, high] : {std::pair{-0.5, 1.0}, {0.4, 0.8}, {-3.0, 3.0}, {0.3, 0.3}}) {
    Lab lab = joined_ball(fill(R"("revolute": {"limits": [$, $]})", low, high));
    expect_near("high, in degrees", twist_of(wrench(lab, {0, 0, 50})) / degree, high / degree, 0.5);
    expect_near("low", twist_of(wrench(lab, {0, 0, -50})) / degree, low / degree, 0.5);
  }
}

TEST(Revolute, AFastSpinDoesNotJumpALimit) {
  Lab lab = joined_ball(R"("revolute": {"limits": [-1, 1]})");
  lab.set_velocity(2, {}, joint_frame * V{0, 0, 200});
  double most = 0;
  for (int tick = 0; tick < 30; ++tick) most = std::max(most, twist_of(wrench(lab, {}, 1)));
  expect_near("furthest, in degrees", most / degree, 1 / degree, 0.5);
}

TEST(Joints, APendulumHasItsPeriodAndKeepsItsSwing) {
  constexpr double amplitude = 0.2, length = 2;
  // A rod at the ball's centre does not turn it; the others do.
  const std::string above = R"("frame_b": {"position": [0, 2, 0]},)";
  for (const auto& [kind, moment] : {std::pair{above + R"("revolute": {})", 0.1},
                                     {above + R"("spherical": {})", 0.1},
                                     {R"("distance": {"length": 2})", 0.0}}) {
    Lab lab;
    const Q start = turn({0, 0, 1}, amplitude);
    lab.add_static(1, {}, "");
    lab.add(2, start * V{0, -length, 0}, ball(), turned(start));
    lab.add_joint(1, 1, 2, kind);
    const double period = 2 * pi * std::sqrt((length * length + moment) / (10 * length)) *
                          (1 + amplitude * amplitude / 16);
    expect_near("period", period_of(lab), period, 0.002 * period);
    double most = 0;
    for (int tick = 0; tick < 180; ++tick) {
      lab.step();
      most = std::max(most, std::asin(lab[2].position.x / length));
    }
    expect_between("share of the swing left", most / amplitude, 0.97, 1.001);
  }
}

TEST(Weld, TwoBodiesMoveAsOne) {
  Lab lab({.gravity = 0});
  lab.add(1, {-0.5, 0, 0}, box());
  lab.add(2, {0.5, 0, 0}, box());
  lab.add_joint(1, 1, 2, R"("frame_a": {"position": [0.5, 0, 0]},
                            "frame_b": {"position": [-0.5, 0, 0]}, "weld": {})");
  lab.apply(R"({"apply_impulse": {"body": 2, "impulse": [0, 2000, 0]}})");
  lab.step(120);
  expect_near("centre", 0.5 * (lab[1].position + lab[2].position), {0, 2, 0}, 1e-4);
  expect_near("spin", lab[1].spin, {0, 0, 1000 / box_moments(2000, {1, 0.5, 0.5}).z}, 0.012);
  expect_near("offset", undo(lab[1].rotation) * (lab[2].position - lab[1].position), {1, 0, 0},
              1e-3);
  expect_at_most("bend in degrees", angle_between(lab[1].rotation, lab[2].rotation) / degree, 0.05);
}

TEST(Weld, HoldsABeamOutFromAWall) {
  Lab lab;
  lab.add_static(1, {}, "");
  lab.add(2, {1, 0, 0}, box({1, 0.1, 0.1}));
  lab.add_joint(1, 1, 2, R"("frame_b": {"position": [-1, 0, 0]}, "weld": {})");
  lab.step(120);
  expect_at_most("droop in degrees", angle_between(lab[2].rotation, {}) / degree, 0.5);
  expect_at_most("speed", norm(lab[2].velocity), 1e-3);
}

TEST(Distance, ARodPushesAndPullsToItsLength) {
  for (const double start : {0.0, 1.0, 5.0}) {
    Lab lab({.gravity = 0});
    lab.add(1, {}, ball(0.1));
    lab.add(2, {start, 0, 0}, ball(0.1));
    lab.add_joint(1, 1, 2, R"("distance": {"length": 2})");
    lab.step(60);
    expect_near("length", norm(lab[2].position - lab[1].position), 2, 1e-3);
    expect_near("centre", 0.5 * (lab[1].position + lab[2].position), {start / 2, 0, 0}, 1e-4);
    expect_at_most("speed", norm(lab[2].velocity), 1e-3);
  }
}

TEST(Joints, AChainOfTwentyLinksHoldsAHundredTimesALinksMass) {
  constexpr double link_m = 0.5;
  constexpr Id links = 20;
  for (const double angle : {0.0, 90.0}) {
    Lab lab;
    const Q lean = turn({0, 0, 1}, angle * degree);
    lab.add_static(100, {}, "");
    for (Id id = 1; id <= links + 1; ++id) {
      const std::string more = fill(R"("mask": 0, "density": $)", id > links ? 4000 : 1000);
      const double width = id > links ? 0.25 : 0.05;
      lab.add(id, lean * V{0, (0.5 - double(id)) * link_m, 0}, box({width, 0.25, width}, more),
              turned(lean));
      lab.add_joint(id, id == 1 ? 100 : id - 1, id,
                    fill(R"("frame_a": {"position": $}, "frame_b": {"position": [0, 0.25, 0]},
                            "spherical": {})",
                         V{0, id == 1 ? 0 : -0.25, 0}));
    }
    double most = 0, highest = -99;
    for (int tick = 0; tick < 600; ++tick) {
      lab.step();
      double gaps = 0, rise = 0;
      V end;
      for (Id id = 1; id <= links + 1; ++id) {
        const V half = lab[id].rotation * V{0, 0.25, 0};
        gaps += norm(lab[id].position + half - end);
        end = lab[id].position - half;
        const double start = (lean * V{0, (0.5 - double(id)) * link_m, 0}).y;
        rise += (id > links ? 100 : 1) * (lab[id].position.y - start) / (links + 100);
      }
      most = std::max(most, gaps / (links * link_m));
      highest = std::max(highest, rise);
    }
    expect_at_most(fill("stretch when let go at $ degrees", angle), most, 0.01);
    expect_at_most("rise of the centre of mass above its start", highest, 0.001);
  }
}

}  // namespace
}  // namespace reprise::mechanics
