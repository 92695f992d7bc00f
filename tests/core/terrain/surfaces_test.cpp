// Meshes, height fields and compounds as ground.
#include <iostream>
#include <set>

#include "collision/manifold.hpp"
#include "core/terrain/grounds.hpp"

namespace reprise::mechanics {
namespace {

TEST(HeightField, RaysFindTheInterpolatedHeightTriangleAndMaterialExceptInHoles) {
  constexpr int columns = 7, rows = 5, cells = (columns - 1) * (rows - 1);
  const auto height = [](int i) { return i * i % 11 / 8.0; };
  const std::string kind = fill(
      R"("height_field": {"columns": $, "rows": $, "cell_size_x": 0.5, "cell_size_z": 2,
                          "heights": [$], "holes": [23, 0, 8], "materials": [$]})",
      columns, rows, each(columns * rows, height), each(cells, [](int i) { return 2 * i; }));
  const World world = world_on(kind);
  const SharedGeometry made = built(kind);
  EXPECT_EQ(material_count(made->collider()), 2U * cells - 1);
  Dice dice(3);
  for (int trial = 0; trial < 20 * cells; ++trial) {
    const int cell = trial % cells, column = cell % (columns - 1), row = cell / (columns - 1);
    const double u = dice.between(0.01, 0.99), v = dice.between(0.01, 0.99);
    const auto hit = world.cast_ray({0.5 * (column + u), 5, 2 * (row + v)}, {0, -10, 0});
    ASSERT_EQ(hit.has_value(), cell != 0 && cell != 8 && cell != 23) << cell;
    if (!hit) continue;
    const int k = row * columns + column;
    const double a = height(k), b = height(k + 1), c = height(k + columns),
                 d = height(k + columns + 1);
    EXPECT_NEAR(
        hit->point.y(),
        u + v < 1 ? a + u * (b - a) + v * (c - a) : d + (1 - u) * (c - d) + (1 - v) * (b - d),
        1e-9);
    EXPECT_EQ(int(hit->triangle), 2 * cell + (u + v < 1 ? 0 : 1));
    EXPECT_EQ(int(material_index(made->collider(), hit->triangle)), 2 * cell);
    EXPECT_GT(made->collider().mesh->normals[hit->triangle].y, 0);
  }
}

TEST(HeightField, AHoleLetsThroughWhatFitsAndHoldsWhatDoesNot) {
  World world =
      world_on(level_field(5, 1, 1, R"("holes": [6, 18])"),
               body_at(2, {1.5, 1, 1.5}, ball(0.4)) + body_at(3, {3.5, 1, 3.5}, ball(0.625)) +
                   body_at(4, {3.5, 1, 1.5}, ball(0.4)));
  run_for(world, 90);
  EXPECT_LT(position_of(world, 2).y, -5);
  // On the rim, 0.5 m from its axis.
  EXPECT_NEAR(position_of(world, 3).y, 0.375, 0.005);
  EXPECT_NEAR(position_of(world, 4).y, 0.4, 0.005);
}

TEST(Ground, StopsAFastSmallBall) {
  for (const std::string& kind : {level_mesh(4, 1), level_field(4, 1), level_compound(4, 1)}) {
    World world = world_on(kind, body_at(2, {2, 10, 2.3}, ball(0.05), {0, -400, 0}));
    run_for(world, 20);
    EXPECT_NEAR(position_of(world, 2).y, 0.05, 0.005) << kind.substr(0, 9);
  }
}

