// Convex shapes against meshes.
#include <algorithm>

#include "core/manifolds/solid_oracle.hpp"
#include "geometry/mesh.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"
#include "scene/obj.hpp"

namespace reprise {
namespace {

constexpr int poses_per_mesh = 1200;

struct MeshParts {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;

  /// Adds a grid of quadrilaterals whose corners are `place(i, k)`.
  template <class Place>
  MeshParts& grid(std::uint32_t rows, std::uint32_t columns, Place place) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t i = 0; i <= rows; ++i) {
      for (std::uint32_t k = 0; k <= columns; ++k) {
        vertices.push_back(place(Real(i), Real(k)));
        const std::uint32_t v = first + i * (columns + 1) + k, below = v + columns + 1;
        if (i == rows || k == columns) continue;
        triangles.push_back({v, v + 1, below + 1});
        triangles.push_back({v, below + 1, below});
      }
    }
    return *this;
  }
  Mesh build() const { return build_mesh(vertices, triangles); }
};

MeshParts flat_floor(std::uint32_t cells) {
  const Real cell = 8 / Real(cells);
  return MeshParts{}.grid(cells, cells,
                          [&](Real i, Real k) { return Vec3{i * cell - 4, 0, k * cell - 4}; });
}

Mesh wavy_floor(double amplitude) {
  const auto place = [&](Real i, Real k) {
    return Vec3{i - 6, Real(amplitude * std::sin(0.7 * i) * std::cos(0.6 * k)), k - 6};
  };
  return MeshParts{}.grid(12, 12, place).build();
}

/// Treads of 0.5 m that fall by 0.3 m toward +x. The first nose is on the z axis.
Mesh staircase() {
  const auto place = [](Real i, Real k) {
    const int step = static_cast<int>(i);
    const int treads = (step + 1) / 2 - 1, risers = step / 2;
    return Vec3{step == 0 ? -3 : 0.5F * Real(treads), -0.3F * Real(risers), 2 * k - 2};
  };
  return MeshParts{}.grid(9, 2, place).build();
}

/// The least signed distance to any one triangle that is within 0.3 m.
SignedDistance distance_to_mesh(const Mesh& mesh, const Collider& shape, const Transform& pose) {
  const Solid solid = make_solid(shape, pose);
  const Aabb around = inflate(collider_bounds(shape, pose), 0.3F);
  SignedDistance least{0.3, {0, -1, 0}};
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const TriangleIndices& corners = mesh.triangles[i];
    const auto at = [&](int k) { return convert<float>(mesh.vertices[corners[k]]); };
    const Aabb box{min_each(min_each(at(0), at(1)), at(2)),
                   max_each(max_each(at(0), at(1)), at(2))};
    if (!overlaps(box, around) || mesh.normals[i] == Vec3{}) continue;
    const SignedDistance found = signed_distance(
        triangle_solid(convert<double>(at(0)), convert<double>(at(1)), convert<double>(at(2))),
        solid);
    if (found.value < least.value) least = found;
  }
  return least;
}

/// Brings random shapes from random places to about the surface, and compares with the oracle.
void expect_held_by(const Mesh& mesh, int count) {
  RandomPairs random(11);
  int touching = 0;
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Collider shape = random.shape(convex_kinds[i % 4]);
    const TriangleIndices& corners = mesh.triangles[random.word() % mesh.triangles.size()];
    const Vec3 a = mesh.vertices[corners[0]], b = mesh.vertices[corners[1 + random.word() % 2]];
    const Vec3 target = a + random.between(0, 1) * (b - a);
    Transform pose{target + Real(0.7) * random.direction(), random.awkward_rotation()};
    const double wanted = random.between(-0.015, 0.03);
    SignedDistance truth = distance_to_mesh(mesh, shape, pose);
    for (int step = 0; step < 4 && abs(truth.value - wanted) > 1e-3; ++step) {
      pose.position += convert<Real>((wanted - truth.value) * truth.normal);
      truth = distance_to_mesh(mesh, shape, pose);
    }

    const Manifolds result = manifolds_of(collider_of(mesh), shape, pose);
    expect_well_formed(result);
    if (result.count == 0) {
      EXPECT_GT(truth.value, 0);
      EXPECT_LE(result.clearance, truth.value + 1e-4);
      continue;
    }
    ++touching;
    EXPECT_LE(truth.value, contact_margin_m + 1e-3);
    if (truth.value < 0) {
      // Far inside a thicket of triangles there is no one depth, but there must be a firm push.
      EXPECT_LE(deepest_of(result), max(truth.value, -0.1) + linear_slop_m);
    }
    if (truth.value > -0.016) {
      // A shape can be deeper in the surface than in any one triangle, but never by much.
      EXPECT_GE(deepest_of(result), truth.value - (truth.value > 0 ? linear_slop_m : 0.03));
    }
  }
  EXPECT_GT(touching, count / 3);
}

