#include "collision/placed_cylinder.hpp"

#include <optional>

#include "collision/core_segment.hpp"

namespace reprise {
namespace {

/// A length below this share of those that it came from is rounding error.
constexpr double cylinder_noise = 1e-9;
/// An axis that gains less than this on an earlier one is the same axis.
constexpr double same_axis_m = 1e-7;
/// A tie is at most this share of the cylinder's inner radius.
constexpr double tie_per_inner_radius = 0.1;
/// Newton's method needs under ten steps, except at the very tip of a very thin ellipse.
constexpr int max_ellipse_steps = 32;

/// The slope t of the normal (1, t) of an ellipse at its point nearest to (x, y), for y >= 0. The
/// half axes are `minor` along x and `major` along y. The slope is the first root of
/// y - x t - (major^2 - minor^2) t / sqrt(minor^2 + major^2 t^2), which is convex, so Newton's
/// method never passes it.
std::optional<double> ellipse_normal_slope(double minor, double major, double x, double y) {
  const double focus_squared = major * major - minor * minor;
  double t = 0;
  for (int step = 0; step < max_ellipse_steps; ++step) {
    const double squared = minor * minor + major * major * t * t;
    const double pull = focus_squared / sqrt(squared);
    const double excess = y - (x + pull) * t;
    if (excess <= cylinder_noise * major) break;
    const double fall = x + pull * minor * minor / squared;
    if (fall <= cylinder_noise * excess) return std::nullopt;
    t += excess / fall;
  }
  return t;
}

/// The part of `v` that is square to a unit vector, as a unit vector.
std::optional<Position> unit_square_to(Position unit, Position v) {
  const Position square = cross(unit, v);
  if (length_squared(square) <= cylinder_noise * cylinder_noise * length_squared(v)) return {};
  return normalize(cross(square, unit));
}

}  // namespace

Position PlacedCylinder::spoke_toward(Position direction) const {
  const std::optional<Position> spoke = unit_square_to(axis, direction);
  return spoke ? *spoke : perpendicular(axis);
}

LineSegment PlacedCylinder::lowest_line(Position normal) const {
  const LineSegment middle = core();
  return {middle.start - radius * spoke_toward(normal), middle.direction};
}

double PlacedCylinder::distance_to(Position point) const {
  const double out = length(across(point - centre)) - radius;
  const double up = abs(dot(point - centre, axis)) - half_height;
  return out > 0 && up > 0 ? sqrt(out * out + up * up) : max(out, up);
}

double PlacedCylinder::tie() const {
  return min(double(axis_tie_m), tie_per_inner_radius * min(radius, half_height));
}

PlacedCylinder place_cylinder(const Collider& cylinder, const Transform& pose) {
  const Quaternion<double> q{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
  // This form needs no unit quaternion, so a float's error in length does not tilt the axis.
  const Position up{2 * (q.x * q.y - q.w * q.z), (q.w * q.w + q.y * q.y) - (q.x * q.x + q.z * q.z),
                    2 * (q.y * q.z + q.w * q.x)};
  return {convert<double>(pose.position), normalize(up), cylinder.half_extents.x,
          cylinder.half_extents.y};
}

void CylinderAxis::keep_better(const CylinderAxis& other) {
  if (other.separation > separation + same_axis_m) *this = other;
}

Position meeting_point(const PlacedCylinder& cylinder, const CylinderAxis& axis) {
  const LineSegment line = cylinder.lowest_line(axis.normal);
  return axis.summit.at(segment_approach(axis.summit.start, axis.summit.direction,
                                         line.start - axis.separation * axis.normal, line.direction)
                            .s);
}

Position normal_from_point(const PlacedCylinder& cylinder, Position point) {
  const Position inward = cylinder.centre - point, spoke = cylinder.spoke_toward(inward);
  const double out = dot(inward, spoke) - cylinder.radius;
  const double up = abs(dot(inward, cylinder.axis)) - cylinder.half_height;
  if (out <= 0 || up <= 0) return spoke;
  return normalize(out * spoke + up * cylinder.axis_toward(inward));
}

// Seen along the edge, the edge is a point, and the cylinder is an ellipse that is drawn out along
// its minor axis.
void for_each_normal_from_edge(const PlacedCylinder& cylinder, const LineSegment& edge,
                               FunctionRef<void(Position)> visit) {
  const Position along = normalize(edge.direction), offset = edge.start - cylinder.centre;
  const std::optional<Position> lengthwise = unit_square_to(along, cylinder.axis);
  if (!lengthwise) {
    const Position spoke = cylinder.spoke_toward(offset);
    visit(-spoke);
    visit(spoke);
    return;
  }
  const Position square = cross(along, *lengthwise);
  const Position sideways = dot(square, offset) < 0 ? -square : square;
  visit(-sideways);
  visit(sideways);

  const double minor = cylinder.radius * clamp(abs(dot(cylinder.axis, along)), cylinder_noise, 1);
  const double rim = cylinder.half_height * dot(cylinder.axis, *lengthwise);
  for (const Position end : {*lengthwise, -*lengthwise}) {
    const std::optional<double> slope =
        ellipse_normal_slope(minor, cylinder.radius, dot(offset, end) - rim, dot(offset, sideways));
    if (slope) visit(-normalize(end + *slope * sideways));
  }
}

}  // namespace reprise
