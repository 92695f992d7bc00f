// SIMD lanes over the compiler's vector extensions. Every operation is IEEE 754 in each lane, so
// code written over Lanes gives the bits that it gives over a scalar, at any width.
#pragma once

#include "math/quat.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif
#if defined(__AVX2__)
#include <immintrin.h>
#endif

namespace reprise {

/// Without AVX, g++ would give a wide vector the alignment of a narrow one, and code that is
/// compiled for AVX2 shares these with code that is not.
template <class T, int N>
struct alignas(N * sizeof(T)) Lanes {
  using Integer = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  // An alias declaration would drop the attribute of a dependent type.
  typedef T Raw __attribute__((vector_size(N * sizeof(T))));
  typedef Integer RawMask __attribute__((vector_size(N * sizeof(T))));

  /// Eight of sixteen lanes. Sixteen use no intrinsic of their own, so that the same source can be
  /// checked on a CPU that has only AVX2.
  template <int From, class Vector>
  REPRISE_INLINE static auto half(Vector whole) {
    return __builtin_shufflevector(whole, whole, From, From + 1, From + 2, From + 3, From + 4,
                                   From + 5, From + 6, From + 7);
  }

  /// The result of a comparison: all bits of a lane set, or none.
  struct alignas(N * sizeof(T)) Mask {
    RawMask raw;

    REPRISE_INLINE friend Mask operator&&(Mask a, Mask b) { return {a.raw & b.raw}; }
    REPRISE_INLINE friend Mask operator||(Mask a, Mask b) { return {a.raw | b.raw}; }
    REPRISE_INLINE friend Mask operator!(Mask a) { return {~a.raw}; }
    /// Bit i is lane i.
    REPRISE_INLINE friend unsigned bits(Mask a) {
#if defined(__AVX2__)
      if constexpr (sizeof(T) == 4 && N == 8) return unsigned(_mm256_movemask_ps(__m256(a.raw)));
      if constexpr (sizeof(T) == 4 && N == 16) {
        return unsigned(_mm256_movemask_ps(__m256(half<0>(a.raw))) |
                        _mm256_movemask_ps(__m256(half<8>(a.raw))) << 8);
      }
#endif
#if defined(__SSE2__)
      if constexpr (sizeof(T) == 4 && N == 4) return unsigned(_mm_movemask_ps(__m128(a.raw)));
      if constexpr (sizeof(T) == 8 && N == 2) return unsigned(_mm_movemask_pd(__m128d(a.raw)));
#endif
      unsigned result = 0;
      for (int i = 0; i < N; ++i) result |= unsigned(a.raw[i] != 0) << i;
      return result;
    }
    REPRISE_INLINE friend bool any(Mask a) { return bits(a) != 0; }
  };

  Raw raw;

  Lanes() = default;
  /// The same value in every lane. Subtracting zero, unlike adding it, keeps -0.
  REPRISE_INLINE Lanes(T value) : raw(value - Raw{}) {}
  REPRISE_INLINE static Lanes from_raw(Raw value) {
    Lanes result;
    result.raw = value;
    return result;
  }
  REPRISE_INLINE static Lanes load(const T* values) {
    Lanes result;
    __builtin_memcpy(&result.raw, values, sizeof(Raw));
    return result;
  }
  REPRISE_INLINE void store(T* values) const { __builtin_memcpy(values, &raw, sizeof(Raw)); }
  REPRISE_INLINE T operator[](int lane) const { return raw[lane]; }
  REPRISE_INLINE void set(int lane, T value) { raw[lane] = value; }

  REPRISE_INLINE friend Lanes operator+(Lanes a, Lanes b) { return from_raw(a.raw + b.raw); }
  REPRISE_INLINE friend Lanes operator-(Lanes a, Lanes b) { return from_raw(a.raw - b.raw); }
  REPRISE_INLINE friend Lanes operator*(Lanes a, Lanes b) { return from_raw(a.raw * b.raw); }
  REPRISE_INLINE friend Lanes operator/(Lanes a, Lanes b) { return from_raw(a.raw / b.raw); }
  REPRISE_INLINE friend Lanes operator-(Lanes a) { return from_raw(-a.raw); }
  REPRISE_INLINE Lanes& operator+=(Lanes b) { return *this = *this + b; }
  REPRISE_INLINE Lanes& operator-=(Lanes b) { return *this = *this - b; }

