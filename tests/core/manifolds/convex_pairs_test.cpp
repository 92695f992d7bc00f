// Every ordered pair of convex kinds, at random, against the oracle.
#include <limits>

#include "core/manifolds/solid_oracle.hpp"

namespace reprise {
namespace {

constexpr int pairs_per_kind = 800;

/// Checks a result against the oracle. The deepest point may be `tolerance` from the true depth.
void expect_true_contact(const Collider& a, const Collider& b, const Transform& pose,
                         const Manifolds& result, double tolerance) {
  const Solid solid_a = make_solid(a), solid_b = make_solid(b, pose);
  const double distance = signed_distance(solid_a, solid_b).value;
  expect_well_formed(result);
  if (result.count == 0) {
    EXPECT_GT(distance, contact_margin_m - 1e-3);
    EXPECT_LE(result.clearance, distance + 1e-5);
    return;
  }
  ASSERT_EQ(result.count, 1);
  EXPECT_LE(distance, contact_margin_m + 1e-3);
  EXPECT_NEAR(deepest_of(result), distance, tolerance);

  // The normal separates about as well as the best. A face that stands in for an edge 3 degrees
  // off may lose that slope over the shapes' width of up to 2 m.
  const bool has_sphere = a.kind == ColliderKind::Sphere || b.kind == ColliderKind::Sphere;
  const Manifold& manifold = result.items[0];
  const Position normal = convert<double>(manifold.normal);
  EXPECT_GE(separation_along(solid_a, solid_b, normal),
            distance - tolerance - (has_sphere ? 0 : 0.1));
  if (distance < -0.03) return;
  for (const ManifoldPoint& point : each_point(manifold)) {
    const Position middle = convert<double>(point.position);
    const Position half = double(point.separation) / 2 * normal;
    // Flush boxes may overhang a little, and a capsule's shared normal may be 8 degrees off its
    // own, both along the shaft and around it.
    const double slack = 0.002 + 0.02 * max(a.radius, b.radius);
    EXPECT_NEAR(signed_distance(solid_a, middle - half), 0, slack);
    EXPECT_NEAR(signed_distance(solid_b, middle + half), 0, slack);
  }
}

bool same_bits(const Manifolds& a, const Manifolds& b) {
  const auto words = [](const Manifolds& result) {
    std::vector<std::uint32_t> all;
    for (const Manifold& manifold : each_manifold(result)) {
      const auto normal =
          std::bit_cast<std::array<std::uint32_t, sizeof(Vec3) / 4>>(manifold.normal);
      all.insert(all.end(), normal.begin(), normal.end());
      for (const ManifoldPoint& point : each_point(manifold)) {
        const auto bits = std::bit_cast<std::array<std::uint32_t, sizeof(point) / 4>>(point);
        all.insert(all.end(), bits.begin(), bits.end());
      }
    }
    return all;
  };
  return words(a) == words(b);
}

class ConvexPair : public testing::TestWithParam<std::tuple<ColliderKind, ColliderKind>> {
 protected:
  /// Calls `check(a, b, pose)` for pairs whose distance is between the two given.
  template <class Check>
  void for_random_pairs(int count, double low, double high, Check check) {
    for (int i = 0; i < count && !HasFailure(); ++i) {
      SCOPED_TRACE(i);
      const Collider a = random.shape(std::get<0>(GetParam()));
      const Collider b = random.shape(std::get<1>(GetParam()));
      check(a, b, random.pose_at(a, b, random.between(low, high)));
    }
  }

