#pragma once

#include "math/vec3.hpp"
#include "reprise/protocol/materials_generated.h"

namespace reprise {

struct Material {
  Real friction = 0;
  Real restitution = 0;
  Real rolling_resistance = 0;
  /// In the shape's frame.
  Vec3 conveyor_velocity{};
  protocol::Combine friction_combine = protocol::Combine::Default;
  protocol::Combine restitution_combine = protocol::Combine::Default;
};

/// Each gives the same bits in either order.
Real mixed_friction(const Material& a, const Material& b);
Real mixed_restitution(const Material& a, const Material& b);

}  // namespace reprise
