// Triangles, and the hulls that stand in for them where a shape must be convex.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scene/import/placement.hpp"

namespace reprise::gltf {

struct Surface {
  std::vector<Position> points;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Joins points that coincide, and drops triangles with no area.
Surface welded(const Surface& surface);
/// The points of each piece that shares none with another. The surface must be welded.
std::vector<std::vector<Position>> pieces_of(const Surface& surface);

/// No more points than a hull takes, with nearly the same hull.
std::vector<Position> thinned(std::vector<Position> points);
/// Points that enclose a volume, around some that do not.
std::vector<Position> thickened(const std::vector<Position>& points);

/// Points whose hull is a cylinder or a cone along y, with its corners on the two circles.
std::vector<Position> frustum_points(double bottom_radius, double top_radius, double half_height,
                                     std::uint32_t sides);
/// Points on two balls at y = ±`half_height`, few enough for their hull to keep them all.
std::vector<Position> capsule_points(double bottom_radius, double top_radius, double half_height);

}  // namespace reprise::gltf
