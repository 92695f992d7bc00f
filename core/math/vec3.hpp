// Three-vectors over a scalar or over SIMD lanes.
#pragma once

#include "math/real.hpp"

namespace reprise {

template <class T>
struct Vector3 {
  T x, y, z;

  REPRISE_INLINE constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  REPRISE_INLINE constexpr T operator[](int axis) const {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  REPRISE_INLINE friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  REPRISE_INLINE friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  REPRISE_INLINE friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
  REPRISE_INLINE friend constexpr Vector3 operator*(T s, Vector3 a) {
    return {s * a.x, s * a.y, s * a.z};
  }
  REPRISE_INLINE friend constexpr Vector3 operator/(Vector3 a, T s) {
    return {a.x / s, a.y / s, a.z / s};
  }
  REPRISE_INLINE constexpr Vector3& operator+=(Vector3 b) { return *this = *this + b; }
  REPRISE_INLINE constexpr Vector3& operator-=(Vector3 b) { return *this = *this - b; }
  REPRISE_INLINE friend constexpr auto operator==(Vector3 a, Vector3 b) {
    return (a.x == b.x) && (a.y == b.y) && (a.z == b.z);
  }
  REPRISE_INLINE friend constexpr auto operator!=(Vector3 a, Vector3 b) { return !(a == b); }
};

using Vec3 = Vector3<Real>;
/// A place in the world.
using Position = Vector3<double>;

template <class To, class From>
REPRISE_INLINE constexpr Vector3<To> convert(Vector3<From> a) {
  return {To(a.x), To(a.y), To(a.z)};
}

template <class T>
REPRISE_INLINE constexpr T dot(Vector3<T> a, Vector3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
REPRISE_INLINE constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The product of each pair of components.
template <class T>
REPRISE_INLINE constexpr Vector3<T> multiply(Vector3<T> a, Vector3<T> b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
REPRISE_INLINE constexpr T length_squared(Vector3<T> a) {
  return dot(a, a);
}

template <class T>
REPRISE_INLINE T length(Vector3<T> a) {
  return sqrt(dot(a, a));
}

/// `a` must not be zero.
template <class T>
REPRISE_INLINE Vector3<T> normalize(Vector3<T> a) {
  return (T(1) / length(a)) * a;
}

template <class T>
REPRISE_INLINE Vector3<T> abs(Vector3<T> a) {
  return {abs(a.x), abs(a.y), abs(a.z)};
}

template <class T>
REPRISE_INLINE constexpr Vector3<T> min_each(Vector3<T> a, Vector3<T> b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class T>
REPRISE_INLINE constexpr Vector3<T> max_each(Vector3<T> a, Vector3<T> b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

/// Some unit vector at right angles to a unit vector.
template <class T>
REPRISE_INLINE Vector3<T> perpendicular(Vector3<T> unit) {
  // A unit vector has a component of at least 1 / sqrt(3), so neither choice is short.
  return normalize(select(abs(unit.x) > T(Real(0.57)), Vector3<T>{unit.y, -unit.x, T(0)},
                          Vector3<T>{T(0), unit.z, -unit.y}));
}

}  // namespace reprise
