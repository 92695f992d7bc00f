#include "geometry/hull.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/geometry/random_shapes.hpp"
#include "reprise/error.hpp"
#include "reprise/limits.hpp"
#include "support/refusal.hpp"

namespace reprise {
namespace {

using testing::HasSubstr;

struct HullContent {
  explicit HullContent(const Hull& hull) : vertices(hull.vertices), indices(hull.face_vertices) {
    for (const HullFace& face : hull.faces) sizes.push_back(face.count);
  }
  Hull assemble() const { return assemble_hull(vertices, sizes, indices); }

  std::vector<Vec3> vertices;
  std::vector<std::uint16_t> sizes, indices;
};

template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

bool has_directed_edge(const Hull& hull, const HullFace& face, int tail, int head) {
  const std::uint16_t* loop = &hull.face_vertices[face.first];
  for (int i = 0; i < face.count; ++i) {
    if (loop[i] == tail && loop[(i + 1) % face.count] == head) return true;
  }
  return false;
}

/// Lengths are right within `tolerance`.
void expect_valid(const Hull& hull, double tolerance) {
  ASSERT_LE(hull.vertices.size(), limits::max_hull_vertices);
  ASSERT_EQ(hull.vertices.size() + hull.faces.size(), hull.edges.size() + 2);
  ASSERT_GT(hull.inner_radius, 0);
  for (const HullEdge edge : hull.edges) {
    ASSERT_TRUE(has_directed_edge(hull, hull.faces[edge.left], edge.tail, edge.head));
    ASSERT_TRUE(has_directed_edge(hull, hull.faces[edge.right], edge.head, edge.tail));
  }
  for (const HullFace& face : hull.faces) {
    ASSERT_NEAR(length(face.normal), 1, 1e-6);
    ASSERT_TRUE(std::ranges::all_of(hull.vertices,
                                    [&](Vec3 v) { return dot(face.normal, v) <= face.offset; }));
    ASSERT_GE(face.offset - dot(face.normal, hull.centroid), hull.inner_radius - tolerance);
    for (int i = 0; i < face.count; ++i) {
      const Vec3 corner = hull.vertices[hull.face_vertices[face.first + i]];
      ASSERT_NEAR(dot(face.normal, corner), face.offset, tolerance);
    }
  }
  const Hull again = HullContent(hull).assemble();
  // A face of doubles ends in padding.
  constexpr std::size_t face_bytes = offsetof(HullFace, count) + sizeof(HullFace::count);
  ASSERT_TRUE(
      std::ranges::equal(hull.faces, again.faces, [&](const HullFace& a, const HullFace& b) {
        return std::ranges::equal(std::as_bytes(std::span(&a, 1)).first(face_bytes),
                                  std::as_bytes(std::span(&b, 1)).first(face_bytes));
      }));
  ASSERT_TRUE(same_bytes(hull.edges, again.edges) && same_bytes(hull.edge_lanes, again.edge_lanes));
  ASSERT_TRUE(hull.volume == again.volume && hull.centroid == again.centroid);
}

double greatest_height_above(const Hull& hull, const std::vector<Vec3>& points) {
  Real height = 0;
  for (const HullFace& face : hull.faces) {
    for (const Vec3 point : points) height = max(height, dot(face.normal, point) - face.offset);
  }
  return height;
}

std::vector<Vec3> placed(std::vector<Vec3> points, const Transform& pose) {
  for (Vec3& point : points) point = to_outer(pose, point);
  return points;
}

std::vector<Vec3> prism(int sides, double radius, Real half_height) {
  std::vector<Vec3> points;
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * double(pi) * i / sides;
    for (const Real y : {-half_height, half_height}) {
      points.push_back({Real(radius * std::cos(angle)), y, Real(radius * std::sin(angle))});
    }
  }
  return points;
}

TEST(Hull, ACubeHasSixFacesHoweverItIsTurnedRepeatedOrFilled) {
  RandomShapes random(1);
  for (int round = 0; round < 600; ++round) {
    std::vector<Vec3> points;
    for (int copy = 0; copy < (round % 3 == 1 ? 20 : 1); ++copy) {
      for (const Vec3 corner : box_corners({0.5, 0.5, 0.5})) {
        points.push_back(corner + random.in_cube(copy == 0 ? 0 : 1e-7));
      }
    }
    for (int i = 0; round % 3 == 2 && i < 216; ++i) {
      const auto place = [](int n) { return Real(n % 6) / 5 - Real(0.5); };
      points.push_back({place(i), place(i / 6), place(i / 36)});
    }
    const Hull hull = build_hull(placed(points, round < 3 ? Transform{} : random.pose(2)));
    ASSERT_EQ(hull.vertices.size(), 8U) << round;
    ASSERT_EQ(hull.faces.size(), 6U) << round;
    ASSERT_NEAR(hull.volume, 1, 1e-5);
    ASSERT_NEAR(hull.inner_radius, 0.5, 1e-5);
    ASSERT_NEAR(hull.outer_radius, std::sqrt(0.75), 1e-5);
    expect_valid(hull, 1e-5);
  }
}

TEST(Hull, APrismHasTwoCapsAndOneFaceForEachSide) {
  RandomShapes random(2);
  for (int round = 0; round < 120; ++round) {
    const int sides = round % 2 == 0 ? 32 : 64;
    const Real half_height = round % 3 == 0 ? Real(0.01) : Real(2 * (round % 3));
    const Hull hull = build_hull(placed(prism(sides, 0.5, half_height), random.pose(1)));
    ASSERT_EQ(hull.faces.size(), std::size_t(sides + 2)) << round;
    ASSERT_EQ(std::ranges::count(hull.faces, sides, &HullFace::count), 2) << round;
    expect_valid(hull, 1e-5);
  }
}

TEST(Hull, AThinBladeKeepsItsVolume) {
  RandomShapes random(3);
  for (const Real thickness : {Real(1e-2), Real(1e-3), Real(1e-4), Real(2e-5)}) {
    std::vector<Vec3> points(2000);
    for (Vec3& point : points) point = multiply(Vec3{1, thickness, Real(0.05)}, random.in_cube(1));
    const Hull hull = build_hull(placed(points, random.pose(0)));
    // Faces are merged within a thousandth of the whole thickness, or a few roundings.
    expect_valid(hull, 2e-3 * thickness + 2e-6);
    EXPECT_NEAR(hull.volume / (0.4 * thickness), 0.95, 0.05) << thickness;
  }
}

TEST(Hull, TheMostPointsOnASphereAreSimplifiedEvenly) {
  RandomShapes random(4);
  std::vector<Vec3> points(limits::max_hull_points);
  for (Vec3& point : points) point = random.direction();
  const Hull hull = build_hull(points);
  expect_valid(hull, 1e-4);
  EXPECT_EQ(hull.vertices.size(), limits::max_hull_vertices);
  // Equal equilateral triangles would come within 0.02 of the sphere.
  EXPECT_GT(hull.inner_radius, 0.95);
}

TEST(Hull, AwkwardCloudsGiveValidHullsThatHoldTheirPoints) {
  RandomShapes random(5);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    const Real size = Real(std::pow(10, random.between(-2, 3)));
    const Vec3 shape{size, size * Real(std::pow(10, random.between(-3, 0))),
                     size * Real(std::pow(10, random.between(-2, 0)))};
    const double noise = std::pow(10, random.between(-8, -2));
    std::vector<Vec3> points(8 + random.below(120));
    for (Vec3& point : points) {
      Vec3 p = round % 4 == 0 ? random.direction() : random.in_cube(1);
      if (round % 4 == 1) p = {std::round(2 * p.x) / 2, std::round(2 * p.y) / 2, std::round(p.z)};
      if (round % 4 == 2) p[int(random.below(3))] = random.below(2) == 0 ? 1 : -1;
      if (round % 4 == 3) p = normalize(Vec3{p.x, 0, p.z}) + Vec3{0, p.y < 0 ? -1.F : 1.F, 0};
      point = multiply(shape, p + random.in_cube(noise));
    }
    if (round % 5 != 0) points = placed(points, random.pose(round % 7 == 0 ? 20 * size : 0));
    SCOPED_TRACE(round);
    Hull hull;
    const std::string outcome = refusal_text([&] { hull = build_hull(points); });
    if (outcome != "accepted") {
      ASSERT_THAT(outcome, HasSubstr("lie in a plane"));
      ++refused;
      continue;
    }
    ASSERT_NO_FATAL_FAILURE(expect_valid(hull, 2e-4 * size));
    ASSERT_LE(greatest_height_above(hull, points), 1e-3 * size);
  }
  // Eight points can all fall on one cap.
  EXPECT_LE(refused, 3);
}

