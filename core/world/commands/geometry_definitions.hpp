// Reads geometry from outside, checking every value.
#pragma once

#include "reprise/protocol/geometry_generated.h"
#include "world/operations/checks.hpp"
#include "world/state/geometry_store.hpp"

namespace reprise {

/// Builds the geometry.
GeometryEntry read_geometry(const protocol::GeometryDef& definition);

/// Each names its fields from the member of the union on, as in `sphere.radius`.
Collider read_collider(const protocol::Sphere& sphere);
Collider read_collider(const protocol::Capsule& capsule);
Collider read_collider(const protocol::RoundCylinder& cylinder);
Collider read_collider(const protocol::Box& box);

// The parts that stored geometry shares with definitions.

void check_list_length(std::string_view field, std::size_t size, std::size_t most);
std::vector<Vec3> read_points(std::string_view field,
                              const flatbuffers::Vector<const protocol::Vec3*>* points,
                              std::size_t most);
Mesh read_mesh(const flatbuffers::Vector<const protocol::Vec3*>* vertices,
               const flatbuffers::Vector<const protocol::Triangle*>* triangles,
               const flatbuffers::Vector<std::uint8_t>* materials);
HeightField read_height_field(const protocol::HeightField& definition);
Transform read_child_pose(const protocol::Vec3* position, const protocol::Quat* rotation);

/// Of a list of scalars that may be absent.
template <class T>
std::vector<T> copy_of(const flatbuffers::Vector<T>* list) {
  return list == nullptr ? std::vector<T>{}
                         : std::vector<T>(list->data(), list->data() + list->size());
}

}  // namespace reprise
