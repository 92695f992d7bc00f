/* This header holds the exact operations on real numbers, and refuses compiler flags that would
 * change results. Names that start with `reprise_detail_` are not part of the interface. */
#ifndef REPRISE_MATH_REALS_H
#define REPRISE_MATH_REALS_H

#include <float.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#error "Fast-math makes rules desync. Link reprise::rules, or drop -ffast-math, -Ofast or /fp:fast."
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0)
#error "The x87 unit's extra precision makes rules desync. Compile with -msse2 -mfpmath=sse."
#endif

#if defined(_MSC_VER) && !defined(__clang__)
/* Before Visual Studio 2022, /fp:precise fuses a multiply and an add, and no flag turns it off. */
#pragma fp_contract(off)
#endif

#if !defined(__NO_MATH_ERRNO__) && (defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86))
#define REPRISE_DETAIL_SSE2_SQRT
#include <emmintrin.h>
#elif defined(_M_ARM64) && !defined(__clang__)
#include <arm_neon.h>
#endif

static inline uint64_t reprise_detail_bits(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static inline double reprise_detail_real(uint64_t bits) {
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

/* Processors disagree on the sign of a NaN that they compute, so this one is returned instead. */
static inline double reprise_detail_nan(void) { return reprise_detail_real(0x7FF8000000000000); }
static inline double reprise_detail_infinity(void) {
  return reprise_detail_real(0x7FF0000000000000);
}
static inline int reprise_detail_is_nan(double x) {
  return (reprise_detail_bits(x) << 1 >> 1) > 0x7FF0000000000000;
}
static inline int reprise_detail_has_sign(double x) { return reprise_detail_bits(x) >> 63 != 0; }

/* Returns `x` without its sign. */
static inline double reprise_abs(double x) {
  if (reprise_detail_is_nan(x)) return reprise_detail_nan();
  return reprise_detail_real(reprise_detail_bits(x) << 1 >> 1);
}

/* Returns 1 if `x` is neither infinite nor NaN, and else 0. */
static inline int reprise_is_finite(double x) { return reprise_abs(x) <= DBL_MAX; }

/* Returns `a` if it is less than `b`, and else `b`. Unlike fmin, it treats 0 and -0 alike on every
 * platform. */
static inline double reprise_min(double a, double b) { return a < b ? a : b; }
/* Returns `a` if it is greater than `b`, and else `b`. */
static inline double reprise_max(double a, double b) { return a > b ? a : b; }
/* Returns the number from `low` to `high` that is nearest to `x`, or `low` if `x` is NaN. */
static inline double reprise_clamp(double x, double low, double high) {
  return reprise_min(reprise_max(x, low), high);
}

/* Returns the number at the fraction `t` of the way from `a` to `b`. Both ends are exact. */
static inline double reprise_lerp(double a, double b, double t) { return (1 - t) * a + t * b; }

/* Returns the whole part of `x`, with its sign. */
static inline double reprise_trunc(double x) {
  if (reprise_detail_is_nan(x)) return reprise_detail_nan();
  /* From 2^52 on, every double is a whole number. */
  if (reprise_abs(x) >= 0x1p52) return x;
  const double whole = (double)(int64_t)reprise_abs(x);
  return reprise_detail_has_sign(x) ? -whole : whole;
}
/* Returns the greatest whole number that is not above `x`. */
static inline double reprise_floor(double x) {
  const double whole = reprise_trunc(x);
  return whole > x ? whole - 1 : whole;
}
/* Returns the least whole number that is not below `x`. */
static inline double reprise_ceil(double x) {
  const double whole = reprise_trunc(x);
  return whole < x ? whole + 1 : whole;
}
/* Returns the whole number that is nearest to `x`. A half is rounded away from zero. */
static inline double reprise_round(double x) {
  const double whole = reprise_trunc(x);
  return reprise_abs(x - whole) >= 0.5 ? whole + (x < 0 ? -1 : 1) : whole;
}

/* Returns the square root, correctly rounded, or NaN if `x` is negative. */
static inline double reprise_sqrt(double x) {
  /* clang would drop a plain test for a negative number, and leave the NaN to the processor. */
  if (!(x > 0)) return x == 0 ? x : reprise_detail_nan();
  /* Without -fno-math-errno, the compiler's own square root would call libm to set errno. */
#if defined(REPRISE_DETAIL_SSE2_SQRT)
  return _mm_cvtsd_f64(_mm_sqrt_sd(_mm_setzero_pd(), _mm_set_sd(x)));
#elif defined(_M_ARM64) && !defined(__clang__)
  return vget_lane_f64(vsqrt_f64(vdup_n_f64(x)), 0);
#elif defined(__aarch64__) && !defined(__NO_MATH_ERRNO__)
  __asm__("fsqrt %d0, %d0" : "+w"(x));
  return x;
#else
  return __builtin_sqrt(x);
#endif
}

#endif
