// The kernels' vector type, and how rows of reals become lanes and back.
//
// Lanes that need no work are not masked: their mass is zero, so they add zeros. That can change
// nothing but the sign of a zero, on which no comparison, sum or product with a nonzero result
// depends. Everything that leaves the kernels passes through `plus_zero`, so a constraint gives the
// same bits whichever lanes it shares a batch with.
#pragma once

#include "dynamics/kernels.hpp"
#include "math/lanes.hpp"

namespace reprise::REPRISE_ISA {

#if defined(REPRISE_ONE_LANE)
inline constexpr int width = 1;
#elif defined(__AVX2__)
inline constexpr int width = 32 / sizeof(Real);
#else
inline constexpr int width = 16 / sizeof(Real);
#endif

using Wide = Lanes<Real, width>;
using WideMask = Wide::Mask;
using WideVec = Vector3<Wide>;
using WideQuat = Quaternion<Wide>;
using WideSym = Symmetric3<Wide>;

inline constexpr unsigned all_lanes = (1U << width) - 1;

/// Keeps divisions finite, and is far below any real mass, length or impulse.
inline constexpr Real tiny = Real(1e-30);

/// The memory that a T takes, in QuadPairs.
template <class T>
inline constexpr Index memory_of = Index((sizeof(T) + sizeof(QuadPair) - 1) / sizeof(QuadPair));

REPRISE_INLINE WideVec zero_vector() { return {Real(0), Real(0), Real(0)}; }

/// Turns -0 into 0.
REPRISE_INLINE Wide plus_zero(Wide x) { return x + Real(0); }
REPRISE_INLINE WideVec plus_zero(WideVec v) { return v + zero_vector(); }

/// An impulse as it is kept for the next tick. One that overflowed is dropped.
REPRISE_INLINE Wide storable(Wide x) { return select(abs(x) < Real(1e30), plus_zero(x), Real(0)); }

/// 1 / x, or 0 where nothing can move.
REPRISE_INLINE Wide inverse_or_zero(Wide x) {
  return select(x > tiny, Real(1) / max(x, Wide(tiny)), Real(0));
}

REPRISE_INLINE WideQuat quad_of(WideVec v) { return {v.x, v.y, v.z, Real(0)}; }

#if defined(__SSE2__) && !defined(REPRISE_ONE_LANE)
/// Transposes each 4 x 4 block of floats.
template <class L>
REPRISE_INLINE Quaternion<L> transpose_quads(Quaternion<L> q) {
#if defined(__AVX2__)
  const __m256 a = _mm256_unpacklo_ps(q.x.raw, q.y.raw), b = _mm256_unpacklo_ps(q.z.raw, q.w.raw);
  const __m256 c = _mm256_unpackhi_ps(q.x.raw, q.y.raw), d = _mm256_unpackhi_ps(q.z.raw, q.w.raw);
  return {L::from_raw(_mm256_shuffle_ps(a, b, 0x44)), L::from_raw(_mm256_shuffle_ps(a, b, 0xEE)),
          L::from_raw(_mm256_shuffle_ps(c, d, 0x44)), L::from_raw(_mm256_shuffle_ps(c, d, 0xEE))};
#else
  const __m128 a = _mm_unpacklo_ps(q.x.raw, q.y.raw), b = _mm_unpacklo_ps(q.z.raw, q.w.raw);
  const __m128 c = _mm_unpackhi_ps(q.x.raw, q.y.raw), d = _mm_unpackhi_ps(q.z.raw, q.w.raw);
  return {L::from_raw(_mm_movelh_ps(a, b)), L::from_raw(_mm_movehl_ps(b, a)),
          L::from_raw(_mm_movelh_ps(c, d)), L::from_raw(_mm_movehl_ps(d, c))};
#endif
}
#endif

/// Four reals from `address(lane)` for each lane.
template <class Address, class L = Wide>
REPRISE_INLINE Quaternion<L> gather(Address address) {
#if defined(__SSE2__) && !defined(REPRISE_ONE_LANE)
  if constexpr (std::is_same_v<decltype(L{}[0]), float>) {
    const auto at = [&](int lane) { return reinterpret_cast<const float*>(address(lane)); };
#if defined(__AVX2__)
    return transpose_quads<L>({L::from_raw(_mm256_loadu2_m128(at(4), at(0))),
                               L::from_raw(_mm256_loadu2_m128(at(5), at(1))),
                               L::from_raw(_mm256_loadu2_m128(at(6), at(2))),
                               L::from_raw(_mm256_loadu2_m128(at(7), at(3)))});
#else
    return transpose_quads<L>({L::load(at(0)), L::load(at(1)), L::load(at(2)), L::load(at(3))});
#endif
  }
#endif
  Real parts[4][width];
  for (int lane = 0; lane < width; ++lane) {
    Quad quad;
    __builtin_memcpy(&quad, address(lane), sizeof quad);
    for (int part = 0; part < 4; ++part) parts[part][lane] = quad.values[part];
  }
  return {L::load(parts[0]), L::load(parts[1]), L::load(parts[2]), L::load(parts[3])};
}

/// Four reals to `address(lane)` for each lane whose bit is set in `lanes`.
template <class Address, class L>
REPRISE_INLINE void scatter(Address address, unsigned lanes, Quaternion<L> values) {
#if defined(__SSE2__) && !defined(REPRISE_ONE_LANE)
  if constexpr (std::is_same_v<decltype(L{}[0]), float>) {
    const Quaternion<L> q = transpose_quads(values);
#if defined(__AVX2__)
    const __m128 quads[width] = {
        _mm256_castps256_ps128(q.x.raw),   _mm256_castps256_ps128(q.y.raw),
        _mm256_castps256_ps128(q.z.raw),   _mm256_castps256_ps128(q.w.raw),
        _mm256_extractf128_ps(q.x.raw, 1), _mm256_extractf128_ps(q.y.raw, 1),
        _mm256_extractf128_ps(q.z.raw, 1), _mm256_extractf128_ps(q.w.raw, 1)};
#else
    const __m128 quads[width] = {q.x.raw, q.y.raw, q.z.raw, q.w.raw};
#endif
    if (lanes == all_lanes) {
#pragma GCC unroll 8
      for (int lane = 0; lane < width; ++lane) {
        _mm_storeu_ps(reinterpret_cast<float*>(address(lane)), quads[lane]);
      }
      return;
    }
#pragma GCC unroll 8
    for (int lane = 0; lane < width; ++lane) {
      if ((lanes >> lane & 1) == 0) continue;
      _mm_storeu_ps(reinterpret_cast<float*>(address(lane)), quads[lane]);
    }
    return;
  }
#endif
  for (int lane = 0; lane < width; ++lane) {
    const Quad quad{{values.x[lane], values.y[lane], values.z[lane], values.w[lane]}};
    if ((lanes >> lane & 1) != 0)
      __builtin_memcpy(static_cast<void*>(address(lane)), &quad, sizeof quad);
  }
}

/// A velocity, or a small displacement.
struct Twist {
  WideVec linear, angular;
};

/// `row(lane)` gives each lane's row.
template <class Row>
REPRISE_INLINE Twist gather_twist(const QuadPair* rows, Row row) {
  return {gather([&](int lane) { return &rows[row(lane)].first; }).vector(),
          gather([&](int lane) { return &rows[row(lane)].second; }).vector()};
}

template <class Row>
REPRISE_INLINE void scatter_twist(QuadPair* rows, Row row, unsigned lanes, const Twist& twist) {
  scatter([&](int lane) { return &rows[row(lane)].first; }, lanes, quad_of(twist.linear));
  scatter([&](int lane) { return &rows[row(lane)].second; }, lanes, quad_of(twist.angular));
}

REPRISE_INLINE void set_lane(WideVec& wide, int lane, Vec3 v) {
  wide.x.set(lane, v.x);
  wide.y.set(lane, v.y);
  wide.z.set(lane, v.z);
}

REPRISE_INLINE Vec3 lane_of(const WideVec& wide, int lane) {
  return {wide.x[lane], wide.y[lane], wide.z[lane]};
}

}  // namespace reprise::REPRISE_ISA
