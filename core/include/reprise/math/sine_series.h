/* This header holds the series that the engine and reprise/math.h share. Stored recordings depend
 * on its bits, so no operation in it may change. Names that start with `reprise_detail_` are not
 * part of the interface. */
#ifndef REPRISE_MATH_SINE_SERIES_H
#define REPRISE_MATH_SINE_SERIES_H

typedef struct reprise_detail_sine_cosine {
  double sine, cosine;
} reprise_detail_sine_cosine;

/* Returns the sine and cosine of `quarters` quarter turns plus `x` radians. Taylor's series
 * converge quickly because `x` is within an eighth of a turn. */
static inline reprise_detail_sine_cosine reprise_detail_sine_series(unsigned quarters, double x) {
  double sine = 1, cosine = 1;
  for (int n = 16; n > 0; n -= 2) {
    sine = 1 - sine * (x * x) / (n * (n + 1));
    cosine = 1 - cosine * (x * x) / (n * (n - 1));
  }
  sine *= x;
  const reprise_detail_sine_cosine same = {sine, cosine}, next = {cosine, 0 - sine};
  const reprise_detail_sine_cosine turned = (quarters & 1) == 0 ? same : next;
  const reprise_detail_sine_cosine opposite = {0 - turned.sine, 0 - turned.cosine};
  return (quarters & 2) == 0 ? turned : opposite;
}

#endif
