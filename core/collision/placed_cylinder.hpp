// A round cylinder as the narrow phase sees it, and the search for the axis that separates it most
// from another shape. The work is in double, since a rim's lowest point follows from a slight tilt.
#pragma once

#include "collision/contact_patch.hpp"
#include "math/function_ref.hpp"

namespace reprise {

/// The points start + t * direction, for t from 0 to 1.
struct LineSegment {
  Position start, direction{};

  Position at(double t) const { return start + t * direction; }
};

struct PlacedCylinder {
  Position centre;
  /// Unit.
  Position axis;
  double radius, half_height;

  /// The part of a vector that is square to the axis.
  Position across(Position v) const { return v - dot(v, axis) * axis; }
  /// From the centre to the farthest point along a unit direction.
  double reach(Position direction) const {
    return radius * length(cross(direction, axis)) + half_height * abs(dot(direction, axis));
  }
  /// The least dot(normal, point) over the cylinder.
  double bottom(Position normal) const { return dot(normal, centre) - reach(normal); }
  /// The axis or its opposite, whichever is nearer to `direction`.
  Position axis_toward(Position direction) const { return dot(direction, axis) < 0 ? -axis : axis; }
  /// The unit vector square to the axis that is nearest to `direction`, or any if they all are.
  Position spoke_toward(Position direction) const;
  /// The line of the side that is lowest along `normal`. It runs along the axis.
  LineSegment lowest_line(Position normal) const;
  LineSegment core() const { return {centre - half_height * axis, 2 * half_height * axis}; }
  /// The distance of a point from the surface, negative inside.
  double distance_to(Position point) const;
  /// How much an axis must gain on a face to be preferred to it. It is less for a thin cylinder.
  double tie() const;
};

PlacedCylinder place_cylinder(const Collider& cylinder, const Transform& pose);

struct CylinderAxis {
  /// Unit, from the other shape toward the cylinder.
  Position normal{0, 1, 0};
  double separation = -double(unreachable);
  /// The edge or the point of the other shape's surface that is highest along the normal.
  LineSegment summit{};
  /// The normal is that of a face or a cap, so the shapes need not meet at `summit`.
  bool is_flat = false;

  /// Takes `other` if it separates more, by more than rounding.
  void keep_better(const CylinderAxis& other);
};

/// The point of the other shape's surface at which the two meet along an axis.
Position meeting_point(const PlacedCylinder& cylinder, const CylinderAxis& axis);

/// The normal from a point toward the side or the rim, whichever is nearer.
Position normal_from_point(const PlacedCylinder& cylinder, Position point);

/// Visits each normal, square to an edge, along which the edge's line is farther from the cylinder
/// than along those beside it. There are two for the side, and at most one for each rim.
void for_each_normal_from_edge(const PlacedCylinder& cylinder, const LineSegment& edge,
                               FunctionRef<void(Position)> visit);

}  // namespace reprise
