#include "collision/cylinder_patch.hpp"

#include <algorithm>

#include "collision/rim_spokes.hpp"

namespace reprise {
namespace {

/// A cap within 25 degrees of facing along the normal may land flat within a tick.
constexpr double flat_cap_cosine = 0.9;
/// Up to 73 degrees, its highest point may still come down.
constexpr double leaning_cap_cosine = 0.3;
/// A face that is turned more than 45 degrees from the normal touches only with its edges.
constexpr double facing_cosine = 0.7;
/// A point of the side shares the patch's normal if its own is within 6 degrees.
constexpr double along_side_cosine = 0.995;
/// Faces are clipped this much too wide, so that no point falls between two that share an edge.
constexpr double clip_overlap_m = 1e-6;
/// A point this near to the true depth stands for the meeting point.
constexpr double met_depth_m = 2e-5;

/// The first id of each kind of point. A segment's are those that choose_points likes least.
constexpr std::uint32_t line_id = 0, diameter_id = 2, rim_id = 4, lens_id = 8, meeting_id = 12,
                        segment_id = 128;

/// The part of a segment that clipping has left.
struct ClipRange {
  double low = 0, high = 1;

  bool empty() const { return low > high; }

  /// Keeps what is not above a plane, given the start's height and the climb to the end.
  void cut(double height, double climb) {
    if (climb > 0) high = min(high, -height / climb);
    if (climb < 0) low = max(low, -height / climb);
    if (climb == 0 && height > 0) high = -1;
  }

