// This header holds the vectors that the typed calls take and return.
#pragma once

namespace reprise::plain {

/// A vector or a point in three dimensions.
struct Vec3 {
  double x = 0, y = 0, z = 0;

  bool operator==(const Vec3&) const = default;
};

static constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
static constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
static constexpr Vec3 operator*(Vec3 v, double s) { return {v.x * s, v.y * s, v.z * s}; }
static constexpr Vec3 operator*(double s, Vec3 v) { return v * s; }
static constexpr Vec3 operator/(Vec3 v, double s) { return {v.x / s, v.y / s, v.z / s}; }
static constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
static constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
static constexpr Vec3& operator*=(Vec3& v, double s) { return v = v * s; }
static constexpr Vec3& operator/=(Vec3& v, double s) { return v = v / s; }

/// A rotation, as a quaternion. The default does not rotate.
struct Quat {
  double x = 0, y = 0, z = 0, w = 1;

  bool operator==(const Quat&) const = default;
};

/// The position of a body's origin, and the body's rotation.
struct Pose {
  Vec3 position{};
  Quat rotation{};

  bool operator==(const Pose&) const = default;
};

}  // namespace reprise::plain
