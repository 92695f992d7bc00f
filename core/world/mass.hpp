#pragma once

#include "geometry/collider.hpp"
#include "world/shape.hpp"

namespace reprise {

/// What a user has given in place of what the shapes would give.
struct MassOverride {
  /// 0 if not given.
  Real mass = 0;
  bool has_centre = false;
  Vec3 centre{};
  /// Zero if not given.
  Sym3 inertia{};
};

/// Adds a shape's mass to a sum that is taken in id order.
void add_mass(MassProperties& total, const Shape& shape);

/// Sets the body's inverse mass, centre and inverse inertia, which are all zero unless it is
/// dynamic.
void set_mass(Body& body, MassProperties of_shapes, const MassOverride& given);

}  // namespace reprise
