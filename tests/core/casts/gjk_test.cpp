#include "collision/gjk.hpp"

#include <gtest/gtest.h>

#include "core/casts/test_obstacles.hpp"

namespace reprise {
namespace {

/// The vertices of a core, and at least all of its edges and face normals.
struct Polytope {
  Polytope(const Collider& collider, const CorePose& pose) {
    for (const Vec3 point : core_points(collider)) {
      vertices.push_back(pose.place(convert<double>(point)));
    }
    if (!collider.hull) {
      edges = normals = {pose.axes.x, pose.axes.y, pose.axes.z};
      return;
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        for (std::size_t k = 0; k < j; ++k) {
          normals.push_back(cross(vertices[i] - vertices[k], vertices[j] - vertices[k]));
        }
      }
    }
    for (const HullEdge edge : collider.hull->edges) {
      edges.push_back(vertices[edge.head] - vertices[edge.tail]);
    }
  }

  double reach(Position direction) const {
    double most = dot(direction, vertices[0]);
    for (const Position vertex : vertices) most = max(most, dot(direction, vertex));
    return most;
  }

  std::vector<Position> vertices, edges, normals;
};

/// The widest gap along the direction between any two features.
double distance_by_every_axis(const Polytope& a, const Polytope& b) {
  double widest = 0;
  const auto try_axis = [&](Position axis) {
    if (length_squared(axis) < 1e-30) return;
    const Position n = normalize(axis);
    widest = max(widest, max(-b.reach(-n) - a.reach(n), -b.reach(n) - a.reach(-n)));
  };
  for (const Polytope* each : {&a, &b}) {
    for (const Position normal : each->normals) try_axis(normal);
  }
  for (const Position p : a.vertices) {
    for (const Position q : b.vertices) {
      try_axis(q - p);
      for (const Polytope* each : {&a, &b}) {
        for (const Position edge : each->edges) try_axis(cross(edge, cross(q - p, edge)));
      }
    }
  }
  for (const Position u : a.edges) {
    for (const Position v : b.edges) try_axis(cross(u, v));
  }
  return widest;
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
    const Polytope all_a(a, pose_a), all_b(b, pose_b);

    const ClosestPoints found = closest_points(convex_core(a), pose_a, convex_core(b), pose_b,
                                               convert<double>(random.in_cube(round % 2)));
    ASSERT_NEAR(found.distance, distance_by_every_axis(all_a, all_b), 1e-6) << round;
    if (found.distance == 0) {
      ++overlapping;
      continue;
    }
    ASSERT_NEAR(dot(found.normal, found.on_a), all_a.reach(found.normal), 1e-6) << round;
    ASSERT_NEAR(dot(-found.normal, found.on_b), all_b.reach(-found.normal), 1e-6) << round;
    const auto distance_to = [](Position point, const Collider& collider, const CorePose& pose) {
      return distance_by_every_axis({sphere_of(1), {.position = point}}, {collider, pose});
    };
    if (round % 10 != 0) continue;
    ASSERT_LE(distance_to(found.on_a, a, pose_a), 1e-6) << round;
    ASSERT_LE(distance_to(found.on_b, b, pose_b), 1e-6) << round;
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
    CorePose pose = core_pose(round % 4 < 2 ? Transform{random.in_cube(399)} : random.pose(399));
    const double gap = round % 3 == 0 ? 1e-4 : random.between(1e-4, 0.1);
    pose.position.y += 1 + gap + Polytope(small, pose).reach({0, -1, 0});

    const ClosestPoints found = closest_points(round % 2 == 0 ? box : triangle, {},
                                               convex_core(small), pose, pose.position);
    ASSERT_NEAR(found.distance, gap, 1e-7) << round;
    ASSERT_LE(length(found.normal - Position{0, 1, 0}), 1e-7) << round;
  }
}

}  // namespace
}  // namespace reprise
