// The points at which a cylinder meets another shape along a given normal.
//
// The solver keeps a point's arm for a whole tick, in which a wheel may turn by radians. A point
// does not feel that turn if it lies in the *profile*: the plane through the axis and the normal.
// Any other would strike the ground as the corner of a polygon does. So only a cap that lies nearly
// flat has points outside the profile.
#pragma once

#include "collision/placed_cylinder.hpp"
#include "collision/polytope.hpp"

namespace reprise {

/// Gathers candidates, and leaves out those that are farther apart than contact_margin_m.
class CylinderPatch {
 public:
  /// `normal` points toward the cylinder, which must outlive the patch. `feature` leaves its low 8
  /// bits for the points' ids.
  CylinderPatch(const PlacedCylinder& cylinder, Position normal, std::uint32_t feature);

  /// Adds where a convex polygon meets the cylinder. Its corners run counter-clockwise about
  /// `front`, and it may face either way.
  void add_polygon(std::span<const Position> corners, Position front);
  /// Adds where the cap of another cylinder meets it.
  void add_cap_of(const PlacedCylinder& other);
  /// Adds the ends of the part of a segment that lies along the cap or the side. The segment is the
  /// core of a shape with the given radius, and `index` tells it from the shape's others.
  void add_segment(const LineSegment& segment, double radius, std::uint32_t index);
  /// Adds the point at which the shapes meet along their best axis, unless one as deep is there.
  void add_meeting(const CylinderAxis& axis);
  /// Drops the points whose separation is below `floor`.
  void drop_below(double floor);

  /// `unreachable` without points.
  double deepest() const { return least_separation({points_.data(), count_}); }
  /// Whether a point is as deep as the shapes are along the normal, within a tie.
  bool reaches(double separation) const { return deepest() <= separation + cylinder_->tie(); }
  void fill(Manifold& manifold) const;

 private:
  void add(Position on_other, double separation, std::uint32_t id);
  /// Adds the part of the profile's outline that is over a face. `clip` takes a segment in the
  /// face's plane, and returns the range of it that is within the face.
  template <class Clip>
  void add_profile(Position on_face, Position up, Clip clip);
  void add_lens(const PlacedCylinder& other);
  /// From the near cap's plane back to a point, along the normal.
  double gap_to_cap(Position point) const;

  const PlacedCylinder* cylinder_;
  Position normal_;
  /// The axis that leads from the near cap into the cylinder, and the middle of that cap.
  Position inward_, cap_;
  bool lies_flat_;
  std::uint32_t feature_;
  std::size_t count_ = 0;
  /// Two for each side of a polygon, four of the cylinder's own, and the meeting point.
  std::array<ManifoldPoint, 2 * max_polytope_vertices + 5> points_;
};

/// Moves the points of a manifold that was merged from several into the profile.
void move_into_profile(const PlacedCylinder& cylinder, Manifold& manifold);

}  // namespace reprise
