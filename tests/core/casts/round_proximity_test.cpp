// The quick ways to a distance, a cast or an overlap, against GJK on every part.
#include "collision/round_proximity.hpp"

#include <gtest/gtest.h>

#include "collision/capsule_mover.hpp"
#include "collision/face_cast.hpp"
#include "collision/placed_parts.hpp"
#include "core/casts/test_obstacles.hpp"

namespace reprise {
namespace {

Position random_point(RandomShapes& random, double half) {
  return convert<double>(random.in_cube(half));
}

Mesh hills(RandomShapes& random) {
  return terrain(4, 0.5, [&](Real, Real) { return random.between(-0.2, 0.2); });
}

TEST(PairDistance, InClosedFormAgreesWithGjk) {
  RandomShapes random(40);
  int overlapping = 0;
  for (int round = 0; round < 20'000; ++round) {
    // Whole numbers and shapes that are not turned make parallel edges and exact ties.
    const bool square = round % 4 == 0;
    const auto point = [&] {
      const Position p = random_point(random, 1.4);
      return square ? Position{std::round(p.x), std::round(p.y), std::round(p.z)} : p;
    };
    const auto placed = [&](const ConvexCore& core) {
      return PlacedCore{core, {square ? CorePose{}.axes : core_pose(random.pose(1)).axes, point()}};
    };
    const PlacedCore mover = placed(convex_core(random.convex(1)));
    const PlacedCore obstacle =
        placed(round % 3 == 0 ? convex_core(random.convex(1))
                              : ConvexCore{.kind = ConvexCore::Kind::Triangle,
                                           .triangle = {point(), point(), point()}});
    const PairDistance quick(mover, obstacle, true, {});
    const Proximity expected = proximity(mover, obstacle), found = quick.now();
    ASSERT_NEAR(found.gap, expected.gap, 1e-9) << round;
    overlapping += expected.gap < 0 ? 1 : 0;
    if (abs(expected.gap) > 1e-6) {
      ASSERT_EQ(quick.overlap(), expected.gap < 0) << round;
    }
    if (expected.gap < 1e-3) continue;
    ASSERT_LE(length(found.normal - expected.normal), 1e-6) << round;
    ASSERT_NEAR(proximity({{}, {.position = found.point + found.gap * found.normal}}, obstacle).gap,
                found.gap, 1e-5)
        << round;
    ASSERT_NEAR(proximity({{}, {.position = found.point}}, mover).gap, found.gap, 1e-5) << round;
  }
  EXPECT_GT(overlapping, 1000);
}

TEST(PairDistance, TheShortcutsOfACastAgreeWithNewtonsMethod) {
  RandomShapes random(43);
  int landed = 0, cleared = 0;
  for (int round = 0; round < 10'000; ++round) {
    const auto point = [&] { return random_point(random, 3); };
    const PlacedCore mover{convex_core(random.convex(0.5)), core_pose(random.pose(3))};
    const PlacedCore obstacle{round % 2 == 0 ? convex_core(random.convex(2))
                                             : ConvexCore{.kind = ConvexCore::Kind::Triangle,
                                                          .triangle = {point(), point(), point()}},
                              core_pose(random.pose(1))};
    const Position path = point() - 2.0 * mover.pose.position;
    const double target = 5e-5, limit = random.between(0, 1);
    const Proximity start = proximity(mover, obstacle);
    if (PairDistance(mover, obstacle, true, {}).stays_clear(path, target, limit)) {
      ++cleared;
      ASSERT_TRUE(start.gap > 0 && !linear_cast(mover, path, obstacle, start, target, limit))
          << round;
    }
    const auto found = cast_onto_face(mover, path, obstacle, target);
    if (!found) continue;
    ++landed;
    ASSERT_GT(start.gap, 0) << round;
    const auto expected = linear_cast(mover, path, obstacle, start, target, 1e9);
    ASSERT_TRUE(expected) << round;
    ASSERT_NEAR((found->fraction - expected->fraction) * dot(path, found->at.normal), 0, 2e-6)
        << round;
    ASSERT_LE(length(found->at.normal - expected->at.normal), 1e-2) << round;
    ASSERT_LE(proximity({{}, {.position = found->at.point}}, obstacle).gap, 1e-9) << round;
  }
  EXPECT_GT(landed, 300);
  EXPECT_GT(cleared, 300);
}

/// Triangles of every shape, slivers too, so far from their origin that floats are coarse.
Mesh shards_around(RandomShapes& random, Vec3 centre) {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  for (Index i = 0; i < 3 * 64; i += 3) {
    const Vec3 a = centre + random.in_cube(2), side = random.in_cube(1);
    const Vec3 other = Real(0.5) * side + random.in_cube(i % 2 == 0 ? 1 : 1e-3);
    vertices.insert(vertices.end(), {a, a + side, a + other});
    triangles.push_back({i, i + 1, i + 2});
  }
  return build_mesh(std::move(vertices), std::move(triangles));
}

TEST(PlacedParts, NoTriangleThatACastOrAnOverlapMeetsIsRuledOut) {
  RandomShapes random(41);
  const Vec3 far{9000, -7000, 8000};
  const Mesh meshes[] = {hills(random), shards_around(random, far)};
  int met = 0, ruled_out = 0;
  for (int round = 0; round < 600; ++round) {
    const Mesh& mesh = meshes[round % 2];
    CorePose pose = core_pose(random.pose(0.2));
    if (round % 2 == 1) pose.position = pose.place(-convert<double>(far));
    const PlacedCore mover{convex_core(random.convex(0.5)), core_pose(random.pose(1))};
    const Position path = round % 5 == 0 ? Position{} : random_point(random, 2);
    const double limit = random.between(0, 1);
    std::vector<int> visits(mesh.triangles.size());
    for_each_part_along(
        collider_of(mesh), pose, mover, path, limit,
        [](const PlacedCore&, std::uint32_t) { return false; },
        [&](const PlacedCore&, std::uint32_t index) { ++visits[index]; });
    std::optional<std::uint32_t> first;
    for (std::uint32_t i = 0; i < visits.size(); ++i) {
      const PlacedCore part{triangle_core(mesh, i), pose};
      const Proximity start = proximity(mover, part);
      if (start.gap <= 0 && !first) first = i;
      const bool meets = start.gap <= 1e-4 || linear_cast(mover, path, part, start, 1e-4, limit);
      ASSERT_TRUE(visits[i] == 1 || (visits[i] == 0 && !meets)) << round << " " << i;
      met += meets ? 1 : 0;
      ruled_out += 1 - visits[i];
    }
    const auto overlaps = [&](const PlacedCore& part) { return proximity(mover, part).gap <= 0; };
    ASSERT_EQ(first_part_overlapped(collider_of(mesh), pose, mover, overlaps), first) << round;
  }
  EXPECT_GT(met, 500);
  EXPECT_GT(ruled_out, 10 * met);
}

TEST(NearbyObstacles, WhatTheyKeepAndTheOrderOfTheirSearchChangeNoBitOfAMove) {
  RandomShapes random(42);
  const Mesh mesh = hills(random);
  int grounded = 0;
  for (int round = 0; round < 400; ++round) {
    std::vector<PlacedCore> things;
    for_each_placed_part(collider_of(mesh), {.position = random_point(random, 0.5)},
                         {{}, {1.2, 9, 1.2}},
                         [&](const PlacedCore& part, std::uint32_t) { things.push_back(part); });
    for (int i = 0; i < 4; ++i)
      things.push_back({convex_core(random.convex(0.3)), core_pose(random.pose(0.8))});
    const Position step = 0.1 * random_point(random, 1);
    const auto feet_after_moves = [&](bool keep) {
      const auto search = [&](const Region&, ObstacleVisitor visit) {
        for (std::size_t k = 0; k < things.size(); ++k) {
          const std::size_t i = keep ? k : things.size() - 1 - k;
          visit({things[i], {i + 1}, true, i + 3 > things.size()});
        }
      };
      NearbyObstacles obstacles(search, true, {0.1, 0.5, 0.1});
      if (!keep) obstacles.stop_keeping();
      CapsuleMover mover({0.3, 0.6, 0.8, 0.35, true}, obstacles);
      mover.depenetrate();
      if (mover.characters_overlapped() > 0) mover.push_through_crowd(7);
      std::optional<GroundContact> ground = mover.snap_to_ground(1);
      for (int i = 0; i < 4 && ground; ++i) ground = mover.walk({step.x, 0, step.z}, *ground);
      grounded += keep && ground ? 1 : 0;
      return mover.feet();
    };
    ASSERT_TRUE(feet_after_moves(true) == feet_after_moves(false)) << round;
  }
  EXPECT_GT(grounded, 100);
}

}  // namespace
}  // namespace reprise