  /// Keeps what is within `radius` of the origin.
  void cut_to_circle(const LineSegment& segment, double radius) {
    const double squared = length_squared(segment.direction);
    const bool is_point = squared < clip_overlap_m * clip_overlap_m;
    const double middle = is_point ? 0 : -dot(segment.start, segment.direction) / squared;
    const double room = radius * radius - length_squared(segment.at(middle));
    if (room < 0) high = -1;
    if (room < 0 || is_point) return;
    const double half = sqrt(room / squared);
    low = max(low, middle - half);
    high = min(high, middle + half);
  }
};

}  // namespace

CylinderPatch::CylinderPatch(const PlacedCylinder& cylinder, Position normal, std::uint32_t feature)
    : cylinder_(&cylinder),
      normal_(normal),
      inward_(cylinder.axis_toward(normal)),
      cap_(cylinder.centre - cylinder.half_height * inward_),
      lies_flat_(dot(inward_, normal) > flat_cap_cosine),
      feature_(feature) {}

void CylinderPatch::add(Position on_other, double separation, std::uint32_t id) {
  if (Real(separation) > contact_margin_m) return;
  points_[count_++] = {convert<Real>(on_other + (separation / 2) * normal_), Real(separation),
                       feature_ + id};
}

double CylinderPatch::gap_to_cap(Position point) const {
  return dot(cap_ - point, inward_) / dot(normal_, inward_);
}

template <class Clip>
void CylinderPatch::add_profile(Position on_face, Position up, Clip clip) {
  const double slant = dot(up, normal_);
  if (slant < facing_cosine) return;
  const auto lay = [&](const LineSegment& own, std::uint32_t id) {
    const double gap = dot(own.start - on_face, up) / slant, climb = dot(own.direction, up) / slant;
    if (min(gap, gap + climb) > contact_margin_m) return;
    const LineSegment shadow{own.start - gap * normal_, own.direction - climb * normal_};
    const ClipRange range = clip(shadow);
    if (range.empty()) return;
    add(shadow.at(range.low), gap + range.low * climb, id);
    if (own.direction != Position{}) add(shadow.at(range.high), gap + range.high * climb, id + 1);
  };
  const double radius = cylinder_->radius;
  if (lies_flat_) {
    const RimSpokes spokes =
        rim_spokes({inward_, radius, -up, dot(cap_ - on_face, up), cylinder_->tie()});
    for (std::uint32_t i = 0; i < spokes.size(); ++i) lay({cap_ + radius * spokes[i]}, rim_id + i);
    return;
  }
  lay(cylinder_->lowest_line(normal_), line_id);
  if (dot(inward_, normal_) < leaning_cap_cosine) return;
  const Position rise = radius * cylinder_->spoke_toward(normal_);
  lay({cap_ - rise, 2 * rise}, diameter_id);
}

void CylinderPatch::add_polygon(std::span<const Position> corners, Position front) {
  const auto side = [&](std::size_t i) {
    return LineSegment{corners[i], corners[i + 1 == corners.size() ? 0 : i + 1] - corners[i]};
  };
  const Position up = dot(front, normal_) < 0 ? -front : front;
  add_profile(corners[0], up, [&](const LineSegment& shadow) {
    ClipRange range;
    for (std::size_t i = 0; i < corners.size() && !range.empty(); ++i) {
      const Position outward = cross(side(i).direction, front);
      range.cut(dot(shadow.start - corners[i], outward) - clip_overlap_m * length(outward),
                dot(shadow.direction, outward));
    }
    return range;
  });
  // Along the face's own normal, the lowest line is all of the side that can touch it.
  if (up == normal_ && !lies_flat_) return;
  for (std::uint32_t i = 0; i < corners.size(); ++i) add_segment(side(i), 0, i);
}

void CylinderPatch::add_cap_of(const PlacedCylinder& other) {
  const Position up = other.axis_toward(normal_), middle = other.centre + other.half_height * up;
  if (lies_flat_ && dot(up, normal_) > facing_cosine) return add_lens(other);
  add_profile(middle, up, [&](const LineSegment& shadow) {
    ClipRange range;
    range.cut_to_circle({shadow.start - middle, shadow.direction}, other.radius);
    return range;
  });
}

// Two caps overlap in a lens. Rays from its middle find its outline: four that follow the tilt,
// and four that follow the lens's own axes.
void CylinderPatch::add_lens(const PlacedCylinder& other) {
  const Position up = other.axis_toward(normal_), middle = other.centre + other.half_height * up;
  const auto on_own_cap = [&](Position p) { return p + gap_to_cap(p) * normal_ - cap_; };
  const Position offset = cap_ - (dot(cap_ - middle, up) / dot(normal_, up)) * normal_ - middle;
  const auto within_both = [&](const LineSegment& ray) {
    const Position start = on_own_cap(ray.start);
    ClipRange range;
    range.cut_to_circle({ray.start - middle, ray.direction}, other.radius);
    range.cut_to_circle({start, on_own_cap(ray.at(1)) - start}, cylinder_->radius);
    return range;
  };
  const Position toward = other.spoke_toward(offset);
  const LineSegment diameter{middle - other.radius * toward, 2 * other.radius * toward};
  const ClipRange shared = within_both(diameter);
  if (shared.empty()) return;
  const Position origin = diameter.at((shared.low + shared.high) / 2);
  const auto add_rays = [&](const RimSpokes& spokes, std::uint32_t id) {
    for (const Position spoke : spokes) {
      const LineSegment ray{origin, 2 * other.radius * spoke};
      const Position end = ray.at(max(within_both(ray).high, 0));
      add(end, gap_to_cap(end), id++);
    }
  };
  const double radius = (shared.high - shared.low) * other.radius;
  add_rays(
      rim_spokes({up, radius, inward_, gap_to_cap(origin), min(cylinder_->tie(), other.tie())}),
      rim_id);
  if (length(offset) > abs(other.radius - cylinder_->radius) + axis_tie_m) {
    add_rays(square_of_spokes(up, toward), lens_id);
  }
}

void CylinderPatch::add_segment(const LineSegment& segment, double radius, std::uint32_t index) {
  const PlacedCylinder& cylinder = *cylinder_;
  const std::uint32_t id = segment_id + 2 * index;
  ClipRange range;
  if (lies_flat_) {
    const LineSegment top{segment.start + radius * normal_, segment.direction};
    const double gap = gap_to_cap(top.start), climb = gap_to_cap(top.at(1)) - gap;
    range.cut_to_circle({top.start + gap * normal_ - cap_, top.direction + climb * normal_},
                        cylinder.radius);
    if (range.empty()) return;
    add(top.at(range.low), gap + range.low * climb, id);
    add(top.at(range.high), gap + range.high * climb, id + 1);
    return;
  }
  const double station = dot(segment.start - cylinder.centre, cylinder.axis);
  const double run = dot(segment.direction, cylinder.axis);
  range.cut(station - cylinder.half_height, run);
  range.cut(-station - cylinder.half_height, -run);
  if (range.empty()) return;
  const auto add_end = [&](double t, std::uint32_t end_id) {
    const Position inward = cylinder.across(cylinder.centre - segment.at(t));
    const double distance = length(inward), gap = distance - cylinder.radius - radius;
    if (dot(inward, normal_) <= along_side_cosine * distance) return;
    // Of two round shapes, the thinner spins faster, so the point goes in its profile.
    if (radius > 0 && radius < cylinder.radius) {
      return add(segment.at(t) + radius * normal_, gap, end_id);
    }
    const Position on_side =
        segment.at(t) + inward - cylinder.radius * cylinder.spoke_toward(normal_);
    add(on_side - gap * normal_, gap, end_id);
  };
  add_end(range.low, id);
  add_end(range.high, id + 1);
}

void CylinderPatch::add_meeting(const CylinderAxis& axis) {
  if (deepest() <= axis.separation + (axis.is_flat ? double(patch_error_m) : met_depth_m)) return;
  add(meeting_point(*cylinder_, axis), axis.separation, meeting_id);
}

void CylinderPatch::drop_below(double floor) {
  const auto dropped =
      std::ranges::remove_if(std::span(points_).first(count_),
                             [&](const auto& point) { return point.separation < floor; });
  count_ -= dropped.size();
}

void CylinderPatch::fill(Manifold& manifold) const {
  manifold.normal = convert<Real>(normal_);
  choose_points({points_.data(), count_}, manifold);
}

void move_into_profile(const PlacedCylinder& cylinder, Manifold& manifold) {
  const Position normal = convert<double>(manifold.normal);
  if (abs(dot(cylinder.axis, normal)) > flat_cap_cosine) return;
  const Position aside = normalize(cross(cylinder.axis, normal));
  Manifold moved = manifold;
  for (ManifoldPoint& point : points_of(moved)) {
    const Position place = convert<double>(point.position);
    point.position = convert<Real>(place - dot(place - cylinder.centre, aside) * aside);
  }
  choose_points(points_of(moved), manifold);
}

}  // namespace reprise
