// Bodies slide without friction from one static tile to the next, which meet at x = 0.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

Lab two_tiles(bool meshes, double step_height = 0) {
  Lab lab;
  lab.add_sheet_geometry(1, 10);
  const std::string tile = meshes ? geometry(1, surface(0)) : box({10, 0.5, 10}, surface(0));
  const double y = meshes ? 0 : -0.5;
  lab.add_static(10, {-10, y, 0}, tile);
  lab.add_static(11, {10, y + step_height, 0}, tile);
  return lab;
}

TEST(Seam, NothingHopsOrTripsBetweenLevelTiles) {
  struct Slider {
    const char* name;
    std::string shape;
    double height;
  };
  const Slider sliders[] = {{"ball", ball(0.1), 0.1},
                            {"small ball", ball(0.05), 0.05},
                            {"box", box(), 0.5},
                            {"capsule", capsule(0.1, 0.3, turned(turn({1, 0, 1}, pi / 2))), 0.1}};
  for (const bool meshes : {false, true}) {
    for (const Slider& slider : sliders) {
      for (const V velocity : {V{5, 0, 0}, V{3, 0, 4}, V{20, 0, 0}}) {
        double upward = 0, lost = 0;
        for (int phase = 0; phase < 32; ++phase) {
          Lab lab = two_tiles(meshes);
          lab.add(1, {-1 - velocity.x * tick_s * phase / 32, slider.height, 0.3}, slider.shape);
          lab.step(10);
          lab.set_velocity(1, velocity);
          for (int tick = 0; tick * tick_s * velocity.x < 2.5; ++tick) {
            lab.step();
            upward = std::max(upward, lab[1].velocity.y);
          }
          lost = std::max(lost, velocity.x - lab[1].velocity.x);
        }
        const std::string what =
            fill("$ at $ on $", slider.name, velocity, meshes ? "meshes" : "boxes");
        expect_at_most(what + ", upward speed", upward, 0.01);
        expect_at_most(what + ", speed lost", lost, 0.01);
      }
    }
  }
}

TEST(Seam, ABoxThatRestsAgainstASeamCanBePushedOverIt) {
  for (const bool meshes : {false, true}) {
    Lab lab = two_tiles(meshes);
    lab.add(1, {-0.5, 0.5, 0}, box());
    lab.step(30);
    lab.apply(R"({"set_gravity": {"gravity": [0.1, -10, 0]}})");
    lab.step(120);
    expect_near("speed", lab[1].velocity.x, 0.2, 0.002);
  }
}

TEST(Seam, NothingHopsBetweenTheChildrenOfACompound) {
  for (const auto& [shape, height] : {std::pair{ball(0.1), 0.1}, {box(), 0.5}}) {
    double upward = 0;
    for (int phase = 0; phase < 16; ++phase) {
      Lab lab;
      lab.apply(fill(R"({"create_geometry": {"id": 1, "compound": {"children": [$, $]}}})",
                     box({5, 1, 5}, R"("position": [-5, -1, 0])"),
                     box({5, 1, 5}, R"("position": [5, -1, 0])")));
      lab.add_static(ground, {}, geometry(1, surface(0)));
      lab.add(1, {-1 - 5 * tick_s * phase / 16, height, 0}, shape);
      lab.step(10);
      lab.set_velocity(1, {5, 0, 0});
      for (int tick = 0; tick < 30; ++tick) {
        lab.step();
        upward = std::max(upward, lab[1].velocity.y);
      }
      ASSERT_NEAR(lab[1].velocity.x, 5, 0.01);
    }
    expect_at_most("upward speed", upward, 0.01);
  }
}

TEST(Seam, AWallStillStopsAConeThatMeetsItAtFloorLevel) {
  Lab lab;
  lab.add_ground(surface(0));
  lab.add_static(10, {1, 1, 0}, box({1, 1, 5}, surface(0)));
  lab.apply(R"({"create_geometry": {"id": 1, "cone": {"radius": 0.5, "half_height": 0.2}}})");
  lab.add(1, {-1, 0.2, 0}, geometry(1), moving({0.5, 0, 0}));
  lab.step(120);
  expect_at_most("its rim", lab[1].position.x + 0.5, 0.01);
}

TEST(Seam, AKerbOfTwoCentimetresStillStopsASlab) {
  for (int phase = 0; phase < 16; ++phase) {
    Lab lab = two_tiles(false, 0.02);
    lab.add(1, {-1 - 5 * tick_s * phase / 16, 0.01, 0}, box({0.5, 0.01, 0.5}), moving({5, 0, 0}));
    lab.step(30);
    expect_near("front edge", lab[1].position.x + 0.5, 0, 0.01);
  }
}

TEST(Seam, AWideSlabCrossesAFloorOfManyTiles) {
  Lab lab;
  Id tile = 10;
  for (int x = -4; x < 16; ++x) {
    for (int z = -4; z <= 4; ++z)
      lab.add_static(tile++, {double(x), -0.5, double(z)}, box({0.5, 0.5, 0.5}, surface(0)));
  }
  lab.add(1, {0, 0.1, 0}, box({2.6, 0.1, 2.6}));
  lab.step(10);
  lab.set_velocity(1, {15, 0, 0});
  double upward = 0;
  for (int tick = 0; tick < 40; ++tick) {
    lab.step();
    upward = std::max(upward, lab[1].velocity.y);
  }
  expect_at_most("upward speed", upward, 0.01);
}

}  // namespace
}  // namespace reprise::mechanics
