// This header holds short forms of the shapes of a body. Each takes the shape's other fields last,
// as in `sphere(0.5, {.density = 20, .restitution = 0.6})`.
#pragma once

#include "reprise/plain/types.hpp"

namespace reprise::plain {

/// Returns a sphere.
inline ShapeDef sphere(double radius, ShapeDef shape = {}) {
  shape.kind = Sphere{radius};
  return shape;
}

/// Returns a box, given half of its size along each axis.
inline ShapeDef box(const Vec3& half_extents, ShapeDef shape = {}) {
  shape.kind = Box{half_extents};
  return shape;
}

/// Returns a capsule along y. `half_height` is half the distance between the centres of its caps.
inline ShapeDef capsule(double radius, double half_height, ShapeDef shape = {}) {
  shape.kind = Capsule{radius, half_height};
  return shape;
}

/// Returns a round cylinder along y.
inline ShapeDef cylinder(double radius, double half_height, ShapeDef shape = {}) {
  shape.kind = RoundCylinder{radius, half_height};
  return shape;
}

/// Returns a shape that uses a hull, a mesh or another geometry that `create_geometry` has made.
inline ShapeDef geometry(std::uint64_t id, ShapeDef shape = {}) {
  shape.geometry = id;
  return shape;
}

}  // namespace reprise::plain
