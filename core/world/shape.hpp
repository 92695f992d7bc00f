#pragma once

#include <string>

#include "dynamics/body.hpp"
#include "geometry/collider.hpp"

namespace reprise {

/// Its slot is also its proxy in the broad phase.
struct Shape {
  /// Derived: the shape's box in the world, widened by half the contact margin. Unlike the broad
  /// phase's box it follows from the pose alone, so a result may depend on it.
  Aabb bounds{};
  /// Derived: the body's slot, and its shape with the next higher id.
  Index body = no_index;
  Index next = no_index;
  std::uint64_t category = 1;
  std::uint64_t mask = ~std::uint64_t{0};
  bool sensor = false;
  /// Derived: waiting to be searched for new pairs.
  bool unsearched = false;
  Real friction = 0;
  Real restitution = 0;
  Real density = 0;

  Collider collider;
  /// From the body's origin.
  Transform local;
  /// Derived.
  Extent extent{};
  Id id = 0;
  /// Of shared geometry; otherwise 0.
  Id geometry = 0;
  std::string name;
};

/// The shape's frame from its body's centre of mass.
inline Transform from_centre(const Shape& shape, const Body& body) {
  return {shape.local.position - body.local_centre, shape.local.rotation};
}

}  // namespace reprise
