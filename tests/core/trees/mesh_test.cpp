#include "geometry/mesh.hpp"

#include <gtest/gtest.h>

#include <string>

#include "reprise/error.hpp"
#include "support/refusal.hpp"

namespace reprise {
namespace {

/// The corners of a level unit square, and a point above it.
std::vector<Vec3> square_and_apex() {
  return {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {0, 2, 0}};
}

constexpr TriangleIndices no_wings{no_index, no_index, no_index};

std::string refused_field(const std::vector<TriangleIndices>& triangles) {
  const Error error = refusal_of([&] { build_mesh(square_and_apex(), triangles); }).value();
  EXPECT_EQ(error.code(), ErrorCode::InvalidValue);
  return error.field();
}

TEST(Mesh, NormalsFaceTheSideThatSeesTheCornersCounterClockwise) {
  const Mesh mesh = build_mesh(square_and_apex(), {{0, 1, 2}, {0, 3, 2}});
  EXPECT_TRUE((mesh.normals[0] == Vec3{0, 1, 0}));
  EXPECT_TRUE((mesh.normals[1] == Vec3{0, -1, 0}));
}

TEST(Mesh, AWingIsTheFarVertexAcrossASharedEdge) {
  const Mesh mesh = build_mesh(square_and_apex(), {{0, 1, 2}, {0, 2, 3}});
  EXPECT_EQ(mesh.wings[0], (TriangleIndices{no_index, no_index, 3}));
  EXPECT_EQ(mesh.wings[1], (TriangleIndices{1, no_index, no_index}));
}

TEST(Mesh, VerticesAtOnePlaceCountAsOneWhateverTheSignOfZero) {
  const Mesh mesh =
      build_mesh({{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {-0.0F, 0, 0}, {1, 0, 1}, {1, 0, 0}},
                 {{0, 1, 2}, {3, 4, 5}});
  EXPECT_EQ(mesh.wings[0], (TriangleIndices{no_index, no_index, 5}));
  EXPECT_EQ(mesh.wings[1], (TriangleIndices{1, no_index, no_index}));
}

TEST(Mesh, AnEdgeOfThreeTrianglesHasNoWings) {
  const Mesh mesh = build_mesh(square_and_apex(), {{0, 1, 2}, {0, 2, 3}, {0, 2, 4}});
  EXPECT_EQ(mesh.wings, std::vector(3, no_wings));
}

TEST(Mesh, ATriangleWithoutAreaKeepsItsIndexAndTakesNoPart) {
  const Mesh mesh = build_mesh(square_and_apex(), {{4, 4, 4}, {0, 2, 2}, {0, 1, 2}});
  EXPECT_TRUE(mesh.normals[1] == Vec3{});
  EXPECT_EQ(mesh.wings, std::vector(3, no_wings));
  EXPECT_TRUE((mesh.bounds.low == Vector3<float>{} && mesh.bounds.high == Vector3<float>{1, 0, 1}));
  std::vector<Index> found;
  mesh.bvh.search(inflate({}, 10), [&](Index triangle) { found.push_back(triangle); });
  EXPECT_EQ(found, std::vector<Index>{2});
}

TEST(Mesh, RefusesBadTrianglesByName) {
  EXPECT_EQ(refused_field({{0, 1, 2}, {0, 1, 5}}), "triangles[1]");
  EXPECT_EQ(refused_field({{0, 1, 1}}), "triangles");
  EXPECT_EQ(refused_field({}), "triangles");
}

TEST(Mesh, BuildsFromOneTriangleRepeatedManyTimes) {
  const Mesh mesh = build_mesh(square_and_apex(), std::vector(100'000, TriangleIndices{0, 1, 2}));
  std::size_t count = 0;
  mesh.bvh.search_segment({0, 1, 0}, {0, -1, 0}, [&](Index) {
    ++count;
    return 1.0;
  });
  EXPECT_EQ(count, 100'000U);
  EXPECT_EQ(mesh.wings.back(), no_wings);
}

}  // namespace
}  // namespace reprise
