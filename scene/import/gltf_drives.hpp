// A file gives a spring by its stiffness, and a world takes its frequency. The mass that the
// joint moves, as the file places its bodies, turns one into the other.
#pragma once

#include "reprise/protocol/snapshot_generated.h"
#include "scene/import/gltf_limits.hpp"
#include "scene/import/placement.hpp"

namespace reprise::gltf {

/// How easily one of a joint's bodies is moved at the joint, in the world's axes.
struct JointSide {
  double inverse_mass = 0;
  Symmetric3<double> inverse_inertia{};
  /// From the centre of mass to the joint.
  Position arm{};

  /// Null is a body that nothing moves.
  static JointSide of(const protocol::BodyRecord* body, Position anchor);
};

class JointMasses {
 public:
  JointMasses(const JointSide& a, const JointSide& b) : sides_{a, b} {}

  /// In kg, along a direction.
  double linear(Position axis) const;
  /// In kg m^2. A pinned body turns about the pin, and so is heavier than about its centre.
  double angular(Position axis, bool pinned) const;

 private:
  Position velocity_from(Position impulse) const;

  std::array<JointSide, 2> sides_;
};

/// The limits and the drive of one axis that moves the given mass.
protocol::PrismaticT sliding_axis(const Freedom& freedom, double mass, const Warn& warn);
protocol::RevoluteT turning_axis(const Freedom& freedom, double moment, const Warn& warn);

}  // namespace reprise::gltf
