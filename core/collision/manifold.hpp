// The narrow phase: where two colliders touch.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/collider.hpp"

namespace reprise {

inline constexpr int max_manifold_points = 4;
/// Only a pair with a composite has more than one.
inline constexpr int max_manifolds = 8;

struct ManifoldPoint {
  /// Midway between the two surfaces.
  Vec3 position;
  /// Along the normal; negative in overlap. At most contact_margin_m.
  Real separation;
  /// Names the features that meet here, and stays the same while they do. Unique in a manifold.
  std::uint32_t feature;
};

/// Points that share a normal, in the frame of collider a.
struct Manifold {
  /// Unit, from a toward b.
  Vec3 normal;
  int point_count;
  std::array<ManifoldPoint, max_manifold_points> points;
  /// The lowest triangle or child that gave a point; otherwise 0. All that gave one have the same
  /// material index.
  std::uint32_t triangle;
};

struct Manifolds {
  int count;
  std::array<Manifold, max_manifolds> items;
  /// When `count` is 0: the colliders are at least this far apart. 0 is always allowed. The caller
  /// skips the pair until it has moved by the excess over contact_margin_m, so `collide` must find
  /// nothing at any pose that is nearer to this one than that, less linear_slop_m / 2.
  Real clearance;
};

/// What a pair remembers between calls. Both start at zero.
struct CollisionCache {
  /// The features that met last time. It may change the result, so it is state of the world.
  /// Zero whenever nothing touches. Any value is safe, even one from a damaged snapshot.
  std::uint32_t feature = 0;
  /// A direction that separated the pair last time. It only saves time: whatever it holds, the
  /// manifolds and `feature` come out the same, bit for bit.
  Vec3 axis{};
};

/// What changes the way that a mesh meets a convex shape. The mesh must then be collider a.
struct MeshRules {
  /// If the mesh is one-way, only the triangles that face this way count.
  Vec3 one_way{};
  /// The convex shape gets the care that thin_shapes.hpp describes.
  bool thin = false;
};

/// Takes any two kinds in either order, but not two composites. Allocates nothing once warm, and
/// may run on many threads at once.
void collide(const Collider& a, const Collider& b, const Transform& b_in_a, CollisionCache& cache,
             Manifolds& result, const MeshRules& rules = {});

}  // namespace reprise
