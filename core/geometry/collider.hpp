// The form of a shape, in its own frame, and what can be measured of it.
#pragma once

#include <cstdint>

#include "math/aabb.hpp"
#include "math/matrix.hpp"

namespace reprise {

struct Compound;
struct Hull;
struct Mesh;

/// Numbered as protocol::ShapeType. A height field is a mesh; a cone, or a cylinder with sides, is
/// a hull.
enum class ColliderKind : std::uint8_t { Sphere, Capsule, Box, Hull, Mesh, Compound, Cylinder };

/// Whether a collider is made of many convex parts (triangles or children), and so cannot be on a
/// dynamic body.
constexpr bool is_composite(ColliderKind kind) {
  return kind == ColliderKind::Mesh || kind == ColliderKind::Compound;
}

/// Does not own its hull, mesh or compound.
struct Collider {
  ColliderKind kind = ColliderKind::Sphere;
  /// The radius of a sphere or a capsule, and otherwise 0.
  Real radius = 0;
  /// The half extents of a box, (0, half height, 0) for a capsule, (radius, half height,
  /// radius) for a cylinder, and otherwise 0.
  Vec3 half_extents{};
  const Hull* hull = nullptr;
  const Mesh* mesh = nullptr;
  const Compound* compound = nullptr;
};

/// Whether the sizes are those of a cylinder, and at least `least`.
constexpr bool has_cylinder_sizes(const Collider& collider, Real least) {
  const Vec3 half = collider.half_extents;
  return collider.radius == 0 && half.x == half.z && half.x >= least && half.y >= least;
}

/// The material index of a triangle or child. It is 0 if there are no materials, or no such part.
std::uint32_t material_index(const Collider& collider, std::uint32_t triangle);
/// One more than the highest material index, so at least 1.
std::uint32_t material_count(const Collider& collider);

/// A box around the collider when it is placed by `pose`. Tight, except for a composite.
Aabb collider_bounds(const Collider& collider, const Transform& pose);

/// Two concentric spheres: one inside a convex collider, and one around it.
struct Extent {
  Vec3 centre;
  /// 0 for a composite.
  Real inner_radius;
  Real outer_radius;
};
Extent collider_extent(const Collider& collider);

/// Mass properties are in double, since sums over large bodies leave the range of a float.
struct MassProperties {
  double mass = 0;
  Vector3<double> centre{};
  /// About the centre.
  Symmetric3<double> inertia{};
};

/// The mass properties in the outer frame of `pose`. A composite has no mass.
MassProperties collider_mass(const Collider& collider, const Transform& pose, double density);
MassProperties combine(const MassProperties& a, const MassProperties& b);

}  // namespace reprise
