// A capsule or sphere against one triangle of a mesh.
#include "collision/triangle_patches.hpp"

namespace reprise {
namespace {

/// Rounding must not let a core fall between two triangles, so an edge that it is this near is
/// always tried.
constexpr Real crack_m = Real(0.0005);

/// A normal may lean this far in over its own triangle, as a sine, for rounding.
constexpr Real inward_lean = Real(0.002);

void collide_edge(const MeshView& view, const MeshTriangle& triangle, int edge,
                  const CoreSegment& core, TrianglePatches& patches) {
  const CoreSegment rim{triangle.corners[edge], triangle.edge(edge), 0};
  const auto approach = segment_approach(rim.start, rim.direction, core.start, core.direction);
  const Real reach = core.radius + contact_margin_m;
  if (length_squared(approach.gap) > reach * reach) return;
  const Real distance = length(approach.gap);
  const Vec3 normal = distance > no_direction_m ? (1 / distance) * approach.gap : triangle.normal;
  const Vec3 point = rim.at(approach.s), inward = triangle.corners[(edge + 2) % 3] - point;
  const bool is_face = dot(normal, triangle.normal) >= same_face_cosine;
  // Otherwise the face or another edge is nearer.
  if (!is_face && dot(normal, inward) > inward_lean * length(inward)) return;

  Manifold patch;
  touch_segments(rim, core, approach, is_face ? triangle.normal : normal, distance,
                 triangle.rim_feature() + 4 * static_cast<std::uint32_t>(edge), patch);
  if (is_face || !view.is_ghost(triangle, point, normal)) {
    patches.add(triangle, patch);
  } else {
    patches.add_ghost(triangle, patch, distance - core.radius);
  }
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
  SegmentRange range;
  for (int edge = 0; edge < 3; ++edge) range.cut(start_beyond[edge], end_beyond[edge]);

  const Real start_height = dot(triangle.normal, core.start - triangle.corners[0]);
  const Real end_height = dot(triangle.normal, end - triangle.corners[0]);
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

  const bool dips = min(start_height, end_height) < 0;
  for (int edge = 0; edge < 3; ++edge) {
    if (max(start_beyond[edge], end_beyond[edge]) < -crack_m) continue;
    const bool over_crack = range.empty() && min(start_beyond[edge], end_beyond[edge]) <= crack_m;
    if (dips || over_crack || view.is_convex(triangle, edge)) {
      collide_edge(view, triangle, edge, core, patches);
    }
  }
}

}  // namespace reprise
