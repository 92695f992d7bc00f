// Reads definitions from outside into the engine's own types, checking every value.
#pragma once

#include "reprise/protocol/definitions_generated.h"
#include "world/bodies.hpp"
#include "world/geometry_definitions.hpp"

namespace reprise {

/// Null gives the defaults.
Settings read_settings(const protocol::Settings* settings);
/// `use_geometry` gives the collider for an id, or throws.
NewBody read_body(const protocol::BodyDef& definition, FunctionRef<Collider(Id)> use_geometry);

/// Refuses a shape that its body cannot carry.
void check_shape_suits_body(const Shape& shape, const Body& body);

}  // namespace reprise
