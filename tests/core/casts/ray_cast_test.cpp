#include "collision/ray_cast.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/casts/test_obstacles.hpp"

namespace reprise {
namespace {

double gap_to_point(const Collider& collider, Position point) {
  return gap_between({}, {.position = point}, collider, {});
}

/// The segment from `origin` as a flat triangle.
double gap_to_segment(const Collider& collider, Position origin, Position translation) {
  return gap_between({.kind = ConvexCore::Kind::Triangle, .triangle = {{{}, {}, translation}}},
                     {.position = origin}, collider, {});
}

TEST(RayCast, HitsTheFirstSurfaceOfAnyColliderAndMissesOnlyWhatItDoesNotTouch) {
  RandomShapes random(30);
  const Mesh mesh = terrain(2, 0.5, [&](Real, Real) { return random.between(-0.5, 0.5); });
  int hits = 0, inside = 0;
  for (int round = 0; round < 10000; ++round) {
    const Collider collider = round % 5 == 0 ? collider_of(mesh) : random.convex(1);
    const Position origin = convert<double>(random.in_cube(1.2));
    Position translation = convert<double>(random.in_cube(1)) - origin;
    if (round % 3 == 0) translation[int(random.below(3))] = 0;
    if (round % 6 == 0) translation[int(random.below(3))] = 0;
    SCOPED_TRACE(round);

    const std::optional<RayHit> hit = cast_ray(collider, origin, translation);
    if (gap_to_point(collider, origin) <= 0) {
      ++inside;
      ASSERT_FALSE(hit);
    } else if (!hit) {
      ASSERT_GT(gap_to_segment(collider, origin, translation), 0);
    } else {
      ++hits;
      const Position point = origin + hit->fraction * translation;
      const Position normal = convert<double>(hit->normal);
      ASSERT_LE(hit->fraction, 1);
      ASSERT_NEAR(gap_to_point(collider, point), 0, 5e-5);
      ASSERT_GT(gap_to_segment(collider, origin, (hit->fraction - 1e-4) * translation), 0);
      ASSERT_LE(dot(normal, translation), 0);
      const ConvexCore part =
          collider.mesh ? triangle_core(mesh, hit->triangle) : convex_core(collider);
      const double away = closest_points({}, {.position = point + normal}, part, {}, {}).distance;
      ASSERT_NEAR(away - part.radius, 1, 5e-5);
    }
  }
  EXPECT_GT(hits, 2000);
  EXPECT_GT(inside, 200);
}

TEST(RayCast, FromTenThousandKilometresFindsThePointThatANearRayFinds) {
  RandomShapes random(31);
  const Mesh mesh = level_terrain(2, 0.5);
  for (int round = 0; round < 500; ++round) {
    const Collider collider = round % 5 == 0 ? collider_of(mesh) : random.convex(0.05);
    const Position target = convert<double>(collider_extent(collider).centre);
    const Position back = convert<double>(random.direction());
    const auto near = cast_ray(collider, target + back, -2.0 * back);
    const auto far = cast_ray(collider, target + 1e7 * back, -2e7 * back);
    ASSERT_TRUE(near && far) << round;
    ASSERT_NEAR(1 - 2 * near->fraction, 1e7 * (1 - 2 * far->fraction), 1e-6) << round;
  }
}

TEST(RayCast, NeverSlipsThroughAnEdgeOrAVertexOfAMesh) {
  RandomShapes random(32);
  const Mesh mesh = terrain(8, Real(0.37), [&](Real, Real) { return random.between(-0.05, 0.05); });
  for (int round = 0; round < 40000; ++round) {
    const auto [a, b, c] = triangle_core(mesh, random.below(mesh.triangles.size())).triangle;
    const double along = round % 2 == 0 ? 0 : random.between(0, 1);
    const Position target = a + along * ((round % 4 == 1 ? b : c) - a);
    if (max(abs(target.x), abs(target.z)) > 2.9) continue;
    const Position back = convert<double>(random.in_cube(round % 5 == 0 ? 0 : 1)) +
                          Position{0, round % 3 ? 3. : -3., 0};
    const auto hit = cast_ray(collider_of(mesh), target + back, -2.0 * back);
    ASSERT_TRUE(hit) << round;
    ASSERT_NEAR(hit->fraction, 0.5, 1e-9) << round;
  }
}

TEST(RayCast, NamesTheLowestOfTheTrianglesThatItMeetsAtOnce) {
  const Mesh mesh = level_terrain(4, 1);
  for (Index vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    const auto lowest = std::ranges::find_if(mesh.triangles, [&](const TriangleIndices& corners) {
      return std::ranges::count(corners, vertex) > 0;
    });
    for (const Position back : {Position{0, 3, 0}, Position{1, 4, -2}}) {
      for (const double reach : {1, 3}) {
        const Position origin = convert<double>(mesh.vertices[vertex]) + back;
        const auto hit = cast_ray(collider_of(mesh), origin, -reach * back);
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->triangle, lowest - mesh.triangles.begin());
      }
    }
  }
}

TEST(RayCast, FromASurfaceHitsAtOnceIfItGoesInAndNotIfItLeavesOrHasNoLength) {
  const Hull hull = build_hull(box_corners({1, 1, 1}));
  for (const Collider& collider :
       {sphere_of(1), capsule_of(0.5, 0.5), box_of({1, 1, 1}), collider_of(hull)}) {
    const auto hit = cast_ray(collider, {0, 1, 0}, {0, -1, 0});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->fraction, 0);
    EXPECT_EQ(hit->normal.y, 1);
    EXPECT_FALSE(cast_ray(collider, {0, 1, 0}, {0, 1, 0}));
    EXPECT_FALSE(cast_ray(collider, {0, 1, 0}, {}));
  }
}

}  // namespace
}  // namespace reprise
