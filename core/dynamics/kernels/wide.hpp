// The kernels' vector type.
//
// Lanes that need no work are not masked: their mass is zero, so they add zeros. That can change
// nothing but the sign of a zero, on which no comparison, sum or product with a nonzero result
// depends. Everything that leaves the kernels passes through `plus_zero`, so a constraint gives the
// same bits whichever lanes it shares a batch with.
#pragma once

#include "dynamics/kernels.hpp"
#include "math/lanes.hpp"

// A part of a kernel that has one copy for all its callers, which keeps the kernels within the
// processor's cache of decoded instructions. `flatten` inlines its lambdas too.
#define REPRISE_PHASE [[gnu::noinline, gnu::flatten]] inline

namespace reprise::REPRISE_ISA {

#if defined(REPRISE_ONE_LANE)
inline constexpr int width = 1;
#elif defined(REPRISE_512_BIT_LANES)
inline constexpr int width = 64 / sizeof(Real);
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

/// The QuadPairs that hold so many bytes.
constexpr Index memory_for(std::size_t bytes) {
  return Index((bytes + sizeof(QuadPair) - 1) / sizeof(QuadPair));
}
template <class T>
inline constexpr Index memory_of = memory_for(sizeof(T));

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

/// A velocity, or a small displacement.
struct Twist {
  WideVec linear, angular;
};

REPRISE_INLINE void set_lane(WideVec& wide, int lane, Vec3 v) {
  wide.x.set(lane, v.x);
  wide.y.set(lane, v.y);
  wide.z.set(lane, v.z);
}

REPRISE_INLINE Vec3 lane_of(const WideVec& wide, int lane) {
  return {wide.x[lane], wide.y[lane], wide.z[lane]};
}

}  // namespace reprise::REPRISE_ISA
