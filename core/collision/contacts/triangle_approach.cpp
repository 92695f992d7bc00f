// Each test runs over all the triangles that are left before the next begins. No branch then waits
// for a test's result, so the processor works on several triangles at once.
#include "collision/contacts/triangle_approach.hpp"

#include "collision/contacts/wide_search.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// More than most shapes are near.
constexpr std::size_t triangles_per_batch = 16;

/// Fills in all but `incident` and `beside`.
REPRISE_INLINE void find_lowest_vertex(const Polytope& shape, const Mat3& turn,
                                       ApproachedTriangle& found) {
  const MeshTriangle& triangle = found.in_mesh;
  const auto& [a, b, c] = triangle.corners;
  const Vector3<Real4> vectors = four_vectors(a, b, c, triangle.normal);
  const Vector3<Real4> turned = project(alike(vectors, turn), vectors);
  const Vec3 front = project(turn, triangle.front), normal = vector_in_lane(turned, 3);
  found.in_shape.index = triangle.index;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) found.in_shape.corners[i] = vector_in_lane(turned, i);
  found.in_shape.front = front;
  found.in_shape.normal = normal;
  const IndexedValue lowest = furthest_vertex(shape, -normal);
  found.lowest = {lowest.index, -lowest.value - dot(triangle.normal, a)};

  const auto next = [](Real4 v) REPRISE_EACH_LANE { return shuffle_fours<1, 2, 0, 0>(v, v); };
  const Vector3<Real4> heads{next(turned.x), next(turned.y), next(turned.z)};
  const Real4 all = dot(unit_outward(heads - turned, broadcast<Real4>(front)),
                        broadcast<Real4>(shape.vertices[lowest.index]) - turned);
  const Real4 beyond = shuffle_fours<0, 1, 2, 0>(all, all), most = spread_max(beyond);
  found.beside_edge = (__builtin_ctz(bits(beyond >= most) | 4U) + 1) * int(most[0] > 0) - 1;
}

}  // namespace

IndexedValue best_with_rim(const Polytope& shape, const MeshTriangle& triangle, int edge) {
  const VecN tail = broadcast<RealN>(triangle.corners[edge]), front = alike(tail, triangle.front);
  const VecN head = alike(tail, triangle.corners[(edge + 1) % 3]);
  const EdgeForm<RealN> rim{tail, head - tail, front, -front};
  return greatest_across(shape.edge_count, [&](int first) REPRISE_EACH_LANE {
    // As `edge_separations`, for an edge whose two normals are opposite.
    const EdgeForm<RealN> own = edges_from(shape, first);
    const RealN zero(0), left = dot(own.left_normal, rim.direction);
    const RealN rise = dot(front, own.direction);
    const MaskN crossing = left * dot(own.right_normal, rim.direction) < zero &&
                           rise * rise > zero && left * rise > zero;
    // Of eight edges, one crosses too often for a branch to pay.
    if (contact_width == 4 && !any(crossing)) return RealN(-unreachable);
    return crossed_edge_separations(own, rim, left, crossing);
  });
}

Real collide_triangles(const MeshView& view, const TriangleSides& sides,
                       std::span<const std::uint32_t> triangles, const Polytope& shape,
                       const Mat3& turn, bool creased, TrianglePatches& patches) {
  Real clearance = unreachable;
  for (std::size_t first = 0; first < triangles.size(); first += triangles_per_batch) {
    const std::size_t count = min(triangles.size() - first, triangles_per_batch);
    ApproachedTriangle batch[triangles_per_batch];
    Real apart[triangles_per_batch];
    unsigned left = 0, overhung = 0;
    for (std::size_t i = 0; i < count; ++i) {
      batch[i].in_mesh = sides.triangle(triangles[first + i]);
      find_lowest_vertex(shape, turn, batch[i]);
      apart[i] = batch[i].lowest.value;
      left |= unsigned{apart[i] <= contact_margin_m} << i;
      overhung |= unsigned{batch[i].beside_edge >= 0} << i;
    }
    // This rules out most triangles that the shape only overhangs.
    for (overhung &= left; overhung != 0; overhung &= overhung - 1) {
      const int i = __builtin_ctz(overhung);
      batch[i].beside = best_with_rim(shape, batch[i].in_shape, batch[i].beside_edge);
      apart[i] = batch[i].beside.value;
      left ^= unsigned{apart[i] > contact_margin_m} << i;
    }
    if (left == 0) {
      for (std::size_t i = 0; i < count; ++i) clearance = min(clearance, apart[i]);
      continue;
    }
    clearance = 0;
    for (unsigned each = left; each != 0; each &= each - 1) {
      ApproachedTriangle& triangle = batch[__builtin_ctz(each)];
      triangle.incident = face_at_vertex(shape, triangle.lowest.index, -triangle.in_shape.normal);
    }
    for (; left != 0; left &= left - 1)
      collide_triangle(view, batch[__builtin_ctz(left)], shape, turn, creased, patches);
  }
  return clearance;
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
