// The narrow phase's lanes, against the code that takes one pair or one corner at a time.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "collision/contacts/near_triangles.hpp"
#include "core/geometry/random_shapes.hpp"
#include "dynamics/kernel_builds.hpp"
#include "dynamics/kernels.hpp"
#include "dynamics/pair_kernels.hpp"
#include "geometry/round_hulls.hpp"

namespace reprise {
namespace {

const PairKernels& baseline_pair_kernels() { return pair_kernels_for(1); }
const PairKernels& widest_pair_kernels() {
  return pair_kernels_for(avx2_kernels() != nullptr ? avx2_kernels()->width : 1);
}

bool same_bytes(const void* a, const void* b, std::size_t size) {
  return std::memcmp(a, b, size) == 0;
}

/// Shapes and poses of which half lie on a grid, where edges are flush and ties are exact.
class AlignedShapes : public RandomShapes {
 public:
  using RandomShapes::RandomShapes;

  Real eighths(std::size_t most) { return Real(1 + below(most)) / 8; }

  Collider shape() {
    switch (below(4)) {
      case 0:
        return box_of({eighths(4), eighths(4), eighths(4)});
      case 1:
        return collider_of(
            prisms_.emplace_back(build_cylinder(eighths(4), eighths(3), 3 + word() % 10)));
      default:
        return convex(0.6);
    }
  }

  Transform placement() {
    if (below(2) == 0) return pose(0.5);
    constexpr Quat turns[] = {no_rotation, {1, 0, 0, 0}, {0.5F, 0.5F, 0.5F, 0.5F}};
    const Quat yaw = below(2) == 0 ? no_rotation : turn_about({0, 1, 0}, between(0, 3));
    return {{eighths(5) - 0.375F, eighths(6), eighths(5) - 0.375F}, yaw * turns[below(3)]};
  }

  Mesh ground(std::uint32_t cells, double roughness) {
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;
    for (std::uint32_t v = 0; v < (cells + 1) * (cells + 1); ++v) {
      const std::uint32_t i = v / (cells + 1), k = v % (cells + 1), next = v + cells + 1;
      vertices.push_back({4 * Real(i) / Real(cells) - 2, between(0, roughness) + 0.125F,
                          4 * Real(k) / Real(cells) - 2});
      if (i == cells || k == cells) continue;
      triangles.push_back({v, v + 1, next + 1});
      triangles.push_back({v, next + 1, next});
    }
    return build_mesh(vertices, triangles);
  }

  Manifold manifold() {
    Manifold made{normalize(Vec3{0, 1, 0} + in_cube(0.25)), int(1 + below(4)), {}, word() % 2};
    for (ManifoldPoint& point : made.points)
      point = {in_cube(0.015), between(-0.01, 0.02), word() % 6};
    return made;
  }

 private:
  std::deque<Hull> prisms_;
};

TEST(ContactLanes, TheWidestKernelsFindTheBaselinesManifolds) {
  if (&widest_pair_kernels() == &baseline_pair_kernels()) GTEST_SKIP() << "there is only one build";
  AlignedShapes random(1);
  const Mesh meshes[] = {random.ground(4, 0), random.ground(8, 0.3), random.ground(32, 0.01)};
  int touching = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const Collider a = trial % 3 == 0 ? collider_of(meshes[random.below(3)]) : random.shape();
    const Collider b = random.shape();
    const MeshRules rules{{0, Real(random.below(8) == 0), 0}, random.below(4) == 0};
    Transform pose = random.placement();
    CollisionCache narrow_cache, wide_cache;
    for (int tick = 0; tick < 4; ++tick, pose.position += random.in_cube(0.02)) {
      Manifolds narrow, wide;
      baseline_pair_kernels().collide(a, b, pose, narrow_cache, narrow, rules);
      widest_pair_kernels().collide(a, b, pose, wide_cache, wide, rules);
      ASSERT_EQ(wide.count, narrow.count) << trial;
      ASSERT_EQ(wide_cache.feature, narrow_cache.feature) << trial;
      touching += int(wide.count > 0);
      for (std::size_t i = 0; i < std::size_t(wide.count); ++i) {
        const Manifold &one = narrow.items[i], &other = wide.items[i];
        ASSERT_EQ(one.point_count, other.point_count) << trial;
        ASSERT_EQ(one.triangle, other.triangle) << trial;
        ASSERT_TRUE(same_bytes(&one.normal, &other.normal, sizeof(Vec3))) << trial;
        for (std::size_t k = 0; k < std::size_t(one.point_count); ++k) {
          ASSERT_EQ(one.points[k].feature, other.points[k].feature) << trial;
          ASSERT_TRUE(same_bytes(&one.points[k], &other.points[k], 4 * sizeof(Real))) << trial;
        }
      }
    }
  }
  EXPECT_GT(touching, 3000);
}

TEST(ContactLanes, EveryTriangleWithinTheMarginIsNearAndTheyComeInOrder) {
  AlignedShapes random(2);
  const Mesh mesh = random.ground(16, 0.2);
  for (int trial = 0; trial < 200; ++trial) {
    const MeshView view(mesh, random.in_cube(0.6), {});
    const auto radius = float(random.between(0.05, 0.8));
    const auto [near, clearance] = find_near_triangles(view, inflate({}, radius), {{}, {}, radius},
                                                       {}, MeshScratch::of_thread());
    ASSERT_EQ(std::ranges::adjacent_find(near, std::greater_equal()), near.end());
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
      if (std::ranges::binary_search(near, index)) continue;
      const auto [a, b, c] = view.triangle(index).corners;
      for (const Vec3 point : {a, b, c, (a + b + c) / 3})
        ASSERT_GT(length(point) - radius, max(contact_margin_m, clearance) - 1e-5) << trial;
    }
  }
}

