// Gilbert, Johnson and Keerthi (1988): the point of b - a nearest the origin, found through a
// simplex of its corners that comes nearer with every step.
#include "collision/gjk.hpp"

#include <cassert>

#include "geometry/hull.hpp"

namespace reprise {
namespace {

/// Every step comes nearer, so this only bounds the time, far above what the largest hulls need.
constexpr int max_gjk_steps = 48;
/// A length below this part of the cores' size is rounding error.
constexpr double gjk_noise_per_size = 1e-12;
/// The cost of a step apart from its search among the vertices of hulls.
constexpr std::uint64_t gjk_step_cost_ns = 70;

std::uint64_t support_cost_ns(const ConvexCore& core) {
  return core.kind == ConvexCore::Kind::Hull ? 15 + 2 * core.hull->vertex_lanes.size() : 0;
}

struct SimplexCorner {
  /// The point of b less the point of a.
  Position difference;
  Position on_a;
};

/// The fewest corners that hold the point nearest the origin. It only points to them, so that the
/// many that are tried and dropped are cheap.
struct GjkSimplex {
  /// Those that it lacks are null.
  const SimplexCorner *a, *b, *c;
  double weight_a, weight_b, weight_c;
  Position nearest;
};

REPRISE_INLINE GjkSimplex nearest_on_corner(const SimplexCorner& a) {
  return {&a, nullptr, nullptr, 1, 0, 0, a.difference};
}

// The nearest point comes from cross products, not from the weights, so that it is at right angles
// to a long edge or face however short it is itself.
REPRISE_INLINE GjkSimplex nearest_on_edge(const SimplexCorner& a, const SimplexCorner& b) {
  const Position edge = b.difference - a.difference;
  const double toward_b = -dot(a.difference, edge), toward_a = dot(b.difference, edge);
  if (toward_b <= 0) return nearest_on_corner(a);
  if (toward_a <= 0) return nearest_on_corner(b);
  const double scale = 1 / length_squared(edge);
  return {&a,
          &b,
          nullptr,
          scale * toward_a,
          scale * toward_b,
          0,
          scale * cross(edge, cross(a.difference, edge))};
}

REPRISE_INLINE void keep_nearer(GjkSimplex& best, const GjkSimplex& other) {
  if (length_squared(other.nearest) < length_squared(best.nearest)) best = other;
}

/// The corner `added` was found beyond the edge of the others, so that edge is not the nearest.
REPRISE_INLINE GjkSimplex nearest_on_face(const SimplexCorner& added, const SimplexCorner& b,
                                          const SimplexCorner& c) {
  const Position p = added.difference, to_b = b.difference - p, to_c = c.difference - p;
  const Position normal = cross(to_b, to_c);
  const double whole = length_squared(normal);
  const double part_b = dot(normal, cross(to_c, p)), part_c = dot(normal, cross(p, to_b));
  if (part_b > 0 && part_c > 0 && part_b + part_c < whole) {
    const double scale = 1 / whole;
    return {&added,
            &b,
            &c,
            1 - scale * (part_b + part_c),
            scale * part_b,
            scale * part_c,
            (scale * dot(normal, p)) * normal};
  }
  GjkSimplex best = nearest_on_edge(added, b);
  keep_nearer(best, nearest_on_edge(added, c));
  return best;
}

/// The origin is known to be on the side of `face` where `added` is.
REPRISE_INLINE bool encloses_origin(const GjkSimplex& face, Position added) {
  const Position a = face.a->difference - added, b = face.b->difference - added,
                 c = face.c->difference - added;
  const double side = dot(a, cross(b, c)) < 0 ? 1 : -1;
  return side * dot(added, cross(a, b)) >= 0 && side * dot(added, cross(b, c)) >= 0 &&
         side * dot(added, cross(c, a)) >= 0;
}

REPRISE_INLINE GjkSimplex extend_simplex(const GjkSimplex& simplex, const SimplexCorner& added) {
  if (simplex.b == nullptr) return nearest_on_edge(added, *simplex.a);
  GjkSimplex best = nearest_on_face(added, *simplex.a, *simplex.b);
  if (simplex.c != nullptr) {
    keep_nearer(best, nearest_on_face(added, *simplex.b, *simplex.c));
    keep_nearer(best, nearest_on_face(added, *simplex.c, *simplex.a));
  }
  return best;
}

REPRISE_INLINE std::size_t farthest_hull_vertex(const Hull& hull, Vec3 direction) {
  const Vector3<Real4> wide = broadcast<Real4>(direction);
  Real4 heights = dot(wide, hull.vertex_lanes[0]), groups = 0;
  for (std::size_t i = 1; i < hull.vertex_lanes.size(); ++i) {
    const Real4 height = dot(wide, hull.vertex_lanes[i]);
    groups = select(height > heights, Real4(Real(i)), groups);
    heights = max(height, heights);
  }
  int lane = 0;
  for (int i = 1; i < 4; ++i) lane = heights[i] > heights[lane] ? i : lane;
  return min(4 * std::size_t(groups[lane]) + std::size_t(lane), hull.vertices.size() - 1);
}

REPRISE_INLINE Position support_of(const ConvexCore& core, Position direction) {
  using Kind = ConvexCore::Kind;
  if (core.kind == Kind::Box) return core.support(direction);
  if (core.kind == Kind::Cylinder) {
    const double outward = sqrt(direction.x * direction.x + direction.z * direction.z);
    const double scale = outward > 0 ? core.half_extents.x / outward : 0;
    return {scale * direction.x, direction.y < 0 ? -core.half_extents.y : core.half_extents.y,
            scale * direction.z};
  }
  if (core.kind == Kind::Hull) {
    const Vec3 vertex =
        core.hull->vertices[farthest_hull_vertex(*core.hull, convert<Real>(direction))];
    return core.centre + core.hull_scale * (convert<double>(vertex) - core.centre);
  }
  const double a = dot(direction, core.triangle[0]), b = dot(direction, core.triangle[1]);
  return core.triangle[dot(direction, core.triangle[2]) > max(a, b) ? 2 : b > a ? 1 : 0];
}

/// Seeks the closest points. If `enough` is not negative, it stops as soon as it is sure on which
/// side of that the distance is, and gives only a distance on the same side.
ClosestPoints seek_closest(const ConvexCore& a, const CorePose& pose_a, const ConvexCore& b,
                           const CorePose& pose_b, Position guess, double enough, WorkMeter meter) {
  const auto lowest_along = [&](Position direction) __attribute__((always_inline)) {
    const Position on_a = pose_a.place(support_of(a, project(pose_a.axes, direction)));
    const Position on_b = pose_b.place(support_of(b, project(pose_b.axes, -direction)));
    return SimplexCorner{on_b - on_a, on_a};
  };
  constexpr double noise_squared = gjk_noise_per_size * gjk_noise_per_size;

  const std::uint64_t step_cost_ns =
      meter ? gjk_step_cost_ns + support_cost_ns(a) + support_cost_ns(b) : 0;
  meter.spend(step_cost_ns);
  std::array<SimplexCorner, max_gjk_steps + 1> corners;
  GjkSimplex simplex = nearest_on_corner(corners[0] = lowest_along(guess));
  double squared = length_squared(simplex.nearest), size_squared = squared;
  for (std::size_t step = 1; step < corners.size(); ++step) {
    if (enough >= 0 && squared <= enough * enough) return {};
    meter.spend(step_cost_ns);
    const SimplexCorner& added = corners[step] = lowest_along(simplex.nearest);
    size_squared = max(size_squared, length_squared(added.difference));
    if (squared <= noise_squared * size_squared) return {};

    const double height = dot(simplex.nearest, added.difference), gain = squared - height;
    if (enough >= 0 && height > 0 && height * height > enough * enough * squared) break;
    if (gain <= 0 || gain * gain <= noise_squared * size_squared * squared) break;
    if (simplex.c != nullptr && height <= 0 && encloses_origin(simplex, added.difference))
      return {};

    const GjkSimplex next = extend_simplex(simplex, added);
    const double next_squared = length_squared(next.nearest);
    if (next_squared >= squared) break;
    simplex = next;
    squared = next_squared;
  }
  if (squared == 0) return {};

  Position on_a = Position{} + simplex.weight_a * simplex.a->on_a;
  if (simplex.b != nullptr) on_a += simplex.weight_b * simplex.b->on_a;
  if (simplex.c != nullptr) on_a += simplex.weight_c * simplex.c->on_a;
  const double distance = sqrt(squared);
  return {distance, (1 / distance) * simplex.nearest, on_a, on_a + simplex.nearest};
}

}  // namespace

Position ConvexCore::support_among_vertices(Position direction) const {
  return support_of(*this, direction);
}

ConvexCore convex_core(const Collider& collider) {
  assert(!is_composite(collider.kind));
  if (collider.kind == ColliderKind::Hull) {
    return {.kind = ConvexCore::Kind::Hull,
            .centre = convert<double>(collider.hull->centroid),
            .hull = collider.hull};
  }
  if (collider.kind == ColliderKind::Cylinder) {
    return {.kind = ConvexCore::Kind::Cylinder,
            .half_extents = convert<double>(collider.half_extents)};
  }
  return {.radius = collider.radius, .half_extents = convert<double>(collider.half_extents)};
}

ClosestPoints closest_points(const ConvexCore& a, const CorePose& pose_a, const ConvexCore& b,
                             const CorePose& pose_b, Position guess, WorkMeter meter) {
  return seek_closest(a, pose_a, b, pose_b, guess, -1, meter);
}

bool are_cores_within(double distance, const ConvexCore& a, const CorePose& pose_a,
                      const ConvexCore& b, const CorePose& pose_b, WorkMeter meter) {
  const Position on_a = a.kind == ConvexCore::Kind::Triangle ? a.triangle[0] : a.centre;
  const Position guess = pose_b.position - pose_a.place(on_a);
  return seek_closest(a, pose_a, b, pose_b, guess, distance, meter).distance <= distance;
}

}  // namespace reprise