TEST(Hull, PointsWithoutVolumeAreRefusedWithTheReason) {
  const auto refusal = [](const std::vector<Vec3>& points) {
    return refusal_text([&] { build_hull(points); });
  };
  EXPECT_THAT(refusal({}), HasSubstr("no points"));
  EXPECT_THAT(refusal({{1, 2, 3}}), HasSubstr("1 point"));
  EXPECT_THAT(refusal({{1, 2, 3}, {0, 0, 0}}), HasSubstr("2 points"));
  EXPECT_THAT(refusal({{1, 2, 3}, {0, 0, 0}, {1, 0, 0}}), HasSubstr("plane"));
  EXPECT_THAT(refusal(box_corners({})), HasSubstr("coincide"));
  EXPECT_THAT(refusal(box_corners({4e-4F, 4e-4F, 4e-4F})), HasSubstr("1 mm"));
  EXPECT_EQ(refusal(box_corners({5e-4F, 5e-4F, 5e-4F})), "accepted");
  EXPECT_EQ(refusal(box_corners({1e5F, 1e5F, 1e5F})), "accepted");
  EXPECT_THAT(refusal(box_corners({1, 1, 2e5F})), HasSubstr("too large"));
  EXPECT_THAT(refusal(box_corners({1, std::numeric_limits<Real>::quiet_NaN(), 1})),
              HasSubstr("not finite"));
  EXPECT_THAT(refusal(std::vector<Vec3>(limits::max_hull_points + 1)), HasSubstr("at most"));

  RandomShapes random(6);
  for (int round = 0; round < 200; ++round) {
    std::vector<Vec3> points(30);
    for (Vec3& point : points) point = multiply(Vec3{1, Real(round % 2), 0}, random.in_cube(1));
    EXPECT_THAT(refusal(placed(points, round < 2 ? Transform{} : random.pose(round))),
                HasSubstr(round % 2 == 0 ? "line" : "plane"));
  }
}

