#include "collision/thin_shapes.hpp"

#include "collision/gjk.hpp"
#include "collision/ray_cast.hpp"

namespace reprise {
namespace {

/// A triangle is looked at this share of the way from its nearest point to its middle, where the
/// line of sight is clear of the edge that it shares with the crest.
constexpr double sight_inset = 0.25;
/// The line of sight ends this much short, so that it does not meet the triangle itself.
constexpr double sight_share = 0.999;

/// A point may bear load if it is this close to touching, or to the nearest of those that are
/// apart.
constexpr Real bearing_band_m = Real(0.002);
/// A point this close to a chosen one adds nothing to it.
constexpr Real bearing_spacing_m = Real(0.002);

Real squared_distance_to_nearest(Manifold& manifold, const ManifoldPoint& point) {
  Real nearest = unreachable;
  for (const ManifoldPoint& chosen : points_of(manifold))
    nearest = min(nearest, length_squared(point.position - chosen.position));
  return nearest;
}

/// Moves the points that are no further apart than `highest` to the front, and gives those.
std::span<ManifoldPoint> bearing_points(std::span<ManifoldPoint> points, Real highest) {
  std::size_t count = 0;
  for (ManifoldPoint& point : points) {
    if (point.separation <= highest) std::swap(point, points[count++]);
  }
  return points.first(count);
}

/// Gives each free place to the point that is farthest from those chosen.
void fill_manifold(std::span<const ManifoldPoint> points, Manifold& manifold) {
  while (manifold.point_count < max_manifold_points) {
    const ManifoldPoint* best = nullptr;
    Real widest = bearing_spacing_m * bearing_spacing_m;
    for (const ManifoldPoint& point : points) {
      const Real squared = squared_distance_to_nearest(manifold, point);
      if (squared <= widest) continue;
      best = &point;
      widest = squared;
    }
    if (best == nullptr) return;
    add_point(manifold, *best);
  }
}

}  // namespace

void choose_bearing_points(std::vector<ManifoldPoint>& points, Manifold& manifold,
                           Manifolds& result) {
  const Real highest = max(least_separation(points), 0) + bearing_band_m;
  choose_points(bearing_points(points, highest), manifold);
  for (Manifold* last = &manifold;;) {
    fill_manifold(points, *last);
    std::erase_if(points, [&](const ManifoldPoint& point) {
      return squared_distance_to_nearest(*last, point) <= bearing_spacing_m * bearing_spacing_m;
    });
    const std::span<ManifoldPoint> rest = bearing_points(points, highest);
    if (rest.empty() || result.count == max_manifolds) return;
    last = &(result.items[result.count++] = manifold);
    choose_points(rest, *last);
  }
}

void TriangleSides::find_up(std::span<const std::uint32_t> near) {
  Real least = unreachable;
  for (const std::uint32_t index : near) {
    const MeshTriangle triangle = view_.triangle(index);
    const Real above = dot(triangle.normal, view_.centre() - triangle.corners[0]);
    const Real beside = max(spread_max(EdgePlanes(triangle).beyond(view_.centre()))[0], 0);
    const Real squared = above * above + beside * beside;
    if (squared >= least) continue;
    least = squared;
    up_ = triangle.normal;
  }
}

// A ceiling opposes the floor too, but it is in plain sight. The far slope of a crest is seen from
// behind, through the ground.
bool TriangleSides::is_beyond_crest(const MeshTriangle& triangle) const {
  const std::array<Position, 3> corners = view_.mesh().corners(triangle.index);
  const Position eye = convert<double>(view_.origin()) + convert<double>(view_.centre());
  const ClosestPoints nearest =
      closest_points({.kind = ConvexCore::Kind::Triangle, .triangle = corners}, {}, {.centre = eye},
                     {}, convert<double>(triangle.normal));
  if (nearest.distance == 0) return false;
  const Position middle = (corners[0] + corners[1] + corners[2]) / 3.0;
  const Position target = nearest.on_a + sight_inset * (middle - nearest.on_a);
  const Position sight = sight_share * (target - eye);
  const auto hit = cast_ray({.kind = ColliderKind::Mesh, .mesh = &view_.mesh()}, eye, sight);
  return hit && dot(convert<Real>(hit->normal), triangle.normal) < opposed_cosine;
}

}  // namespace reprise
