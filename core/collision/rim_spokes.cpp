#include "collision/rim_spokes.hpp"

#include "collision/tolerances.hpp"

namespace reprise {
namespace {

/// The two front points miss the depth of the lowest by this share of the radius, but by no less
/// than the length. Points that are any closer together let a small cylinder sway sideways.
constexpr double sag_per_radius = 1e-4, least_sag_m = 2e-5;
/// From a tilt of 3 degrees the lowest point is steady, and the cylinder can roll on it.
constexpr double rolling_tilt_sine = 0.05;
constexpr double cosine_of_an_eighth_turn = 0.70710678118654752;

}  // namespace

RimSpokes square_of_spokes(Position axis, Position first) {
  const Position second = cross(axis, first);
  return {first, second, -first, -second};
}

RimSpokes rim_spokes(const TiltedCap& cap) {
  const Position hinge = cross(cap.axis, cap.down);
  const double sine = length(hinge), rise = cap.radius * sine;
  const double sag = min(max(sag_per_radius * cap.radius, least_sag_m), cap.tolerance / 2);
  // A contact is soft, so a cap that is sunk all round has not lifted, though it may be tilted.
  const double lift = rise - clamp(rise - cap.height, 0, double(linear_slop_m)) / 2;
  if ((1 - cosine_of_an_eighth_turn) * lift <= sag) {
    return square_of_spokes(cap.axis, perpendicular(cap.axis));
  }
  const Position aside = hinge / sine, lowest = cross(aside, cap.axis);
  if (sine > rolling_tilt_sine) return square_of_spokes(cap.axis, lowest);
  const double ahead = 1 - sag / lift, apart = sqrt(1 - ahead * ahead);
  return {ahead * lowest + apart * aside, cosine_of_an_eighth_turn * (aside - lowest),
          -cosine_of_an_eighth_turn * (aside + lowest), ahead * lowest - apart * aside};
}

}  // namespace reprise
