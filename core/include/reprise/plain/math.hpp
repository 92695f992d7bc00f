// This header gives a game's rules maths that has the same bits on every platform. It wraps
// reprise/math.h, so C and C++ agree too. Compile it with the flags of the CMake target
// reprise::rules.
//
// Each source file has its own copy of these functions. Otherwise the linker could give the rules a
// copy that the rest of a client had compiled with other flags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include "reprise/math.h"
#include "reprise/plain/vectors.hpp"

/// The functions of real numbers. Call them by their full names, such as `reprise::math::sin`,
/// since a bare `sin` is libm's. Angles are in radians.
namespace reprise::math {

/// Half a turn, in radians.
inline constexpr double pi = REPRISE_PI;

/// Returns `x` without its sign.
static inline double abs(double x) { return reprise_abs(x); }
/// Returns whether `x` is neither infinite nor NaN.
static inline bool is_finite(double x) { return reprise_is_finite(x) != 0; }
/// Returns `a` if it is less than `b`, and else `b`.
static inline double min(double a, double b) { return reprise_min(a, b); }
/// Returns `a` if it is greater than `b`, and else `b`.
static inline double max(double a, double b) { return reprise_max(a, b); }
/// Returns the number from `low` to `high` that is nearest to `x`, or `low` if `x` is NaN.
static inline double clamp(double x, double low, double high) {
  return reprise_clamp(x, low, high);
}
/// Returns the number at the fraction `t` of the way from `a` to `b`.
static inline double lerp(double a, double b, double t) { return reprise_lerp(a, b, t); }
/// Returns the whole part of `x`.
static inline double trunc(double x) { return reprise_trunc(x); }
/// Returns the greatest whole number that is not above `x`.
static inline double floor(double x) { return reprise_floor(x); }
/// Returns the least whole number that is not below `x`.
static inline double ceil(double x) { return reprise_ceil(x); }
/// Returns the whole number that is nearest to `x`. A half is rounded away from zero.
static inline double round(double x) { return reprise_round(x); }
/// Returns the square root, or NaN if `x` is negative.
static inline double sqrt(double x) { return reprise_sqrt(x); }
/// Returns the sine of an angle.
static inline double sin(double angle) { return reprise_sin(angle); }
/// Returns the cosine of an angle.
static inline double cos(double angle) { return reprise_cos(angle); }
/// Returns the tangent of an angle.
static inline double tan(double angle) { return reprise_tan(angle); }
/// Returns the angle from -pi / 2 to pi / 2 whose sine is `x`, or NaN if there is none.
static inline double asin(double x) { return reprise_asin(x); }
/// Returns the angle from 0 to pi whose cosine is `x`, or NaN if there is none.
static inline double acos(double x) { return reprise_acos(x); }
/// Returns the angle from -pi / 2 to pi / 2 whose tangent is `x`.
static inline double atan(double x) { return reprise_atan(x); }
/// Returns the angle of the point (x, y), from -pi to pi.
static inline double atan2(double y, double x) { return reprise_atan2(y, x); }
/// Returns e to the power of `x`.
static inline double exp(double x) { return reprise_exp(x); }
/// Returns the natural logarithm, or NaN if `x` is negative.
static inline double log(double x) { return reprise_log(x); }
/// Returns `x` to the power of `y`, or NaN if `x` is negative and `y` is not a whole number.
static inline double pow(double x, double y) { return reprise_pow(x, y); }

/// Returns the C interface's form of a vector.
static inline reprise_vec3 to_c(plain::Vec3 v) { return {v.x, v.y, v.z}; }
/// Returns the C interface's form of a rotation.
static inline reprise_quat to_c(plain::Quat q) { return {q.x, q.y, q.z, q.w}; }
/// Returns the C++ form of a vector of the C interface.
static inline plain::Vec3 from_c(reprise_vec3 v) { return {v.x, v.y, v.z}; }
/// Returns the C++ form of a rotation of the C interface.
static inline plain::Quat from_c(reprise_quat q) { return {q.x, q.y, q.z, q.w}; }

}  // namespace reprise::math

