// Reads shapes and materials from outside, checking every value.
#pragma once

#include "math/function_ref.hpp"
#include "reprise/protocol/definitions_generated.h"
#include "revisions/revisions.hpp"
#include "world/state/shape.hpp"

namespace reprise {

/// Gives the geometry with an id at a scale, or throws.
using UseGeometry = FunctionRef<SharedGeometry(Id id, Vec3 scale)>;

Material read_material(const protocol::Material& definition);
Shape read_shape(const protocol::ShapeDef& definition, Id default_id, UseGeometry use_geometry);

Vec3 check_scale(Position scale);
/// Throws if `parts` is past that limit.
void check_scaled_parts(std::size_t parts);

/// Refuses a shape that a body of this type cannot carry, or whose materials are too few.
void check_shape_fits(const Shape& shape, BodyType type);
/// Refuses a one-way direction that the shape or the revision cannot have.
void check_one_way(const Shape& shape, const Revision& revision);

}  // namespace reprise
