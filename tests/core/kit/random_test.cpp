#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <map>
#include <type_traits>

#include "reprise/plain/math.hpp"

namespace kit_random {
namespace {

using reprise::plain::Random;
using reprise::plain::Vec3;

static_assert(sizeof(Random) == 8 && std::has_unique_object_representations_v<Random> &&
              std::is_trivially_copyable_v<Random> && sizeof(reprise_random) == 8);

/// Expects `draw` to return `kinds` different values, each within four standard deviations of its
/// share.
template <class Draw>
void expect_even(std::size_t kinds, Draw draw) {
  constexpr int draws = 6000;
  Random random;
  std::map<decltype(draw(random)), int> counts;
  for (int i = 0; i < draws; ++i) ++counts[draw(random)];
  EXPECT_EQ(counts.size(), kinds);
  const double share = draws / double(kinds);
  for (const auto& [value, count] : counts) EXPECT_NEAR(count, share, 4 * std::sqrt(share));
}

TEST(KitRandom, ItGivesThePublishedNumbersOfSplitMix64InBothLanguages) {
  Random random{1234567};
  reprise_random in_c = reprise_random_seeded(1234567);
  for (const std::uint64_t published :
       {6457827717110365317U, 3203168211198807973U, 9817491932198370423U, 4593380528125082431U,
        16408922859458223821U}) {
    EXPECT_EQ(random.bits(), published);
    EXPECT_EQ(reprise_random_bits(&in_c), published);
  }
  EXPECT_EQ(Random().bits(), 0xE220A8397B1DCDAF);
}

TEST(KitRandom, WholeNumbersHaveNoBias) {
  expect_even(7, [](Random& random) { return random.integer(-3, 3); });
  // A plain remainder would draw the first third of this range twice as often as the others.
  expect_even(3, [](Random& random) { return random.below(std::uint64_t{3} << 62) >> 62; });
  expect_even(4, [](Random& random) { return random.integer(INT64_MIN, INT64_MAX) >> 62; });
}

TEST(KitRandom, RealsDirectionsRotationsAndOrdersAreUniform) {
  expect_even(5, [](Random& random) { return std::floor(random.real(-2, 3)); });
  expect_even(2, [](Random& random) { return random.chance(0.5); });
  const auto slice = [](Vec3 v) {
    EXPECT_NEAR(length(v), 1, 1e-14);
    return std::floor(4 * dot(v, normalize(Vec3{1, 2, 3})));
  };
  expect_even(8, [&](Random& random) { return slice(random.direction()); });
  expect_even(8, [&](Random& random) { return slice(rotate(random.rotation(), {0, 0, 1})); });
  expect_even(6, [](Random& random) {
    std::array items{1, 2, 3};
    random.shuffle(items);
    return items;
  });
}

TEST(KitRandom, ARangeThatIsEmptyOrHasOneValueGivesItsLowEnd) {
  Random random;
  EXPECT_EQ(random.below(0), 0U);
  EXPECT_EQ(random.integer(5, 4), 5);
  EXPECT_EQ(random.real(2, 1), 2);
  for (int i = 0; i < 100; ++i) {
    ASSERT_EQ(random.integer(-9, -9), -9);
    ASSERT_EQ(random.real(0.1, 0.1), 0.1);
    ASSERT_TRUE(random.chance(1) && !random.chance(0));
  }
}

}  // namespace
}  // namespace kit_random
