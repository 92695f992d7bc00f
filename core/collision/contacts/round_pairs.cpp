// Closed forms for spheres and capsules against each other and against boxes.
#include "collision/contacts/convex_pairs.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// A way out for cores that meet: square to both, as far as they have directions.
Vec3 normal_of_crossed_cores(Vec3 a, Vec3 b) {
  const Vec3 square = cross(a, b);
  const Real aa = length_squared(a), bb = length_squared(b);
  if (length_squared(square) > max(parallel_sine_squared * aa * bb, 1 / unreachable)) {
    return normalize(square);
  }
  if (max(aa, bb) < no_direction_m * no_direction_m) return {0, 1, 0};
  return perpendicular(normalize(aa >= bb ? a : b));
}

/// The axis of the greatest component, and the lowest among equals.
int greatest_axis(Vec3 v) { return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2; }

}  // namespace

Real collide_spheres(Real radius_a, Vec3 centre_b, Real radius_b, Manifold& manifold) {
  const Real distance = length(centre_b);
  const Real separation = distance - (radius_a + radius_b);
  if (separation > contact_margin_m) return separation;
  manifold.normal = distance > no_direction_m ? (1 / distance) * centre_b : Vec3{0, 1, 0};
  add_point(manifold, point_from_a(radius_a * manifold.normal, manifold.normal, separation, 0));
  return 0;
}

Real collide_capsules(const CoreSegment& a, const CoreSegment& b, Manifold& manifold) {
  const auto approach = segment_approach(a.start, a.direction, b.start, b.direction);
  const Real distance = length(approach.gap);
  const Real separation = distance - (a.radius + b.radius);
  if (separation > contact_margin_m) return separation;
  const Vec3 normal = distance > no_direction_m ? (1 / distance) * approach.gap
                                                : normal_of_crossed_cores(a.direction, b.direction);
  touch_segments(a, b, approach, normal, distance, 0, manifold);
  return 0;
}

Real collide_box_sphere(Vec3 half_extents, Vec3 centre, Real radius, Manifold& manifold) {
  const Vec3 gap = centre - min_each(max_each(centre, -half_extents), half_extents);
  Real distance = length(gap);
  if (distance - radius > contact_margin_m) return distance - radius;
  Vec3 normal{};
  if (distance > no_direction_m) {
    normal = gap / distance;
  } else {
    const Vec3 heights = abs(centre) - half_extents;
    const int axis = greatest_axis(heights);
    normal[axis] = centre[axis] < 0 ? -1 : 1;
    distance = heights[axis];
  }
  manifold.normal = normal;
  add_point(manifold, point_from_b(centre - radius * normal, normal, distance - radius, 0));
  return 0;
}

Real collide_box_capsule(const Collider& box, const CoreSegment& core, Manifold& manifold) {
  const Vec3 half = box.half_extents, start = core.start, end = core.at(1);
  const Vec3 heights = max_each(min_each(start, end), -max_each(start, end)) - half;
  const Real apart = length(max_each(heights, Vec3{})) - core.radius;
  if (apart > contact_margin_m) return apart;

  // The usual case, a core wholly over one face, needs no search.
  const int axis = greatest_axis(heights);
  Vec3 overhang = max_each(abs(start), abs(end)) - half;
  overhang[axis] = 0;
  if (heights[axis] > 0 && overhang.x <= 0 && overhang.y <= 0 && overhang.z <= 0) {
    Vec3 normal{};
    normal[axis] = start[axis] < 0 ? -1 : 1;
    const CachedFeature face{CachedFeature::FaceOfA, 2 * axis + (start[axis] < 0 ? 1 : 0)};
    touch_plane(core, {}, normal, abs(start[axis]) - half[axis], abs(end[axis]) - half[axis],
                face.point_feature(), manifold);
    return 0;
  }
  BoxPolytope room;
  return collide_polytope_capsule(view_polytope(box, room), core, manifold);
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
