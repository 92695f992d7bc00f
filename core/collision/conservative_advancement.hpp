// Conservative advancement finds when two moving convex shapes first come within a given distance.
#pragma once

#include <optional>

#include "collision/gjk.hpp"
#include "collision/sweep.hpp"

namespace reprise {

/// The poses of a collider through a tick. It turns about one fixed axis through its pivot, which
/// moves in a straight line.
class SweptPath {
 public:
  /// At rest at the origin.
  SweptPath() = default;
  explicit SweptPath(const Sweep& sweep);
  /// The path as seen from the collider that `viewer` carries, which must not turn.
  SweptPath(const Sweep& sweep, const Sweep& viewer);

  CorePose at(double fraction) const;
  const CorePose& first() const { return first_; }
  const CorePose& last() const { return last_; }
  /// The body's centre, in the collider's frame.
  Position pivot() const { return pivot_; }
  /// The displacement of the pivot over the tick.
  Position travel() const { return travel_; }
  /// The greatest rate of turning, in radians a tick.
  double spin() const { return spin_; }
  /// Unit, or zero without spin.
  Position axis() const { return axis_; }

 private:
  using Rotation = Quaternion<double>;

  void set(const Sweep& sweep, Rotation frame, Position start, Position travel);
  CorePose pose(Rotation rotation, double fraction) const;

  CorePose first_, last_;
  Rotation first_rotation_{0, 0, 0, 1}, last_rotation_{0, 0, 0, 1};
  Position pivot_{}, start_{}, travel_{}, axis_{};
  double spin_ = 0;
};

/// A convex shape on a path. It points to both, and owns neither.
class SweptCore {
 public:
  SweptCore(const ConvexCore& core, const SweptPath& path);

  const ConvexCore& core() const { return *core_; }
  const SweptPath& path() const { return *path_; }

  /// The support distance: the greatest dot(direction, point) over the shape at `pose`, for a unit
  /// direction.
  REPRISE_INLINE double reach(const CorePose& pose, Position direction) const {
    const Position local = project(pose.axes, direction);
    return dot(direction, pose.position) + dot(local, core_->support(local)) + core_->radius;
  }
  /// A bound on the acceleration of any point of the core, in metres per tick squared.
  double acceleration() const { return acceleration_ + wobble_; }
  /// The same along a unit direction.
  double acceleration_along(Position direction) const {
    return acceleration_ == 0 ? wobble_
                              : wobble_ + acceleration_ * length(cross(path_->axis(), direction));
  }

 private:
  const ConvexCore* core_;
  const SweptPath* path_;
  /// The part that is square to the axis of the turn, and the part that may have any direction.
  double acceleration_ = 0, wobble_ = 0;
};

/// The separation of two shapes at one fraction of the tick.
struct SweptSeparation {
  double fraction;
  /// The unit normal from the first shape toward the second. It is zero if their cores overlap.
  Position normal;
  /// The distance between the surfaces along the normal. It is at most 0 if they overlap.
  double width;
};

SweptSeparation gap_at(const SweptCore& a, const SweptCore& b, double fraction, Position guess);

/// Goes forward from `gap` until it is at most `target + tolerance` wide, and never past a moment
/// when it is below `target`. Returns nothing if that takes until `limit`, which changes no other
/// result. If many steps have not settled it, returns the moment reached.
std::optional<SweptSeparation> advance_until(const SweptCore& a, const SweptCore& b,
                                             SweptSeparation gap, double target, double tolerance,
                                             double limit);

}  // namespace reprise