TEST(MeshContact, WavesHoldWhateverOverlapsThem) {
  expect_held_by(wavy_floor(0.3), poses_per_mesh);
}
TEST(MeshContact, SteepHillsHoldWhateverOverlapsThem) {
  expect_held_by(wavy_floor(2), poses_per_mesh);
}
TEST(MeshContact, StairsHoldWhateverOverlapsThem) { expect_held_by(staircase(), poses_per_mesh); }

TEST(MeshContact, LooseTrianglesThroughEachOtherHoldWhateverOverlapsThem) {
  RandomPairs random(12);
  MeshParts soup;
  for (std::uint32_t i = 0; i < 90; i += 3) {
    const Vec3 centre = Real(2.5) * random.direction();
    for (int k = 0; k < 3; ++k) soup.vertices.push_back(centre + random.direction());
    soup.triangles.push_back({i, i + 1, i + 2});
  }
  expect_held_by(soup.build(), poses_per_mesh);
}

TEST(MeshContact, TrianglesGivenOnceForEachSideHoldAtTheirRim) {
  const Mesh mesh = build_mesh({{-1, 0, -1}, {0, 0.3F, 1}, {1, 0, -1}}, {{0, 1, 2}, {2, 1, 0}});
  expect_held_by(mesh, poses_per_mesh);
}

class LevelMesh : public testing::TestWithParam<const char*> {};

TEST_P(LevelMesh, HoldsWhateverOverlapsIt) {
  const auto path = std::filesystem::path(REPRISE_SOURCE_DIR) / GetParam();
  if (!exists(path)) GTEST_SKIP() << "no public mesh at " << path;
  const protocol::MeshT mesh = parse_obj(read_file_as_string(path, limits::max_obj_bytes));
  MeshParts parts;
  for (const auto& v : mesh.vertices)
    parts.vertices.push_back({Real(v.x()), Real(v.y()), Real(v.z())});
  for (const auto& t : mesh.triangles) parts.triangles.push_back({t.a(), t.b(), t.c()});
  expect_held_by(parts.build(), poses_per_mesh / 3);
}

INSTANTIATE_TEST_SUITE_P(
    Files, LevelMesh,
    testing::Values("tests/scene/fixtures/steps.obj", "tests/scene/fixtures/barn.obj",
                    "../shared/meshes/stairs.obj", "../shared/meshes/building.obj"),
    [](const auto& test) { return std::filesystem::path(test.param).stem().string(); });

/// Places shapes all over the plane y = 0, on the side `up`, and expects only its normal.
void expect_smooth_plane(const Mesh& mesh, Real up) {
  RandomPairs random(13);
  for (int i = 0; i < 4 * poses_per_mesh && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Collider shape = i % 8 == 0 ? sphere_of(0.1F) : random.shape(convex_kinds[i % 4]);
    Transform pose{{random.between(-2, 2), 0, random.between(-2, 2)}, random.awkward_rotation()};
    if (i % 3 == 0) pose.position.x = std::round(pose.position.x) + shape.half_extents.x;
    if (i % 5 == 0) pose.position.z = std::round(pose.position.z);
    const double wanted = random.between(-0.01, 0.015);
    pose.position.y =
        up * Real(wanted - separation_along({{Position{}}}, make_solid(shape, pose), {0, up, 0}));
    const Manifolds result = manifolds_of(collider_of(mesh), shape, pose);
    expect_well_formed(result);
    ASSERT_EQ(result.count, 1) << result.items[0].normal.y << ", " << result.items[1].normal.y;
    EXPECT_NEAR(result.items[0].normal.y, up, 1e-6);
    EXPECT_NEAR(deepest_of(result), wanted, 6e-4);
    if (shape.kind == ColliderKind::Sphere) {
      EXPECT_EQ(result.items[0].point_count, 1);
    }
  }
}

TEST(MeshContact, AFlatFloorGivesOnlyItsNormalOnEitherSide) {
  expect_smooth_plane(flat_floor(8).build(), 1);
  expect_smooth_plane(flat_floor(64).build(), -1);
}

TEST(MeshContact, TJunctionsInAFloorCannotBeFelt) {
  MeshParts parts;
  parts.grid(1, 1, [](Real i, Real k) { return Vec3{4 * i - 4, 0, 8 * k - 4}; });
  parts.grid(4, 7, [](Real i, Real k) { return Vec3{i, 0, 8 * k / 7 - 4}; });
  expect_smooth_plane(parts.build(), 1);
}

TEST(MeshContact, WallsUnderAFloorCannotBeFelt) {
  MeshParts parts = flat_floor(8);
  parts.grid(1, 8, [](Real i, Real k) { return Vec3{0, -i, k - 4}; });
  parts.grid(1, 1, [](Real i, Real k) { return Vec3{8 * k - 4, -i, 0.3F}; });
  expect_smooth_plane(parts.build(), 1);
}

