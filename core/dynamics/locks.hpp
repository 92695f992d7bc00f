// Locks on the world's axes. Bits 0 to 2 of RigidBody::locks stop moving along x, y and z, and bits
// 3 to 5 stop turning about them. The functions take scalars or lanes.
#pragma once

#include "math/matrix.hpp"

namespace reprise {

inline constexpr std::uint8_t all_rotations_locked = 0b111000, all_locked = 0b111111;

/// Three of the bits as a number from 0 to 7, which lanes can carry.
REPRISE_INLINE Real linear_locks_of(std::uint8_t locks) { return Real(locks & 7); }
REPRISE_INLINE Real angular_locks_of(std::uint8_t locks) { return Real(locks >> 3); }

/// 1 along each free axis and 0 along each locked one.
template <class T>
REPRISE_INLINE Vector3<T> free_axes(T locks) {
  const T z = select(locks < T(4), T(1), T(0));
  const T rest = select(locks < T(4), locks, locks - T(4));
  const T y = select(rest < T(2), T(1), T(0));
  return {T(1) - select(rest < T(2), rest, rest - T(2)), y, z};
}

/// The inverse inertia, in the world's axes, that is left when some axes are held. Each lock's
/// reaction is eliminated exactly (a Schur complement), so a tilted body turns as it would on an
/// axle.
template <class T>
REPRISE_INLINE Symmetric3<T> lock_rotations(Symmetric3<T> m, Vector3<T> free) {
  const auto hold = [&](Vector3<T> column, T diagonal, T is_free) {
    const T least = T(Real(1e-36));
    const Vector3<T> ratio =
        select(diagonal > least, (T(1) - is_free) / max(diagonal, least), T(0)) * column;
    m = {m.xx - ratio.x * column.x, m.yy - ratio.y * column.y, m.zz - ratio.z * column.z,
         m.xy - ratio.x * column.y, m.xz - ratio.x * column.z, m.yz - ratio.y * column.z};
  };
  hold({m.xx, m.xy, m.xz}, m.xx, free.x);
  hold({m.xy, m.yy, m.yz}, m.yy, free.y);
  hold({m.xz, m.yz, m.zz}, m.zz, free.z);
  // Rounding leaves a trace in the held rows.
  return {free.x * m.xx,          free.y * m.yy,          free.z * m.zz,
          free.x * free.y * m.xy, free.x * free.z * m.xz, free.y * free.z * m.yz};
}

}  // namespace reprise
