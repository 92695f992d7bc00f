// The distance between two convex shapes, by GJK. It works in double, because a float cannot give
// the direction from a small object to the middle of a large face.
#pragma once

#include <array>

#include "geometry/collider.hpp"
#include "geometry/work_meter.hpp"

namespace reprise {

/// The core of a convex shape: a polytope or a cylinder in its own frame. The shape is everything
/// within `radius` of it.
struct ConvexCore {
  /// A point and a segment are boxes with sides of 0.
  enum class Kind : std::uint8_t { Box, Hull, Triangle, Cylinder };

  Kind kind = Kind::Box;
  double radius = 0;
  /// The centre of a box, or the point about which a hull is scaled.
  Position centre{};
  /// Of a box, or of the box around a cylinder.
  Position half_extents{};
  const Hull* hull = nullptr;
  double hull_scale = 1;
  std::array<Position, 3> triangle{};

  /// A point that is farthest along `direction`.
  REPRISE_INLINE Position support(Position direction) const {
    if (kind != Kind::Box) return support_among_vertices(direction);
    return centre + Position{direction.x < 0 ? -half_extents.x : half_extents.x,
                             direction.y < 0 ? -half_extents.y : half_extents.y,
                             direction.z < 0 ? -half_extents.z : half_extents.z};
  }
  Position support_among_vertices(Position direction) const;
};

/// The core of any collider but a composite.
ConvexCore convex_core(const Collider& collider);

/// Where a core is.
struct CorePose {
  Matrix3<double> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  Position position{};

  REPRISE_INLINE Position place(Position point) const { return position + axes * point; }
};

struct ClosestPoints {
  /// The distance between the cores, without the radii. If it is 0 they overlap, and the other
  /// members are undefined.
  double distance;
  /// Unit, from a toward b.
  Position normal;
  Position on_a, on_b;
};

/// `guess` is any direction. The nearer it is to the normal, the sooner the search ends.
ClosestPoints closest_points(const ConvexCore& a, const CorePose& pose_a, const ConvexCore& b,
                             const CorePose& pose_b, Position guess, WorkMeter meter = {});
/// Whether the distance between the cores is at most this, which takes fewer steps to tell.
bool are_cores_within(double distance, const ConvexCore& a, const CorePose& pose_a,
                      const ConvexCore& b, const CorePose& pose_b, WorkMeter meter = {});

}  // namespace reprise
