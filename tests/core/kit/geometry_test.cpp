// The kit's vectors, rotations and poses. It is outside the namespace reprise, as a game is.
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "reprise/plain/math.hpp"

namespace kit_geometry {
namespace {

using reprise::math::pi;
using reprise::plain::Pose;
using reprise::plain::Quat;
using reprise::plain::Random;
using reprise::plain::Vec3;

constexpr Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
constexpr double rounding = 1e-14;

double angle_between(Quat a, Quat b) { return rotation_angle(inverse(a) * b); }

TEST(KitVectors, ArithmeticIsThatOfTheTextbook) {
  Vec3 v = 2 * x + y * 3 - z / 0.5;
  EXPECT_EQ(v, (Vec3{2, 3, -2}));
  EXPECT_EQ(((v += z) -= x) *= 4, (Vec3{4, 12, -4}));
  EXPECT_EQ(-(v /= 4), (Vec3{-1, -3, 1}));
  EXPECT_EQ(dot(Vec3{1, 2, 3}, {4, 5, 6}), 32);
  EXPECT_EQ(cross(Vec3{1, 2, 3}, {4, 5, 6}), (Vec3{-3, 6, -3}));
  EXPECT_EQ(distance(Vec3{3, 4, 7}, {1, 1, 1}), 7);
  EXPECT_EQ(lerp(x, 4 * y, 0.25), (Vec3{0.75, 1, 0}));
  EXPECT_EQ(normalize(Vec3{0, 3, 4}), (Vec3{0, 0.6, 0.8}));
  EXPECT_EQ(clamp_length(5 * x, 2), 2 * x);
  EXPECT_EQ(clamp_length(x, 2), x);
}

TEST(KitVectors, WhatHasNoDirectionGivesZeroOrNoRotation) {
  for (const Vec3 bad : {Vec3{}, Vec3{NAN, 1, 0}, Vec3{0, INFINITY, 0}}) {
    EXPECT_EQ(normalize(bad), Vec3{});
    EXPECT_EQ(clamp_length(bad, 1), Vec3{});
    EXPECT_EQ(normalize(Quat{bad.x, bad.y, bad.z, 0}), Quat{});
    EXPECT_EQ(rotation_about(bad, 1), Quat{});
    EXPECT_EQ(rotation_between(bad, x), Quat{});
    EXPECT_EQ(rotation_between(x + y, bad), Quat{});
  }
  EXPECT_EQ(rotation_about(x, NAN), Quat{});
  EXPECT_EQ(rotation_axis(Quat{}), x);
}

TEST(KitRotations, ARotationFollowsRodriguesFormulaAndGivesBackItsAxisAndAngle) {
  Random random;
  for (int i = 0; i < 200; ++i) {
    const Vec3 axis = random.direction(), v = random.direction();
    const double angle = random.real(0.1, 3);
    const Quat q = rotation_about(7 * axis, i % 2 == 0 ? angle : angle + 2 * pi);
    const Vec3 turned = v * std::cos(angle) + cross(axis, v) * std::sin(angle) +
                        axis * dot(axis, v) * (1 - std::cos(angle));
    ASSERT_LT(distance(rotate(q, v), turned), rounding);
    ASSERT_LT(distance(unrotate(q, turned), v), rounding);
    ASSERT_LT(distance(rotation_axis(q), axis), rounding);
    ASSERT_NEAR(rotation_angle(q), angle, rounding);
  }
}

TEST(KitRotations, AProductTurnsByItsRightFactorFirst) {
  EXPECT_LT(distance(rotate(rotation_about(x, pi / 2) * rotation_about(z, pi / 2), x), z),
            rounding);
}

TEST(KitRotations, TheRotationBetweenDirectionsIsTheSmallestEvenIfTheyAreOpposite) {
  Random random;
  for (int i = 0; i < 400; ++i) {
    const Vec3 from = i < 3 ? std::array{x, y, z}[i] : random.direction();
    const double angle = i % 2 == 0 ? pi - std::pow(10, -(i % 40) / 2.0) : random.real(0, 3);
    const Vec3 turned = rotate(rotation_about(perpendicular(from), angle), from);
    ASSERT_NEAR(rotation_angle(rotation_between(from, turned)), angle, rounding);
    for (const Vec3 to : {turned, from, -from}) {
      ASSERT_LT(distance(rotate(rotation_between(3 * from, 0.7 * to), from), to), rounding) << i;
    }
  }
}

TEST(KitRotations, SlerpTakesTheShorterWayAtASteadyRate) {
  Random random;
  for (int i = 0; i < 200; ++i) {
    const Quat a = random.rotation(), b = i == 0 ? a : random.rotation();
    const double t = random.fraction(), whole = angle_between(a, b);
    ASSERT_NEAR(angle_between(a, slerp(a, b, t)), t * whole, rounding);
    ASSERT_NEAR(angle_between(slerp(a, b, t), b), (1 - t) * whole, rounding);
  }
}

TEST(KitPoses, APoseTakesPointsBetweenFramesAndComposes) {
  const Pose a{{1, 2, 3}, rotation_about(y, pi / 2)}, b{{0, 0, 5}, rotation_about(x, 1)};
  EXPECT_LT(distance(to_world(a, z), {2, 2, 3}), rounding);
  EXPECT_LT(distance(to_local(a, {2, 2, 3}), z), rounding);
  EXPECT_LT(distance(to_world(a * b, y), to_world(a, to_world(b, y))), rounding);
  EXPECT_LT(distance(to_world(inverse(a), y), to_local(a, y)), rounding);
  const Pose half = interpolate({}, a, 0.5);
  EXPECT_EQ(half.position, a.position / 2);
  EXPECT_NEAR(rotation_angle(half.rotation), pi / 4, rounding);
}

}  // namespace
}  // namespace kit_geometry