/// The greatest upward speed of frictionless bodies that cross level ground at 5 m/s.
double worst_bump(const std::string& kind) {
  const std::string slick = R"("friction": 0)";
  const std::pair<std::string, double> sliders[] = {
      {ball(0.1, slick), 0.1},
      {ball(0.05, slick), 0.05},
      {capsule(0.1, 0.3, slick + R"(, "rotation": [0.5, 0, 0.5, 0.70710678])"), 0.1},
      {box({1, 0.1, 0.9}, slick), 0.1},
      {box({0.5, 0.5, 0.5}, slick), 0.5},
      {box({0.1, 0.1, 0.1}, slick), 0.1}};
  double worst = 0;
  for (const auto& [shape, height] : sliders) {
    for (const double heading : {0.0, 0.3, pi / 4, 1.2}) {
      const V velocity = 5 * V{std::cos(heading), 0, std::sin(heading)};
      World world = world_on(kind, body_at(2, {1.013, height, 1}, shape, velocity));
      for (int tick = 0; tick < 70; ++tick) {
        world.step();
        worst = std::max(worst, world.body(2)->linear_velocity().y());
      }
      EXPECT_LT(norm(read(world.body(2)->linear_velocity()) - velocity), 0.05) << shape << heading;
    }
  }
  std::cout << "upward speed " << worst << " m/s; the limit is 0.01\n";
  return worst;
}

TEST(InnerEdges, OfAMeshGiveNoBump) {
  for (const int materials : {1, 3}) EXPECT_LT(worst_bump(level_mesh(16, 0.5, materials)), 0.01);
}

TEST(InnerEdges, OfAHeightFieldGiveNoBump) {
  for (const int materials : {1, 3}) EXPECT_LT(worst_bump(level_field(16, 0.5, materials)), 0.01);
}

TEST(InnerEdges, OfACompoundGiveNoBump) {
  EXPECT_LT(worst_bump(level_compound(4, 2)), 0.01);
  EXPECT_LT(worst_bump(level_compound(32, 0.25, 3)), 0.01);
}

TEST(InnerEdges, AChildThatStandsTwoCentimetresProudStillStopsASlab) {
  const std::string kerb =
      fill(R"("compound": {"children": [$, $]})", box({2, 0.5, 2}, R"("position": [-2, -0.5, 0])"),
           box({2, 0.5, 2}, R"("position": [2, -0.48, 0])"));
  World world = world_on(
      kerb, body_at(2, {-1, 0.01, 0}, box({0.5, 0.01, 0.5}, R"("friction": 0)"), {5, 0, 0}));
  run_for(world, 30);
  EXPECT_NEAR(position_of(world, 2).x, -0.5, 0.01);
}

TEST(Materials, EachUnderABoxHasManifoldsThatLieOnItAlone) {
  Dice dice(4);
  // With as many materials as columns, column i has the material i.
  for (const std::string& kind :
       {level_mesh(6, 1, 6), level_field(6, 1, 6), level_compound(6, 1, 6)}) {
    const SharedGeometry ground = built(kind);
    for (int trial = 0; trial < 40; ++trial) {
      const int first = trial % 3;
      const V centre{first + dice.between(1.2, 1.8), 0.499, dice.between(2.1, 2.9)};
      CollisionCache cache;
      Manifolds found;
      collide(ground->collider(), {ColliderKind::Box, 0, {1, Real(0.5), 1}}, {narrow(centre)},
              cache, found);
      std::set<int> seen;
      for (int i = 0; i < found.count; ++i) {
        const Manifold& manifold = found.items[i];
        const int material = int(material_index(ground->collider(), manifold.triangle));
        seen.insert(material);
        for (int k = 0; k < manifold.point_count; ++k) {
          EXPECT_NEAR(manifold.points[k].position.x, material + 0.5, 0.501) << kind.substr(0, 9);
        }
      }
      EXPECT_THAT(seen, testing::ElementsAre(first, first + 1, first + 2)) << kind.substr(0, 9);
    }
  }
}

TEST(Ground, HoldsASlabStillOnMorePartsAndMaterialsThanThereAreManifolds) {
  for (const int materials : {1, 3, 200}) {
    for (const auto level : {level_mesh, level_compound}) {
      const V start{2.03, 0.25, 2.07};
      World world = world_on(level(16, 0.25, materials), body_at(2, start, box({1, 0.25, 1})));
      run_for(world, 120);
      EXPECT_LT(norm(position_of(world, 2) - start), 0.003) << materials;
      EXPECT_LT(norm(read(world.body(2)->angular_velocity())), 0.01) << materials;
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
