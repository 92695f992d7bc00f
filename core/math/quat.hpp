// Rotations, and rigid transforms between nearby frames.
#pragma once

#include "math/vec3.hpp"

namespace reprise {

template <class T>
struct Quaternion {
  T x, y, z, w;

  REPRISE_INLINE constexpr Vector3<T> vector() const { return {x, y, z}; }

  /// Turns by `b`, then by `a`.
  REPRISE_INLINE friend constexpr Quaternion operator*(Quaternion a, Quaternion b) {
    const Vector3<T> v = a.w * b.vector() + b.w * a.vector() + cross(a.vector(), b.vector());
    return {v.x, v.y, v.z, a.w * b.w - dot(a.vector(), b.vector())};
  }
};

using Quat = Quaternion<Real>;
inline constexpr Quat no_rotation{0, 0, 0, 1};

template <class T>
REPRISE_INLINE constexpr Quaternion<T> conjugate(Quaternion<T> q) {
  return {-q.x, -q.y, -q.z, q.w};
}

template <class T>
REPRISE_INLINE constexpr T dot(Quaternion<T> a, Quaternion<T> b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

template <class T>
REPRISE_INLINE Quaternion<T> normalize(Quaternion<T> q) {
  const T scale = T(1) / sqrt(dot(q, q));
  return {scale * q.x, scale * q.y, scale * q.z, scale * q.w};
}

template <class T>
REPRISE_INLINE constexpr Vector3<T> rotate(Quaternion<T> q, Vector3<T> v) {
  const Vector3<T> half = cross(q.vector(), v);
  const Vector3<T> t = half + half;
  return v + q.w * t + cross(q.vector(), t);
}

template <class T>
REPRISE_INLINE constexpr Vector3<T> unrotate(Quaternion<T> q, Vector3<T> v) {
  return rotate(conjugate(q), v);
}

/// The rotation at fraction `t` of the shorter way from `a` to `b`.
REPRISE_INLINE Quat blend(Quat a, Quat b, Real t) {
  const Real s = 1 - t;
  const Real u = dot(a, b) < 0 ? -t : t;
  return normalize(
      Quat{s * a.x + u * b.x, s * a.y + u * b.y, s * a.z + u * b.z, s * a.w + u * b.w});
}

/// Takes points from an inner frame to an outer one.
struct Transform {
  Vec3 position{};
  Quat rotation = no_rotation;
};

REPRISE_INLINE Vec3 to_outer(const Transform& t, Vec3 p) {
  return t.position + rotate(t.rotation, p);
}
REPRISE_INLINE Vec3 to_inner(const Transform& t, Vec3 p) {
  return unrotate(t.rotation, p - t.position);
}
REPRISE_INLINE Transform operator*(const Transform& outer, const Transform& inner) {
  return {to_outer(outer, inner.position), outer.rotation * inner.rotation};
}
REPRISE_INLINE Transform inverse(const Transform& t) {
  return {unrotate(t.rotation, -t.position), conjugate(t.rotation)};
}
/// `b` as seen from `a`, where both share an outer frame.
REPRISE_INLINE Transform relative(const Transform& a, const Transform& b) {
  return {to_inner(a, b.position), conjugate(a.rotation) * b.rotation};
}

}  // namespace reprise
