// Angles, frames and easing, as poses are written in them.
#pragma once

#include "figure/figure.hpp"
#include "math/trigonometry.hpp"

namespace reprise {

inline constexpr Real degree = pi / 180;
inline constexpr Vec3 x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};

/// The same direction from -pi to pi, from within 3 pi.
inline Real wrap_angle(Real angle) {
  return angle > pi ? angle - 2 * pi : angle < -pi ? angle + 2 * pi : angle;
}

/// About a unit axis. Taylor's series are within 1e-7 up to the quarter turn that they are given.
inline Quat rotation_about(Vec3 axis, Real angle) {
  const Real x = wrap_angle(angle) / 2, x2 = x * x;
  Real sine = 1, cosine = 1;
  for (const int n : {12, 10, 8, 6, 4, 2}) {
    sine = 1 - sine * x2 * (Real(1) / Real(n * (n + 1)));
    cosine = 1 - cosine * x2 * (Real(1) / Real(n * (n - 1)));
  }
  const Vec3 part = (x * sine) * axis;
  return {part.x, part.y, part.z, cosine};
}
/// A positive pitch leans forward, and a positive yaw turns left.
inline Quat pitched(Real angle) { return rotation_about(x_axis, angle); }
inline Quat yawed(Real angle) { return rotation_about(y_axis, angle); }

/// About a unit axis, by the angle whose sine and cosine are in this ratio.
inline Quat rotation_by_ratio(Vec3 axis, Real sine, Real cosine) {
  const Real size = sqrt(sine * sine + cosine * cosine);
  if (size < Real(1e-9)) return no_rotation;
  const Vec3 part = (cosine >= 0 ? sine : size - cosine) * axis;
  return normalize(Quat{part.x, part.y, part.z, cosine >= 0 ? size + cosine : sine});
}

/// The shortest turn from a unit vector to any other vector, or none if they are opposite.
inline Quat shortest_arc(Vec3 unit, Vec3 to) {
  const Vec3 axis = cross(unit, to);
  const Quat q{axis.x, axis.y, axis.z, length(to) + dot(unit, to)};
  return dot(q, q) < Real(1e-12) ? no_rotation : normalize(q);
}

/// The yaw that takes z toward a direction.
inline Real heading_of(Vec3 direction) { return angle_of(direction.x, direction.z); }
inline Real heading_of(Quat rotation) { return heading_of(rotate(rotation, z_axis)); }
inline Vec3 direction_of(Real heading) { return rotate(yawed(heading), z_axis); }
inline Vec3 horizontal(Vec3 v) { return {v.x, 0, v.z}; }
/// The cosine of the angle by which a rotation tips y.
inline Real uprightness(Quat q) { return 1 - 2 * (q.x * q.x + q.z * q.z); }

inline Vec3 clamp_length(Vec3 v, Real most) {
  const Real size = length(v);
  return size > most ? (most / size) * v : v;
}

template <class T>
T lerp(T from, T to, Real fraction) {
  return from + fraction * (to - from);
}
/// From 0 at `from` to 1 at `to`; and the same, starting and ending at rest.
inline Real ramp(Real x, Real from, Real to) { return clamp((x - from) / (to - from), 0, 1); }
inline Real smoothstep(Real x, Real from = 0, Real to = 1) {
  const Real t = ramp(x, from, to);
  return t * t * (3 - 2 * t);
}
/// Hermite's cubic for t from 0 to 1.
template <class T>
T cubic(T from, T from_slope, T to, T to_slope, Real t) {
  const Real s = 1 - t;
  return lerp(from, to, smoothstep(t)) + (t * s) * (s * from_slope - t * to_slope);
}

inline Vec3 offset_between(Position from, Position to) { return convert<Real>(to - from); }
inline Position moved(Position from, Vec3 offset) { return from + convert<double>(offset); }

inline WorldFrame frame_of(const RigidBody& body) { return {body.position, body.rotation}; }
inline Position to_world(const WorldFrame& frame, Vec3 point) {
  return moved(frame.position, rotate(frame.rotation, point));
}
inline WorldFrame to_world(const WorldFrame& frame, const Transform& inner) {
  return {to_world(frame, inner.position), normalize(frame.rotation * inner.rotation)};
}
inline Vec3 to_frame(const WorldFrame& frame, Position point) {
  return unrotate(frame.rotation, offset_between(frame.position, point));
}
inline Transform to_frame(const WorldFrame& frame, const WorldFrame& other) {
  return {to_frame(frame, other.position), conjugate(frame.rotation) * other.rotation};
}

}  // namespace reprise
