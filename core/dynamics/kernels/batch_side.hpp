// The bodies on one side of a batch of constraints.
#pragma once

#include "dynamics/kernels/transposes.hpp"
#include "dynamics/locks.hpp"

namespace reprise::REPRISE_ISA {

REPRISE_INLINE ConstraintItem item_in(const GroupData& group, const Batch& batch, int lane) {
  return group.items[batch.first + Index(lane)];
}

/// A row's linear locks, and by its sign whether constraints may write to the row.
REPRISE_INLINE Real locks_code(Real locks, bool dynamic) { return dynamic ? locks : -1 - locks; }
REPRISE_INLINE Wide locks_of(Wide code) { return max(code, Real(-1) - code); }

struct SideMass {
  Wide inverse_mass;
  WideSym inverse_inertia;
  Wide locks_code;

  /// The lanes whose bodies are dynamic.
  REPRISE_INLINE unsigned writable() const { return bits(locks_code >= Real(0)); }
  /// The inverse mass along each axis, which is 0 along a locked one. Constraints size their
  /// impulses by `inverse_mass` regardless, which errs on the gentle side and is never singular.
  REPRISE_INLINE WideVec mobility() const { return inverse_mass * free_axes(locks_of(locks_code)); }
  REPRISE_INLINE bool any_locked() const { return any(locks_of(locks_code) > Real(0)); }
};

struct SideRows {
  const RowHandle* handles;
  unsigned writable;

  REPRISE_INLINE RowHandle operator[](int lane) const { return handles[lane]; }
  REPRISE_INLINE SideMass mass(const GroupData& group) const {
    const QuadPair* masses = group.inverse_mass;
    const WideQuat first = gather([&](int lane) { return &handles[lane].in(masses).first; });
    const WideQuat rest = gather([&](int lane) { return &handles[lane].in(masses).second; });
    return {first.x, {first.y, first.z, first.w, rest.x, rest.y, rest.z}, rest.w};
  }
  REPRISE_INLINE WideQuat rotation(const GroupData& group) const {
    return gather([&](int lane) { return &handles[lane].in(group.rotation); });
  }
  REPRISE_INLINE const RigidBody& body(const GroupData& group, int lane) const {
    return group.bodies[handles[lane].in(group.slot_of_row)];
  }
  REPRISE_INLINE Twist read(const QuadPair* values) const {
    return gather_twist([&](int lane) { return &handles[lane].in(values); });
  }
  REPRISE_INLINE void write(QuadPair* values, const Twist& twist) const {
    scatter_twist([values, own = handles](int lane) { return &own[lane].in(values); }, writable,
                  twist);
  }
};

REPRISE_INLINE WideVec at_arm(const Twist& twist, WideVec arm) {
  return twist.linear + cross(twist.angular, arm);
}

/// Of joints or wheels.
struct BatchSide {
  SideRows rows;
  /// From the centre of mass to where the constraint acts, in the world's axes.
  WideVec arm;
  /// These are as in SideMass.
  Wide inverse_mass;
  WideVec mobility;
  WideSym inverse_inertia;

  REPRISE_INLINE void bind(const GroupData& group, const RowHandle* handles) {
    rows.handles = handles;
    const SideMass given = rows.mass(group);
    rows.writable = given.writable();
    inverse_mass = given.inverse_mass;
    mobility = given.mobility();
    inverse_inertia = given.inverse_inertia;
  }

  REPRISE_INLINE WideVec at_arm(const Twist& twist) const {
    return REPRISE_ISA::at_arm(twist, arm);
  }
};

/// Gives b an impulse at its arm, and a its opposite.
REPRISE_INLINE void exchange(const BatchSide& a, Twist& velocity_a, const BatchSide& b,
                             Twist& velocity_b, WideVec impulse) {
  velocity_a.linear -= multiply(a.mobility, impulse);
  velocity_a.angular -= a.inverse_inertia * cross(a.arm, impulse);
  velocity_b.linear += multiply(b.mobility, impulse);
  velocity_b.angular += b.inverse_inertia * cross(b.arm, impulse);
}

}  // namespace reprise::REPRISE_ISA
