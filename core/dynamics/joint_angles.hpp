// The angles of a joint, over a scalar or over lanes. Throughout, `q` is frame b's rotation in
// frame a, and `z` is b's z axis there.
#pragma once

#include "math/matrix.hpp"
#include "math/trigonometry.hpp"

namespace reprise {

/// A narrower cone has a rim too sharp for one row to follow.
inline constexpr Real least_swing_rad = Real(0.005);

/// An angle, and the axis along which relative spin changes it, in frame a.
template <class T>
struct JointAngle {
  T value;
  Vector3<T> axis;
};

/// The same direction within pi of `middle`, from within 3 pi of it.
template <class T>
REPRISE_INLINE T angle_near(T angle, T middle) {
  angle -= select(angle - middle > T(pi), T(2 * pi), T(0));
  return angle + select(angle - middle < T(-pi), T(2 * pi), T(0));
}

/// Twice the x or y of `q`. Both are zero exactly when the z axes agree.
template <class T>
REPRISE_INLINE JointAngle<T> misalignment_about_x(Quaternion<T> q) {
  return {q.x + q.x, {q.w, q.z, -q.y}};
}
template <class T>
REPRISE_INLINE JointAngle<T> misalignment_about_y(Quaternion<T> q) {
  return {q.y + q.y, {-q.z, q.w, q.x}};
}

/// The turn about z that is left once the swing is taken out, within pi of `middle`.
template <class T>
REPRISE_INLINE JointAngle<T> twist_angle(Quaternion<T> q, Vector3<T> z, T middle) {
  const T half = angle_of(q.z, q.w);
  // The twist has no meaning when b points straight back; the floor keeps its axis finite there.
  const T scale = T(1) / max(T(1) + z.z, T(Real(0.01)));
  return {angle_near(half + half, middle), {scale * z.x, scale * z.y, scale * (T(1) + z.z)}};
}

/// How far the swing's rotation vector lies outside the ellipse with the given inverse half-axes,
/// to first order. Negative inside.
template <class T>
REPRISE_INLINE JointAngle<T> swing_excess(Vector3<T> z, T inverse_x, T inverse_y) {
  const T sine = sqrt(z.x * z.x + z.y * z.y);
  const auto leaning = sine > T(Real(1e-6));
  const T inverse_sine = T(1) / max(sine, T(Real(1e-6)));
  const T angle = angle_of(sine, z.z);
  // The unit axis of the swing.
  const T ex = select(leaning, -(z.y * inverse_sine), T(1));
  const T ey = select(leaning, z.x * inverse_sine, T(0));
  // The ellipse's outward normal, along that axis and across it.
  const T gx = ex * inverse_x * inverse_x, gy = ey * inverse_y * inverse_y;
  const T along = gx * ex + gy * ey, across = gy * ex - gx * ey;
  const T inverse_size = T(1) / sqrt(along * along + across * across);
  // Spin about this direction carries z around the cone, at 1 / sine of its rate.
  const Vector3<T> around{-(z.z * ey), z.z * ex, sine};
  const T stretch = select(leaning, min(angle * inverse_sine, T(100)), T(1));
  return {(angle * along - sqrt(along)) * inverse_size,
          (along * inverse_size) * Vector3<T>{ex, ey, T(0)} +
              (across * inverse_size * stretch) * around};
}

/// The axis times the angle of the shortest turn from frame a's z axis to `z`.
template <class T>
REPRISE_INLINE Vector3<T> swing_vector(Vector3<T> z) {
  const T sine = sqrt(z.x * z.x + z.y * z.y);
  return (angle_of(sine, z.z) / max(sine, T(Real(1e-15)))) * Vector3<T>{-z.y, z.x, T(0)};
}

/// The axis times the angle of `q`, by the shorter way.
template <class T>
REPRISE_INLINE Vector3<T> rotation_vector(Quaternion<T> q) {
  const T sine = length(q.vector());
  const T scale = angle_of(sine, abs(q.w)) / max(sine, T(Real(1e-15)));
  return (select(q.w < T(0), T(-2), T(2)) * scale) * q.vector();
}

template <class T>
struct GimbalAngles {
  JointAngle<T> x, y, z;
};

/// The rotation `m` as a turn about y, then about the new x, then about the new z.
template <class T>
REPRISE_INLINE GimbalAngles<T> gimbal_angles(const Matrix3<T>& m, T middle_y, T middle_z) {
  const T cosine = sqrt(m.z.x * m.z.x + m.z.z * m.z.z);
  const T inverse_cosine = T(1) / max(cosine, T(Real(1e-6)));
  const Vector3<T> ahead{inverse_cosine * m.z.x, T(0), inverse_cosine * m.z.z};
  // The outer axes line up at a right angle about x; the ceiling keeps their rows finite there.
  const T secant = min(inverse_cosine, T(20));
  return {{angle_of(-m.z.y, cosine), {ahead.z, T(0), -ahead.x}},
          {angle_near(angle_of(m.z.x, m.z.z), middle_y),
           Vector3<T>{T(0), T(1), T(0)} - (secant * m.z.y) * ahead},
          {angle_near(angle_of(m.x.y, m.y.y), middle_z), secant * ahead}};
}

/// The direction of a distance joint's gap, which is up where it has none.
template <class T>
REPRISE_INLINE Vector3<T> gap_direction(Vector3<T> gap, T distance) {
  const T least = T(Real(1e-9));
  return select(distance > least, (T(1) / max(distance, least)) * gap,
                Vector3<T>{T(0), T(1), T(0)});
}

}  // namespace reprise
