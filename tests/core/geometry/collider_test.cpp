#include "geometry/collider.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "core/geometry/random_shapes.hpp"
#include "geometry/mesh.hpp"

namespace reprise {
namespace {

void expect_same_mass(const MassProperties& a, const MassProperties& b, double part) {
  EXPECT_NEAR(a.mass, b.mass, part * b.mass);
  EXPECT_LE(length(a.centre - b.centre), part);
  const double tolerance = part * (b.inertia.xx + b.inertia.yy + b.inertia.zz);
  for (const Position axis : {Position{1, 0, 0}, Position{0, 1, 0}, Position{0, 0, 1}}) {
    EXPECT_LE(length(a.inertia * axis - b.inertia * axis), tolerance);
  }
}

TEST(ColliderMass, OfASphereAndABoxIsTheTextbooks) {
  const double ball = 1000 * 4 * std::numbers::pi / 3 * 8, spin = 0.4 * ball * 4;
  expect_same_mass(collider_mass(sphere_of(2), {{1, 2, 3}}, 1000),
                   {ball, {1, 2, 3}, {spin, spin, spin, 0, 0, 0}}, 1e-12);
  // Sides of 2, 4 and 6, and m (b^2 + c^2) / 12.
  expect_same_mass(collider_mass(box_of({1, 2, 3}), {}, 0.25), {12, {}, {52, 40, 20, 0, 0, 0}},
                   1e-12);
}

TEST(ColliderMass, OfACapsuleIsTheSumOfThinDiscs) {
  constexpr double radius = 0.5, half_height = 0.75, thickness = 1e-4;
  MassProperties discs;
  for (int i = -12500; i < 12500; ++i) {
    const double y = (i + 0.5) * thickness, beyond = max(abs(y) - half_height, 0.0);
    const double squared = radius * radius - beyond * beyond;
    const double mass = std::numbers::pi * squared * thickness;
    const double across = mass * (squared / 4 + y * y);
    discs.mass += mass;
    discs.inertia = discs.inertia + Symmetric3<double>{across, mass * squared / 2, across, 0, 0, 0};
  }
  expect_same_mass(collider_mass(capsule_of(radius, half_height), {}, 1), discs, 1e-6);
}

TEST(ColliderMass, OfACornerTetrahedronIsTheTextbooks) {
  const Hull hull = build_hull(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  constexpr double moment = 1.0 / 80, product = 1.0 / 480;
  expect_same_mass(
      collider_mass(collider_of(hull), {}, 1),
      {1.0 / 6, {0.25, 0.25, 0.25}, {moment, moment, moment, product, product, product}}, 1e-12);
}

TEST(ColliderMass, OfAPlacedBoxIsThatOfTheHullOfItsCornersAndOfItsTwoParts) {
  RandomShapes random(8);
  for (int round = 0; round < 100; ++round) {
    const Vec3 half = abs(random.in_cube(1)) + Vec3{0.25, 0.25, 0.25};
    const Transform pose = random.pose(3);
    const MassProperties whole = collider_mass(box_of(half), pose, 7);

    std::vector<Vec3> corners = box_corners(half);
    for (Vec3& corner : corners) corner = to_outer(pose, corner);
    const Hull hull = build_hull(corners);
    expect_same_mass(collider_mass(collider_of(hull), {}, 7), whole, 1e-5);

    const auto part = [&](Real share, Real centre) {
      return collider_mass(box_of({share * half.x, half.y, half.z}),
                           pose * Transform{{centre * half.x, 0, 0}}, 7);
    };
    expect_same_mass(combine(combine({}, part(0.25, -0.75)), part(0.75, 0.25)), whole, 1e-5);
  }
}

TEST(ColliderBounds, TouchAConvexColliderOnEverySide) {
  RandomShapes random(9);
  for (int round = 0; round < 1000; ++round) {
    const Collider collider = random.convex(1);
    const Transform pose = random.pose(3);
    Vec3 low{100, 100, 100}, high = -low;
    for (const Vec3 point : core_points(collider)) {
      low = min_each(low, to_outer(pose, point));
      high = max_each(high, to_outer(pose, point));
    }
    const Aabb bounds = collider_bounds(collider, pose);
    for (int axis = 0; axis < 3; ++axis) {
      ASSERT_NEAR(bounds.low[axis], low[axis] - collider.radius, 2e-6);
      ASSERT_NEAR(bounds.high[axis], high[axis] + collider.radius, 2e-6);
    }
  }
}

TEST(ColliderExtent, LiesBetweenTheNearestAndFarthestSupportingPlanes) {
  RandomShapes random(10);
  for (int round = 0; round < 200; ++round) {
    const Collider collider = random.convex(1);
    const Extent extent = collider_extent(collider);
    const std::vector<Vec3> points = core_points(collider);
    for (int i = 0; i < 100; ++i) {
      const Vec3 direction = random.direction();
      Real reach = 0;
      for (const Vec3 point : points) reach = max(reach, dot(direction, point - extent.centre));
      ASSERT_GE(reach + collider.radius, extent.inner_radius - 1e-6);
      ASSERT_LE(reach + collider.radius, extent.outer_radius + 1e-6);
    }
  }
}

TEST(MeshCollider, HasBoundsAroundItsVerticesAndNoMass) {
  RandomShapes random(11);
  const Mesh mesh = build_mesh({{1, 2, 3}, {4, 2, 3}, {1, 7, 5}}, {{0, 1, 2}});
  const Collider collider = collider_of(mesh);
  EXPECT_EQ(collider_mass(collider, {}, 1000).mass, 0);
  for (int round = 0; round < 100; ++round) {
    const Transform pose = random.pose(3);
    const Aabb bounds = inflate(collider_bounds(collider, pose), 1e-5F);
    for (const Vec3 vertex : mesh.vertices) {
      const Vector3<float> point = convert<float>(to_outer(pose, vertex));
      ASSERT_TRUE(contains(bounds, {point, point}));
    }
  }
}

}  // namespace
}  // namespace reprise
