// A round cylinder rolls as mechanics says, however far it turns in a tick.
#include "core/mechanics/cylinders.hpp"

namespace reprise::mechanics {
namespace {

struct Size {
  double radius, half_height;
};
/// A barrel, a wheel, a roller, a coin, a pencil and a tank.
constexpr Size sizes[] = {{0.3, 0.45},   {0.35, 0.1},  {0.1, 1},
                          {0.02, 0.002}, {0.005, 0.1}, {1.5, 1}};

void add_roller(Lab& lab, Size size, V foot, double speed, double heading = 0,
                const std::string& material = "") {
  const Q yaw = turn({0, 1, 0}, heading);
  lab.add(1, foot + V{0, size.radius, 0}, round_cylinder(size.radius, size.half_height, material),
          turned(yaw * on_its_side()) +
              moving(yaw * V{speed, 0, 0}, yaw * V{0, 0, -speed / size.radius}));
}

TEST(RollingCylinder, KeepsItsSpeedForFiveSecondsWithoutAHop) {
  for (const Floor floor : floors) {
    double kept = 1, hop = 0, upward = 0;
    for (const double speed : {0.5, 2.0, 9.0, 55.0}) {
      Lab lab;
      add_floor(lab, floor, 5 * speed + 4);
      for (const Size size : sizes) {
        if (speed > 480 * size.radius) continue;
        for (const double heading : {0.0, 0.3 / std::max(speed, 1.0)}) {
          add_roller(lab, size, {0, 0, 2 * heading}, speed, heading);
          double rise = 0;
          for (int tick = 0; tick < 300; ++tick) {
            lab.step();
            rise = std::max(rise, lab[1].position.y - size.radius);
            upward = std::max(upward, lab[1].velocity.y);
          }
          const double share = norm(lab[1].velocity) / speed;
          EXPECT_TRUE(share > 0.95 && share < 1.01 && rise < 1e-3)
              << name_of(floor) << ", radius " << size.radius << ", speed " << speed << ", heading "
              << heading << ": kept " << share << ", rose " << rise;
          kept = std::min(kept, share);
          hop = std::max(hop, rise);
          lab.destroy(1);
        }
      }
    }
    expect_between(name_of(floor) + ": share of speed kept", kept, 0.95, 1.01);
    expect_at_most("highest hop (m)", hop, 1e-3);
    expect_at_most("upward speed (m/s)", upward, 0.05);
  }
}

TEST(RollingCylinder, GainsTwoThirdsOfWhatASliderWouldOnASlope) {
  for (const Size size : sizes) {
    Lab lab;
    add_floor(lab, Floor::Box);
    lab.apply(R"({"set_gravity": {"gravity": [1.5, -10, 0]}})");
    add_roller(lab, size, {}, 0);
    lab.step(60);
    expect_near("speed after 1 s", lab[1].velocity.x, 1, 0.01);
  }
}

TEST(RollingCylinder, IsSlowedByRollingResistanceInProportionToItsRadius) {
  for (const Size size : {sizes[0], sizes[1], sizes[2]}) {
    Lab lab;
    add_floor(lab, Floor::Box);
    add_roller(lab, size, {}, 2, 0, R"("rolling_resistance": 0.06)");
    lab.step(60);
    // A torque of 0.06 r m g acts on an inertia of 3 / 2 m r^2 about the line of contact.
    expect_near("speed after 1 s", lab[1].velocity.x, 2 - 0.6 / 1.5, 0.01);
  }
}

TEST(RollingCylinder, KeepsItsEnergyOverSmoothHills) {
  for (const Size size : {sizes[0], sizes[1], sizes[2]}) {
    for (const double speed : {3.0, 8.0}) {
      Lab lab;
      add_field(lab, {-2, 0, -2}, 200, 16, 0.25,
                [](double x, double) { return 0.1 * (1 - std::cos(std::max(x, 0.0) / 2)); });
      add_roller(lab, size, {-1, 0, 0.1}, speed);
      lab.step(300);
      const Reading now = lab[1];
      const double energy = dot(now.velocity, now.velocity) / 2 +
                            size.radius * size.radius * dot(now.spin, now.spin) / 4 +
                            10 * (now.position.y - size.radius);
      expect_between("share of energy kept", energy / (0.75 * speed * speed), 0.95, 1.01);
    }
  }
}

TEST(RollingCylinder, CarriesACarToTwoHundredKilometresAnHourWithoutAHop) {
  for (const Floor floor : {Floor::Box, Floor::Mesh, Floor::HeightField}) {
    for (const Size size : {Size{0.3, 0.1}, Size{0.45, 0.2}}) {
      Lab lab;
      add_floor(lab, floor, 700, 32);
      const double r = size.radius, wheel_kg = 25, chassis_kg = 1000;
      lab.add(1, {0, r + 0.2, 0}, box({1.8, 0.2, 0.6}), fill(R"("mass": $)", chassis_kg));
      for (Id wheel = 2; wheel < 6; ++wheel) {
        const V hub{wheel < 4 ? 1.3 : -1.3, -0.2, wheel % 2 == 0 ? 0.9 : -0.9};
        lab.add(wheel, hub + V{0, r + 0.2, 0},
                round_cylinder(r, size.half_height, turned(on_its_side()) + R"("friction": 1)"),
                fill(R"("mass": $)", wheel_kg));
        lab.add_joint(wheel, 1, wheel,
                      fill(R"("frame_a": {"position": $}, "wheel": {
            "suspension": {"spring": {"frequency": 6, "damping_ratio": 1}},
            "spin": {"motor": {"speed": $, "max_torque": $}}})",
                           hub, -57 / r, 1200 * r));
      }
      double hop = 0;
      for (int tick = 0; tick < 960; ++tick) {
        lab.step();
        for (Id wheel = 2; wheel < 6; ++wheel) hop = std::max(hop, lab[wheel].position.y - r);
      }
      expect_between(name_of(floor) + ": speed (km/h)", 3.6 * lab[1].velocity.x, 200, 3.6 * 57.1);
      expect_at_most("highest hop (m)", hop, 1e-3);
      expect_at_most("off course (degrees)",
                     std::abs(lab[1].velocity.z / lab[1].velocity.x) / degree, 5);
    }
  }
}

