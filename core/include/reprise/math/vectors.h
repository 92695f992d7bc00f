/* This header holds the operations on reprise_vec3. */
#ifndef REPRISE_MATH_VECTORS_H
#define REPRISE_MATH_VECTORS_H

#include "reprise.h"
#include "reprise/math/reals.h"

/* Returns the vector with these components. */
static inline reprise_vec3 reprise_vec3_make(double x, double y, double z) {
  const reprise_vec3 v = {x, y, z};
  return v;
}

/* Returns a + b. */
static inline reprise_vec3 reprise_vec3_add(reprise_vec3 a, reprise_vec3 b) {
  return reprise_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

/* Returns a - b. */
static inline reprise_vec3 reprise_vec3_subtract(reprise_vec3 a, reprise_vec3 b) {
  return reprise_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

/* Returns -v. */
static inline reprise_vec3 reprise_vec3_negate(reprise_vec3 v) {
  return reprise_vec3_make(-v.x, -v.y, -v.z);
}

/* Returns the vector multiplied by a number. */
static inline reprise_vec3 reprise_vec3_scale(reprise_vec3 v, double factor) {
  return reprise_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

/* Returns the vector divided by a number. */
static inline reprise_vec3 reprise_vec3_divide(reprise_vec3 v, double divisor) {
  return reprise_vec3_make(v.x / divisor, v.y / divisor, v.z / divisor);
}

/* Returns the dot product. */
static inline double reprise_vec3_dot(reprise_vec3 a, reprise_vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Returns the right-handed cross product. */
static inline reprise_vec3 reprise_vec3_cross(reprise_vec3 a, reprise_vec3 b) {
  return reprise_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Returns the square of the vector's length. */
static inline double reprise_vec3_length_squared(reprise_vec3 v) { return reprise_vec3_dot(v, v); }

/* Returns the vector's length. */
static inline double reprise_vec3_length(reprise_vec3 v) {
  return reprise_sqrt(reprise_vec3_length_squared(v));
}

/* Returns the distance between two points. */
static inline double reprise_vec3_distance(reprise_vec3 a, reprise_vec3 b) {
  return reprise_vec3_length(reprise_vec3_subtract(a, b));
}

/* Returns whether a sum of squares has neither vanished nor overflowed, and is not NaN. */
static inline int reprise_detail_is_normal(double square) {
  return square >= DBL_MIN && square <= DBL_MAX;
}

/* Returns the vector's direction, with a length of 1. It returns zero if the vector is zero or not
 * finite, or its length is outside about 1e-154 to 1e154. */
static inline reprise_vec3 reprise_vec3_normalize(reprise_vec3 v) {
  const double square = reprise_vec3_length_squared(v);
  return reprise_detail_is_normal(square) ? reprise_vec3_divide(v, reprise_sqrt(square))
                                          : reprise_vec3_make(0, 0, 0);
}

/* Returns the vector, shortened to `limit` if it is longer. It returns zero if the vector's length
 * is not finite, so it is safe for a player's input. */
static inline reprise_vec3 reprise_vec3_clamp_length(reprise_vec3 v, double limit) {
  if (reprise_vec3_length(v) <= limit) return v;
  return reprise_vec3_scale(reprise_vec3_normalize(v), reprise_max(limit, 0));
}

/* Returns the point at the fraction `t` of the way from `a` to `b`. */
static inline reprise_vec3 reprise_vec3_lerp(reprise_vec3 a, reprise_vec3 b, double t) {
  return reprise_vec3_add(reprise_vec3_scale(a, 1 - t), reprise_vec3_scale(b, t));
}

/* Returns a vector of length 1 at a right angle to `v`, or zero if `v` is zero. */
static inline reprise_vec3 reprise_vec3_perpendicular(reprise_vec3 v) {
  return reprise_vec3_normalize(reprise_abs(v.x) > reprise_abs(v.y)
                                    ? reprise_vec3_make(v.z, 0, -v.x)
                                    : reprise_vec3_make(0, -v.z, v.y));
}

#endif
