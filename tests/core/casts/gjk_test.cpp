#include "collision/gjk.hpp"

#include <gtest/gtest.h>

#include "core/casts/test_obstacles.hpp"
#include "core/manifolds/solid_oracle.hpp"

namespace reprise {
namespace {

/// A collider without its radius.
Solid core_solid(Collider collider, const Transform& pose) {
  collider.radius = 0;
  return make_solid(collider, pose);
}

/// The greatest dot(direction, vertex).
double support_distance(const Solid& solid, Position direction) {
  return -separation_along(solid, Solid{{Position{}}}, direction);
}

TEST(ClosestPoints, AgreeWithTheWidestGapAlongEveryAxis) {
  RandomShapes random(20);
  int overlapping = 0;
  for (int round = 0; round < 3000; ++round) {
    const Collider a = random.convex(1), b = random.convex(1);
    const Transform place_a = random.pose(0.7);
    Transform place_b = random.pose(0.7);
    // Parallel faces and edges make flat simplices.
    if (round % 3 == 0) place_b.rotation = place_a.rotation;
    const CorePose pose_a = core_pose(place_a), pose_b = core_pose(place_b);
    const Solid all_a = core_solid(a, place_a), all_b = core_solid(b, place_b);

    const ClosestPoints found = closest_points(convex_core(a), pose_a, convex_core(b), pose_b,
                                               convert<double>(random.in_cube(round % 2)));
    ASSERT_NEAR(found.distance, max(signed_distance(all_a, all_b).value, 0), 1e-6) << round;
    if (found.distance == 0) {
      ++overlapping;
      continue;
    }
    ASSERT_NEAR(dot(found.normal, found.on_a), support_distance(all_a, found.normal), 1e-6)
        << round;
    ASSERT_NEAR(dot(-found.normal, found.on_b), support_distance(all_b, -found.normal), 1e-6)
        << round;
    if (round % 10 != 0) continue;
    ASSERT_LE(signed_distance(all_a, found.on_a), 1e-6) << round;
    ASSERT_LE(signed_distance(all_b, found.on_b), 1e-6) << round;
  }
  EXPECT_GT(overlapping, 200);
}

TEST(ClosestPoints, AreExactForASmallObjectJustAboveAHugeBoxOrTriangle) {
  RandomShapes random(21);
  const ConvexCore box = convex_core(box_of({400, 1, 400}));
  const ConvexCore triangle{.kind = ConvexCore::Kind::Triangle,
                            .triangle = {{{-2000, 1, -500}, {2000, 1, -500}, {0, 1, 2000}}}};
  for (int round = 0; round < 4000; ++round) {
    const Collider small = random.convex(0.025);
    const Transform place = round % 4 < 2 ? Transform{random.in_cube(399)} : random.pose(399);
    CorePose pose = core_pose(place);
    const double gap = round % 3 == 0 ? 1e-4 : random.between(1e-4, 0.1);
    pose.position.y += 1 + gap + support_distance(core_solid(small, place), {0, -1, 0});

    const ClosestPoints found = closest_points(round % 2 == 0 ? box : triangle, {},
                                               convex_core(small), pose, pose.position);
    ASSERT_NEAR(found.distance, gap, 1e-7) << round;
    ASSERT_LE(length(found.normal - Position{0, 1, 0}), 1e-7) << round;
  }
}

}  // namespace
}  // namespace reprise
