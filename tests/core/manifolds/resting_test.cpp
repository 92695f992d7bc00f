// The contacts that stacks and piles rest on.
#include "core/manifolds/solid_oracle.hpp"

namespace reprise {
namespace {

const Quat lying_along_x = turn_about({0, 0, 1}, 1.5707963267948966);

/// Expects one manifold with an upward normal and a point at each place (x, z).
void expect_rests_on(const Manifolds& result, const std::vector<std::array<double, 2>>& places,
                     double separation) {
  ASSERT_EQ(result.count, 1);
  const Manifold& manifold = result.items[0];
  EXPECT_NEAR(manifold.normal.y, 1, 1e-5);
  ASSERT_EQ(each_point(manifold).size(), places.size());
  for (const auto& [x, z] : places) {
    int found = 0;
    for (const ManifoldPoint& point : each_point(manifold)) {
      found += std::hypot(point.position.x - x, point.position.z - z) < 1e-3 ? 1 : 0;
      EXPECT_NEAR(point.separation, separation, 1e-5);
    }
    EXPECT_EQ(found, 1) << x << ", " << z;
  }
}

Collider prism_of(RandomPairs& random, int sides, double phase, double radius) {
  std::vector<Vec3> points;
  for (int i = 0; i < 2 * sides; ++i) {
    const double angle = phase + 6.283185307179586 * i / sides;
    points.push_back(
        {Real(radius * std::cos(angle)), i < sides ? 0.5F : -0.5F, Real(radius * std::sin(angle))});
  }
  return random.hull_of(points);
}

std::array<Collider, 2> unit_cubes(RandomPairs& random) {
  return {box_of(0.5F, 0.5F, 0.5F), prism_of(random, 4, 0.7853981633974483, std::sqrt(0.5))};
}

TEST(Resting, CubesMeetAtTheCornersOfTheirOverlap) {
  RandomPairs random(1);
  for (const Collider& a : unit_cubes(random)) {
    for (const Collider& b : unit_cubes(random)) {
      expect_rests_on(manifolds_of(a, b, {{0, 1, 0}}),
                      {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}, 0);
      expect_rests_on(manifolds_of(a, b, {{0.5F, 0.998F, 0}}),
                      {{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}}, -0.002);
    }
  }
}

TEST(Resting, JitterRenamesNoPointOfAFlushStack) {
  RandomPairs random(2);
  for (const Collider& cube : unit_cubes(random)) {
    for (const Real shift : {0.0F, 0.5F}) {
      CollisionCache cache;
      Manifolds first{};
      collide(cube, cube, {{shift, 0.999F, 0}}, cache, first);
      for (int i = 0; i < 500 && !HasFailure(); ++i) {
        const Vec3 offset = Real(0.001) * random.direction();
        Manifolds result{};
        collide(cube, cube,
                {Vec3{shift, 0.999F, 0} + offset, turn_about(random.direction(), 0.0005)}, cache,
                result);
        ASSERT_EQ(result.items[0].point_count, 4);
        for (const ManifoldPoint& point : each_point(result.items[0])) {
          int matches = 0;
          for (const ManifoldPoint& old : each_point(first.items[0])) {
            matches +=
                old.feature == point.feature && length(old.position - point.position) < 0.01F;
          }
          EXPECT_EQ(matches, 1) << "shift " << shift << ", step " << i;
        }
      }
    }
  }
}

TEST(Resting, TheLargestFacesAreReducedToAWidePatch) {
  RandomPairs random(3);
  const Collider drum = prism_of(random, 64, 0, 1);
  const Manifolds result = manifolds_of(drum, drum, {{0, 1, 0}, turn_about({0, 1, 0}, 0.05)});
  ASSERT_EQ(result.items[0].point_count, 4);
  const auto& p = result.items[0].points;
  double twice_area = 0;
  for (const auto& [i, j, k] : {std::array{1, 2, 3}, std::array{2, 1, 3}, std::array{3, 1, 2}}) {
    const Vec3 square = cross(p[i].position - p[0].position, p[j].position - p[k].position);
    twice_area = max(twice_area, length(square));
  }
  // The square in a unit circle has an area of 2.
  EXPECT_GT(twice_area / 2, 1.95);
}

TEST(Resting, ACapsuleLiesOnTwoPoints) {
  RandomPairs random(4);
  const Collider capsule = capsule_of(0.1F, 0.3F);
  for (const Collider& cube : unit_cubes(random)) {
    expect_rests_on(manifolds_of(cube, capsule, {{0, 0.6F, 0}, lying_along_x}),
                    {{-0.3, 0}, {0.3, 0}}, 0);
    expect_rests_on(manifolds_of(cube, capsule, {{0.4F, 0.6F, 0}, lying_along_x}),
                    {{0.1, 0}, {0.5, 0}}, 0);
  }
  const Manifolds beside = manifolds_of(capsule, capsule, {{0.2F, 0.1F, 0}});
  ASSERT_EQ(beside.items[0].point_count, 2);
  EXPECT_NEAR(beside.items[0].normal.x, 1, 1e-6);
  EXPECT_NEAR(beside.items[0].points[0].position.y, -0.2, 1e-6);
  EXPECT_NEAR(beside.items[0].points[1].position.y, 0.3, 1e-6);
}

TEST(Resting, APlankTiltedAcrossAnotherKeepsAPatch) {
  const Manifolds result = manifolds_of(box_of(2, 0.1F, 0.2F), box_of(0.2F, 0.1F, 2),
                                        {{0, 0.203F, 0}, turn_about({1, 0, 1}, 0.015)});
  EXPECT_EQ(result.items[0].point_count, 4);
}

TEST(Resting, ASmallShapeFarOutOnAHugeBoxKeepsItsDepthInEitherOrder) {
  RandomPairs random(5);
  const Collider ground = box_of(400, 1, 400);
  for (int i = 0; i < 400; ++i) {
    const Collider shape = random.shape(convex_kinds[i % 4]);
    Transform pose{{random.between(-390, 390), 0, random.between(-390, 390)},
                   random.awkward_rotation()};
    pose.position.y =
        Real(-0.002 - separation_along(make_solid(ground), make_solid(shape, pose), {0, 1, 0}));
    const Manifolds onto = manifolds_of(ground, shape, pose);
    EXPECT_NEAR(deepest_of(onto), -0.002, 1e-4);
    EXPECT_NEAR(onto.items[0].normal.y, 1, 1e-6);
    // The inverse pose is itself only good to a few spacings of a float at 550 m.
    const Manifolds under = manifolds_of(shape, ground, inverse(pose));
    EXPECT_NEAR(deepest_of(under), -0.002, 4e-4);
    EXPECT_NEAR(rotate(pose.rotation, under.items[0].normal).y, -1, 1e-5);
  }
}

}  // namespace
}  // namespace reprise
