/* A checksum of what reprise/math.h computes, which must be the same from any compiler. */
#ifndef REPRISE_TESTS_KIT_BITS_H
#define REPRISE_TESTS_KIT_BITS_H

#include <reprise/math.h>

static inline uint64_t kit_bits(void) {
  reprise_random random = {0}, sum = {0};
  for (int i = 0; i < 2000; ++i) {
    /* One in four has any magnitude, or is NaN. */
    const double x = i % 4 == 0 ? reprise_detail_real(reprise_random_bits(&random))
                                : reprise_random_real(&random, -2, 9);
    const double t = reprise_random_fraction(&random);
    const reprise_vec3 a = reprise_random_direction(&random);
    const reprise_quat q = reprise_random_rotation(&random);
    const reprise_vec3 b = reprise_vec3_clamp_length(reprise_quat_rotate(q, a), t);
    const reprise_quat r =
        reprise_quat_slerp(reprise_quat_multiply(q, reprise_quat_from_axis_angle(a, x)),
                           reprise_quat_between(a, b), t);
    const double results[] = {
        reprise_sin(x),          reprise_cos(x),
        reprise_tan(x),          reprise_asin(x),
        reprise_acos(x),         reprise_atan2(x, a.x),
        reprise_exp(x),          reprise_log(x),
        reprise_pow(x, 9 * a.y), reprise_sqrt(x),
        reprise_round(x),        reprise_quat_angle(r),
        reprise_quat_axis(r).z,  (double)reprise_random_integer(&random, -i, i)};
    for (size_t j = 0; j < sizeof results / sizeof *results; ++j) {
      sum.state = reprise_random_bits(&sum) ^ reprise_detail_bits(results[j]);
    }
  }
  return sum.state;
}

#endif
