// Conservative advancement: when two moving convex things first come within a distance.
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
  /// As seen from the collider that `viewer` carries, which must not turn.
  SweptPath(const Sweep& sweep, const Sweep& viewer);

  CorePose at(double fraction) const;
  const CorePose& first() const { return first_; }
  const CorePose& last() const { return last_; }
  /// The body's centre, in the collider's frame.
  Position pivot() const { return pivot_; }
  /// Of the pivot.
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

/// A core on a path. It refers to both.
class SweptCore {
 public:
  SweptCore(const ConvexCore& core, const SweptPath& path);

  const ConvexCore& core() const { return *core_; }
  const SweptPath& path() const { return *path_; }

  /// The greatest dot(direction, point) of the thing at `pose`, for a unit direction.
  REPRISE_INLINE double reach(const CorePose& pose, Position direction) const {
    const Position local = project(pose.axes, direction);
    return dot(direction, pose.position) + dot(local, core_->support(local)) + core_->radius;
  }
  /// No point of the core accelerates more, in metres a tick squared.
  double acceleration() const { return acceleration_; }
  /// The same along a unit direction.
  double acceleration_along(Position direction) const {
    return acceleration_ == 0 ? 0 : acceleration_ * length(cross(path_->axis(), direction));
  }

 private:
  const ConvexCore* core_;
  const SweptPath* path_;
  double acceleration_ = 0;
};

/// The space between two things at one moment.
struct SweptGap {
  double fraction;
  /// Unit, from the first thing toward the second. Zero if their cores overlap.
  Position normal;
  /// Along the normal, between the surfaces. At most 0 if they overlap.
  double width;
};

SweptGap gap_at(const SweptCore& a, const SweptCore& b, double fraction, Position guess);

/// Goes forward from `gap` until it is at most `target + tolerance` wide, and never past a moment
/// when it is below `target`. Returns nothing if that takes until `limit`, which changes no other
/// result. If many steps have not settled it, returns the moment reached.
std::optional<SweptGap> advance_until(const SweptCore& a, const SweptCore& b, SweptGap gap,
                                      double target, double tolerance, double limit);

}  // namespace reprise
