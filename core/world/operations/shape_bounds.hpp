// The box around a shape, which follows from its body's pose alone.
#pragma once

#include <array>

#include "geometry/aabb_tree.hpp"
#include "world/state/shape.hpp"

namespace reprise {

/// What Shape::bounds is when the body's origin and rotation are these.
Aabb shape_bounds(const Shape& shape, Position position, Quat rotation);

/// Sets the bounds of four shapes at once, to the same bits. A shape may be given more than once.
void update_bounds(const std::array<Shape*, 4>& shapes, std::span<const Body> bodies);

/// As `contains`, for where the answer cannot be predicted.
REPRISE_INLINE bool contains_without_branch(const Aabb& outer, const Aabb& inner) {
  const auto floats_from = [](const Aabb& box, std::size_t first) {
    Float4 floats;
    __builtin_memcpy(&floats.raw, reinterpret_cast<const char*>(&box) + first * sizeof(float),
                     sizeof floats.raw);
    return floats;
  };
  return ((bits(floats_from(outer, 0) <= floats_from(inner, 0)) | 8) &
          (bits(floats_from(inner, 2) <= floats_from(outer, 2)) | 1)) == 15;
}

}  // namespace reprise
