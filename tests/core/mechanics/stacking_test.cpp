// Stacks and heavy loads, with default settings, over a range of sizes and masses.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

double sideways(V shift) { return std::hypot(shift.x, shift.z); }

/// Stacks blocks with ids from 1, each up to a twentieth of its width out of line.
void stack_column(Lab& lab, int count, V half) {
  Dice dice(7);
  lab.add_ground();
  for (int i = 0; i < count; ++i) {
    const V place{dice.between(-0.1, 0.1) * half.x, (2 * i + 1) * half.y,
                  dice.between(-0.1, 0.1) * half.z};
    lab.add(Id(i) + 1, place, box(half));
  }
}

/// Layers of three blocks, each layer across the last. Gives the id of a block of the top layer.
Id stack_tower(Lab& lab, int layers, double length) {
  lab.add_ground();
  const V along{length / 2, length / 10, 0.16 * length}, across{along.z, along.y, along.x};
  Id id = 0;
  for (int layer = 0; layer < layers; ++layer) {
    for (const double side : {-length / 3, 0.0, length / 3}) {
      const double y = (2 * layer + 1) * along.y;
      lab.add(++id, layer % 2 == 0 ? V{0, y, side} : V{side, y, 0},
              box(layer % 2 == 0 ? along : across));
    }
  }
  return id;
}

void expect_to_stand(Lab& lab, Id top, double width, int seconds, const std::string& what) {
  const V start = lab[top].position;
  double drift = 0;
  for (int second = 0; second < seconds; ++second) {
    lab.step(int(lab.world.settings().tick_rate));
    drift = std::max(drift, sideways(lab[top].position - start));
  }
  expect_at_most("drift in widths, " + what, drift / width, 0.1);
  expect_at_most("share of height lost, " + what, 1 - lab[top].position.y / start.y, 0.05);
}

TEST(Stacking, ATowerOfBlocksStandsForAMinute) {
  for (const auto& [layers, length] : {std::pair{18, 0.3}, {24, 0.6}, {18, 0.075}}) {
    Lab lab;
    const Id top = stack_tower(lab, layers, length);
    expect_to_stand(lab, top, length, 60, fill("$ layers of $ m", layers, length));
  }
}

TEST(Stacking, AColumnOfTwentyStandsForAMinuteAtAnySize) {
  for (const V half : {V{0.02, 0.02, 0.02}, V{0.05, 0.05, 0.05}, V{0.15, 0.15, 0.15},
                       V{0.5, 0.5, 0.5}, V{2, 2, 2}, V{0.1, 0.035, 0.05}, V{0.1, 0.25, 0.1}}) {
    Lab lab;
    stack_column(lab, 20, half);
    expect_to_stand(lab, 20, 2 * half.z, 60, fill("half extents $", half));
  }
}

TEST(Stacking, AShorterColumnStandsToo) {
  for (const int count : {5, 6, 7, 8, 10, 13, 16}) {
    Lab lab;
    stack_column(lab, count, {0.05, 0.05, 0.05});
    expect_to_stand(lab, Id(count), 0.1, 20, fill("$ cubes", count));
  }
}

TEST(Stacking, ControlAColumnOfTwentyFallsInRevisionOne) {
  Lab lab({.more = R"("revision": 1)"});
  stack_column(lab, 20, {0.05, 0.05, 0.05});
  lab.step(1200);
  EXPECT_LT(lab[20].position.y, 1);
}

TEST(Stacking, CratesStandAtALowTickRate) {
  for (const double tick_rate : {10, 20, 30}) {
    for (const int count : {10, 20}) {
      Lab lab({.tick_rate = tick_rate});
      stack_column(lab, count, {0.5, 0.5, 0.5});
      expect_to_stand(lab, Id(count), 1, 20, fill("$ crates at $ Hz", count, tick_rate));
    }
  }
}

TEST(Stacking, BoardsKeepTheirHeightAndFallAsleep) {
  for (const double thickness : {0.01, 0.02, 0.05, 0.1}) {
    for (const int count : {5, 10, 20, 40}) {
      Lab lab({.sleep = true});
      stack_column(lab, count, {0.5, thickness / 2, 0.5});
      expect_to_stand(lab, Id(count), 1, 5, fill("$ boards of $ m", count, thickness));
      EXPECT_FALSE(lab[Id(count)].awake);
    }
  }
}

