#include "geometry/aabb_tree.hpp"

namespace reprise {

SlabSegment::SlabSegment(Position origin, Position translation, Position half_extents) {
  // Twice the error of one rounding to float. The origin is rounded once, and a fraction four
  // times on its way to a comparison.
  constexpr double rounding = 1.0 / (1 << 23);
  // A segment in the plane of a face is then inside it by so much that the slowest crossing takes
  // longer than the whole segment, and no product is zero times infinity.
  constexpr double least_thickness_m = 1e-20;
  constexpr double least_travel_m = 1e-30;
  for (int axis = 0; axis < 3; ++axis) {
    const double travel = translation[axis];
    const double half = half_extents[axis];
    const double thickness =
        half + rounding * (abs(origin[axis]) + half + 4 * abs(travel)) + least_thickness_m;
    origin_low_[axis] = float(origin[axis] - thickness);
    origin_high_[axis] = float(origin[axis] + thickness);
    inverse_[axis] = float(1 / (abs(travel) < least_travel_m ? least_travel_m : travel));
  }
}

}  // namespace reprise
