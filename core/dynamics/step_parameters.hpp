#pragma once

#include "math/vec3.hpp"

namespace reprise {

/// A spring and damper as a constraint (Catto, "Solver2D"): the new impulse is
/// scale * (impulse - mass * (velocity + rate * error)).
struct Softness {
  Real rate;
  Real scale;
};

struct StepParameters {
  /// The length of a substep, and its inverse.
  Real h, inverse_h;
  std::uint32_t substeps;
  Vec3 gravity;
  Softness contact, ground_contact, joint;
  Real restitution_threshold;
  std::uint32_t restitution_passes;
  bool restitution_propagation;
  /// Set for an island that takes more substeps than its world.
  bool subdivided = false;
  /// See `closing_rate` in the kernels.
  bool closes_slowly = false;
};

}  // namespace reprise
