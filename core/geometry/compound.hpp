// Many convex colliders baked into one.
#pragma once

#include <memory>
#include <vector>

#include "geometry/bvh.hpp"
#include "geometry/collider.hpp"

namespace reprise {

struct CompoundChild {
  /// Never composite.
  Collider collider;
  /// In the compound's frame.
  Transform pose;
  std::uint8_t material = 0;
  /// Owns `collider.hull`.
  std::shared_ptr<const Hull> hull{};
};

struct Compound {
  /// The content, exactly as given: a child's index is the user's. The rest follows from it.
  std::vector<CompoundChild> children;

  /// Its items are child indices.
  Bvh bvh;
  Aabb bounds;
  /// One more than the highest material index.
  std::uint32_t material_count = 1;
};

CompoundChild hull_child(Hull hull);

/// Throws Error, with the field `children`, if there are none.
Compound build_compound(std::vector<CompoundChild> children);

}  // namespace reprise
