// The searches of placed_parts.hpp for a cast and an overlap, among the triangles of a mesh.
#pragma once

#include "collision/placed_parts.hpp"
#include "collision/swept_bounds.hpp"

namespace reprise {

void for_each_triangle_along(const Mesh& mesh, const CorePose& pose, const SweptBounds& bounds,
                             const double& limit, PartShortcut shortcut, PartVisitor visit,
                             WorkMeter meter);

/// It is no_index if there is none.
Index first_triangle_overlapped(const Mesh& mesh, const CorePose& pose, const SweptBounds& bounds,
                                FunctionRef<bool(const PlacedCore&)> overlaps, WorkMeter meter);

}  // namespace reprise
