// Visits the convex parts of any collider that is placed in a frame.
#pragma once

#include <bit>

#include "collision/proximity.hpp"
#include "math/function_ref.hpp"
#include "math/lanes.hpp"

namespace reprise {

/// A rotation as a matrix, normalised again in double, since a float's error in length would bend a
/// long line.
inline Matrix3<double> exact_axes(Quat q) {
  // Most shapes and static bodies are not turned. A -0 would show in the matrix.
  const auto bits = [](Real part) { return std::bit_cast<Real4::Integer>(part); };
  if ((bits(q.x) | bits(q.y) | bits(q.z)) == 0 && q.w == 1) return CorePose{}.axes;
  return to_matrix(normalize(Quaternion<double>{q.x, q.y, q.z, q.w}));
}

/// The pose of a frame that stands at `inner` within `outer`.
CorePose nested_pose(const CorePose& outer, const Transform& inner);

/// Takes a part and its index among the triangles or children, which is 0 for a convex collider.
using PartVisitor = FunctionRef<void(const PlacedCore&, std::uint32_t)>;
/// Returns whether it has dealt with the part.
using PartShortcut = FunctionRef<bool(const PlacedCore&, std::uint32_t)>;

/// Visits at least each part that reaches into the region, once, in no meaningful order.
void for_each_placed_part(const Collider& collider, const CorePose& pose, const Region& region,
                          PartVisitor visit, WorkMeter meter = {});

/// Visits at least each part that a convex shape meets as it moves by up to `limit` of the
/// translation, once and roughly nearest first. Each is first offered to the shortcut, and is
/// visited only if that leaves it. Both may lower `limit`.
void for_each_part_along(const Collider& collider, const CorePose& pose, const PlacedCore& mover,
                         Position translation, const double& limit, PartShortcut shortcut,
                         PartVisitor visit, WorkMeter meter = {});

/// The lowest index of a part that a convex shape overlaps. Only `overlaps` says that it does.
std::optional<std::uint32_t> first_part_overlapped(const Collider& collider, const CorePose& pose,
                                                   const PlacedCore& convex,
                                                   FunctionRef<bool(const PlacedCore&)> overlaps,
                                                   WorkMeter meter = {});

}  // namespace reprise
