#include "collision/ray_cast.hpp"
#include "core/terrain/grounds.hpp"

namespace reprise::mechanics {
namespace {

/// Factors of a few bits, so that scaling before or after rounding comes to the same.
constexpr V uneven_scales[] = {{2, 0.5, 4}, {-2, 1, 1}, {1, -4, -0.5}, {-1, -2, -1}};

/// A scaled ray must meet the scaled copy where the plain ray meets the base.
void expect_rays_agree(const SharedGeometry& base, V scale) {
  const SharedGeometry copy = scaled(base, narrow(scale));
  Dice dice(6);
  int hits = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const V origin = 6 * unit(dice.in_cube(-1, 1)),
            translation = 2 * (dice.in_cube(-1, 1) - origin);
    const auto before = cast_ray(base->collider(), wide(origin), wide(translation));
    const auto after = cast_ray(copy->collider(), wide(each_times(scale, origin)),
                                wide(each_times(scale, translation)));
    ASSERT_EQ(before.has_value(), after.has_value());
    if (!before) continue;
    ++hits;
    EXPECT_NEAR(after->fraction, before->fraction, 1e-5);
    EXPECT_EQ(after->triangle, before->triangle);
    EXPECT_EQ(material_index(copy->collider(), after->triangle),
              material_index(base->collider(), before->triangle));
    EXPECT_LT(norm(plain(after->normal) - unit(each_over(plain(before->normal), scale))), 1e-3);
  }
  EXPECT_GT(hits, 20);
}

TEST(Scale, OfAHullOrAMeshEqualsScalingItsInput) {
  const auto corners = [](V scale) {
    const V points[] = {{0.1, 0, 0}, {1, 0.3, 0}, {0, 1, 0.7}, {0.2, 0, 1}};
    return each(4, [&](int i) { return each_times(scale, points[i]); });
  };
  const auto hull = [&](V scale) {
    return built(fill(R"("hull": {"points": [$]})", corners(scale)));
  };
  const auto mesh = [&](V scale) {
    const bool mirrored = scale.x * scale.y * scale.z < 0;
    return built(fill(R"("mesh": {"vertices": [$], "triangles": $, "materials": [3, 1]})",
                      corners(scale),
                      mirrored ? "[[0, 2, 1], [1, 2, 3]]" : "[[0, 1, 2], [1, 3, 2]]"));
  };
  for (const V scale : uneven_scales) {
    EXPECT_EQ(scaled(mesh({1, 1, 1}), narrow(scale))->content_hash(), mesh(scale)->content_hash());
    const SharedGeometry copy = scaled(hull({1, 1, 1}), narrow(scale)), direct = hull(scale);
    // Building a hull rounds its corners to a grid of a few spacings of a float.
    for (const Vec3 corner : direct->collider().hull->vertices) {
      EXPECT_TRUE(std::ranges::any_of(copy->collider().hull->vertices,
                                      [&](Vec3 other) { return length(other - corner) < 2e-6; }));
    }
    EXPECT_NEAR(copy->collider().hull->volume, direct->collider().hull->volume, 2e-6);
  }
}

TEST(Scale, MovesEverySurfaceAndKeepsIndicesAndMaterials) {
  Dice dice(7);
  const std::string stretchable =
      fill(R"("compound": {"children": [$, $]})",
           box({0.2, 0.5, 0.9},
               R"("position": [0.5, 0, 0.2], "rotation": [0.7071068, 0, 0, 0.7071068])"),
           random_part(dice, 3,
                       R"("position": [-0.5, 0.3, 0], "rotation": [1, 2, 3, 4], "material": 9)"));
  for (const std::string& kind : {level_field(4, 0.5, 3, R"("holes": [1])"), stretchable,
                                  std::string(R"("cone": {"radius": 1, "half_height": 1})")}) {
    for (const V scale : uneven_scales) expect_rays_agree(built(kind), scale);
  }
  const SharedGeometry heap = built(rubble(dice, 12, 1));
  for (const V scale : {V{3, 3, 3}, V{-1, 1, 1}, V{2, -2, -2}, V{-0.3, -0.3, -0.3}}) {
    expect_rays_agree(heap, scale);
  }
}

TEST(Scale, SharesACopyWhileItLivesAndDoesNotKeepItAlive) {
  const SharedGeometry base = built(level_mesh(2, 1));
  EXPECT_EQ(scaled(base, {1, 1, 1}), base);
  SharedGeometry copy = scaled(base, {2, 2, 2});
  for (int i = 3; i < 20; ++i) EXPECT_NE(scaled(base, {2, 2, Real(i)}), copy);
  EXPECT_EQ(scaled(base, {2, 2, 2}), copy);
  const std::weak_ptr<const Geometry> watch = copy;
  copy.reset();
  EXPECT_TRUE(watch.expired());
}

TEST(Scale, ThatGeometryCannotTakeIsRefusedWithTheReason) {
  const auto expect = [](const std::string& kind, V scale, const char* reason) {
    const SharedGeometry base = built(kind);
    EXPECT_THAT(refusal_text([&] { scaled(base, narrow(scale)); }), testing::HasSubstr(reason));
  };
  const auto only = [](const std::string& child) {
    return fill(R"("compound": {"children": [$]})", child);
  };
  expect(level_mesh(2, 1), {1, 0, 1}, "must not be 0");
  expect(level_mesh(2, 1), {1, std::nan(""), 1}, "must not be 0");
  expect(level_mesh(2, 1), {1, HUGE_VAL, 1}, "too large");
  expect(level_mesh(2, 1), {6e4, 1, 1}, "too large");
  expect(level_mesh(2, 1), {1e-9, 1, 1e-9}, "no triangle");
  expect(R"("cone": {"radius": 1, "half_height": 1})", {1, 1e-9, 1}, "plane");
  expect(only(ball()), {1, 2, 1}, "sphere or a capsule (child 0)");
  expect(only(ball()), {1e-3, 1e-3, 1e-3}, "too small");
  expect(only(box({1, 1, 1}, R"("rotation": [0, 0.2, 0, 1])")), {2, 1, 1}, "shear");
}

}  // namespace
}  // namespace reprise::mechanics
