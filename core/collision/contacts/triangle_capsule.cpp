// A capsule or sphere against one triangle of a mesh.
#include "collision/contacts/contact_lanes.hpp"
#include "collision/triangle_patches.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// Rounding must not let a core fall between two triangles, so an edge that it is this near is
/// always tried.
constexpr Real crack_m = Real(0.0005);

/// A normal may lean this far in over its own triangle, as a sine, for rounding.
constexpr Real inward_lean = Real(0.002);

/// Tries the edges that have a bit in `edges`.
REPRISE_INLINE void collide_edges(const MeshView& view, const MeshTriangle& triangle,
                                  const EdgePlanes& sides, unsigned edges, const CoreSegment& core,
                                  TrianglePatches& patches) {
  const auto approach = segment_approach(sides.corners, sides.edges, broadcast<Real4>(core.start),
                                         broadcast<Real4>(core.direction));
  const Real reach = core.radius + contact_margin_m;
  edges &= ~bits(length_squared(approach.gap) > Real4(reach * reach));
  if (edges == 0) return;
  const Vector3<Real4> up = broadcast<Real4>(triangle.normal);
  const Real4 distances = length(approach.gap);
  const Vector3<Real4> normals =
      select(distances > Real4(no_direction_m), (Real4(1) / distances) * approach.gap, up);
  const Vector3<Real4> points = sides.corners + approach.s * sides.edges;
  const auto opposite = [](Real4 v) { return shuffle_fours<2, 0, 1, 2>(v, v); };
  const Vector3<Real4> inward = Vector3<Real4>{opposite(sides.corners.x), opposite(sides.corners.y),
                                               opposite(sides.corners.z)} -
                                points;
  const unsigned faces = bits(dot(normals, up) >= Real4(same_face_cosine));
  // Otherwise the face or another edge is nearer.
  edges &= faces | ~bits(dot(normals, inward) > Real4(inward_lean) * length(inward));

  for (; edges != 0; edges &= edges - 1) {
    const int edge = __builtin_ctz(edges);
    const bool is_face = (faces >> edge & 1U) != 0;
    const Vec3 normal = vector_in_lane(normals, edge);
    Manifold patch;
    touch_segments({triangle.corners[edge], triangle.edge(edge), 0}, core,
                   {approach.s[edge], approach.t[edge], vector_in_lane(approach.gap, edge)},
                   is_face ? triangle.normal : normal, distances[edge],
                   triangle.rim_feature() + 4 * static_cast<std::uint32_t>(edge), patch);
    if (is_face || !view.is_ghost(triangle, vector_in_lane(points, edge), normal)) {
      patches.add(triangle, patch);
    } else {
      patches.add_ghost(triangle, patch, distances[edge] - core.radius);
    }
  }
}

/// The part of a core that is over a triangle, given how far its ends are beyond each edge. It is
/// what SegmentRange::cut leaves, found without a branch.
REPRISE_INLINE SegmentRange range_within(Real4 start, Real4 end) {
  const Real4 zero(0), crossing = start / (start - end);
  const Real4 low = select(start > zero, select(end > zero, Real4(2), crossing), zero);
  const Real4 high = select(start <= zero && end > zero, crossing, Real4(1));
  return {spread_max(low)[0], min(min(high[0], high[1]), high[2])};
}

/// A core that passes through the triangle leaves by the face, or by a real edge if that is nearer.
void push_core_out(const MeshView& view, const MeshTriangle& triangle, const CoreSegment& core,
                   Real height, Manifold& patch) {
  for (int edge = 0; edge < 3; ++edge) {
    const Vec3 along = triangle.edge(edge), square = cross(along, core.direction);
    const Real least =
        parallel_sine_squared * length_squared(along) * length_squared(core.direction);
    if (!view.is_convex(triangle, edge) || length_squared(square) <= least) continue;
    const Vec3 normal = normalize(dot(square, triangle.outward(edge)) > 0 ? square : -square);
    const Real gap = dot(normal, core.start - triangle.corners[edge]);
    if (gap <= height + axis_tie_m) continue;
    const auto approach =
        segment_approach(triangle.corners[edge], along, core.start, core.direction);
    const Vec3 point = triangle.corners[edge] + approach.s * along;
    if (length_squared(approach.gap - gap * normal) > axis_tie_m * axis_tie_m ||
        view.is_ghost(triangle, point, normal)) {
      continue;
    }
    height = gap;
    touch_once(normal, point_from_a(point, normal, gap - core.radius, triangle.rim_feature()),
               patch);
  }
}

}  // namespace

void collide_triangle(const MeshView& view, const MeshTriangle& triangle, const CoreSegment& core,
                      TrianglePatches& patches) {
  const Vec3 end = core.at(1);
  const EdgePlanes sides(triangle);
  const Real4 start_beyond = sides.beyond(core.start), end_beyond = sides.beyond(end);
  const SegmentRange range = range_within(start_beyond, end_beyond);

  const Real start_height = dot(triangle.normal, core.start - triangle.corners[0]);
  const Real end_height = dot(triangle.normal, end - triangle.corners[0]);
  constexpr unsigned all_edges = 7;
  unsigned edges = all_edges & ~bits(max(start_beyond, end_beyond) < Real4(-crack_m));
  // Unless the core dips under the plane or is over a crack, only convex edges can hold it.
  if (edges != 0 && min(start_height, end_height) >= 0) {
    const unsigned cracks = bits(min(start_beyond, end_beyond) <= Real4(crack_m));
    edges &= cracks * unsigned{range.empty()} | view.convex_edges(triangle);
  }

  if (!range.empty()) {
    const Real low = start_height + range.low * (end_height - start_height);
    const Real high = start_height + range.high * (end_height - start_height);
    // A part that passes wholly behind the triangle can touch only its edges.
    if (max(low, high) >= -no_direction_m) {
      Manifold patch;
      touch_plane(core, range, triangle.normal, start_height, end_height, triangle.face_feature(),
                  patch);
      if (min(low, high) < 0) {
        push_core_out(view, triangle, core, min(start_height, end_height), patch);
        patches.add(triangle, patch);
        return;
      }
      // Where the core comes down beyond a convex edge, the edge holds it and the face does not.
      const bool start_is_low = start_height <= end_height;
      const bool ends_here = start_is_low ? range.low == 0 : range.high == 1;
      const Real slope = end_height - start_height;
      constexpr Real level = 1 - same_face_cosine * same_face_cosine;
      if (ends_here || slope * slope <= level * length_squared(core.direction)) {
        patches.add(triangle, patch);
      }
    }
  }

  if (edges != 0) collide_edges(view, triangle, sides, edges, core, patches);
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
