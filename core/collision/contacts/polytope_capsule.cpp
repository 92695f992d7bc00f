// A capsule or sphere against a hull or box, by the feature that is nearest to its core.
#include "collision/contacts/clip_polygon.hpp"
#include "collision/contacts/convex_pairs.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

void lay_core_on_face(const Polytope& shape, int index, const CoreSegment& core,
                      Manifold& manifold) {
  const HullFace& face = shape.faces[index];
  const Vec3 end = core.at(1);
  SegmentRange range;
  for_each_face_side(shape, face, [&](int, Vec3 point, Vec3 outward) {
    range.cut(dot(core.start - point, outward), dot(end - point, outward));
  });
  touch_plane(core, range, face.normal, dot(face.normal, core.start) - face.offset,
              dot(face.normal, end) - face.offset,
              CachedFeature{CachedFeature::FaceOfA, index}.point_feature(), manifold);
}

/// The edge whose axis with the core separates them most.
IndexedValue best_edge_across_core(const Polytope& shape, const CoreSegment& core) {
  const Vector3<Real4> start = broadcast<Real4>(core.start);
  const Vector3<Real4> direction = broadcast<Real4>(core.direction);
  const Real4 zero(0), least_size(parallel_sine_squared * length_squared(core.direction));
  return greatest_of(shape.edge_count, [&](int i) {
    const HullEdgeLanes& edges = shape.edge_lanes[i];
    const Real4 left = dot(edges.left_normal, direction);
    const Real4 right = dot(edges.right_normal, direction);
    const Vector3<Real4> axis = cross(edges.direction, direction);
    const Real4 size = length_squared(axis);
    const Real4 gap = dot(axis, start - edges.tail) / sqrt(max(size, Real4(1 / unreachable)));
    const auto valid = left * right < zero && size > least_size * length_squared(edges.direction);
    return select(valid, select(left > zero, gap, -gap), Real4(-unreachable));
  });
}

int nearest_edge_to_core(const Polytope& shape, const CoreSegment& core) {
  const Vector3<Real4> start = broadcast<Real4>(core.start);
  const Vector3<Real4> direction = broadcast<Real4>(core.direction);
  const auto to_point = [&](int i) {
    const HullEdgeLanes& edges = shape.edge_lanes[i];
    const Vector3<Real4> offset = start - edges.tail;
    const Real4 along = dot(offset, edges.direction) / length_squared(edges.direction);
    return -length_squared(offset - min(max(along, Real4(0)), Real4(1)) * edges.direction);
  };
  const auto to_segment = [&](int i) {
    const HullEdgeLanes& edges = shape.edge_lanes[i];
    return -length_squared(segment_approach(edges.tail, edges.direction, start, direction).gap);
  };
  return core.direction == Vec3{} ? greatest_of(shape.edge_count, to_point).index
                                  : greatest_of(shape.edge_count, to_segment).index;
}

}  // namespace

Real collide_polytope_capsule(const Polytope& shape, const CoreSegment& core, Manifold& manifold) {
  const Vector3<Real4> start = broadcast<Real4>(core.start), end = broadcast<Real4>(core.at(1));
  const IndexedValue face = greatest_of(shape.face_count, [&](int i) {
    return min(face_heights(shape, i, start), face_heights(shape, i, end));
  });
  if (face.value - core.radius > contact_margin_m) return face.value - core.radius;

  // Outside, a face whose patch is as near as its plane is the nearest feature.
  const bool is_point = core.direction == Vec3{};
  lay_core_on_face(shape, face.index, core, manifold);
  const Real face_patch = least_separation(points_of(manifold)) + core.radius;
  const bool face_is_met = face_patch <= face.value + (is_point ? axis_tie_m : no_direction_m);
  if (face_is_met && (face.value > 0 || is_point)) return 0;

  IndexedValue across{0, -unreachable};
  if (face.value <= no_direction_m && !is_point) across = best_edge_across_core(shape, core);
  const bool core_is_inside = max(face.value, across.value) <= no_direction_m;
  if (core_is_inside && across.value <= face.value + axis_tie_m) {
    if (face_patch <= face.value + patch_error_m) return 0;
    if (across.value < face.value - patch_error_m) {
      // Rounding has put the core just beside the face that it is under.
      const HullFace& plane = shape.faces[face.index];
      touch_plane(core, {}, plane.normal, dot(plane.normal, core.start) - plane.offset,
                  dot(plane.normal, core.at(1)) - plane.offset, 0, manifold);
      return 0;
    }
  }

  const int index = core_is_inside ? across.index : nearest_edge_to_core(shape, core);
  const EdgeForm<Real> edge = edge_form(shape, index);
  const auto approach = segment_approach(edge.tail, edge.direction, core.start, core.direction);
  const Real distance = core_is_inside ? across.value : length(approach.gap);
  manifold.point_count = 0;
  if (distance - core.radius > contact_margin_m) {
    // The face may be nearer than any edge, by a hair.
    return (face_patch > 0 ? min(distance, face_patch) : distance) - core.radius;
  }
  const Vec3 normal = core_is_inside              ? edge_axis(edge, core.direction)
                      : distance > no_direction_m ? (1 / distance) * approach.gap
                                                  : shape.faces[face.index].normal;

  if (!is_point) {
    const auto lies_on = [&](int candidate) {
      if (dot(shape.faces[candidate].normal, normal) < same_face_cosine) return false;
      lay_core_on_face(shape, candidate, core, manifold);
      return abs(least_separation(points_of(manifold)) + core.radius - distance) <= axis_tie_m;
    };
    if (face_patch > 0 && face_patch < distance - axis_tie_m) {
      lay_core_on_face(shape, face.index, core, manifold);
      return 0;
    }
    if (lies_on(face_at_edge(shape, index, normal).index) || lies_on(face.index)) return 0;
  }
  const std::uint32_t feature = CachedFeature{CachedFeature::Edges, index}.point_feature();
  if (core_is_inside) {
    touch_once(normal,
               point_from_b(core.at(approach.t) - core.radius * normal, normal,
                            distance - core.radius, feature),
               manifold);
  } else {
    touch_segments({edge.tail, edge.direction, 0}, core, approach, normal, distance, feature,
                   manifold);
  }
  return 0;
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
