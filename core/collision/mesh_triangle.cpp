#include "collision/mesh_triangle.hpp"

#include "collision/ray_cast.hpp"

namespace reprise {
namespace {

/// Surfaces this close are joined. Level meshes are seldom welded more finely.
constexpr Real seam_m = Real(0.0005);

/// How far under a surface a contact is still hidden by it. Deeper than a resting shape sinks.
constexpr Real cover_depth_m = 2 * contact_margin_m;

/// A surface that rises by less than this for each metre is level, given the noise in a normal.
constexpr Real level_slope = Real(0.002);

/// Whether the surface rises toward a place `offset` from the contact, beyond `allowance`.
bool rises_along(Vec3 normal, Vec3 offset, Real allowance) {
  const Real rise = dot(normal, offset) - allowance;
  return rise > 0 && rise * rise > level_slope * level_slope * length_squared(offset);
}

/// Whether `point` is no more than `slack` beyond an edge.
bool is_within_edge(const MeshTriangle& triangle, int edge, Vec3 point, Real slack) {
  const Vec3 outward = triangle.outward(edge);
  const Real beyond = dot(outward, point - triangle.corners[edge]);
  return beyond <= 0 || beyond * beyond <= slack * slack * length_squared(outward);
}

/// How far the triangle itself rises above one of its points.
Real rise_of_triangle(const MeshTriangle& triangle, Vec3 point, Vec3 normal) {
  Real rise = 0;
  for (const Vec3 corner : triangle.corners) rise = max(rise, dot(normal, corner - point));
  return rise;
}

}  // namespace

template <class Accept>
bool MeshView::is_covered(const MeshTriangle& triangle, Vec3 point, Accept accept) const {
  const Vector3<float> place = convert<float>(origin_ + point);
  bool covered = false;
  mesh_.bvh.search(inflate({place, place}, float(cover_depth_m)), [&](Index index) {
    if (covered || index == triangle.index) return;
    const MeshTriangle cover = this->triangle(index);

    const Real height = dot(cover.normal, point - cover.corners[0]);
    if (height > seam_m || height < -cover_depth_m) return;
    for (int edge = 0; edge < 3; ++edge) {
      if (!is_within_edge(cover, edge, point, seam_m)) return;
    }
    covered = accept(cover, point - height * cover.normal);
  });
  return covered;
}

bool MeshView::is_ghost(const MeshTriangle& triangle, Vec3 point, Vec3 normal) const {
  const Real own_rise = rise_of_triangle(triangle, point, normal);
  for (int edge = 0; edge < 3; ++edge) {
    const std::optional<Vec3> beyond = wing(triangle, edge);
    const Vec3 outward = triangle.outward(edge), offset = point - triangle.corners[edge];
    const Real inside = dot(outward, offset), size = length_squared(outward);
    if (!beyond || inside * inside > seam_m * seam_m * size) continue;
    const Vec3 along = triangle.edge(edge);
    const Vec3 square = *beyond - (dot(*beyond, along) / size) * along;
    // The slope is judged square to the edge, since a sliver's far corner may be far along it.
    if (rises_along(normal, square, 0) && dot(normal, *beyond - offset) > own_rise) return true;
  }
  return is_covered(triangle, point, [&](const MeshTriangle& cover, Vec3 foot) {
    for (const Vec3 corner : cover.corners) {
      if (rises_along(normal, corner - foot, own_rise + 2 * seam_m)) return true;
    }
    return false;
  });
}

bool MeshView::cuts_off(Vec3 point) const {
  return cast_ray({.kind = ColliderKind::Mesh, .mesh = &mesh_},
                  convert<double>(origin_) + convert<double>(centre_),
                  convert<double>(point - centre_))
      .has_value();
}

bool MeshView::is_buried(const MeshTriangle& triangle, Vec3 point) const {
  return is_covered(triangle, point, [&](const MeshTriangle& cover, Vec3 foot) {
    if (rise_of_triangle(triangle, cover.corners[0], cover.normal) > 2 * seam_m) return false;
    for (const Vec3 corner : cover.corners) {
      if (rises_along(triangle.normal, corner - foot, 2 * seam_m)) return true;
    }
    return false;
  });
}

}  // namespace reprise
