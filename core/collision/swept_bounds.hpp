// A quick test that rules out most of the parts that a cast or an overlap does not meet.
#pragma once

#include "collision/proximity.hpp"
#include "geometry/hull.hpp"

namespace reprise {

/// A rounded box around a convex shape that moves in a straight line, in the frame of an obstacle.
/// It seeks a few separating axes, and never rules out a part that comes within a millimetre.
class SweptBounds {
 public:
  SweptBounds(const PlacedCore& mover, Position translation, const CorePose& frame)
      : radius_(mover.core.radius), path_(project(frame.axes, translation)) {
    const Region own = core_bounds(mover.core);
    const Matrix3<double>& axes = mover.pose.axes;
    centre_ = project(frame.axes, mover.pose.place(own.centre) - frame.position);
    axes_ = {project(frame.axes, axes.x), project(frame.axes, axes.y), project(frame.axes, axes.z)};
    half_ = own.half_extents;
  }

  /// Where it starts.
  Region region() const {
    const Matrix3<double> spread{abs(axes_.x), abs(axes_.y), abs(axes_.z)};
    const double radius = radius_ + room_m;
    return {centre_, spread * half_ + Position{radius, radius, radius}};
  }
  Position path() const { return path_; }
  Position centre() const { return centre_; }
  const Matrix3<double>& axes() const { return axes_; }
  Position half() const { return half_; }
  double radius() const { return radius_; }

  /// Whether it may meet a convex shape that is no triangle, and whose own frame this is.
  bool may_meet(const ConvexCore& core, double limit) const {
    const Region own = core_bounds(core), start = region();
    const Position middle = own.centre - centre_;
    const Position reach = own.half_extents + start.half_extents;
    Window window{0, limit};
    for (int axis = 0; axis < 3; ++axis) {
      const double half = reach[axis] + core.radius;
      window.clip(middle[axis] - half, middle[axis] + half, path_[axis]);
    }
    return !window.is_shut();
  }

 private:
  /// More than the gap at which a cast stops, and than any rounding.
  static constexpr double room_m = 1e-3;

  /// The fractions of the path at which no axis so far separates the two.
  struct Window {
    double first, last;

    /// Keeps those at which `travel` times the fraction is from `low` to `high`.
    REPRISE_INLINE void clip(double low, double high, double travel) {
      constexpr double least_travel = 1e-100;
      const double inverse = 1 / (abs(travel) < least_travel ? least_travel : travel);
      first = max(first, min(low * inverse, high * inverse));
      last = min(last, max(low * inverse, high * inverse));
    }
    bool is_shut() const { return first > last; }
  };

  /// Around a core that is no triangle and is not scaled, in its own frame.
  static Region core_bounds(const ConvexCore& core) {
    if (core.kind != ConvexCore::Kind::Hull) return {core.centre, core.half_extents};
    const Position low = convert<double>(core.hull->bounds.low);
    const Position high = convert<double>(core.hull->bounds.high);
    // The bounds are floats, and the vertices may be doubles.
    return {0.5 * (low + high), 0.5 * (high - low) + 1e-7 * (abs(low) + abs(high))};
  }

  double radius_;
  Position path_, centre_, half_;
  Matrix3<double> axes_;
};

}  // namespace reprise
