// The one-dimensional rows that every kind of joint is made of, beside its point constraint.
#pragma once

#include "dynamics/kernels/batch_side.hpp"
#include "math/trigonometry.hpp"

namespace reprise::REPRISE_ISA {

/// The end of a range that has none.
inline constexpr Real unbounded = Real(1e9);

/// A narrower cone has a rim too sharp for one row to follow.
inline constexpr Real least_swing_rad = Real(0.005);

/// Keeps one coordinate between two bounds. Equal bounds lock it.
struct Row {
  Wide low, high;
  /// 1 in the lanes that use the row, otherwise 0.
  Wide used;
  Wide value;
  /// The coordinate changes at the relative velocity along this.
  WideVec axis;
  Wide mass;
  Wide impulse;

  /// Gives the change of impulse.
  template <bool Relax>
  REPRISE_INLINE Wide solve(const StepParameters& step, Wide speed) {
    const Wide free = impulse - mass * speed;
    const WideMask ranged = low < high;
    // A bound that is still ahead may be reached in this substep; one that is passed is a spring.
    const auto against = [&](Wide push, Wide room) {
      const WideMask ahead = ranged && room > Real(0);
      const Wide rate = select(ahead, step.inverse_h, Relax ? Real(0) : step.joint.rate);
      const Wide needed = max(push - mass * (rate * room), Wide(0));
      return Relax ? needed : select(ahead, needed, step.joint.scale * needed);
    };
    const Wide next = against(free, value - low) - against(-free, high - value);
    const Wide change = next - impulse;
    impulse = next;
    return change;
  }
};

/// An angle, and the axis along which relative spin changes it, in frame a.
struct Angle {
  Wide value;
  WideVec axis;
};

// Below, `q` is frame b's rotation in frame a, and `z` is b's z axis there.

/// Twice the x or y of `q`. Both are zero exactly when the z axes agree.
REPRISE_INLINE Angle misalignment_about_x(WideQuat q) { return {q.x + q.x, {q.w, q.z, -q.y}}; }
REPRISE_INLINE Angle misalignment_about_y(WideQuat q) { return {q.y + q.y, {-q.z, q.w, q.x}}; }

/// The turn about z that is left once the swing is taken out, within pi of `middle`.
REPRISE_INLINE Angle twist_angle(WideQuat q, WideVec z, Wide middle) {
  const Wide half = angle_of(q.z, q.w);
  Wide angle = half + half;
  angle -= select(angle - middle > pi, 2 * pi, Real(0));
  angle += select(angle - middle < -pi, 2 * pi, Real(0));
  // The twist has no meaning when b points straight back; the floor keeps its axis finite there.
  const Wide scale = Real(1) / max(Real(1) + z.z, Wide(Real(0.01)));
  return {angle, {scale * z.x, scale * z.y, scale * (Real(1) + z.z)}};
}

/// How far the swing's rotation vector lies outside the ellipse with the given inverse half-axes,
/// to first order. Negative inside.
REPRISE_INLINE Angle swing_excess(WideVec z, Wide inverse_x, Wide inverse_y) {
  const Wide sine = sqrt(z.x * z.x + z.y * z.y);
  const WideMask leaning = sine > Real(1e-6);
  const Wide inverse_sine = Real(1) / max(sine, Wide(Real(1e-6)));
  const Wide angle = angle_of(sine, z.z);
  // The unit axis of the swing.
  const Wide ex = select(leaning, -(z.y * inverse_sine), Real(1));
  const Wide ey = select(leaning, z.x * inverse_sine, Real(0));
  // The ellipse's outward normal, along that axis and across it.
  const Wide gx = ex * inverse_x * inverse_x, gy = ey * inverse_y * inverse_y;
  const Wide along = gx * ex + gy * ey, across = gy * ex - gx * ey;
  const Wide inverse_size = Real(1) / sqrt(along * along + across * across);
  // Spin about this direction carries z around the cone, at 1 / sine of its rate.
  const WideVec around{-(z.z * ey), z.z * ex, sine};
  const Wide stretch = select(leaning, min(angle * inverse_sine, Wide(100)), Real(1));
  return {(angle * along - sqrt(along)) * inverse_size,
          (along * inverse_size) * WideVec{ex, ey, Real(0)} +
              (across * inverse_size * stretch) * around};
}

}  // namespace reprise::REPRISE_ISA