  RandomPairs random{7};
};

TEST_P(ConvexPair, TouchesWhereTheOracleSays) {
  for_random_pairs(pairs_per_kind, -0.02, 0.04, [](const auto& a, const auto& b, const auto& pose) {
    expect_true_contact(a, b, pose, manifolds_of(a, b, pose), 0.003);
  });
}

TEST_P(ConvexPair, LeavesADeepOverlapByTheShortestWay) {
  for_random_pairs(pairs_per_kind / 2, -0.4, -0.03, [](const auto& a, const auto& b, auto pose) {
    expect_true_contact(a, b, pose, manifolds_of(a, b, pose), 0.005);
    pose.position = {};
    expect_true_contact(a, b, pose, manifolds_of(a, b, pose), 0.005);
  });
}

TEST_P(ConvexPair, StaysTrueWithTheFeatureOfAnEarlierPoseOrAnyOther) {
  for_random_pairs(pairs_per_kind / 8, -0.01, 0.02, [&](const auto& a, const auto& b, auto pose) {
    CollisionCache cache;
    for (int step = 0; step < 8; ++step) {
      if (step == 6) cache.feature = (random.word() % 128) | (random.word() % 12) << 11;
      if (step == 7) cache.feature = random.word();
      Manifolds result{};
      collide(a, b, pose, cache, result);
      expect_true_contact(a, b, pose, result, linear_slop_m + 1e-4);
      if (result.count == 0) {
        EXPECT_EQ(cache.feature, 0U);
      }
      pose.position += Real(0.005) * random.direction();
      pose.rotation = normalize(turn_about(random.direction(), 0.02) * pose.rotation);
    }
  });
}

TEST_P(ConvexPair, GivesTheSameBitsWhateverTheAxis) {
  for_random_pairs(pairs_per_kind / 2, 0.01, 0.03, [&](const auto& a, const auto& b, auto pose) {
    CollisionCache plain;
    Manifolds expected{};
    collide(a, b, pose, plain, expected);
    const SignedDistance truth = signed_distance(make_solid(a), make_solid(b, pose));
    const Vec3 best = convert<Real>(truth.normal), turned = -unrotate(pose.rotation, best);
    constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();
    for (const Vec3 axis : {best, turned, Real(1.3) * best, Real(1e30) * best, plain.axis,
                            random.direction(), Vec3{nan, nan, nan}}) {
      CollisionCache cache{0, axis};
      Manifolds result{};
      collide(a, b, pose, cache, result);
      EXPECT_TRUE(same_bits(result, expected));
      EXPECT_EQ(cache.feature, plain.feature);
      if (result.count == 0) {
        EXPECT_LE(result.clearance, truth.value + 1e-5);
      }
    }
  });
}

TEST_P(ConvexPair, FindsNothingWithinItsClearance) {
  double claimed = 0, actual = 0;
  for_random_pairs(pairs_per_kind / 2, 0.03, 0.3, [&](const auto& a, const auto& b, auto pose) {
    const SignedDistance truth = signed_distance(make_solid(a), make_solid(b, pose));
    const Manifolds result = manifolds_of(a, b, pose);
    ASSERT_EQ(result.count, 0);
    claimed += result.clearance;
    actual += truth.value;
    const double excess = result.clearance - contact_margin_m - linear_slop_m / 2;
    pose.position -= convert<Real>(max(excess, 0) * truth.normal);
    EXPECT_EQ(manifolds_of(a, b, pose).count, 0);
  });
  EXPECT_GT(claimed, actual / 2);
}

TEST_P(ConvexPair, FindsTheSameDepthInEitherOrder) {
  for_random_pairs(pairs_per_kind / 2, -0.02, 0.015, [](const auto& a, const auto& b, auto pose) {
    EXPECT_NEAR(deepest_of(manifolds_of(a, b, pose)), deepest_of(manifolds_of(b, a, inverse(pose))),
                linear_slop_m);
  });
}

std::string pair_name(const testing::TestParamInfo<ConvexPair::ParamType>& test) {
  const std::array<std::string, 4> names{"Sphere", "Capsule", "Box", "Hull"};
  return names[std::size_t(std::get<0>(test.param))] + names[std::size_t(std::get<1>(test.param))];
}

INSTANTIATE_TEST_SUITE_P(Kinds, ConvexPair,
                         testing::Combine(testing::ValuesIn(convex_kinds),
                                          testing::ValuesIn(convex_kinds)),
                         pair_name);

}  // namespace
}  // namespace reprise
