// The kit's functions of real numbers, against libm's in extended precision.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "math/trigonometry.hpp"
#include "reprise/plain/math.hpp"

namespace reprise {
namespace {

using Limits = std::numeric_limits<double>;
constexpr int function_samples = 4000;

/// Returns the error in units in the last place. A wrong special value is infinitely wrong.
double ulps(double found, long double exact) {
  const auto rounded = double(exact);
  if (std::isnan(rounded)) {
    return std::bit_cast<std::uint64_t>(found) == 0x7FF8000000000000 ? 0 : Limits::infinity();
  }
  if (std::isnan(found) || std::signbit(found) != std::signbit(rounded)) return Limits::infinity();
  if (std::isinf(rounded) || exact == 0) return found == rounded ? 0 : Limits::infinity();
  const double unit =
      std::max(std::ldexp(1.0, std::max(std::ilogb(rounded), -1074) - 52), Limits::denorm_min());
  return double(std::abs(found - exact) / unit);
}

std::vector<double> special_values() {
  // No double is nearer to a multiple of a quarter turn than the last of these.
  std::vector<double> values = {0,
                                0.5,
                                1,
                                1.5,
                                2,
                                2.5,
                                3,
                                709.7,
                                710,
                                745,
                                746,
                                0x1p52,
                                0x1p53 - 1,
                                1e22,
                                1e300,
                                math::pi / 4,
                                math::pi / 2,
                                math::pi,
                                std::nextafter(0.5, 0),
                                std::nextafter(1, 0),
                                std::nextafter(1, 2),
                                Limits::denorm_min(),
                                Limits::min(),
                                Limits::max(),
                                Limits::infinity(),
                                Limits::quiet_NaN(),
                                std::ldexp(6381956970095103, 797)};
  for (const double value : std::vector(values)) values.push_back(-value);
  return values;
}

/// Returns the special values, then numbers of every magnitude and of those that games use.
std::vector<double> sample_values(std::uint64_t seed) {
  std::vector<double> values = special_values();
  plain::Random random{seed};
  for (int i = 0; i < function_samples; ++i) {
    values.push_back(std::bit_cast<double>(random.bits()));
    for (const double range : {1, 10, 750}) values.push_back(random.real(-range, range));
  }
  return values;
}

void expect_within(double limit, double (*ours)(double), long double (*libm)(long double)) {
  for (const double x : sample_values(1)) ASSERT_LE(ulps(ours(x), libm(x)), limit) << x;
}

void expect_within(double limit, double (*ours)(double, double),
                   long double (*libm)(long double, long double)) {
  std::vector<std::pair<double, double>> pairs;
  for (const double a : special_values()) {
    for (const double b : special_values()) pairs.emplace_back(a, b);
  }
  plain::Random random;
  const std::vector<double> seconds = sample_values(2);
  for (const double a : sample_values(1))
    pairs.emplace_back(a, seconds[random.below(seconds.size())]);
  for (const auto& [a, b] : pairs) ASSERT_LE(ulps(ours(a, b), libm(a, b)), limit) << a << ' ' << b;
}

TEST(KitFunctions, RoundingAndTheSquareRootAreExact) {
  expect_within(0, math::abs, fabsl);
  expect_within(0, math::trunc, truncl);
  expect_within(0, math::floor, floorl);
  expect_within(0, math::ceil, ceill);
  expect_within(0, math::round, roundl);
  expect_within(0.5, math::sqrt, sqrtl);
}

TEST(KitFunctions, TrigonometryIsAccurateForEveryArgument) {
  expect_within(4, math::sin, sinl);
  expect_within(4, math::cos, cosl);
  expect_within(6, math::tan, tanl);
  expect_within(4, math::asin, asinl);
  expect_within(4, math::acos, acosl);
  expect_within(4, math::atan, atanl);
  expect_within(4, math::atan2, atan2l);
}

TEST(KitFunctions, ExponentialsAreWithinOneUnitInTheLastPlace) {
  expect_within(1, math::exp, expl);
  expect_within(1, math::log, logl);
  expect_within(1, math::pow, powl);
}

TEST(KitFunctions, AWholePowerThatADoubleHoldsIsExact) {
  for (int base = -30; base <= 30; ++base) {
    double power = 1;
    for (int exponent = 0; exponent <= 10; ++exponent, power *= base) {
      ASSERT_EQ(math::pow(base, exponent), power) << base << '^' << exponent;
    }
  }
}

TEST(KitFunctions, TheEnginesSineAndCosineOfTurnsAgreeWithLibmAndWithTheKit) {
  for (int i = -1000; i <= 1000; ++i) {
    const double turns = i / 1024.0;
    const long double angle = 2 * acosl(-1) * turns;
    for (const double whole : {0.0, 0x1p40}) {
      ASSERT_NEAR(sine_cosine_of_turns(whole + turns).sine, double(sinl(angle)), 1e-15);
      ASSERT_NEAR(sine_cosine_of_turns(whole + turns).cosine, double(cosl(angle)), 1e-15);
    }
    if (std::abs(turns) < 0.125) {
      ASSERT_EQ(sine_cosine_of_turns(turns).sine, math::sin(2 * math::pi * turns));
    }
  }
}

TEST(KitFunctions, ClampingHoldsAnyInputInItsRange) {
  EXPECT_EQ(math::clamp(0.25, -1, 1), 0.25);
  EXPECT_EQ(math::clamp(Limits::infinity(), -1, 1), 1);
  EXPECT_EQ(math::clamp(Limits::quiet_NaN(), -1, 1), -1);
  EXPECT_FALSE(math::is_finite(Limits::quiet_NaN()) || math::is_finite(-Limits::infinity()));
  EXPECT_EQ(math::lerp(1e20, 0.1, 1), 0.1);
  EXPECT_EQ(math::lerp(2, 6, 0.25), 3);
}

}  // namespace
}  // namespace reprise
