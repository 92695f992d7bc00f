// The limits and drives that every kind of joint is made of, beside its point constraint.
#pragma once

#include "dynamics/kernels/batch_side.hpp"

namespace reprise::REPRISE_ISA {

/// The end of a range that has none.
inline constexpr Real unbounded = Real(1e9);

/// Friction, spring and motor, which are solved in that order.
inline constexpr int row_drive_count = int(TermRole::Limit);

/// An error that its load does not account for closes at this share of the usual rate.
inline constexpr Real excess_closing_share = Real(0.15);

/// The rate at which a joint closes its error, given its impulse and its mass times its error. When
/// an island's substeps rise, its joints are left more open than the stiffer springs would be, and
/// closing them at once would throw the load, as a bow does an arrow.
REPRISE_INLINE Wide closing_rate(const StepParameters& step, Wide impulse, Wide mass_error) {
  const Softness soft = step.joint;
  const Wide accounted = ((1 - soft.scale) / (soft.scale * soft.rate)) * impulse;
  const Wide share =
      select(accounted < mass_error, accounted / max(mass_error, Wide(tiny)), Real(1));
  return soft.rate * (excess_closing_share + (1 - excess_closing_share) * share);
}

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

  /// Gives the change of impulse. Only a length adds up along a chain, and has a `closing_rate`.
  template <bool Relax, bool IsLength = false>
  REPRISE_INLINE Wide solve(const StepParameters& step, Wide speed) {
    const Wide free = impulse - mass * speed;
    const WideMask ranged = low < high;
    // A bound that is still ahead may be reached in this substep; one that is passed is a spring.
    const auto against = [&](Wide push, Wide room) {
      const WideMask ahead = ranged && room > Real(0);
      Wide rate = Relax ? Real(0) : step.joint.rate;
      if (!Relax && IsLength && step.closes_slowly)
        rate = closing_rate(step, abs(impulse), abs(mass * room));
      rate = select(ahead, step.inverse_h, rate);
      const Wide needed = max(push - mass * (rate * room), Wide(0));
      return Relax ? needed : select(ahead, needed, step.joint.scale * needed);
    };
    const Wide next = against(free, value - low) - against(-free, high - value);
    const Wide change = next - impulse;
    impulse = next;
    return change;
  }
};

REPRISE_INLINE void set_row(Row& row, int lane, Real low, Real high, Real impulse) {
  row.used.set(lane, 1);
  row.low.set(lane, low);
  row.high.set(lane, high);
  row.impulse.set(lane, impulse);
}

REPRISE_INLINE Wide bounded(Wide impulse, Wide max_impulse) {
  return clamp(impulse, -max_impulse, max_impulse);
}
REPRISE_INLINE WideVec bounded(WideVec impulse, Wide max_impulse) {
  const Wide size = length(impulse);
  return select(size > max_impulse, (max_impulse / max(size, Wide(tiny))) * impulse, impulse);
}

/// A friction, spring or motor on one coordinate (V and M are Wide) or on three (WideVec and
/// WideSym).
template <class V, class M>
struct Drive {
  /// The greatest impulse in a substep. 0 in the lanes that have no such drive.
  Wide max_impulse;
  /// Of a spring: the share of its error that it closes in a second, and how much speed an impulse
  /// leaves unopposed, as a share of what the impulse causes (Catto, "Soft Constraints", GDC 2011).
  Wide rate, softness;
  V goal;
  M compliance, mass;
  /// The speed that is wanted now, and that which was wanted when the substep began.
  V wanted, was_wanted;
  V impulse;

  /// Gives the change of impulse.
  template <bool Relax>
  REPRISE_INLINE V solve(TermRole role, V speed) {
    V excess = speed - wanted;
    if (role == TermRole::Spring) {
      // The step is implicit in the error at its start, so the second pass solves the same
      // equation.
      if constexpr (!Relax) was_wanted = wanted;
      excess = (speed - was_wanted) + compliance * impulse;
    }
    const V next =
        select(max_impulse > Real(0), bounded(impulse - mass * excess, max_impulse), V{});
    const V change = next - impulse;
    impulse = next;
    return change;
  }
};

/// The drives of one coordinate, by role. Only those whose bit is set in `terms` hold values.
template <class V, class M>
struct Drives {
  /// The change of speed for an impulse.
  M mobility;
  Drive<V, M> of[row_drive_count];

  template <bool Relax>
  REPRISE_INLINE V solve(TermBits terms, Coordinate coordinate, V speed) {
    V total{};
    for (int role = 0; role < row_drive_count; ++role) {
      if ((terms & term_bit(coordinate, TermRole(role))) == 0) continue;
      const V change = of[role].template solve<Relax>(TermRole(role), speed);
      speed += mobility * change;
      total += change;
    }
    return total;
  }

  REPRISE_INLINE V impulse(TermBits terms, Coordinate coordinate) const {
    V total{};
    for (int role = 0; role < row_drive_count; ++role) {
      if ((terms & term_bit(coordinate, TermRole(role))) != 0) total += of[role].impulse;
    }
    return total;
  }
};

}  // namespace reprise::REPRISE_ISA
