/* This header holds trigonometry from + - * / and the square root alone, because libm's results
 * differ between platforms. Angles are in radians. Each result is within 4 units in the last place
 * for any argument. Zeros, infinities and NaN are treated as C's functions treat them. */
#ifndef REPRISE_MATH_TRIGONOMETRY_H
#define REPRISE_MATH_TRIGONOMETRY_H

#include "reprise/math/reals.h"
#include "reprise/math/sine_series.h"

/* Half a turn, in radians. */
#define REPRISE_PI 3.14159265358979323846

/* Returns the upper 64 bits of a product. */
static inline uint64_t reprise_detail_multiply_high(uint64_t a, uint64_t b) {
  const uint64_t half = 0xFFFFFFFF;
  const uint64_t first = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
  const uint64_t second = (a & half) * (b >> 32) + (first & half);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/* Returns 64 bits of 2 / pi. The first bit after its binary point is at the position 64. */
static inline uint64_t reprise_detail_two_over_pi(unsigned position) {
  static const uint64_t words[] = {
      0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041,
      0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E,
      0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B,
      0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
      0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};
  const unsigned word = position / 64, shift = position % 64;
  return words[word] << shift | words[word + 1] >> 1 >> (63 - shift);
}

/* Returns the sine and cosine of a finite angle. It removes the quarter turns by the method of
 * Payne and Hanek: it multiplies the angle by only those bits of 2 / pi that neither add whole
 * turns nor are too small to matter. */
static inline reprise_detail_sine_cosine reprise_detail_sin_cos(double angle) {
  if (reprise_abs(angle) <= REPRISE_PI / 4) return reprise_detail_sine_series(0, angle);
  const uint64_t bits = reprise_detail_bits(reprise_abs(angle));
  const uint64_t significand = (bits << 12 >> 12) | (uint64_t)1 << 52;
  /* The angle is significand * 2^(exponent - 1075). This bit of 2 / pi makes it half turns. */
  const unsigned first = (unsigned)(bits >> 52) + 62 - 1075;
  const uint64_t second = reprise_detail_two_over_pi(first + 64);
  const uint64_t carried =
      reprise_detail_multiply_high(significand, reprise_detail_two_over_pi(first + 128));
  /* These are the 128 bits of the fraction of a turn. */
  const uint64_t low = significand * second + carried;
  const uint64_t high = significand * reprise_detail_two_over_pi(first) +
                        reprise_detail_multiply_high(significand, second) + (low < carried);
  const unsigned is_nearer_next = (unsigned)(high >> 61) & 1;
  const unsigned quarters = (unsigned)(high >> 62) + is_nearer_next;
  const uint64_t flip = is_nearer_next ? UINT64_MAX : 0;
  const double rest =
      ((double)((high ^ flip) << 2 >> 2) * 0x1p-62 + (double)(low ^ flip) * 0x1p-126) *
      (is_nearer_next ? -REPRISE_PI / 2 : REPRISE_PI / 2);
  return angle > 0 ? reprise_detail_sine_series(quarters, rest)
                   : reprise_detail_sine_series(0 - quarters, -rest);
}

/* Returns the sine of an angle. */
static inline double reprise_sin(double angle) {
  return reprise_is_finite(angle) ? reprise_detail_sin_cos(angle).sine : reprise_detail_nan();
}

/* Returns the cosine of an angle. */
static inline double reprise_cos(double angle) {
  return reprise_is_finite(angle) ? reprise_detail_sin_cos(angle).cosine : reprise_detail_nan();
}

/* Returns the tangent of an angle. */
static inline double reprise_tan(double angle) {
  if (!reprise_is_finite(angle)) return reprise_detail_nan();
  const reprise_detail_sine_cosine both = reprise_detail_sin_cos(angle);
  return both.sine / both.cosine;
}

/* Returns the arc tangent of smaller / larger, which are not negative. It is the engine's formula,
 * with enough terms for double precision. */
static inline double reprise_detail_first_octant(double smaller, double larger) {
  if (smaller == larger) return larger == 0 ? 0 : REPRISE_PI / 4;
  /* Past tan(pi / 8), it measures from the diagonal, so that the series converges quickly. */
  const int is_diagonal = smaller > 0.41421356237 * larger;
  /* Halving keeps the sum finite. */
  const double scale = larger > 1 ? 0.5 : 1;
  const double t = is_diagonal ? scale * (smaller - larger) / (scale * smaller + scale * larger)
                               : smaller / larger;
  double series = 0;
  for (int n = 41; n > 1; n -= 2) series = (1.0 / n - series) * (t * t);
  return (is_diagonal ? REPRISE_PI / 4 : 0) + (t - t * series);
}

/* Returns the angle of the point (x, y), from -pi to pi. */
static inline double reprise_atan2(double y, double x) {
  if (reprise_detail_is_nan(x) || reprise_detail_is_nan(y)) return reprise_detail_nan();
  const double across = reprise_abs(x), up = reprise_abs(y);
  double angle = reprise_detail_first_octant(reprise_min(across, up), reprise_max(across, up));
  if (up > across) angle = REPRISE_PI / 2 - angle;
  if (reprise_detail_has_sign(x)) angle = REPRISE_PI - angle;
  return reprise_detail_has_sign(y) ? -angle : angle;
}

/* Returns the angle from -pi / 2 to pi / 2 whose tangent is `x`. */
static inline double reprise_atan(double x) { return reprise_atan2(x, 1); }

/* Returns the angle from -pi / 2 to pi / 2 whose sine is `x`, or NaN if there is none. */
static inline double reprise_asin(double x) {
  return reprise_atan2(x, reprise_sqrt((1 - x) * (1 + x)));
}

/* Returns the angle from 0 to pi whose cosine is `x`, or NaN if there is none. */
static inline double reprise_acos(double x) {
  return reprise_atan2(reprise_sqrt((1 - x) * (1 + x)), x);
}

#endif
