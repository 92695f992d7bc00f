// Distance queries and linear shape casts between two convex shapes. They work in double, in any
// frame that both shapes are near.
#pragma once

#include <optional>

#include "collision/gjk.hpp"
#include "math/function_ref.hpp"

namespace reprise {

struct PlacedCore {
  ConvexCore core;
  CorePose pose;

  /// The support distance: the greatest dot(direction, point) over the shape, for a unit direction.
  double reach(Position direction) const;
};

/// An axis-aligned box, in double.
struct Region {
  Position centre, half_extents;
};

Region region_around(const PlacedCore& thing);
/// The box around a region and all that it passes over.
Region swept_region(const Region& region, Position translation);
/// A float box that holds the region when it is moved by `origin`.
Aabb box_around(const Region& region, Position origin = {});

struct Proximity {
  /// The distance between the surfaces. It is at most 0 if they overlap.
  double gap;
  /// The unit normal out of the obstacle. It is zero if the cores overlap, and the other members
  /// then tell no more than that.
  Position normal;
  /// The closest point on the obstacle's surface.
  Position point;
};

Proximity proximity(const PlacedCore& mover, const PlacedCore& obstacle, WorkMeter meter = {});

/// The same, but where the cores overlap it gives a way out: the shortest along the normals of the
/// obstacle's faces and the frame's axes.
Proximity proximity_with_depth(const PlacedCore& mover, const PlacedCore& obstacle);
/// That way out, for cores that are known to overlap.
Proximity way_out_of_core(const PlacedCore& mover, const PlacedCore& obstacle);

struct CastHit {
  double fraction;
  Proximity at;
};

/// The first fraction of the translation at which the gap closes to `target`, within a micrometre.
/// `start` is their proximity now, and must have a normal. A mover that starts that close meets the
/// obstacle only if it heads further in. Nothing is given past `limit`, which changes no other
/// result.
std::optional<CastHit> linear_cast(const PlacedCore& mover, Position translation,
                                   const PlacedCore& obstacle, const Proximity& start,
                                   double target, double limit, WorkMeter meter = {});

/// The same, where `measure(shift, guess)` gives the proximity of the mover when it has moved by
/// `shift`, and `guess` is near its normal.
std::optional<CastHit> close_gap(Position translation, const Proximity& start, double target,
                                 double limit, FunctionRef<Proximity(Position, Position)> measure);

}  // namespace reprise
