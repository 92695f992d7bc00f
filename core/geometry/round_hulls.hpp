// Hulls that stand in for round solids. Both are centred on the y axis, from -half_height to
// half_height, with a corner toward +x. They throw as build_hull does.
#pragma once

#include "geometry/hull.hpp"

namespace reprise {

Hull build_cylinder(double radius, double half_height, std::uint32_t sides);
/// Its tip is at the top.
Hull build_cone(double radius, double half_height, std::uint32_t sides);

}  // namespace reprise
