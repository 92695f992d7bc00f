#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "math/lanes.hpp"
#include "math/matrix.hpp"
#include "math/trigonometry.hpp"

namespace reprise {
namespace {

/// From -1 to 1.
Real signed_share(std::mt19937_64& bits) { return Real(std::ldexp(double(bits() >> 11), -52) - 1); }
Vec3 any_vector(std::mt19937_64& bits) {
  return {signed_share(bits), signed_share(bits), signed_share(bits)};
}
Quat any_rotation(std::mt19937_64& bits) {
  const Vec3 v = any_vector(bits);
  return normalize(Quat{v.x, v.y, v.z, signed_share(bits)});
}

TEST(AngleOf, IsWithinItsStatedErrorOfAtan2) {
  double worst = 0;
  for (const double radius : {1e-20, 1.0, 3.7, 1e20}) {
    for (int i = -50'000; i <= 50'000; ++i) {
      const auto y = Real(radius * std::sin(i * 6.2831e-5));
      const auto x = Real(radius * std::cos(i * 6.2831e-5));
      worst = std::max(worst, std::abs(angle_of(y, x) - std::atan2(double(y), double(x))));
    }
  }
  std::printf("worst error: %.3g rad\n", worst);
  EXPECT_LE(worst, 4e-7);
}

TEST(AngleOf, IsExactOnTheAxesAndIgnoresTheSignOfZero) {
  for (const Real zero : {Real(0), -Real(0)}) {
    EXPECT_EQ(angle_of(zero, zero), 0);
    EXPECT_EQ(angle_of(zero, Real(2)), 0);
    EXPECT_EQ(angle_of(zero, Real(-2)), pi);
    EXPECT_EQ(angle_of(Real(2), zero), pi / 2);
    EXPECT_EQ(angle_of(Real(-2), zero), -pi / 2);
  }
}

TEST(Symmetric, ARotatedMatrixActsAsTurningBackApplyingAndTurning) {
  std::mt19937_64 bits(1);
  for (int i = 0; i < 1000; ++i) {
    const Vec3 diagonal = any_vector(bits), products = any_vector(bits), v = any_vector(bits);
    const Sym3 m{diagonal.x, diagonal.y, diagonal.z, products.x, products.y, products.z};
    const Quat q = any_rotation(bits);
    ASSERT_LT(length(rotate(q, m) * v - rotate(q, m * unrotate(q, v))), 5e-6);
  }
}

TEST(Symmetric, TheInverseUndoesAnInertiaOfAnyScale) {
  std::mt19937_64 bits(2);
  for (const Real scale : {Real(1e-30), Real(1), Real(1e30)}) {
    for (int i = 0; i < 1000; ++i) {
      const Vec3 moments = abs(any_vector(bits)) + Vec3{0.125, 0.125, 0.125}, v = any_vector(bits);
      const Sym3 m = scale * rotate(any_rotation(bits), Sym3{moments.x, moments.y, moments.z});
      ASSERT_LT(length(inverse(m) * (m * v) - v), 1e-5);
    }
  }
}

TEST(Symmetric, TheInverseOfASingularOrNegativeMatrixIsZero) {
  for (const Sym3& m :
       {Sym3{}, Sym3{1, 1, 0}, Sym3{1, 1, 1, 1, 1, 1}, Sym3{-1, -1, -1}, Sym3{2, 2, -1}}) {
    EXPECT_TRUE(inverse(m) * (Vec3{1, 2, 4}) == Vec3{});
  }
}

bool same_bits(Real a, Real b) {
  using Bytes = std::array<unsigned char, sizeof(Real)>;
  return (std::isnan(a) && std::isnan(b)) || std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

template <int Width, class Operation>
void expect_lanes_match(const char* name, Operation operation) {
  using Limits = std::numeric_limits<Real>;
  const Real values[] = {0,
                         -Real(0),
                         1,
                         -1,
                         Real(0.1),
                         Real(-7.3),
                         Real(1e20),
                         Limits::denorm_min(),
                         Limits::max(),
                         Limits::infinity(),
                         Limits::quiet_NaN()};
  constexpr std::size_t count = std::size(values);
  for (std::size_t first = 0; first < count * count; ++first) {
    Real a[Width], b[Width], result[Width];
    for (std::size_t lane = 0; lane < Width; ++lane) {
      a[lane] = values[(first + lane) % count];
      b[lane] = values[(first + lane) / count % count];
    }
    operation(Lanes<Real, Width>::load(a), Lanes<Real, Width>::load(b)).store(result);
    for (int lane = 0; lane < Width; ++lane) {
      ASSERT_TRUE(same_bits(result[lane], operation(a[lane], b[lane])))
          << name << " of " << a[lane] << " and " << b[lane] << " at width " << Width;
    }
  }
}

/// Four lanes take the target's own instructions, and two the portable code.
template <class Operation>
void expect_as_scalars(const char* name, Operation operation) {
  expect_lanes_match<2>(name, operation);
  expect_lanes_match<4>(name, operation);
}

TEST(Lanes, GiveTheBitsOfScalars) {
  expect_as_scalars("sum", [](auto a, auto b) { return a + b; });
  expect_as_scalars("difference", [](auto a, auto b) { return a - b; });
  expect_as_scalars("product", [](auto a, auto b) { return a * b; });
  expect_as_scalars("quotient", [](auto a, auto b) { return a / b; });
  expect_as_scalars("negative", [](auto a, auto) { return -a; });
  expect_as_scalars("abs", [](auto a, auto) { return abs(a); });
  expect_as_scalars("sqrt", [](auto a, auto) { return sqrt(a); });
  expect_as_scalars("min", [](auto a, auto b) { return min(a, b); });
  expect_as_scalars("max", [](auto a, auto b) { return max(a, b); });
  expect_as_scalars("or", [](auto a, auto b) { return select(a < b || a > b, a, -b); });
  expect_as_scalars("and", [](auto a, auto b) { return select(a <= b && a >= b, a, -b); });
  expect_as_scalars("not", [](auto a, auto b) { return select(!(a == b), a, -b); });
  expect_as_scalars("angle", [](auto a, auto b) { return angle_of(a, b); });
}

TEST(Lanes, ABroadcastKeepsNegativeZeroAndAMaskHasABitForEachLane) {
  Real4 lanes(-Real(0));
  EXPECT_TRUE(std::signbit(lanes[3]));
  EXPECT_FALSE(any(lanes > Real(0)));
  lanes.set(1, 5);
  lanes.set(3, 5);
  EXPECT_EQ(bits(lanes > Real(0)), 0b1010U);
}

}  // namespace
}  // namespace reprise
