// Chooses the four points that stand for the rim of a cap that lies nearly flat on a plane.
//
// A square holds a weight up to 0.71 of the radius from the middle, and a true rim up to all of it.
// The lowest point would hold the rest. But at a slight tilt that point runs round the rim faster
// than a tick can follow, and shakes the cylinder. So the square stays as it is while the cap is
// level, and as the cap lifts, two of its points close in on the lowest from either side.
#pragma once

#include <array>

#include "math/vec3.hpp"

namespace reprise {

/// Unit vectors from the middle of the cap, in order around it.
using RimSpokes = std::array<Position, 4>;

struct TiltedCap {
  /// Unit, and square to the cap.
  Position axis;
  double radius;
  /// The plane's unit normal, of the sign that leans toward the cap's lowest point.
  Position down;
  /// The height of the cap's middle above the plane.
  double height;
  /// The points may miss the depth of the lowest by less than this.
  double tolerance;
};

RimSpokes rim_spokes(const TiltedCap& cap);
RimSpokes square_of_spokes(Position axis, Position first);

}  // namespace reprise
