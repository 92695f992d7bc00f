/* This header holds exp, log and pow from + - * / alone, because libm's results differ between
 * platforms. Each result is within 1 unit in the last place. Zeros, infinities and NaN are treated
 * as C's functions treat them. */
#ifndef REPRISE_MATH_EXPONENTIALS_H
#define REPRISE_MATH_EXPONENTIALS_H

#include "reprise/math/reals.h"

/* The natural logarithm of 2 in two parts. The first ends in 21 zero bits, so its product with an
 * exponent is exact. */
#define REPRISE_DETAIL_LOG_2_HIGH 0x1.62e42feep-1
#define REPRISE_DETAIL_LOG_2_LOW 0x1.a39ef35793c76p-33

/* A number with twice the precision of a double, as the sum of two. pow needs it, because it
 * multiplies the error of a logarithm by up to 700. */
typedef struct reprise_detail_pair {
  double high, low;
} reprise_detail_pair;

/* Returns a + b exactly, by Knuth's two-sum. */
static inline reprise_detail_pair reprise_detail_sum(double a, double b) {
  const double high = a + b, from_b = high - a;
  const reprise_detail_pair sum = {high, (a - (high - from_b)) + (b - from_b)};
  return sum;
}

/* Returns a * b exactly, by Dekker's product of halves. */
static inline reprise_detail_pair reprise_detail_product(double a, double b) {
  const double wide_a = (0x1p27 + 1) * a, a1 = wide_a - (wide_a - a), a2 = a - a1;
  const double wide_b = (0x1p27 + 1) * b, b1 = wide_b - (wide_b - b), b2 = b - b1;
  const reprise_detail_pair product = {a * b, a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2};
  return product;
}

/* Returns a / b to twice the precision of a double. */
static inline reprise_detail_pair reprise_detail_quotient(double a, reprise_detail_pair b) {
  const double high = a / b.high;
  const reprise_detail_pair back = reprise_detail_product(high, b.high);
  const reprise_detail_pair quotient = {high, (a - back.high - back.low - high * b.low) / b.high};
  return quotient;
}

/* Returns 2^exponent, for an exponent from -1022 to 1023. */
static inline double reprise_detail_power_of_two(int exponent) {
  return reprise_detail_real((uint64_t)(exponent + 1023) << 52);
}

/* Returns e^(high + low), as 2^k e^r with a small r. */
static inline double reprise_detail_exp(double high, double low) {
  /* No double holds a result beyond these. */
  if (high > 710) return reprise_detail_infinity();
  if (high < -746) return 0;
  const int k = (int)reprise_round(high / REPRISE_DETAIL_LOG_2_HIGH);
  const reprise_detail_pair r =
      reprise_detail_sum(high - k * REPRISE_DETAIL_LOG_2_HIGH, low - k * REPRISE_DETAIL_LOG_2_LOW);
  double series = 1;
  for (int n = 14; n > 2; --n) series = 1 + series * (r.high / n);
  const reprise_detail_pair head = reprise_detail_sum(1, r.high);
  const double tail = head.low + r.low * head.high + r.high * r.high / 2 * series;
  /* 2^k itself may be out of range. */
  return (head.high + tail) * reprise_detail_power_of_two(k / 2) *
         reprise_detail_power_of_two(k - k / 2);
}

/* Returns the logarithm of a finite x above 0. With x = 2^k m and s = (m - 1) / (m + 1), that is
 * k log 2 + 2 (s + s^3 / 3 + s^5 / 5 + ...). */
static inline reprise_detail_pair reprise_detail_log(double x) {
  const int is_denormal = x < DBL_MIN;
  const uint64_t bits = reprise_detail_bits(is_denormal ? x * 0x1p54 : x);
  int k = (int)(bits >> 52) - 1023 - (is_denormal ? 54 : 0);
  double m = reprise_detail_real((bits << 12 >> 12) | reprise_detail_bits(1));
  if (m * m > 2) {
    m /= 2;
    ++k;
  }
  const reprise_detail_pair s = reprise_detail_quotient(m - 1, reprise_detail_sum(m, 1));
  const reprise_detail_pair square = reprise_detail_product(s.high, s.high);
  const reprise_detail_pair cube = reprise_detail_product(square.high, s.high);
  const reprise_detail_pair three = {3, 0}, third = reprise_detail_quotient(cube.high, three);
  double series = 0;
  for (int n = 27; n > 3; n -= 2) series = (1.0 / n + series) * square.high;
  const double tail = third.low + (cube.low + square.low * s.high) / 3 + s.low / (1 - square.high) +
                      cube.high * series;
  const reprise_detail_pair head = reprise_detail_sum(2 * s.high, 2 * third.high);
  const reprise_detail_pair whole = reprise_detail_sum(k * REPRISE_DETAIL_LOG_2_HIGH, head.high);
  return reprise_detail_sum(whole.high,
                            whole.low + head.low + k * REPRISE_DETAIL_LOG_2_LOW + 2 * tail);
}

/* Returns e to the power of `x`. */
static inline double reprise_exp(double x) {
  return reprise_detail_is_nan(x) ? reprise_detail_nan() : reprise_detail_exp(x, 0);
}

/* Returns the natural logarithm, or NaN if `x` is negative. */
static inline double reprise_log(double x) {
  if (!(x >= 0)) return reprise_detail_nan();
  if (x == 0) return -reprise_detail_infinity();
  return reprise_is_finite(x) ? reprise_detail_log(x).high : x;
}

/* Returns x^y, where x is not negative and y is not 0. */
static inline double reprise_detail_pow(double x, double y) {
  if (x == 1) return 1;
  /* With a larger exponent, even the neighbours of 1 overflow or vanish. */
  if (x == 0 || !reprise_is_finite(x) || reprise_abs(y) > 0x1p64) {
    return (x > 1) == (y > 0) ? reprise_detail_infinity() : 0;
  }
  const reprise_detail_pair logarithm = reprise_detail_log(x);
  const reprise_detail_pair product = reprise_detail_product(y, logarithm.high);
  return reprise_detail_exp(product.high, product.low + y * logarithm.low);
}

/* Returns `x` to the power of `y`, or NaN if `x` is negative and `y` is not a whole number. */
static inline double reprise_pow(double x, double y) {
  if (x == 1 || y == 0) return 1;
  if (reprise_detail_is_nan(x) || reprise_detail_is_nan(y)) return reprise_detail_nan();
  const int is_whole = reprise_trunc(y) == y;
  if (x < 0 && reprise_is_finite(x) && !is_whole) return reprise_detail_nan();
  const int is_odd = is_whole && reprise_trunc(y / 2) != y / 2;
  const double magnitude = reprise_detail_pow(reprise_abs(x), y);
  return is_odd && reprise_detail_has_sign(x) ? -magnitude : magnitude;
}

#endif
