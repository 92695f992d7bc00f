// Trigonometry from + - * / alone, because libm's results differ between targets.
#pragma once

#include "math/real.hpp"
#include "reprise/math/sine_series.h"

namespace reprise {

/// atan2: the angle of (x, y) from -pi to pi, within 4e-7 rad, and 0 at the origin. The sign of a
/// zero argument is ignored. It takes scalars or lanes.
template <class T>
REPRISE_INLINE T angle_of(T y, T x) {
  const T ax = abs(x), ay = abs(y);
  const T small = min(ax, ay), large = max(ax, ay);
  // Past tan(pi / 8), measure from the diagonal, so that the series below converges quickly.
  const auto diagonal = small > T(Real(0.41421356237)) * large;
  const T t = select(diagonal, small - large, small) /
              max(select(diagonal, small + large, large), T(Real(1e-30)));
  const T t2 = t * t;
  T series = T(Real(-1.0 / 15));
  series = series * t2 + T(Real(1.0 / 13));
  series = series * t2 - T(Real(1.0 / 11));
  series = series * t2 + T(Real(1.0 / 9));
  series = series * t2 - T(Real(1.0 / 7));
  series = series * t2 + T(Real(1.0 / 5));
  series = series * t2 - T(Real(1.0 / 3));
  T angle = select(diagonal, T(pi / 4), T(0)) + (t + t * (t2 * series));
  angle = select(ay > ax, T(pi / 2) - angle, angle);
  angle = select(x < T(0), T(pi) - angle, angle);
  return select(y < T(0), -angle, angle);
}

struct SineCosine {
  double sine, cosine;
};

/// The sine and cosine, within 1e-15, of an angle given in revolutions and below 2^50 of them.
/// Quarter turns are exact.
inline SineCosine sine_cosine_of_turns(double turns) {
  const auto quarters = std::int64_t(4 * turns + (turns < 0 ? -0.5 : 0.5));
  const double x = (4 * turns - double(quarters)) * 1.57079632679489661923;
  const auto [sine, cosine] = reprise_detail_sine_series(unsigned(quarters), x);
  return {sine, cosine};
}

}  // namespace reprise
