/* This header holds the operations on reprise_quat. A rotation is a quaternion of length 1, and a
 * positive angle turns counter-clockwise as seen from the tip of the axis. */
#ifndef REPRISE_MATH_ROTATIONS_H
#define REPRISE_MATH_ROTATIONS_H

#include "reprise/math/trigonometry.h"
#include "reprise/math/vectors.h"

/* Returns the quaternion with these components. */
static inline reprise_quat reprise_quat_make(double x, double y, double z, double w) {
  const reprise_quat q = {x, y, z, w};
  return q;
}

/* Returns the rotation that does not turn. */
static inline reprise_quat reprise_quat_identity(void) { return reprise_quat_make(0, 0, 0, 1); }

static inline reprise_vec3 reprise_detail_vector_part(reprise_quat q) {
  return reprise_vec3_make(q.x, q.y, q.z);
}

static inline reprise_quat reprise_detail_from_parts(reprise_vec3 v, double w) {
  return reprise_quat_make(v.x, v.y, v.z, w);
}

/* Returns s a + t b. */
static inline reprise_quat reprise_detail_combine(double s, reprise_quat a, double t,
                                                  reprise_quat b) {
  return reprise_quat_make(s * a.x + t * b.x, s * a.y + t * b.y, s * a.z + t * b.z,
                           s * a.w + t * b.w);
}

/* Returns the dot product. */
static inline double reprise_quat_dot(reprise_quat a, reprise_quat b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

/* Returns the quaternion with a length of 1, or the identity if it is zero or not finite. */
static inline reprise_quat reprise_quat_normalize(reprise_quat q) {
  const double square = reprise_quat_dot(q, q);
  if (!reprise_detail_is_normal(square)) return reprise_quat_identity();
  const double length = reprise_sqrt(square);
  return reprise_quat_make(q.x / length, q.y / length, q.z / length, q.w / length);
}

/* Returns the rotation that undoes `q`. */
static inline reprise_quat reprise_quat_inverse(reprise_quat q) {
  return reprise_quat_make(-q.x, -q.y, -q.z, q.w);
}

/* Returns the rotation that turns by `b`, and then by `a`. */
static inline reprise_quat reprise_quat_multiply(reprise_quat a, reprise_quat b) {
  const reprise_vec3 u = reprise_detail_vector_part(a), v = reprise_detail_vector_part(b);
  const reprise_vec3 sum = reprise_vec3_add(reprise_vec3_scale(v, a.w), reprise_vec3_scale(u, b.w));
  return reprise_detail_from_parts(reprise_vec3_add(sum, reprise_vec3_cross(u, v)),
                                   a.w * b.w - reprise_vec3_dot(u, v));
}

/* Returns the vector turned by `q`. For a body's rotation, that takes it from the body's frame to
 * the world's. */
static inline reprise_vec3 reprise_quat_rotate(reprise_quat q, reprise_vec3 v) {
  const reprise_vec3 u = reprise_detail_vector_part(q);
  const reprise_vec3 t = reprise_vec3_scale(reprise_vec3_cross(u, v), 2);
  return reprise_vec3_add(reprise_vec3_add(v, reprise_vec3_scale(t, q.w)),
                          reprise_vec3_cross(u, t));
}

/* Returns the vector turned by the inverse of `q`. */
static inline reprise_vec3 reprise_quat_unrotate(reprise_quat q, reprise_vec3 v) {
  return reprise_quat_rotate(reprise_quat_inverse(q), v);
}

/* Returns the rotation by an angle in radians about an axis of any length. It returns the identity
 * if the axis is zero, or either is not finite. */
static inline reprise_quat reprise_quat_from_axis_angle(reprise_vec3 axis, double angle) {
  const reprise_vec3 unit = reprise_vec3_normalize(axis);
  if (reprise_vec3_length_squared(unit) == 0 || !reprise_is_finite(angle)) {
    return reprise_quat_identity();
  }
  const reprise_detail_sine_cosine half = reprise_detail_sin_cos(angle / 2);
  return reprise_detail_from_parts(reprise_vec3_scale(unit, half.sine), half.cosine);
}

/* Returns the angle by which a rotation turns, from 0 to pi. */
static inline double reprise_quat_angle(reprise_quat q) {
  return 2 * reprise_atan2(reprise_vec3_length(reprise_detail_vector_part(q)), reprise_abs(q.w));
}

/* Returns the unit axis about which a rotation turns by reprise_quat_angle, or +x if it does not
 * turn. */
static inline reprise_vec3 reprise_quat_axis(reprise_quat q) {
  const reprise_vec3 axis = reprise_vec3_normalize(reprise_detail_vector_part(q));
  if (reprise_vec3_length_squared(axis) == 0) return reprise_vec3_make(1, 0, 0);
  return q.w < 0 ? reprise_vec3_negate(axis) : axis;
}

/* Returns the smallest rotation that turns the direction `from` into the direction `to`. They may
 * have any length. It returns the identity if either is zero. */
static inline reprise_quat reprise_quat_between(reprise_vec3 from, reprise_vec3 to) {
  const reprise_vec3 a = reprise_vec3_normalize(from), b = reprise_vec3_normalize(to);
  if (reprise_vec3_length_squared(a) == 0) return reprise_quat_identity();
  /* For nearly opposite directions, their sum keeps the digits that 1 + dot(a, b) would lose. */
  const reprise_vec3 sum = reprise_vec3_add(a, b);
  const double square = reprise_vec3_length_squared(sum);
  /* A shorter sum is rounding error, so every axis at a right angle is as good. */
  if (square < 1e-30) return reprise_detail_from_parts(reprise_vec3_perpendicular(a), 0);
  return reprise_quat_normalize(reprise_detail_from_parts(reprise_vec3_cross(a, sum), square / 2));
}

/* Returns the rotation at the fraction `t` of the shorter way from `a` to `b`, at a steady rate. */
static inline reprise_quat reprise_quat_slerp(reprise_quat a, reprise_quat b, double t) {
  const double sign = reprise_quat_dot(a, b) < 0 ? -1 : 1;
  const double arc = reprise_quat_angle(reprise_quat_multiply(reprise_quat_inverse(a), b)) / 2;
  /* Below this, a sine equals its angle. */
  const int is_tiny = arc < 1e-9;
  const double of_a = is_tiny ? 1 - t : reprise_sin((1 - t) * arc);
  const double of_b = is_tiny ? t : reprise_sin(t * arc);
  return reprise_quat_normalize(reprise_detail_combine(of_a, a, sign * of_b, b));
}

#endif
