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
      : radius_(mover.core.radius + room_m), path_(project(frame.axes, translation)) {
    const Region own = core_bounds(mover.core);
    const Matrix3<double>& axes = mover.pose.axes;
    centre_ = project(frame.axes, mover.pose.place(own.centre) - frame.position);
    axes_ = {project(frame.axes, axes.x), project(frame.axes, axes.y), project(frame.axes, axes.z)};
    half_ = own.half_extents;
  }

  /// Where it starts.
  Region region() const {
    const Matrix3<double> spread{abs(axes_.x), abs(axes_.y), abs(axes_.z)};
    return {centre_, spread * half_ + Position{radius_, radius_, radius_}};
  }
  Position path() const { return path_; }

  /// Whether it may meet a triangle within `limit` of its path. `normal` is about unit.
  bool may_meet(const std::array<Position, 3>& corners, Position normal, double limit) const {
    const Position a = corners[0] - centre_, b = corners[1] - centre_, c = corners[2] - centre_;
    Window window{0, limit};
    const auto clip_along = [&](Position axis, double size) {
      const double p = dot(axis, a), q = dot(axis, b), r = dot(axis, c);
      const double reach = dot(abs(project(axes_, axis)), half_) + size * radius_;
      window.clip(min(p, min(q, r)) - reach, max(p, max(q, r)) + reach, dot(axis, path_));
    };
    clip_along(normal, about_unit);
    if (window.is_shut()) return false;
    for (const Position edge : {b - a, c - b, a - c}) {
      const Position outward = cross(edge, normal);
      clip_along(outward, length(outward));
    }
    return !window.is_shut();
  }

  /// Whether it may overlap a triangle where it starts.
  bool may_overlap(const std::array<Position, 3>& corners, Position normal) const {
    const Position a = project(axes_, corners[0] - centre_),
                   b = project(axes_, corners[1] - centre_),
                   c = project(axes_, corners[2] - centre_), up = project(axes_, normal);
    const Position beyond =
        max_each(min_each(a, min_each(b, c)), -max_each(a, max_each(b, c))) - half_;
    const double p = dot(up, a), q = dot(up, b), r = dot(up, c);
    const double above = max(min(p, min(q, r)), -max(p, max(q, r))) - dot(abs(up), half_);
    return max(length(max_each(beyond, Position{})), above) <= about_unit * radius_;
  }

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
  /// No normal that was rounded to floats is longer.
  static constexpr double about_unit = 1 + 1e-6;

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
