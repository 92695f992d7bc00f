// One body's impact on a surface that nothing can move, solved at an instant within a tick.
#pragma once

#include <span>

#include "dynamics/rigid_body.hpp"

namespace reprise {

/// All vectors are in the world's axes.
struct ImpactPoint {
  /// From the body's centre of mass.
  Position arm{};
  /// Unit, out of the surface.
  Position normal{};
  Position surface_velocity{};
  double friction = 0, restitution = 0;

  // `solve_impact` fills in the rest.

  /// How fast the point approached the surface.
  double speed = 0;
  double impulse = 0;
  Position friction_impulse{};
};

struct VelocityChange {
  Position linear, angular;
};

/// What an impact does to a body that has turned to `rotation`. As in the solver, the points are
/// first stopped, with friction, and those faster than the threshold then bounce by Newton's law.
VelocityChange solve_impact(const RigidBody& body, Quat rotation, std::span<ImpactPoint> points,
                            double restitution_threshold);

}  // namespace reprise
