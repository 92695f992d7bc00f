// Moving values into four lanes, between them and out of them.
#pragma once

#include <array>

#include "math/lanes.hpp"

namespace reprise {

/// Lane i of result k is lane k of argument i.
template <class T>
REPRISE_INLINE std::array<Lanes<T, 4>, 4> transpose_lanes(Lanes<T, 4> a, Lanes<T, 4> b,
                                                          Lanes<T, 4> c, Lanes<T, 4> d) {
  using Four = Lanes<T, 4>;
  const typename Four::Raw ab_low = __builtin_shufflevector(a.raw, b.raw, 0, 4, 1, 5),
                           ab_high = __builtin_shufflevector(a.raw, b.raw, 2, 6, 3, 7),
                           cd_low = __builtin_shufflevector(c.raw, d.raw, 0, 4, 1, 5),
                           cd_high = __builtin_shufflevector(c.raw, d.raw, 2, 6, 3, 7);
  return {Four::from_raw(__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5)),
          Four::from_raw(__builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7)),
          Four::from_raw(__builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5)),
          Four::from_raw(__builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7))};
}

/// Four reals that follow each other in an object, from `offset` bytes into it.
REPRISE_INLINE Real4 reals_at(const void* object, std::size_t offset = 0) {
  Real4 result;
  __builtin_memcpy(&result.raw, static_cast<const char*>(object) + offset, sizeof result.raw);
  return result;
}

REPRISE_INLINE Quaternion<Real4> quaternion_lanes(const Quat& a, const Quat& b, const Quat& c,
                                                  const Quat& d) {
  const auto parts = transpose_lanes(reals_at(&a), reals_at(&b), reals_at(&c), reals_at(&d));
  return {parts[0], parts[1], parts[2], parts[3]};
}

REPRISE_INLINE Vector3<Real4> vector_lanes(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  return {Real4::from_raw(Real4::Raw{a.x, b.x, c.x, d.x}),
          Real4::from_raw(Real4::Raw{a.y, b.y, c.y, d.y}),
          Real4::from_raw(Real4::Raw{a.z, b.z, c.z, d.z})};
}

REPRISE_INLINE Vec3 lane_of(const Vector3<Real4>& v, int lane) {
  return {v.x[lane], v.y[lane], v.z[lane]};
}

REPRISE_INLINE Real4 swap_halves(Real4 v) {
  return Real4::from_raw(__builtin_shufflevector(v.raw, v.raw, 2, 3, 0, 1));
}

}  // namespace reprise
