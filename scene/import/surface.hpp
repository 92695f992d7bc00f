// Triangles, and the hulls that stand in for them where a shape must be convex.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scene/import/node_transform.hpp"

namespace reprise::gltf {

struct Surface {
  std::vector<Position> points;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Joins points that coincide, and drops triangles with no area.
Surface welded(const Surface& surface);
/// Returns the points of each connected component. The surface must be welded.
std::vector<std::vector<Position>> connected_components(const Surface& surface);

/// Reduces the points to no more than a hull accepts, with nearly the same hull.
std::vector<Position> decimated(std::vector<Position> points);
/// Returns points that enclose a volume, around points that are flat.
std::vector<Position> thickened(const std::vector<Position>& points);

/// Points whose hull is a cylinder or a cone along y, with its corners on the two circles.
std::vector<Position> frustum_points(double bottom_radius, double top_radius, double half_height,
                                     std::uint32_t sides);
/// Points on two balls at y = ±`half_height`, few enough for their hull to keep them all.
std::vector<Position> capsule_points(double bottom_radius, double top_radius, double half_height);

}  // namespace reprise::gltf