TEST(SlidingCylinder, CrossesSeamsWithoutABump) {
  const Q along_its_axis = turn({0, 0, 1}, pi / 2);
  for (const Floor floor : floors) {
    double upward = 0, lost = 0;
    Lab lab;
    add_floor(lab, floor, 12);
    for (const Size size : {sizes[0], sizes[1], sizes[3]}) {
      for (const Q rotation : {Q{}, along_its_axis}) {
        for (const V velocity : {V{5, 0, 0}, V{3, 0, 1}, V{20, 0, -2}}) {
          lab.add(1, {0.3, rotation == Q{} ? size.half_height : size.radius, -0.1},
                  round_cylinder(size.radius, size.half_height, surface(0)), turned(rotation));
          lab.step(20);
          lab.set_velocity(1, velocity);
          for (int tick = 0; tick < 30; ++tick) {
            lab.step();
            upward = std::max(upward, lab[1].velocity.y);
          }
          lost = std::max(lost, norm(lab[1].velocity - velocity));
          lab.destroy(1);
        }
      }
    }
    expect_at_most(name_of(floor) + ": upward speed (m/s)", upward, 0.01);
    expect_at_most("change of velocity (m/s)", lost, 0.01);
  }
}

TEST(SpinningCylinder, IsNotHeldUpBySweepsBesideAWall) {
  for (const double spin : {60.0, 170.0, 450.0}) {
    Lab lab({.gravity = 0});
    add_floor(lab, Floor::Mesh, 30);
    lab.add(1, {0, 0.33, 0}, round_cylinder(0.3, 0.1),
            turned(on_its_side()) + moving({20, 0, 0}, {0, 0, spin}));
    lab.add_static(2, {0, 0, 1.13}, box({40, 2, 1}));
    lab.step(60);
    expect_near("place after 1 s", lab[1].position, {20, 0.33, 0}, 1e-3);
  }
}

TEST(FastCylinder, DoesNotPassThroughAThinFloor) {
  Dice dice(3);
  for (const Size size : sizes) {
    double lowest = 2;
    for (int round = 0; round < 8; ++round) {
      Lab lab;
      lab.add_sheet_geometry(1, 500);
      lab.add_static(ground, {}, round % 2 == 0 ? geometry(1) : round_cylinder(500, 0.002));
      lab.add(
          1, {0, dice.between(3, 5), 0}, round_cylinder(size.radius, size.half_height),
          turned(dice.rotation()) + moving({0, -dice.between(10, 100), 0}, dice.in_cube(-20, 20)));
      for (int tick = 0; tick < 60; ++tick) {
        lab.step();
        lowest = std::min(lowest, lab[1].position.y);
      }
    }
    expect_between("lowest centre (m)", lowest, 0, 2);
  }
}

}  // namespace
}  // namespace reprise::mechanics
