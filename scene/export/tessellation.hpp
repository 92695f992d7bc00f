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

/// Adds a wheel that is centred on the origin, with its axle along x.
void add_wheel(double radius, Triangles& triangles);

}  // namespace reprise::view
