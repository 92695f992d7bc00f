// A round cylinder against every convex kind and against triangles, at random.
//
// Separation along the normal bounds the true distance from below, and points on both surfaces
// bound it from above. GJK, which shares no code with the manifolds, only places the pairs.
#include "collision/gjk.hpp"
#include "collision/placed_parts.hpp"
#include "core/manifolds/solid_oracle.hpp"
#include "geometry/mesh.hpp"

namespace reprise {
namespace {

constexpr int cylinder_pair_count = 3000;

class CylinderPairs : public testing::TestWithParam<ColliderKind> {
 protected:
  /// A coin, a rod or something between.
  Collider cylinder() {
    const std::uint32_t style = random.word() % 4;
    const Real radius = style == 0 ? random.between(0.005, 0.03) : random.between(0.05, 0.6);
    const Real half = style == 1 ? random.between(0.002, 0.02) : random.between(0.05, 0.6);
    return {ColliderKind::Cylinder, 0, {radius, half, radius}};
  }

  /// Calls check(pose, distance) for pairs that are that far apart, or overlap by at most that.
  /// `depth` is the deepest overlap, as a share of the thinner shape's inner radius.
  template <class Check>
  void for_random_pairs(int count, double depth, double widest, Check check) {
    for (int i = 0; i < count && !HasFailure(); ++i) {
      SCOPED_TRACE(i);
      draw_first();
      b = cylinder();
      core_b = {convex_core(b), {}};
      Real thinner = collider_extent(b).inner_radius;
      if (a.mesh == nullptr) thinner = min(thinner, collider_extent(a).inner_radius);
      Transform pose{{}, random.awkward_rotation()};
      Vec3 away = random.direction();
      if (i % 2 == 0) away = Real(0.15) * away, away[i / 2 % 3] = 1;
      pose.position = Real(2.5) * away;
      const ClosestPoints closest =
          closest_points(core_a.core, {}, core_b.core, nested_pose({}, pose), {0, 1, 0});
      const double distance =
          random.between(i % 3 == 0 ? 0 : -depth * thinner, i % 3 == 0 ? widest : 0);
      pose.position += convert<Real>((distance + a.radius - closest.distance) * closest.normal);
      core_b.pose = nested_pose({}, pose);
      check(pose, distance);
    }
  }

  void draw_first() {
    if (GetParam() == ColliderKind::Mesh) {
      mesh = build_mesh({random.in_cube(0.7), random.in_cube(0.7), random.in_cube(0.7)},
                        {{0, 1, 2}}, {});
      a = collider_of(mesh);
      core_a = {{.kind = ConvexCore::Kind::Triangle, .triangle = mesh.corners(0)}, {}};
      return;
    }
    a = GetParam() == ColliderKind::Cylinder ? cylinder() : random.shape(GetParam());
    core_a = {convex_core(a), {}};
  }

  double separation(Position normal) const { return -core_b.reach(-normal) - core_a.reach(normal); }

  static double gap_to(const PlacedCore& shape, Position point) {
    return proximity({{}, {.position = point}}, shape).gap;
  }

  RandomPairs random{3};
  Mesh mesh;
  Collider a, b;
  PlacedCore core_a, core_b;
};

TEST_P(CylinderPairs, TouchAtTheirTrueDistanceAndOnBothSurfaces) {
  for_random_pairs(cylinder_pair_count, 0.15, 0.04, [&](const Transform& pose, double distance) {
    const Manifolds result = manifolds_of(a, b, pose);
    expect_well_formed(result);
    if (result.count == 0) {
      EXPECT_GT(distance, contact_margin_m - 1e-4);
      EXPECT_LE(result.clearance, distance + 1e-5);
      return;
    }
    ASSERT_EQ(result.count, 1);
    const Position normal = convert<double>(result.items[0].normal);
    EXPECT_GE(deepest_of(result), distance - 1.1e-3);
    EXPECT_LE(deepest_of(result), separation(normal) + (a.mesh ? 0.015 : 2.6e-3));
    if (distance > 0) {
      EXPECT_LE(deepest_of(result), distance + 1.6e-3);
    }
    for (const ManifoldPoint& point : each_point(result.items[0])) {
      const Position middle = convert<double>(point.position);
      const Position half = double(point.separation) / 2 * normal;
      const double off_a = gap_to(core_a, middle - half), off_b = gap_to(core_b, middle + half);
      // A side's shared normal may be 6 degrees off its own. The point is then on one shape only.
      const double radii = a.radius + b.half_extents.x + (a.kind == b.kind ? a.half_extents.x : 0);
      EXPECT_LT(min(off_a, off_b), 1e-3 + 0.01 * radii);
      EXPECT_LT(max(off_a, off_b), 1e-3 + 0.11 * radii);
    }
    EXPECT_NEAR(deepest_of(manifolds_of(b, a, inverse(pose))), deepest_of(result),
                distance > 0.019 ? 1e31 : 2.6e-3);
  });
}

TEST_P(CylinderPairs, LeaveADeepOverlapByAWayThatIsNearlyTheShortest) {
  for_random_pairs(cylinder_pair_count / 6, 2, 0.01, [&](Transform pose, double) {
    for (const bool concentric : {false, true}) {
      if (concentric && a.mesh != nullptr) return;
      if (concentric) pose.position = collider_extent(a).centre;
      core_b.pose = nested_pose({}, pose);
      const Manifolds result = manifolds_of(a, b, pose);
      expect_well_formed(result);
      ASSERT_EQ(result.count, 1);
      double best = -1e30;
      for (int i = 0; i < 100; ++i)
        best = max(best, separation(convert<double>(random.direction())));
      EXPECT_GE(deepest_of(result), best - 0.1 * abs(best) - 1.1e-3);
    }
  });
}

std::string kind_name(const testing::TestParamInfo<ColliderKind>& test) {
  const std::array<std::string, 7> names{"Sphere",   "Capsule", "Box",     "Hull",
                                         "Triangle", "",        "Cylinder"};
  return names[std::size_t(test.param)];
}

INSTANTIATE_TEST_SUITE_P(Kinds, CylinderPairs,
                         testing::Values(ColliderKind::Sphere, ColliderKind::Capsule,
                                         ColliderKind::Box, ColliderKind::Hull, ColliderKind::Mesh,
                                         ColliderKind::Cylinder),
                         kind_name);

}  // namespace
}  // namespace reprise
