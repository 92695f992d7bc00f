// How far apart two convex things are, and how far one can move in a straight line before they
// meet. All in double, in any frame that both are near.
#pragma once

#include <optional>

#include "collision/gjk.hpp"

namespace reprise {

struct PlacedCore {
  ConvexCore core;
  CorePose pose;

  /// The greatest dot(direction, point) of the thing, for a unit direction.
  double reach(Position direction) const;
};

/// An axis-aligned box, in double.
struct Region {
  Position centre, half_extents;
};

Region region_around(const PlacedCore& thing);
/// Around a region and all that it passes over.
Region swept_region(const Region& region, Position translation);
/// A float box that holds the region when it is moved by `origin`.
Aabb box_around(const Region& region, Position origin = {});

struct Proximity {
  /// Between the surfaces. At most 0 if they overlap.
  double gap;
  /// Unit, out of the obstacle. Zero if the cores overlap; then the rest says only that much.
  Position normal;
  /// On the obstacle's surface.
  Position point;
};

Proximity proximity(const PlacedCore& mover, const PlacedCore& obstacle);

/// The same, but where the cores overlap it gives a way out: the shortest along the normals of the
/// obstacle's faces and the frame's axes.
Proximity proximity_with_depth(const PlacedCore& mover, const PlacedCore& obstacle);

struct Meeting {
  double fraction;
  Proximity at;
};

/// The first fraction of the translation at which the gap closes to `target`, within a micrometre.
/// `start` is their proximity now, and must have a normal. A mover that starts that close meets the
/// obstacle only if it heads further in. Nothing is given past `limit`, which changes no other
/// result.
std::optional<Meeting> first_meeting(const PlacedCore& mover, Position translation,
                                     const PlacedCore& obstacle, const Proximity& start,
                                     double target, double limit);

}  // namespace reprise
