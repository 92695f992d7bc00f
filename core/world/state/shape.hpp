#pragma once

#include <string>
#include <vector>

#include "geometry/collider.hpp"
#include "geometry/scaling.hpp"
#include "world/state/body.hpp"
#include "world/state/geometry_store.hpp"
#include "world/state/material.hpp"

namespace reprise {

inline constexpr Vec3 no_scale{1, 1, 1};

/// Its slot is also its proxy in the broad phase. A move reads only its first two cache lines.
struct alignas(64) Shape {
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
  bool needs_pair_search = false;
  /// Within a tick: its path leaves its box in the broad phase. See `index_paths`.
  bool on_long_path = false;
  bool hit_events = false;
  /// From the body's origin.
  Transform local;
  Collider collider;

  Real density = 0;
  /// The unit direction, in the shape's frame, of its only solid side. It is zero for most shapes.
  Vec3 one_way{};
  /// Derived.
  Extent extent{};
  Material material;
  /// By the geometry's material index. If there are none, `material` stands for all.
  std::vector<Material> materials;
  Id id = 0;
  /// Of shared geometry; otherwise 0.
  Id geometry = 0;
  Vec3 scale = no_scale;
  /// Derived: owns the collider's geometry where that is a scaled copy, and what it counts as.
  SharedGeometry instance;
  std::size_t scaled_parts = 0;
  std::string name;
};

/// The shape's frame from its body's centre of mass.
inline Transform from_centre(const Shape& shape, const Body& body) {
  return {shape.local.position - body.local_centre, shape.local.rotation};
}

/// Whether the shapes are of different bodies, and each one's category meets the other's mask.
inline bool filters_match(const Shape& a, const Shape& b) {
  return a.body != b.body && (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

inline const Material& material_at(const Shape& shape, std::uint32_t triangle) {
  return shape.materials.empty() ? shape.material
                                 : shape.materials[material_index(shape.collider, triangle)];
}

/// What a scaled copy of the geometry counts toward limits::max_scaled_parts.
inline std::size_t scaled_parts(const Collider& geometry, Vec3 scale) {
  return scale == no_scale ? 0 : count_parts(geometry);
}

}  // namespace reprise
