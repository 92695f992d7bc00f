// A round cylinder stands, lies, tips and stacks where statics says that it does.
#include "core/mechanics/cylinders.hpp"

namespace reprise::mechanics {
namespace {

struct Drum {
  double radius, half_height;

  std::string shape(const std::string& more = "") const {
    return round_cylinder(radius, half_height, more);
  }
};
/// A barrel, a can, a plate, a coin and a post.
constexpr Drum drums[] = {{0.3, 0.45}, {0.04, 0.06}, {0.5, 0.02}, {0.015, 0.0015}, {0.05, 0.5}};

V axis_of(const Reading& body) { return body.rotation * V{0, 1, 0}; }

/// The height of the lowest point.
double bottom_of(const Reading& body, Drum drum) {
  const V axis = axis_of(body);
  return body.position.y - drum.half_height * std::abs(axis.y) -
         drum.radius * std::hypot(axis.x, axis.z);
}

TEST(RestingCylinder, StandsAndLiesStillOnEveryFloor) {
  for (const Floor floor : floors) {
    double moved = 0, speed = 0;
    Lab lab;
    add_floor(lab, floor);
    for (const Drum drum : drums) {
      for (const V foot : {V{}, V{0.37, 0, 0.01}}) {
        for (const bool lying : {false, true}) {
          const V place = foot + V{0, lying ? drum.radius : drum.half_height, 0};
          lab.add(1, place, drum.shape(),
                  turned(turn({0, 1, 0}, foot.x) * (lying ? on_its_side() : Q{})));
          lab.step(180);
          moved = std::max(moved, norm(lab[1].position - place));
          // A post sways on its contact, as a box of its size does.
          if (drum.half_height < 5 * drum.radius) speed = std::max(speed, norm(lab[1].velocity));
          lab.destroy(1);
        }
      }
    }
    expect_at_most(name_of(floor) + ": moved (m)", moved, 1e-3);
    expect_at_most("speed (m/s)", speed, 1e-3);
  }
}

TEST(RestingCylinder, StandsWhileItsWeightIsWellInsideItsRimAndTipsOnceItIsOutside) {
  for (const Drum drum : {drums[0], drums[1], Drum{1, 2}}) {
    for (const double heading : {0.0, 0.4, pi / 4, 2.0}) {
      // A square of points within the rim would tip from 0.71. The load comes all at once.
      for (const double share : {0.8, 1.02}) {
        Lab lab;
        add_floor(lab, Floor::Box);
        lab.add(1, {0, drum.half_height, 0}, drum.shape(surface(4)));
        lab.step(10);
        const V pull =
            turn({0, 1, 0}, heading) * V{10 * share * drum.radius / drum.half_height, 0, 0};
        lab.apply(fill(R"({"set_gravity": {"gravity": $}})", pull - V{0, 10, 0}));
        double upright = 1;
        for (int tick = 0; tick < 150; ++tick) {
          lab.step();
          upright = std::min(upright, axis_of(lab[1]).y);
        }
        EXPECT_EQ(upright > 0.99, share < 1)
            << drum.radius << " toward " << heading << " at " << share;
      }
    }
  }
}

TEST(RestingCylinder, FallsAsleepOnTopOfAnyFloorHoweverItIsDropped) {
  Dice dice(8);
  for (const Floor floor : floors) {
    double sunk = 0;
    Lab lab({.sleep = true});
    add_floor(lab, floor);
    for (const Drum drum : drums) {
      for (int round = 0; round < 4; ++round) {
        lab.add(1, V{0, 0.8, 0} + dice.in_cube(-0.2, 0.2),
                drum.shape(R"("rolling_resistance": 0.05)"), turned(dice.rotation()));
        for (int tick = 0; tick < 900 && lab[1].awake; ++tick) lab.step();
        EXPECT_FALSE(lab[1].awake) << name_of(floor) << ", radius " << drum.radius;
        sunk = std::max(sunk, std::abs(bottom_of(lab[1], drum)));
        lab.destroy(1);
      }
    }
    expect_at_most(name_of(floor) + ": off the floor (m)", sunk, 2e-3);
  }
}

TEST(RestingCylinder, ThinDiscsComeToLieOnTopOfHills) {
  Dice dice(4);
  const auto height = [](double x, double z) {
    return 0.15 * std::sin(1.3 * x) * std::cos(1.7 * z);
  };
  Lab lab({.sleep = true});
  add_field(lab, {-8, 0, -8}, 32, 32, 0.5, height);
  for (int round = 0; round < 30; ++round) {
    const Drum drum{dice.between(0.1, 0.6), dice.between(0.003, 0.02)};
    lab.add(1, V{0, 2, 0} + dice.in_cube(-1, 1), drum.shape(R"("rolling_resistance": 0.1)"),
            turned(dice.rotation()) + moving(dice.in_cube(-2, 2), dice.in_cube(-5, 5)));
    for (int tick = 0; tick < 900 && lab[1].awake; ++tick) lab.step();
    const V place = lab[1].position;
    EXPECT_FALSE(lab[1].awake) << round;
    // The triangles are up to 2.2 cm off the smooth hills.
    EXPECT_GT(place.y, height(place.x, place.z) - 0.025) << round;
    lab.destroy(1);
  }
}

TEST(StackedCylinders, StandOnEachOthersCaps) {
  for (const Drum drum : {drums[0], drums[1], drums[2], Drum{0.02, 0.003}}) {
    for (const double stagger : {0.0, 0.15}) {
      Lab lab;
      add_floor(lab, Floor::Box);
      const auto place = [&](int i) {
        return V{stagger * drum.radius * (i % 2), (2 * i + 1) * drum.half_height, 0};
      };
      for (int i = 0; i < 5; ++i)
        lab.add(Id(i) + 1, place(i), drum.shape(), turned(turn({0, 1, 0}, i)));
      lab.step(300);
      expect_near("top", lab[5].position, place(4), 0.01);
      expect_at_most("speed (m/s)", norm(lab[5].velocity), 5e-3);
    }
  }
}

TEST(StackedCylinders, LieInAPyramidAndCrossed) {
  for (const Drum log : {Drum{0.2, 1}, Drum{0.03, 0.3}}) {
    const double r = log.radius;
    Lab pyramid, cabin;
    add_floor(pyramid, Floor::Box);
    add_floor(cabin, Floor::Box);
    for (const int side : {-1, 1})
      pyramid.add_static(Id{side < 0 ? 19U : 21U}, {side * (3 * r + 0.5), 0, 0}, box({0.5, 1, 2}));
    Id id = 0;
    for (int row = 0; row < 3; ++row) {
      for (int i = 0; i < 3 - row; ++i) {
        pyramid.add(++id, {r * (2 * i + row - 2), r * (1 + row * std::sqrt(3)), 0.1 * r * i},
                    log.shape(), turned(on_its_side()));
      }
    }
    for (int i = 0; i < 8; ++i) {
      const int layer = i / 2;
      const Q yaw = turn({0, 1, 0}, layer * pi / 2);
      cabin.add(Id(i) + 1, yaw * V{(i % 2 - 0.5) * log.half_height, r * (1 + 2 * layer), 0},
                log.shape(R"("rolling_resistance": 0.01)"), turned(yaw * on_its_side()));
    }
    const V peak = pyramid[6].position, roof = cabin[8].position;
    pyramid.step(300);
    cabin.step(300);
    expect_near("top of the pyramid", pyramid[6].position, peak, 5e-3);
    expect_near("top of the crossed logs", cabin[8].position, roof, 5e-3);
  }
}

TEST(RestingCylinder, BearsEveryShapeOnItsCapAndStandsOnANarrowOne) {
  const std::pair<std::string, Q> loads[] = {{ball(0.1), {}},
                                             {box({0.1, 0.1, 0.1}), {}},
                                             {box({1, 0.1, 0.1}), {}},
                                             {box({1, 0.1, 1}), {}},
                                             {capsule(0.1, 1), on_its_side()},
                                             {round_cylinder(0.1, 1), on_its_side()},
                                             {round_cylinder(1, 0.1), {}}};
  for (const auto& [shape, rotation] : loads) {
    Lab lab;
    lab.add_static(1, {0, -1, 0}, round_cylinder(0.4, 1));
    lab.add(2, {0.1, 0.1, 0.15}, shape, turned(rotation));
    lab.add_static(3, {5, -1, 0}, box({0.1, 1, 0.1}));
    lab.add(4, {5.04, 0.1, 0.03}, round_cylinder(0.5, 0.1));
    lab.step(180);
    expect_near(shape, lab[2].position, {0.1, 0.1, 0.15}, 3e-3);
    EXPECT_LT(norm(lab[4].position - V{5.04, 0.1, 0.03}), 3e-3);
  }
}

TEST(CylinderMass, IsThatOfTheRoundSolid) {
  for (const Drum drum : drums) {
    const double r = drum.radius, h = drum.half_height, mass = 1000 * pi * r * r * 2 * h;
    const double across = mass * (3 * r * r + 4 * h * h) / 12;
    Lab lab({.gravity = 0});
    lab.add(1, {}, drum.shape());
    lab.apply(fill(R"({"apply_impulse": {"body": 1, "impulse": $}},
                      {"apply_angular_impulse": {"body": 1, "impulse": $}})",
                   V{mass, 0, 0}, V{across, mass * r * r / 2, across}));
    expect_near("velocity", lab[1].velocity, {1, 0, 0}, 1e-6);
    expect_near("spin", lab[1].spin, {1, 1, 1}, 1e-5);
  }
}

TEST(CylinderMass, ABlastPushesOnItsShadow) {
  const double mass = 1000 * pi * 0.09 * 0.9;
  for (const auto& [toward, area] :
       {std::pair{V{0, 1, 0}, pi * 0.09}, {V{0.6, 0, 0.8}, 0.6 * 0.9}}) {
    Lab lab({.gravity = 0});
    lab.add(1, {}, drums[0].shape());
    lab.apply(
        fill(R"({"explode": {"position": $, "radius": 5, "impulse_per_area": 100}})", -2 * toward));
    expect_near("velocity", lab[1].velocity, (100 * area / mass) * toward, 1e-5);
  }
}

}  // namespace
}  // namespace reprise::mechanics
