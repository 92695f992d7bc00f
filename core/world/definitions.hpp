// Reads definitions from outside into the engine's own types, checking every value.
#pragma once

#include "reprise/protocol/definitions_generated.h"
#include "world/bodies.hpp"

namespace reprise {

/// Null gives the defaults.
Settings read_settings(const protocol::Settings* settings);
/// Builds the hull or the mesh.
GeometryEntry read_geometry(const protocol::GeometryDef& definition);
/// `use_geometry` gives the collider for an id, or throws.
NewBody read_body(const protocol::BodyDef& definition, FunctionRef<Collider(Id)> use_geometry);

std::vector<Vec3> read_points(std::string_view field,
                              const flatbuffers::Vector<const protocol::Vec3*>* points,
                              std::size_t most);
Mesh read_mesh(const flatbuffers::Vector<const protocol::Vec3*>* vertices,
               const flatbuffers::Vector<const protocol::Triangle*>* triangles);

/// Refuses a shape that its body cannot carry.
void check_shape_suits_body(const Shape& shape, const Body& body);

}  // namespace reprise