TEST(ContactLanes, ARenewedPatchIsTheOneThatIsMadeAlone) {
  AlignedShapes random(3);
  for (std::size_t trial = 0; trial < 400; ++trial) {
    const std::size_t count = 1 + trial % 19;
    std::vector<Manifold> manifolds(count);
    std::vector<PairPlacement> placements(count);
    std::vector<Patch> patches(count), expected(count);
    std::vector<PatchRenewal> renewals(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Transform frame = random.pose(1);
      const Vec3 offset = random.in_cube(1);
      placements[i].frame_a = {{frame.position, 0}, frame.rotation};
      placements[i].pose.position.vector = offset;
      Patch& old = patches[i] = make_patch(random.manifold(), frame, offset);
      for (Real& impulse : old.impulse) impulse = random.between(1, 2);
      for (Real& impulse : old.rolling_impulse) impulse = random.between(-1, 1);
      old.friction_impulse = old.total_friction = random.in_cube(1);
      old.friction = old.conveyor[1] = old.total_impulse[2] = 1;
      manifolds[i] = random.manifold();
      renewals[i] = {&manifolds[i], &placements[i], &old, random.below(5) != 0};
      expected[i] = make_patch(manifolds[i], frame, offset);
      if (renewals[i].continues) inherit_impulses({&old, 1}, {&expected[i], 1});
    }
    (trial % 2 == 0 ? widest_pair_kernels() : baseline_pair_kernels())
        .renew(renewals.data(), int(count));
    for (std::size_t i = 0; i < count; ++i) {
      constexpr std::size_t without_padding = offsetof(Patch, triangle) + sizeof(Patch::triangle);
      ASSERT_TRUE(same_bytes(&patches[i], &expected[i], without_padding)) << trial;
    }
  }
}

TEST(ContactLanes, PairsArePlacedAndMeasuredAsOneAloneIs) {
  AlignedShapes random(4);
  for (std::size_t count = 1; count <= PairKernels::most_motions; ++count) {
    std::vector<RigidBody> bodies(count + 1);
    std::vector<Transform> locals(count + 1), poses(count), froms(count);
    for (std::size_t i = 0; i <= count; ++i) {
      bodies[i].position = Position{1e6, 0, 0} + convert<double>(random.in_cube(2));
      bodies[i].rotation = random.rotation();
      bodies[i].local_centre = random.in_cube(1);
      bodies[i].centre_offset = rotate(bodies[i].rotation, bodies[i].local_centre);
      locals[i] = random.pose(1);
    }
    std::vector<PairPlacement> placements(count);
    std::vector<PairMotion> motions(count);
    std::uint64_t within = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const RigidBody &a = bodies[i], &b = bodies[i + 1];
      poses[i] = {unrotate(a.rotation, centre_to_centre(a, b)), conjugate(a.rotation) * b.rotation};
      // A reach of 2 m, so the shape moves by 1 mm and 2 mm.
      froms[i] = {poses[i].position + 0.001F * random.direction(),
                  turn_about(random.direction(), 0.001) * poses[i].rotation};
      const bool stays = random.below(2) == 0;
      within |= std::uint64_t{stays} << i;
      placements[i] = {&a, &b, &locals[i], &locals[i + 1]};
      motions[i] = {&a, &b, &froms[i], 2, stays ? 0.0031F : 0.0029F};
    }
    for (const PairKernels* kernels : {&baseline_pair_kernels(), &widest_pair_kernels()}) {
      EXPECT_EQ(kernels->measure(motions.data(), int(count)), within);
      kernels->place(placements.data(), int(count));
      for (std::size_t i = 0; i < count; ++i) {
        const auto frame = [&](std::size_t k) {
          return Transform{locals[k].position - bodies[k].local_centre, locals[k].rotation};
        };
        const Transform expected = relative(frame(i), poses[i] * frame(i + 1));
        const Transform found = placements[i].b_in_a.transform();
        ASSERT_TRUE(same_bytes(&found, &expected, sizeof(Transform))) << count;
      }
    }
  }
}

}  // namespace
}  // namespace reprise
