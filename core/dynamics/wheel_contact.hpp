#pragma once

#include "math/vec3.hpp"

namespace reprise {

/// What a wheel's turning inertia weighs at its tread, as a share of the mass that it bears. It is
/// light, so that a body's own speed tells nearly all of its energy.
inline constexpr Real tread_mass_share = Real(0.015);

/// A wheel on the ground for one tick, which the solver takes to be a plane. Body a is the ground
/// and body b the chassis. Every force is divided by `mass`, so the numbers are alike for a toy and
/// a lorry. The kernels load the fields four reals at a time.
struct WheelContact {
  /// A direction in which the wheel pushes the chassis, in the world's axes.
  struct Axis {
    Vec3 direction{};
    /// The speed of a conveyor along it.
    Real belt_speed = 0;
    /// The moment of a unit push about the chassis's centre of mass.
    Vec3 moment{};
    /// The share of the reaction that the ground takes. See `reaction_share`.
    Real ground_share = 1;
  };
  /// A spring that turns the chassis alone.
  struct Balance {
    Vec3 axis{};
    /// How far the chassis leans about the axis, in radians.
    Real lean = 0;
  };

  Axis normal, forward, side;
  /// From the ground's centre of mass to the wheel's point on it.
  Vec3 ground_arm{};
  /// The part of the chassis's mass that this wheel bears at rest.
  Real mass = 0;

  /// The suspension, as it acts along the normal. `depth` is how far the spring is compressed.
  /// The solver writes the last depth back, and zeroes the three beside it.
  Real depth = 0, stiffness = 0, damping = 0, anti_roll = 0;
  Real stop_depth = 0, max_stop_force = 0, max_damper_force = 0, rolling_resistance = 0;

  /// `side_grip` is the share of the friction that may act sideways. A compliance is the speed of
  /// slip for each unit of force.
  Real friction = 0, side_grip = 1, forward_compliance = 0, side_compliance = 0;
  /// The engine gives engine * (1 - fade * speed^2), where the speed is the tread's.
  Real engine = 0, fade = 0, brake = 0, handbrake = 0;
  /// Each is 1 or 0.
  Real traction_control = 0, anti_lock = 0;
  /// Between the normal and the suspension. The kernels do not read it.
  Real cosine = 1, unused = 0;

  /// About the chassis's length and its width.
  Balance balance[2];
  Real balance_stiffness[2] = {}, balance_damping[2] = {};

  /// The solver starts from these five, and writes them back.
  Real spring_force = 0, stop_force = 0, forward_force = 0, side_force = 0;
  Real tread_speed = 0;
  /// It only writes these: how far the tread has run, and how the tyre slides as the tick ends.
  Real tread_travel = 0, forward_slip = 0, side_slip = 0;
};

}  // namespace reprise
