#pragma once

#include <cstdint>
#include <vector>

#include "reprise/protocol/snapshot_generated.h"

namespace reprise::view {

struct Triangles {
  /// Each vertex has three coordinates.
  std::vector<float> points;
  /// Each triangle has three vertex indices, counter-clockwise seen from outside.
  std::vector<std::uint32_t> corners;
};

/// Adds a shape's surface in its body's frame. `geometry` is null for a primitive, such as a box.
void add_surface(const protocol::ShapeRecord& shape, const protocol::GeometryData* geometry,
                 Triangles& triangles);

/// Adds a wheel at rest, in its body's frame.
void add_wheel(const protocol::WheelRecord& wheel, Triangles& triangles);

}  // namespace reprise::view