struct Landing {
  double deepest = 0, at_rest = 0, rebound = 0;
};

/// Drops a cube on one of the same size that is so many times lighter.
Landing land_on_light_box(double ratio, double side, double drop) {
  Lab lab({.sleep = true});
  lab.add_ground();
  const V half = 0.5 * V{side, side, side};
  lab.add(1, {0, half.y, 0}, box(half), R"("mass": 1)");
  lab.add(2, {0.04 * side, 3 * half.y + drop, 0.02 * side}, box(half), fill(R"("mass": $)", ratio));
  Landing landing;
  for (int tick = 0; tick < 180; ++tick) {
    lab.step();
    landing.at_rest = 3 * half.y - lab[2].position.y;
    landing.deepest = std::max(landing.deepest, landing.at_rest);
    if (landing.deepest > 0) landing.rebound = std::max(landing.rebound, -landing.at_rest);
  }
  return landing;
}

TEST(Stacking, AHeavyBoxLandsOnALightOneWithoutSinkingOrBouncing) {
  for (const double ratio : {10, 30, 100, 1000}) {
    for (const double side : {0.2, 0.5, 2.0}) {
      for (const double drop : {0.0, 0.1, 0.44, 0.47, 0.5, 0.53}) {
        const Landing landing = land_on_light_box(ratio, side, drop);
        const std::string what = fill(" at $ to 1, side $ m, from $ m", ratio, side, drop);
        expect_at_most("deepest" + what, landing.deepest, 0.05);
        expect_at_most("at rest" + what, landing.at_rest, 0.01);
        expect_at_most("rebound" + what, landing.rebound, 0.01);
      }
    }
  }
}

TEST(Stacking, ABoxDoesNotPassThroughOneOfATenThousandthItsMass) {
  for (const double side : {0.3, 0.5, 2.0}) {
    for (const double drop : {0.0, 0.5, 1.0, 2.0}) {
      expect_at_most(fill("at rest, side $ m, from $ m", side, drop),
                     std::abs(land_on_light_box(1e4, side, drop).at_rest), 0.01);
    }
  }
}

TEST(Substeps, ABodyThatAsksForMoreFallsByThemAndLeavesOthersAlone) {
  for (const int asked : {2, 5, 16, 256}) {
    Lab lab;
    lab.add(1, {}, ball(), fill(R"("min_substeps": $)", asked));
    lab.add(2, {5, 0, 0}, ball());
    lab.step(60);
    // Semi-implicit Euler falls by g t (t + h) / 2.
    const auto fall = [](int substeps) { return -5 * (1 + tick_s / substeps); };
    expect_near(fill("with $ substeps", asked), lab[1].position.y, fall(std::max(asked, 4)), 2e-3);
    expect_near("its neighbour", lab[2].position.y, fall(4), 1e-4);
  }
}

TEST(Substeps, ADistantFigureThatTakesAsManyChangesNoBit) {
  const auto top_after = [](bool with_figure) {
    Lab lab;
    stack_column(lab, 4, {0.5, 0.5, 0.5});
    lab.apply(R"({"set_body": {"body": 1, "min_substeps": 8}})");
    if (with_figure) {
      lab.apply(R"({"create_figure": {"id": 1, "position": [20, 0, 0], "first_body": 100}},
                   {"set_body": {"body": 100, "min_substeps": 8}})");
    }
    lab.step(25);
    return lab[4].position;
  };
  EXPECT_EQ(top_after(true), top_after(false));
}

TEST(Substeps, AreRefusedByNameInRevisionOne) {
  Lab lab({.more = R"("revision": 1)"});
  lab.add(1, {}, ball());
  for (const char* command : {R"({"create_body": {"id": 2, "min_substeps": 8}})",
                              R"({"set_body": {"body": 1, "min_substeps": 8}})"}) {
    try {
      lab.apply(command);
      ADD_FAILURE() << command;
    } catch (const Error& error) {
      EXPECT_TRUE(error.field().ends_with(".min_substeps")) << error.what();
      EXPECT_EQ(error.code(), ErrorCode::VersionMismatch);
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
