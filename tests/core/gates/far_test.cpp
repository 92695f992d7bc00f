// Bullets and queries 10,000 km out along every axis, where a float's steps are a metre long.
#include "core/mechanics/lab.hpp"
#include "reprise/protocol/json.hpp"

namespace reprise::mechanics {
namespace {

constexpr V far_out{1e7 + 0.3, 1e7 + 0.7, -1e7 - 0.4};
constexpr double millimetre = 1e-3;

std::vector<protocol::HitT> hits_of(const Lab& lab, const std::string& query) {
  const Bytes bytes = from_json<protocol::Query>(query);
  const protocol::QueryResultT result =
      lab.world.query(*flatbuffers::GetSizePrefixedRoot<protocol::Query>(bytes.data()));
  std::vector<protocol::HitT> hits;
  hits.reserve(result.hits.size());
  for (const auto& hit : result.hits) hits.push_back(*hit);
  return hits;
}

/// Bodies 1 to 4, each of another kind, are 3 m apart along x. Mesh 5 is under them.
Lab row_at(V place) {
  Lab lab;
  lab.add_brick_geometry(1, {0.5, 0.4, 0.6});
  lab.add_sheet_geometry(2, 20);
  Id id = 0;
  for (const std::string& shape : {ball(), box(), capsule(0.4, 0.5), geometry(1)}) {
    ++id;
    lab.add(id, place + V{3 * double(id), 2, 0}, shape, turned(turn({1, 2, 3}, 0.7)));
  }
  lab.add_static(5, place, geometry(2));
  return lab;
}

/// `query_from` gives the query's JSON for a place above the body that it is aimed at.
void expect_the_same_far_out(std::string (*query_from)(V)) {
  const Lab here = row_at({}), there = row_at(far_out);
  for (Id id = 1; id <= 4; ++id) {
    const V above{3 * double(id) + 0.1, 4, 0.05};
    const auto expected = hits_of(here, query_from(above));
    const auto found = hits_of(there, query_from(far_out + above));
    ASSERT_EQ(expected.size(), 2U);
    ASSERT_EQ(found.size(), 2U);
    for (std::size_t i = 0; i < 2; ++i) {
      EXPECT_EQ(found[i].body, expected[i].body);
      expect_near("point", read(found[i].point) - far_out, read(expected[i].point), millimetre);
      expect_near("distance", found[i].distance, expected[i].distance, millimetre);
    }
  }
}

TEST(FarOut, ARayAgreesWithTheOrigin) {
  expect_the_same_far_out([](V from) {
    return fill(R"({"cast_ray": {"origin": $, "translation": [0.1, -5, 0], "max_hits": 9}})", from);
  });
}

TEST(FarOut, AShapeCastAgreesWithTheOrigin) {
  expect_the_same_far_out([](V from) {
    return fill(R"({"cast_shape": {"shape": $, "translation": [0.1, -5, 0], "max_hits": 9}})",
                capsule(0.2, 0.3, fill(R"("position": $)", from)));
  });
}

TEST(FarOut, AClosestPointAgreesWithTheOrigin) {
  expect_the_same_far_out([](V from) {
    return fill(R"({"closest_point": {"point": $, "max_distance": 1.5, "max_hits": 9}})",
                from - V{0, 3, 0});
  });
}

TEST(FarOut, AnOverlapBeginsWithinAMillimetreOfTouching) {
  for (const V place : {V{}, far_out}) {
    const Lab lab = row_at(place);
    const auto count_at = [&](V centre) {
      const std::string probe = ball(0.25, fill(R"("position": $)", place + centre));
      return hits_of(lab, fill(R"({"overlap": {"shape": $}})", probe)).size();
    };
    // Where the probe touches the ball, the box, the capsule, the hull and the mesh.
    const V side = turn({1, 2, 3}, 0.7) * V{1, 0, 0};
    const std::pair<V, V> touches[] = {{V{3, 2, 0} + 0.75 * side, side},
                                       {V{6, 2, 0} + 0.75 * side, side},
                                       {V{9, 2, 0} + 0.65 * side, side},
                                       {V{12, 2, 0} + 0.75 * side, side},
                                       {{-3, 0.25, 1}, {0, 1, 0}}};
    for (const auto& [centre, outward] : touches) {
      EXPECT_EQ(count_at(centre - millimetre * outward), 1U);
      EXPECT_EQ(count_at(centre + millimetre * outward), 0U);
    }
  }
}

TEST(FarOut, ABulletAndThePlateThatItHitsAgreeWithTheOrigin) {
  const auto shot_at = [](V place) {
    Lab lab({.gravity = 0});
    lab.add(1, place + V{-10, 0.1, 0.2}, ball(0.05, surface(0, 0.5)),
            R"("bullet": true,)" + moving({200, 0, 0}));
    lab.add(2, place, box({0.02, 1, 1}), turned(turn({0, 1, 0}, 0.2)));
    lab.step(12);
    return lab;
  };
  const Lab here = shot_at({}), there = shot_at(far_out);
  EXPECT_LT(here[1].velocity.x, 0);
  for (const Id id : {1, 2}) {
    expect_near("position", there[id].position - far_out, here[id].position, millimetre);
  }
}

}  // namespace
}  // namespace reprise::mechanics
