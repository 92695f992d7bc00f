// The lengths and angles that decide what a sweep takes for an impact.
#pragma once

#include "collision/tolerances.hpp"

namespace reprise {

inline constexpr double stop_gap_m = linear_slop_m;
/// How nearly a stop must reach its gap, as a part of that gap.
inline constexpr double stop_tolerance = 0.25;
/// Wider than any gap that a stop leaves, so that the same obstacle does not stop the next tick.
inline constexpr double touching_gap_m = 1.5 * stop_gap_m;

/// The deepest graze, which leaves the centre well outside.
inline constexpr double graze_per_inner_radius = 0.25;
/// A path that meets a surface more steeply than this (14 degrees) may sink only by a slop, since
/// pushing it out again adds energy to a bounce.
inline constexpr double max_graze_slope = 0.25;

/// The ball that is swept when the mover already touches. A resting body never sinks this far.
inline constexpr double ball_per_inner_radius = 0.25;
/// A centre is not carried nearer to a surface than this, lest rounding take it across. It is a
/// few spacings of a float at 500 m.
inline constexpr double min_centre_gap_m = 2e-4;

/// Triangles that meet at less than this angle (25 degrees) continue one surface.
inline constexpr double smooth_edge_cosine = 0.9;

/// Enough for an arm of 5 m to make half a turn while it stays a centimetre from the target.
inline constexpr int max_advancement_steps = 96;

}  // namespace reprise