TEST(Hull, ContentThatIsNoClosedConvexPolyhedronIsRefused) {
  const auto refusal = [](auto damage) {
    HullContent content(build_hull(box_corners({1, 1, 1})));
    damage(content);
    return refusal_text([&] { content.assemble(); });
  };
  using C = HullContent;
  EXPECT_EQ(refusal([](C&) {}), "accepted");
  EXPECT_THAT(refusal([](C& c) { c.vertices.clear(); }), HasSubstr("fewer than 4"));
  EXPECT_THAT(refusal([](C& c) { c.vertices.resize(129); }), HasSubstr("too many"));
  EXPECT_THAT(refusal([](C& c) { c.vertices.push_back({}); }), HasSubstr("fewer than 3 faces"));
  EXPECT_THAT(refusal([](C& c) { c.vertices[0] = c.vertices[1]; }), HasSubstr("repeats"));
  EXPECT_THAT(refusal([](C& c) { c.vertices[0] = {}; }), HasSubstr("not convex"));
  EXPECT_THAT(refusal([](C& c) { c.vertices[0].x = std::numeric_limits<Real>::infinity(); }),
              HasSubstr("not finite"));
  EXPECT_THAT(refusal([](C& c) { c.indices[3] = 8; }), HasSubstr("missing vertex"));
  EXPECT_THAT(refusal([](C& c) { c.sizes[0] = 60000; }), HasSubstr("more corners"));
  EXPECT_THAT(refusal([](C& c) { c.sizes.pop_back(); }), HasSubstr("fewer corners"));
  EXPECT_THAT(refusal([](C& c) { std::ranges::reverse(c.indices); }), HasSubstr("inside out"));
  EXPECT_THAT(refusal([](C& c) {
                c.sizes.pop_back();
                c.indices.resize(20);
              }),
              HasSubstr("closed"));
}

TEST(Hull, RandomlyDamagedContentIsRefusedOrStillValid) {
  RandomShapes random(7);
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<Vec3> points(5 + random.below(8));
    for (Vec3& point : points) point = random.direction();
    HullContent content(build_hull(points));
    const std::size_t place = random.below(1000);
    const auto value = std::uint16_t(random.below(14));
    if (round % 3 == 0) content.indices[place % content.indices.size()] = value;
    if (round % 3 == 1) content.sizes[place % content.sizes.size()] = value;
    if (round % 3 == 2) content.vertices[place % content.vertices.size()] = random.in_cube(1);
    Hull hull;
    if (refusal_text([&] { hull = content.assemble(); }) != "accepted") continue;
    ++accepted;
    ASSERT_NO_FATAL_FAILURE(expect_valid(hull, 2e-4));
  }
  EXPECT_GT(accepted, 50);
  EXPECT_LT(accepted, 500);
}

}  // namespace
}  // namespace reprise