TEST(MeshContact, AGentlyCurvedFloorGivesOnlyTheNormalsOfItsFaces) {
  const Mesh mesh = wavy_floor(0.04);
  RandomPairs random(14);
  for (int i = 0; i < poses_per_mesh && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Collider shape =
        std::array{sphere_of(0.1F), capsule_of(0.1F, 0.3F), box_of(0.4F, 0.2F, 0.3F)}[i % 3];
    Transform pose{{random.between(-4, 4), 0.6F, random.between(-4, 4)}, random.awkward_rotation()};
    for (int step = 0; step < 3; ++step) {
      pose.position.y -= Real(distance_to_mesh(mesh, shape, pose).value + 0.002);
    }
    const Manifolds result = manifolds_of(collider_of(mesh), shape, pose);
    ASSERT_GE(result.count, 1);
    for (const Manifold& manifold : each_manifold(result)) {
      EXPECT_NE(std::find(mesh.normals.begin(), mesh.normals.end(), manifold.normal),
                mesh.normals.end());
    }
  }
}

TEST(MeshContact, ABoxSlidesOffAStepWithoutFeelingTheRiser) {
  const Mesh mesh = staircase();
  for (int mm = -550; mm < -50; mm += 3) {
    const Manifolds result = manifolds_of(collider_of(mesh), box_of(0.5F, 0.5F, 0.5F),
                                          {{Real(mm) / 1000, 0.498F, 0.1F}});
    ASSERT_EQ(result.count, 1) << mm;
    EXPECT_NEAR(result.items[0].normal.y, 1, 1e-6) << mm;
    EXPECT_EQ(result.items[0].point_count, 4) << mm;
  }
}

TEST(MeshContact, AStairNoseHoldsEachShapeAlongItsOwnNormal) {
  const Mesh mesh = staircase();
  const Vec3 normal{0.6F, 0.8F, 0};
  const Quat slope = turn_about({0, 0, 1}, -std::asin(0.6));
  const Quat lying = slope * turn_about({0, 0, 1}, 1.5707963267948966);
  for (const auto& [shape, turn, points] :
       {std::tuple{sphere_of(0.1F), slope, 1}, std::tuple{capsule_of(0.1F, 0.2F), lying, 1},
        std::tuple{box_of(0.2F, 0.1F, 0.3F), slope, 2}}) {
    const Transform pose{0.099F * normal + Vec3{0, 0, 1}, turn};
    const Manifolds result = manifolds_of(collider_of(mesh), shape, pose);
    ASSERT_EQ(result.count, 1);
    EXPECT_NEAR(dot(result.items[0].normal, normal), 1, 1e-5);
    EXPECT_NEAR(deepest_of(result), -0.001, 1e-5);
    EXPECT_GE(result.items[0].point_count, points);

    const Manifolds swapped = manifolds_of(shape, collider_of(mesh), inverse(pose));
    ASSERT_EQ(swapped.count, 1);
    EXPECT_NEAR(dot(rotate(turn, swapped.items[0].normal), normal), -1, 1e-5);
    EXPECT_NEAR(to_outer(pose, swapped.items[0].points[0].position).z, 1, 0.301);
  }
}

TEST(MeshContact, APlankOverThousandsOfTrianglesRestsOnItsCorners) {
  const Mesh mesh = flat_floor(128).build();
  const Manifolds result =
      manifolds_of(collider_of(mesh), box_of(3.01F, 0.1F, 2.01F), {{0, 0.099F, 0}});
  ASSERT_EQ(result.count, 1);
  ASSERT_EQ(result.items[0].point_count, 4);
  for (const ManifoldPoint& point : each_point(result.items[0])) {
    EXPECT_NEAR(abs(point.position.x), 3.01, 0.07);
    EXPECT_NEAR(abs(point.position.z), 2.01, 0.07);
  }
}

TEST(MeshContact, ABallInAFunnelOfManyFacesIsHeldFromAllSides) {
  const auto place = [](Real i, Real k) {
    const double angle = 6.283185307179586 * (static_cast<int>(k) % 40) / 40;
    return Vec3{i * Real(std::cos(angle)), 2 * i, i * Real(std::sin(angle))};
  };
  const Mesh mesh = MeshParts{}.grid(1, 40, place).build();
  const Manifolds result = manifolds_of(collider_of(mesh), sphere_of(0.5F), {{0, 1.115F, 0}});
  expect_well_formed(result);
  for (int degrees = 0; degrees < 360; degrees += 10) {
    const Vec3 push = rotate(turn_about({0, 1, 0}, degrees / 57.3), Vec3{1, 0, 0});
    Real resistance = 0;
    for (const Manifold& manifold : each_manifold(result)) {
      resistance = max(resistance, -dot(manifold.normal, push));
    }
    EXPECT_GT(resistance, 0.6) << degrees;
  }
}

}  // namespace
}  // namespace reprise
