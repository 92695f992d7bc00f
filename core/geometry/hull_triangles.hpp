// The exactly convex, triangulated hull of points on an integer grid.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/work_meter.hpp"
#include "math/vec3.hpp"

namespace reprise {

/// Points may differ by this many steps along an axis, so that a double holds the cross product of
/// two differences exactly.
inline constexpr double hull_grid_steps = 1 << 25;

struct HullTriangle {
  /// Indices of points, counter-clockwise seen from outside.
  std::array<Index, 3> corners;
  /// The triangle across the edge from each corner to the next.
  std::array<Index, 3> neighbours;
  /// Outward and unit.
  Position normal;
  double area;
};

/// The initial simplex of Quickhull: four points that span much of a set.
struct HullSeed {
  std::array<Index, 4> corners;
  /// The distance of the third corner from the line of the first two, and that of the fourth from
  /// the plane of the others. If the first distance is 0, so is the second.
  double width, thickness;
};

/// The points have whole coordinates, and there is at least one.
HullSeed find_hull_seed(std::span<const Position> points);

/// Grows the seed, which must be at least a step thick, until no point is more than `tolerance`
/// outside or there are limits::max_hull_vertices corners.
std::vector<HullTriangle> triangulate_hull(std::span<const Position> points, const HullSeed& seed,
                                           double tolerance, WorkMeter meter);

}  // namespace reprise
