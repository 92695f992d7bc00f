#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

/// From how a slab slows down.
double measured_friction(Lab& lab, V start, const std::string& material) {
  lab.add(1, start + V{0, 0.1, 0}, box({0.3, 0.1, 0.3}, material));
  lab.step(10);
  lab.set_velocity(1, {4, 0, 0});
  lab.step(12);
  const double lost = 4 - lab[1].velocity.x;
  lab.destroy(1);
  return lost / (10 * 12 * tick_s);
}

TEST(Material, FrictionsMixInTheWayThatIsListedFirst) {
  struct Case {
    const char *floor, *slab;
    double expected;
  };
  for (const Case& c : {Case{"default", "default", 0.4}, Case{"average", "default", 0.5},
                        Case{"default", "minimum", 0.2}, Case{"maximum", "maximum", 0.8},
                        Case{"multiply", "default", 0.16}, Case{"multiply", "minimum", 0.2},
                        Case{"average", "geometric_mean", 0.4}}) {
    Lab lab;
    lab.add_ground(surface(0.2) + fill(R"("friction_combine": "$")", c.floor));
    expect_near(
        fill("$ with $", c.floor, c.slab),
        measured_friction(lab, {}, surface(0.8) + fill(R"("friction_combine": "$")", c.slab)),
        c.expected, 0.005);
  }
}

TEST(Material, RestitutionsMixAsTold) {
  for (const auto& [way, expected] :
       {std::pair{"default", 0.8}, {"average", 0.65}, {"minimum", 0.5}, {"multiply", 0.4}}) {
    Lab lab({.gravity = 0});
    lab.add_ground(surface(0, 0.5) + fill(R"("restitution_combine": "$")", way));
    lab.add(1, {0, 0.7, 0}, ball(0.5, surface(0, 0.8)), moving({0, -5, 0}));
    lab.step(10);
    expect_near(way, lab[1].velocity.y / 5, expected, 0.01);
  }
}

TEST(Material, EachTriangleOfAMeshHasItsOwn) {
  Lab lab;
  lab.apply(
      R"({"create_geometry": {"id": 1, "mesh": {"materials": [0, 1], "triangles": [[0, 1, 2], [3, 4, 5]],
      "vertices": [[-9, 0, 1], [-9, 0, 19], [20, 0, 10], [-9, 0, -19], [-9, 0, -1], [20, 0, -10]]}}})");
  lab.add_static(ground, {}, geometry(1, R"("materials": [{"friction": 0.1}, {"friction": 0.9}])"));
  expect_near("first", measured_friction(lab, {0, 0, 10}, surface(0.4)), 0.2, 0.005);
  expect_near("second", measured_friction(lab, {0, 0, -10}, surface(0.4)), 0.6, 0.005);
  EXPECT_THROW(lab.add_static(2, {}, geometry(1, R"("materials": [{}])")), Error);
}

TEST(Material, RollingResistanceSlowsABallAsItsTorqueSaysAndHoldsItOnASlope) {
  Lab lab;
  lab.add_ground();
  lab.add(1, {0, 0.5, 0}, ball(0.5, R"("rolling_resistance": 0.1)"), moving({3, 0, 0}, {0, 0, -6}));
  lab.step(60);
  // A torque of c m g r on a solid ball that rolls.
  expect_near("speed", lab[1].velocity.x, 3 - 5.0 / 7 * 0.1 * 10, 0.01);
  lab.apply(R"({"set_gravity": {"gravity": [0.5, -10, 0]}})");
  lab.step(480);
  expect_at_most("speed on a slope of 0.05", norm(lab[1].velocity), 1e-3);
}

TEST(Material, AConveyorCarriesABoxInItsShapesFrame) {
  Lab lab({.sleep = true});
  lab.add_static(ground, {0, -1, 0}, box({100, 1, 100}), turned(turn({0, 1, 0}, pi / 2)));
  lab.add(1, {0, 0.5, 0}, box());
  lab.step(60);
  ASSERT_FALSE(lab[1].awake);
  lab.apply(fill(R"({"set_material": {"body": $, "material": {"conveyor_velocity": [2, 5, 0]}}})",
                 ground));
  lab.step(10);
  expect_near("speeding up at mu g", lab[1].velocity.z, -1, 0.02);
  lab.step(50);
  expect_near("carried", lab[1].velocity, V{0, 0, -2}, 1e-3);
}

TEST(Material, ASlowConveyorKeepsItsLoadAwakeAndRollingResistanceStopsASpin) {
  Lab lab({.sleep = true});
  lab.add_ground(R"("conveyor_velocity": [0.02, 0, 0])");
  lab.add(1, {0, 0.5, 0}, box());
  lab.add_static(2, {9, 3, 0}, box());
  lab.add(3, {9, 4, 0}, ball(0.5, R"("rolling_resistance": 0.1)"), moving({}, {0, 3, 0}));
  lab.step(300);
  expect_near("carried", lab[1].position.x, 0.1, 0.001);
  EXPECT_FALSE(lab[3].awake);
}

}  // namespace
}  // namespace reprise::mechanics
