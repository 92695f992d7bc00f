// What follows from where a vehicle's wheels are, and where its body's mass is.
#pragma once

#include <array>

#include "world/state/vehicle.hpp"

namespace reprise {

/// Tunings are stated for this gravity, in m/s^2.
inline constexpr Real standard_gravity = Real(9.81);

struct WheelLayout {
  /// How the wheels spread along the body's x or its z. Each counts by its share of the weight.
  struct Spread {
    Real middle = 0, variance = 0;
    /// The moment that takes all the load off the farthest wheel, divided by the weight. It is 0
    /// if the wheels are in one line.
    Real tipping_arm = 0;
  };

  /// The share of the weight that each wheel bears at rest. They add up to 1.
  std::array<Real, limits::max_wheels> shares{};
  Spread across, along;
  /// The sums of the shares of the wheels that drive, and of those with a handbrake.
  Real driven_share = 0, handbrake_share = 0;
  /// The z of the axle that the vehicle turns about, and from there to the farthest steered wheel.
  Real pivot = 0, wheelbase = 0;
  /// Of the centre of mass above the ground at rest.
  Real height = 0;
};

WheelLayout wheel_layout(const Vehicle& vehicle, const RigidBody& chassis);

/// A wheel's spring. It bears its share of the weight with the wheel at its `position`.
struct WheelSpring {
  /// In radians a second.
  Real frequency;
  /// How far below that position it is slack.
  Real droop;
};

/// `gravity` is the strength of the pull on the chassis.
WheelSpring wheel_spring(const VehicleTuning& tuning, const Wheel& wheel, Real gravity);

}  // namespace reprise
