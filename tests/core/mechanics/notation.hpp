// Vectors and rotations in double, apart from the engine's own, and a way to write them into JSON.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>

#include "reprise/protocol/values_generated.h"

namespace reprise::mechanics {

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;

struct V {
  double x = 0, y = 0, z = 0;

  friend V operator+(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend V operator*(double s, V a) { return {s * a.x, s * a.y, s * a.z}; }
  friend bool operator==(V, V) = default;
};

inline double dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline V cross(V a, V b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline V each_times(V a, V b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline V each_over(V a, V b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
inline double norm(V a) { return std::sqrt(dot(a, a)); }
inline V unit(V a) { return (1 / norm(a)) * a; }
inline V read(const protocol::Vec3& a) { return {a.x(), a.y(), a.z()}; }
inline protocol::Vec3 written(V a) { return {a.x, a.y, a.z}; }

struct Q {
  V v;
  double w = 1;

  friend Q operator*(Q a, Q b) {
    return {a.w * b.v + b.w * a.v + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
  }
  friend V operator*(Q q, V a) { return a + 2 * cross(q.v, cross(q.v, a) + q.w * a); }
  friend bool operator==(Q, Q) = default;
};

inline double norm(Q q) { return std::sqrt(dot(q.v, q.v) + q.w * q.w); }
inline Q unit(Q q) { return {(1 / norm(q)) * q.v, q.w / norm(q)}; }
inline Q undo(Q q) { return {-1 * q.v, q.w}; }
inline Q turn(V axis, double angle) {
  return {std::sin(angle / 2) * unit(axis), std::cos(angle / 2)};
}
inline double angle_between(Q a, Q b) {
  const Q change = undo(a) * b;
  return 2 * std::atan2(norm(change.v), std::abs(change.w));
}
inline Q read(const protocol::Quat& q) { return {{q.x(), q.y(), q.z()}, q.w()}; }

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(double(bits_() >> 11), -53);
  }
  V in_cube(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  Q rotation() { return unit(Q{in_cube(-1, 1), between(-1, 1)}); }

 private:
  std::mt19937_64 bits_;
};

/// A value as JSON text. A string stands as it is.
struct Text {
  Text(std::string text) : value(std::move(text)) {}
  Text(const char* text) : value(text) {}
  Text(bool truth) : value(truth ? "true" : "false") {}
  Text(int number) : value(std::to_string(number)) {}
  Text(std::uint64_t number) : value(std::to_string(number)) {}
  Text(double number) : value(fmt::format("{}", number)) {}
  Text(V a) : value(fmt::format("[{}, {}, {}]", a.x, a.y, a.z)) {}
  Text(Q q) : value(fmt::format("[{}, {}, {}, {}]", q.v.x, q.v.y, q.v.z, q.w)) {}

  std::string value;
};

/// Puts each value in place of a `$`, which unlike fmt's braces leaves JSON readable.
template <class... Values>
std::string fill(std::string_view pattern, const Values&... values) {
  std::string result;
  for (const Text& text : std::initializer_list<Text>{Text(values)...}) {
    const std::size_t place = pattern.find('$');
    if (place == std::string_view::npos) throw std::logic_error("more values than places");
    result.append(pattern.substr(0, place)).append(text.value);
    pattern.remove_prefix(place + 1);
  }
  return result.append(pattern);
}

// In the shapes below, `more` is further keys. The reader allows the trailing comma.

inline std::string ball(double radius = 0.5, const std::string& more = "") {
  return fill(R"({"sphere": {"radius": $}, $})", radius, more);
}
inline std::string box(V half = {0.5, 0.5, 0.5}, const std::string& more = "") {
  return fill(R"({"box": {"half_extents": $}, $})", half, more);
}
inline std::string capsule(double radius, double half_height, const std::string& more = "") {
  return fill(R"({"capsule": {"radius": $, "half_height": $}, $})", radius, half_height, more);
}
inline std::string round_cylinder(double radius, double half_height, const std::string& more = "") {
  return fill(R"({"cylinder": {"radius": $, "half_height": $}, $})", radius, half_height, more);
}
inline std::string geometry(std::uint64_t id, const std::string& more = "") {
  return fill(R"({"geometry": $, $})", id, more);
}

}  // namespace reprise::mechanics
