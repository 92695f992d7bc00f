// The bodies on one side of a batch of constraints.
#pragma once

#include "dynamics/kernels/wide.hpp"
#include "dynamics/locks.hpp"

namespace reprise::REPRISE_ISA {

/// Spare lanes repeat the first constraint, so that they compute on sound numbers, and are never
/// written back.
REPRISE_INLINE const Constraint& constraint_in(const GroupData& group, const Batch& batch,
                                               int lane) {
  return group.constraints[batch.first + Index(lane < batch.count ? lane : 0)];
}

struct BatchSide {
  Wide inverse_mass;
  /// The same along each axis, but 0 along a locked one. Constraints size their impulses by
  /// `inverse_mass` regardless, which errs on the gentle side and is never singular.
  WideVec mobility;
  WideSym inverse_inertia;
  /// From the centre of mass to where the constraint acts, in the world's axes.
  WideVec arm;
  Index rows[width];
  /// The lanes that hold a constraint whose body on this side is dynamic.
  unsigned writable;

  REPRISE_INLINE void bind(const GroupData& group, const Batch& batch, Index Constraint::* body) {
    writable = 0;
    for (int lane = 0; lane < width; ++lane) {
      rows[lane] = constraint_in(group, batch, lane).*body;
      writable |= unsigned(lane < batch.count && rows[lane] < group.dynamic_rows) << lane;
    }
    const WideQuat first = gather([&](int lane) { return &group.inverse_mass[rows[lane]].first; });
    const WideQuat rest = gather([&](int lane) { return &group.inverse_mass[rows[lane]].second; });
    inverse_mass = first.x;
    inverse_inertia = {first.y, first.z, first.w, rest.x, rest.y, rest.z};
    mobility = inverse_mass * free_axes(rest.w);
  }

  REPRISE_INLINE WideQuat rotation(const GroupData& group) const {
    return gather([&](int lane) { return &group.rotation[rows[lane]]; });
  }
  REPRISE_INLINE Twist read(const QuadPair* values) const {
    return gather_twist(values, [&](int lane) { return rows[lane]; });
  }
  REPRISE_INLINE void write(QuadPair* values, const Twist& twist) const {
    if (writable != 0) scatter_twist(values, [&](int lane) { return rows[lane]; }, writable, twist);
  }

  REPRISE_INLINE WideVec at_arm(const Twist& twist) const {
    return twist.linear + cross(twist.angular, arm);
  }
};

/// Gives b an impulse at its arm and an angular one, and a their opposites.
REPRISE_INLINE void exchange(const BatchSide& a, Twist& velocity_a, const BatchSide& b,
                             Twist& velocity_b, WideVec impulse, WideVec angular) {
  velocity_a.linear -= multiply(a.mobility, impulse);
  velocity_a.angular -= a.inverse_inertia * (cross(a.arm, impulse) + angular);
  velocity_b.linear += multiply(b.mobility, impulse);
  velocity_b.angular += b.inverse_inertia * (cross(b.arm, impulse) + angular);
}

}  // namespace reprise::REPRISE_ISA
