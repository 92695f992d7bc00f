/* This header holds a seeded random generator for rules. It is SplitMix64, by Steele, Lea and
 * Flood, with the constants of Vigna's splitmix64.c. Its period is 2^64. Every peer can predict it,
 * so it keeps no secret from a player.
 *
 * C and C++ leave the order of a call's arguments to the compiler, so draw only once in each
 * statement. */
#ifndef REPRISE_MATH_RANDOM_H
#define REPRISE_MATH_RANDOM_H

#include "reprise/math/rotations.h"

/* A random generator. Keep it in the rules' memory, so that it is saved and rewound with the world.
 * Zeroed memory holds the generator with the seed 0. */
typedef struct reprise_random {
  uint64_t state;
} reprise_random;

/* Returns the generator with this seed. Every seed is as good as any other. */
static inline reprise_random reprise_random_seeded(uint64_t seed) {
  const reprise_random random = {seed};
  return random;
}

/* Draws 64 random bits. */
static inline uint64_t reprise_random_bits(reprise_random* random) {
  uint64_t bits = random->state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/* Draws a whole number from 0 to count - 1, each as likely. It returns 0 if `count` is 0. */
static inline uint64_t reprise_random_below(reprise_random* random, uint64_t count) {
  if (count == 0) return 0;
  /* Without the lowest 2^64 mod count values, the rest divide evenly. */
  const uint64_t surplus = (0 - count) % count;
  uint64_t bits = reprise_random_bits(random);
  while (bits < surplus) bits = reprise_random_bits(random);
  return bits % count;
}

/* Draws a whole number from `low` to `high`, both included and each as likely. It returns `low` if
 * `high` is less. */
static inline int64_t reprise_random_integer(reprise_random* random, int64_t low, int64_t high) {
  if (high < low) return low;
  const uint64_t span = (uint64_t)high - (uint64_t)low;
  return (int64_t)((uint64_t)low + (span == UINT64_MAX ? reprise_random_bits(random)
                                                       : reprise_random_below(random, span + 1)));
}

/* Draws a real number that is at least 0 and below 1. */
static inline double reprise_random_fraction(reprise_random* random) {
  return (double)(reprise_random_bits(random) >> 11) * 0x1p-53;
}

/* Draws a real number from `low` to `high`, uniformly. It returns `low` if `high` is less. */
static inline double reprise_random_real(reprise_random* random, double low, double high) {
  const double drawn = reprise_lerp(low, high, reprise_random_fraction(random));
  return reprise_max(reprise_min(drawn, high), low);
}

/* Returns 1 with this probability, and else 0. */
static inline int reprise_random_chance(reprise_random* random, double probability) {
  return reprise_random_fraction(random) < probability;
}

/* Draws a point on the circle with this radius about the origin. */
static inline reprise_detail_sine_cosine reprise_detail_on_circle(reprise_random* random,
                                                                  double radius) {
  reprise_detail_sine_cosine point =
      reprise_detail_sin_cos(2 * REPRISE_PI * reprise_random_fraction(random));
  point.sine *= radius;
  point.cosine *= radius;
  return point;
}

/* Draws a vector of length 1, with every direction as likely. */
static inline reprise_vec3 reprise_random_direction(reprise_random* random) {
  /* By Archimedes' theorem, slices of a sphere that have the same height have the same area. */
  const double y = 2 * reprise_random_fraction(random) - 1;
  const reprise_detail_sine_cosine around =
      reprise_detail_on_circle(random, reprise_sqrt((1 - y) * (1 + y)));
  return reprise_vec3_make(around.cosine, y, around.sine);
}

/* Draws a rotation, with every one as likely, by Shoemake's method. */
static inline reprise_quat reprise_random_rotation(reprise_random* random) {
  const double share = reprise_random_fraction(random);
  const reprise_detail_sine_cosine a = reprise_detail_on_circle(random, reprise_sqrt(1 - share));
  const reprise_detail_sine_cosine b = reprise_detail_on_circle(random, reprise_sqrt(share));
  return reprise_quat_make(a.sine, a.cosine, b.sine, b.cosine);
}

#endif
