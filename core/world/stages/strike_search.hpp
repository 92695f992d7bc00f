// The search for what a body hits in a part of a tick, among bodies that nothing can deflect.
#pragma once

#include "world/stages/swept_paths.hpp"

namespace reprise {

/// A dynamic body's straight flight from a fraction of the tick to its end.
struct StrikeLeg {
  Real time;
  Motion from, to;
};

/// The first impact of a leg.
struct LegImpact {
  /// A fraction of the tick. It is 1 if there is no impact.
  Real time = 1;
  Index shape = no_index, other = no_index;
};

/// The part of a motion that leads to `fraction` of the way between two others.
Motion motion_between(const Motion& from, const Motion& to, Real fraction);
/// How far a static or kinematic body has come by a fraction of the tick. It may turn by up to a
/// whole turn.
Motion motion_until(const Body& body, const Motion& motion, Real time);

/// Around a shape of a kinematic body, all along its motion.
Aabb striker_bounds(const Shape& shape, const Body& body, const Motion& motion);

/// Whether a striker's shape moves against a body by more than their contact can deal with.
bool outruns_contact(const WorldState& world, const Body& body, const Motion& motion,
                     const Shape& striker, const Motion& striker_motion);

/// The fraction of the tick at which a shape on a leg hits one of a static or kinematic body, or 1.
/// `in_contact` is as in SweepRules.
Real time_of_strike(const WorldState& world, const Shape& shape, const StrikeLeg& leg,
                    const Shape& other, const Motion& other_motion, bool in_contact);

/// The first impact among static and kinematic shapes. `met` lists the body's earlier ones.
LegImpact first_impact(const WorldState& world, Index body, const StrikeLeg& leg,
                       std::span<const Strike> met);

}  // namespace reprise
