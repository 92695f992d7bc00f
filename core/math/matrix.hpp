// 3 x 3 matrices: rotations, and symmetric ones for inertia.
#pragma once

#include "math/quat.hpp"

namespace reprise {

/// A matrix stored by columns. A rotation's columns are the images of the axes.
template <class T>
struct Matrix3 {
  Vector3<T> x, y, z;

  REPRISE_INLINE friend constexpr Vector3<T> operator*(const Matrix3& m, Vector3<T> v) {
    return v.x * m.x + v.y * m.y + v.z * m.z;
  }
};

using Mat3 = Matrix3<Real>;

template <class T>
REPRISE_INLINE constexpr Matrix3<T> transpose(const Matrix3<T>& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/// transpose(m) * v
template <class T>
REPRISE_INLINE constexpr Vector3<T> project(const Matrix3<T>& m, Vector3<T> v) {
  return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
}

template <class T>
REPRISE_INLINE constexpr Matrix3<T> to_matrix(Quaternion<T> q) {
  const T x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
  const T xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
  const T xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
  const T wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
  return {{T(1) - (yy + zz), xy + wz, xz - wy},
          {xy - wz, T(1) - (xx + zz), yz + wx},
          {xz + wy, yz - wx, T(1) - (xx + yy)}};
}

template <class T>
struct Symmetric3 {
  T xx, yy, zz, xy, xz, yz;

  REPRISE_INLINE friend constexpr Vector3<T> operator*(const Symmetric3& m, Vector3<T> v) {
    return {m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
            m.xz * v.x + m.yz * v.y + m.zz * v.z};
  }
  REPRISE_INLINE friend constexpr Symmetric3 operator*(T s, const Symmetric3& m) {
    return {s * m.xx, s * m.yy, s * m.zz, s * m.xy, s * m.xz, s * m.yz};
  }
  REPRISE_INLINE friend constexpr Symmetric3 operator+(const Symmetric3& a, const Symmetric3& b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
  }
};

using Sym3 = Symmetric3<Real>;

template <class To, class From>
REPRISE_INLINE constexpr Symmetric3<To> convert(const Symmetric3<From>& m) {
  return {To(m.xx), To(m.yy), To(m.zz), To(m.xy), To(m.xz), To(m.yz)};
}

/// transpose(basis) * m * basis
template <class T>
REPRISE_INLINE constexpr Symmetric3<T> project(const Matrix3<T>& basis, const Symmetric3<T>& m) {
  const Vector3<T> x = m * basis.x, y = m * basis.y, z = m * basis.z;
  return {dot(basis.x, x), dot(basis.y, y), dot(basis.z, z),
          dot(basis.x, y), dot(basis.x, z), dot(basis.y, z)};
}

/// R * m * transpose(R)
template <class T>
REPRISE_INLINE constexpr Symmetric3<T> rotate(Quaternion<T> q, const Symmetric3<T>& m) {
  return project(transpose(to_matrix(q)), m);
}

/// The inverse of a positive definite matrix, or zero for any other.
template <class T>
REPRISE_INLINE constexpr Symmetric3<T> inverse(const Symmetric3<T>& matrix) {
  // Scaled to a trace of 1, since the determinant of an inertia can leave the range of a float.
  const T trace = matrix.xx + matrix.yy + matrix.zz;
  const T scale = select(trace > T(1e-36F), T(1) / max(trace, T(1e-36F)), T(0));
  const Symmetric3<T> m = scale * matrix;
  const Symmetric3<T> cofactors{m.yy * m.zz - m.yz * m.yz, m.xx * m.zz - m.xz * m.xz,
                                m.xx * m.yy - m.xy * m.xy, m.xz * m.yz - m.xy * m.zz,
                                m.xy * m.yz - m.xz * m.yy, m.xy * m.xz - m.xx * m.yz};
  const T determinant = m.xx * cofactors.xx + m.xy * cofactors.xy + m.xz * cofactors.xz;
  const T tiny = T(1e-30F);
  return scale * (select(determinant > tiny, T(1) / max(determinant, tiny), T(0)) * cofactors);
}

}  // namespace reprise
