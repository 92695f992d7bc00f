// Continuous collision: how far two colliders can move before they meet.
#pragma once

#include "geometry/collider.hpp"

namespace reprise {

/// A collider carried by a body through one tick. The body's centre moves in a straight line and
/// its rotation by `blend`.
struct Sweep {
  /// The collider's frame, from the body's centre of mass.
  Transform local;
  /// The body's centre and rotation, in a frame that both sweeps of a pair share.
  Transform start, end;
};

inline bool turns(const Sweep& sweep) {
  const Quat a = sweep.start.rotation, b = sweep.end.rotation;
  return !(a.vector() == b.vector() && a.w == b.w);
}

/// What changes which meetings of two colliders are impacts.
struct SweepRules {
  /// The direction of each one-way collider in its own frame, or zero.
  Vec3 mover_one_way{}, other_one_way{};
  /// Whether the two have a contact. A one-way pair that starts together without one is passing.
  bool in_contact = false;
  /// The mover is kept from sinking far into a mesh that it already touches.
  bool thin = false;
};

/// The fraction of the tick, at most `limit`, at which `mover` must stop so as not to pass into
/// `other`. Returns `limit` if it need not stop sooner. Only `other` may be a composite.
///
/// It stops about linear_slop_m short, where the next tick finds a contact. A pair that starts
/// that close is the solver's business, so that sliding and rolling are not held up; then only a
/// small ball at the mover's centre is swept, which keeps the centre from crossing a surface.
/// A centre that starts inside `other` is not held.
///
/// A graze is no impact: one at most a slop deep or, along a shallow path, a quarter of the mover's
/// inner radius. So `mover` may end that far inside.
///
/// The result is min(limit, f) for an f that does not depend on `limit`, so the order in which a
/// body meets its obstacles changes no bit.
Real time_of_impact(const Collider& mover, const Sweep& mover_sweep, const Collider& other,
                    const Sweep& other_sweep, Real limit, const SweepRules& rules = {});
/// The same, without first trying to prove a miss.
Real full_time_of_impact(const Collider& mover, const Sweep& mover_sweep, const Collider& other,
                         const Sweep& other_sweep, Real limit, const SweepRules& rules = {});

}  // namespace reprise
