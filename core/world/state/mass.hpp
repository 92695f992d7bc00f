#pragma once

#include "geometry/collider.hpp"
#include "world/state/shape.hpp"

namespace reprise {

/// Adds a shape's mass to a sum that is taken in id order.
void add_mass(MassProperties& total, const Shape& shape);

/// Sets the body's inverse mass, centre and inverse inertia, which are all zero unless it is
/// dynamic.
void set_mass(Body& body, MassProperties of_shapes, const MassOverride& given);

}  // namespace reprise