  // Two doubles are compared by intrinsics, since g++ 12 crashes on the operators with only SSE2.
  REPRISE_INLINE friend Mask operator<(Lanes a, Lanes b) {
#if defined(__SSE2__)
    if constexpr (sizeof(T) == 8 && N == 2) return {RawMask(_mm_cmplt_pd(a.raw, b.raw))};
#endif
    return {a.raw < b.raw};
  }
  REPRISE_INLINE friend Mask operator<=(Lanes a, Lanes b) {
#if defined(__SSE2__)
    if constexpr (sizeof(T) == 8 && N == 2) return {RawMask(_mm_cmple_pd(a.raw, b.raw))};
#endif
    return {a.raw <= b.raw};
  }
  REPRISE_INLINE friend Mask operator==(Lanes a, Lanes b) {
#if defined(__SSE2__)
    if constexpr (sizeof(T) == 8 && N == 2) return {RawMask(_mm_cmpeq_pd(a.raw, b.raw))};
#endif
    return {a.raw == b.raw};
  }
  REPRISE_INLINE friend Mask operator>(Lanes a, Lanes b) { return b < a; }
  REPRISE_INLINE friend Mask operator>=(Lanes a, Lanes b) { return b <= a; }

  REPRISE_INLINE friend Lanes select(Mask mask, Lanes yes, Lanes no) {
#if defined(__AVX2__)
    if constexpr (sizeof(T) == 4 && N == 8) {
      return from_raw(_mm256_blendv_ps(no.raw, yes.raw, __m256(mask.raw)));
    }
#endif
    return from_raw(Raw((mask.raw & RawMask(yes.raw)) | (~mask.raw & RawMask(no.raw))));
  }
  REPRISE_INLINE friend Vector3<Lanes> select(Mask mask, Vector3<Lanes> yes, Vector3<Lanes> no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
  }

  // The x86 instructions are exactly compare and select.
  REPRISE_INLINE friend Lanes min(Lanes a, Lanes b) {
#if defined(__AVX2__)
    if constexpr (sizeof(T) == 4 && N == 8) return from_raw(_mm256_min_ps(a.raw, b.raw));
#endif
#if defined(__SSE2__)
    if constexpr (sizeof(T) == 4 && N == 4) return from_raw(_mm_min_ps(a.raw, b.raw));
#endif
    return select(a < b, a, b);
  }
  REPRISE_INLINE friend Lanes max(Lanes a, Lanes b) {
#if defined(__AVX2__)
    if constexpr (sizeof(T) == 4 && N == 8) return from_raw(_mm256_max_ps(a.raw, b.raw));
#endif
#if defined(__SSE2__)
    if constexpr (sizeof(T) == 4 && N == 4) return from_raw(_mm_max_ps(a.raw, b.raw));
#endif
    return select(a > b, a, b);
  }
  REPRISE_INLINE friend Lanes abs(Lanes a) {
    return from_raw(Raw(RawMask(a.raw) & ~RawMask(Lanes(T(-0.0)).raw)));
  }
  REPRISE_INLINE friend Lanes sqrt(Lanes a) {
#if defined(__AVX2__)
    if constexpr (sizeof(T) == 4 && N == 8) return from_raw(_mm256_sqrt_ps(a.raw));
    if constexpr (sizeof(T) == 4 && N == 16) {
      return from_raw(__builtin_shufflevector(_mm256_sqrt_ps(half<0>(a.raw)),
                                              _mm256_sqrt_ps(half<8>(a.raw)), 0, 1, 2, 3, 4, 5, 6,
                                              7, 8, 9, 10, 11, 12, 13, 14, 15));
    }
#endif
#if defined(__SSE2__)
    if constexpr (sizeof(T) == 4 && N == 4) return from_raw(_mm_sqrt_ps(a.raw));
#endif
    for (int i = 0; i < N; ++i) a.raw[i] = reprise::sqrt(T(a.raw[i]));
    return a;
  }
};

/// Four reals, which every target has.
using Real4 = Lanes<Real, 4>;

/// The same vector in every lane.
template <class L, class T>
REPRISE_INLINE Vector3<L> broadcast(Vector3<T> v) {
  return {L(v.x), L(v.y), L(v.z)};
}

}  // namespace reprise
