// What making a patch and continuing one are tuned by.
#pragma once

#include "collision/tolerances.hpp"

namespace reprise {

/// The share in the patch's centre of a point at the edge of the margin, against 1 for one that
/// touches. Friction acts at the centre, so it should lie among the points that bear load.
inline constexpr Real least_point_weight = Real(0.01);

/// Patches whose normals are within about 18 degrees are the same patch.
inline constexpr Real same_patch_cosine = Real(0.95);

/// A point whose feature is new continues an old one that was this near.
inline constexpr Real same_point_distance_m = 4 * linear_slop_m;

}  // namespace reprise
