#pragma once

#include "math/vec3.hpp"

namespace reprise {

/// A critically damped spring of bounded force, which draws a body toward a moving pose through one
/// tick. It keeps nothing for the next. The kernels load the fields four reals at a time.
struct PoseDrive {
  /// From the pose's centre of mass to the body's, when the tick begins.
  Vec3 offset{};
  /// In radians a second.
  Real frequency = 0;
  Vec3 velocity{};
  Real max_force = 0;
  /// The rotation vector from the pose to the body, in the world's axes.
  Vec3 turn{};
  Real max_torque = 0;
  Vec3 spin{};
  /// The turning spring suits the body's mass at this radius, about every axis. By its true inertia
  /// a thin limb would be too slack about its length to overcome the friction in its joints.
  Real radius = 1;
};

}  // namespace reprise
