// Visits the convex parts of any collider that is placed in a frame.
#pragma once

#include "collision/proximity.hpp"
#include "math/function_ref.hpp"

namespace reprise {

/// A rotation as a matrix, normalised again in double, since a float's error in length would bend a
/// long line.
inline Matrix3<double> exact_axes(Quat q) {
  return to_matrix(normalize(Quaternion<double>{q.x, q.y, q.z, q.w}));
}

/// The pose of a frame that stands at `inner` within `outer`.
CorePose nested_pose(const CorePose& outer, const Transform& inner);

/// Takes a part and its index among the triangles or children, which is 0 for a convex collider.
using PartVisitor = FunctionRef<void(const PlacedCore&, std::uint32_t)>;

/// Visits at least each part that reaches into the region, once, in no meaningful order.
void for_each_placed_part(const Collider& collider, const CorePose& pose, const Region& region,
                          PartVisitor visit, WorkMeter meter = {});

/// Visits at least each part that the region meets as it moves by up to `limit` of the translation,
/// roughly nearest first and perhaps more than once. The visitor may lower `limit`.
void for_each_part_along(const Collider& collider, const CorePose& pose, const Region& region,
                         Position translation, const double& limit, PartVisitor visit,
                         WorkMeter meter = {});

}  // namespace reprise