namespace reprise::plain {

/// Returns the dot product.
static inline double dot(Vec3 a, Vec3 b) { return reprise_vec3_dot(math::to_c(a), math::to_c(b)); }
/// Returns the right-handed cross product.
static inline Vec3 cross(Vec3 a, Vec3 b) {
  return math::from_c(reprise_vec3_cross(math::to_c(a), math::to_c(b)));
}
/// Returns the square of the vector's length.
static inline double length_squared(Vec3 v) { return reprise_vec3_length_squared(math::to_c(v)); }
/// Returns the vector's length.
static inline double length(Vec3 v) { return reprise_vec3_length(math::to_c(v)); }
/// Returns the distance between two points.
static inline double distance(Vec3 a, Vec3 b) { return length(a - b); }
/// Returns the vector's direction with a length of 1, or zero if the vector is zero or not finite.
static inline Vec3 normalize(Vec3 v) { return math::from_c(reprise_vec3_normalize(math::to_c(v))); }
/// Returns the vector, shortened to `limit` if it is longer, or zero if it is not finite.
static inline Vec3 clamp_length(Vec3 v, double limit) {
  return math::from_c(reprise_vec3_clamp_length(math::to_c(v), limit));
}
/// Returns the point at the fraction `t` of the way from `a` to `b`.
static inline Vec3 lerp(Vec3 a, Vec3 b, double t) {
  return math::from_c(reprise_vec3_lerp(math::to_c(a), math::to_c(b), t));
}
/// Returns a vector of length 1 at a right angle to `v`, or zero if `v` is zero.
static inline Vec3 perpendicular(Vec3 v) {
  return math::from_c(reprise_vec3_perpendicular(math::to_c(v)));
}

/// Returns the rotation that turns by `b`, and then by `a`.
static inline Quat operator*(Quat a, Quat b) {
  return math::from_c(reprise_quat_multiply(math::to_c(a), math::to_c(b)));
}
/// Returns the dot product.
static inline double dot(Quat a, Quat b) { return reprise_quat_dot(math::to_c(a), math::to_c(b)); }
/// Returns the quaternion with a length of 1, or no rotation if it is zero or not finite.
static inline Quat normalize(Quat q) { return math::from_c(reprise_quat_normalize(math::to_c(q))); }
/// Returns the rotation that undoes `q`.
static inline Quat inverse(Quat q) { return math::from_c(reprise_quat_inverse(math::to_c(q))); }
/// Returns the vector turned by `q`.
static inline Vec3 rotate(Quat q, Vec3 v) {
  return math::from_c(reprise_quat_rotate(math::to_c(q), math::to_c(v)));
}
/// Returns the vector turned by the inverse of `q`.
static inline Vec3 unrotate(Quat q, Vec3 v) { return rotate(inverse(q), v); }
/// Returns the rotation by an angle in radians about an axis of any length, or no rotation if the
/// axis is zero.
static inline Quat rotation_about(Vec3 axis, double angle) {
  return math::from_c(reprise_quat_from_axis_angle(math::to_c(axis), angle));
}
/// Returns the smallest rotation that turns the direction `from` into the direction `to`.
static inline Quat rotation_between(Vec3 from, Vec3 to) {
  return math::from_c(reprise_quat_between(math::to_c(from), math::to_c(to)));
}
/// Returns the angle by which a rotation turns, from 0 to pi.
static inline double rotation_angle(Quat q) { return reprise_quat_angle(math::to_c(q)); }
/// Returns the unit axis about which a rotation turns, or +x if it does not turn.
static inline Vec3 rotation_axis(Quat q) { return math::from_c(reprise_quat_axis(math::to_c(q))); }
/// Returns the rotation at the fraction `t` of the shorter way from `a` to `b`, at a steady rate.
static inline Quat slerp(Quat a, Quat b, double t) {
  return math::from_c(reprise_quat_slerp(math::to_c(a), math::to_c(b), t));
}

/// Takes a point from the frame of a body with this pose to the world's.
static inline Vec3 to_world(const Pose& pose, Vec3 point) {
  return pose.position + rotate(pose.rotation, point);
}
/// Takes a point from the world's frame to that of a body with this pose.
static inline Vec3 to_local(const Pose& pose, Vec3 point) {
  return unrotate(pose.rotation, point - pose.position);
}
/// Returns the pose in the world of something that has the pose `inner` in the frame `outer`.
static inline Pose operator*(const Pose& outer, const Pose& inner) {
  return {to_world(outer, inner.position), outer.rotation * inner.rotation};
}
/// Returns the pose that undoes `pose`.
static inline Pose inverse(const Pose& pose) {
  return {to_local(pose, {}), inverse(pose.rotation)};
}
/// Returns the pose at the fraction `t` of the way from `a` to `b`.
static inline Pose interpolate(const Pose& a, const Pose& b, double t) {
  return {lerp(a.position, b.position, t), slerp(a.rotation, b.rotation, t)};
}

/// A seeded random generator, which draws the same numbers as reprise_random. Keep it in the rules'
/// memory, so that it is saved and rewound with the world. Zeroed memory holds the generator with
/// the seed 0. The compiler chooses the order of a call's arguments, so draw only once in each
/// statement. The standard distributions do not accept it, because their results differ between
/// standard libraries.
struct Random {
  /// The seed at first, which each draw then changes.
  std::uint64_t state = 0;

  bool operator==(const Random&) const = default;

  /// Draws 64 random bits.
  std::uint64_t bits() { return draw(reprise_random_bits); }
  /// Draws a whole number from 0 to count - 1, each as likely. It returns 0 if `count` is 0.
  std::uint64_t below(std::uint64_t count) { return draw(reprise_random_below, count); }
  /// Draws a whole number from `low` to `high`, both included and each as likely.
  std::int64_t integer(std::int64_t low, std::int64_t high) {
    return draw(reprise_random_integer, low, high);
  }
  /// Draws a real number that is at least 0 and below 1.
  [[gnu::always_inline]] double fraction() { return draw(reprise_random_fraction); }
  /// Draws a real number from `low` to `high`, uniformly.
  [[gnu::always_inline]] double real(double low, double high) {
    return draw(reprise_random_real, low, high);
  }
  /// Returns true with this probability.
  [[gnu::always_inline]] bool chance(double probability) {
    return draw(reprise_random_chance, probability) != 0;
  }
  /// Draws a vector of length 1, with every direction as likely.
  [[gnu::always_inline]] Vec3 direction() { return math::from_c(draw(reprise_random_direction)); }
  /// Draws a rotation, with every one as likely.
  [[gnu::always_inline]] Quat rotation() { return math::from_c(draw(reprise_random_rotation)); }
  /// Puts the items of an array or a vector in a random order, with every order as likely.
  template <class Items>
  void shuffle(Items&& items) {
    using std::swap;
    for (std::size_t count = std::size(items); count > 1; --count) {
      swap(items[count - 1], items[std::size_t(below(count))]);
    }
  }

 private:
  template <class Result, class... Arguments>
  Result draw(Result (*call)(reprise_random*, Arguments...), Arguments... arguments) {
    reprise_random random{state};
    const Result result = call(&random, arguments...);
    state = random.state;
    return result;
  }
};

}  // namespace reprise::plain
