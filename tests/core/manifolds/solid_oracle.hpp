// Signed distances between convex solids by brute force, in double, and random pairs to try.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "collision/manifold.hpp"
#include "collision/tolerances.hpp"
#include "core/geometry/random_shapes.hpp"

namespace reprise {

/// The points within `radius` of the convex hull of `vertices`.
struct Solid {
  std::vector<Position> vertices;
  std::vector<std::array<std::size_t, 2>> edges;
  double radius = 0;
  /// The normals of the faces, of either sign and any length.
  std::vector<Position> normals;
};

inline Solid make_solid(const Collider& collider, const Transform& pose = {}) {
  Solid solid{.radius = collider.radius};
  const Position half = convert<double>(collider.half_extents);
  if (collider.kind == ColliderKind::Sphere) {
    solid.vertices = {Position{}};
  } else if (collider.kind == ColliderKind::Capsule) {
    solid.vertices = {-half, half};
    solid.edges = {{0, 1}};
  } else if (collider.kind == ColliderKind::Box) {
    for (std::size_t i = 0; i < 8; ++i) {
      solid.vertices.push_back(
          {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
      for (const std::size_t bit : {1U, 2U, 4U}) {
        if (i & bit) solid.edges.push_back({i ^ bit, i});
      }
    }
    solid.normals = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  } else {
    const Hull& hull = *collider.hull;
    for (const Vec3 vertex : hull.vertices) solid.vertices.push_back(convert<double>(vertex));
    for (const HullEdge& edge : hull.edges) solid.edges.push_back({edge.tail, edge.head});
    for (const HullFace& face : hull.faces) solid.normals.push_back(convert<double>(face.normal));
  }
  const Quat q = pose.rotation;
  const auto turn = normalize(Quaternion<double>{q.x, q.y, q.z, q.w});
  for (Position& p : solid.vertices) p = rotate(turn, p) + convert<double>(pose.position);
  for (Position& normal : solid.normals) normal = rotate(turn, normal);
  return solid;
}

inline Solid triangle_solid(Position a, Position b, Position c) {
  return {{a, b, c}, {{0, 1}, {1, 2}, {2, 0}}, 0, {cross(b - a, c - a)}};
}

inline double separation_along(const Solid& a, const Solid& b, Position unit) {
  double top = -1e30, bottom = 1e30;
  for (const Position p : a.vertices) top = max(top, dot(p, unit));
  for (const Position p : b.vertices) bottom = min(bottom, dot(p, unit));
  return bottom - top - a.radius - b.radius;
}

struct SignedDistance {
  double value;
  Position normal;
};

/// The greatest separation along any direction. That direction is a face's normal, or square to
/// two edges, or leads from a vertex to another or to an edge's line, and all of those are tried.
inline SignedDistance signed_distance(const Solid& a, const Solid& b) {
  SignedDistance best{separation_along(a, b, {0, 1, 0}), {0, 1, 0}};
  const auto attempt = [&](Position direction) {
    if (length_squared(direction) < 1e-24) return;
    for (const Position unit : {normalize(direction), -normalize(direction)}) {
      const double value = separation_along(a, b, unit);
      if (value > best.value) best = {value, unit};
    }
  };
  const auto run = [](const Solid& solid, const std::array<std::size_t, 2>& edge) {
    return solid.vertices[edge[1]] - solid.vertices[edge[0]];
  };
  for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    for (const Position normal : own->normals) attempt(normal);
    for (const auto& edge : own->edges) {
      const Position along = run(*own, edge);
      // For cores that meet on one line.
      attempt(cross(along, {0.3, 0.5, 0.7}));
      for (const Position p : other->vertices) {
        attempt(cross(along, cross(along, p - own->vertices[edge[0]])));
      }
    }
  }
  for (const Position p : a.vertices) {
    for (const Position q : b.vertices) attempt(q - p);
  }
  for (const auto& edge_a : a.edges) {
    for (const auto& edge_b : b.edges) attempt(cross(run(a, edge_a), run(b, edge_b)));
  }
  return best;
}

inline double signed_distance(const Solid& solid, Position point) {
  return signed_distance(solid, Solid{{point}}).value;
}

inline Collider box_of(Real x, Real y, Real z) { return {ColliderKind::Box, 0, {x, y, z}}; }

inline constexpr std::array convex_kinds{ColliderKind::Sphere, ColliderKind::Capsule,
                                         ColliderKind::Box, ColliderKind::Hull};

class RandomPairs : public RandomShapes {
 public:
  using RandomShapes::RandomShapes;

  /// Any rotation, or quarter turns with or without a slight tilt, where the ties are.
  Quat awkward_rotation() {
    const std::uint32_t style = word() % 4;
    const Vec3 axis = direction();
    if (style < 2) return turn_about(axis, between(0, 6.28));
    Vec3 square{};
    square[static_cast<int>(word() % 3)] = 1;
    const Quat quarter = turn_about(square, double(word() % 4) * 1.5707963267948966);
    return style == 2 ? quarter : turn_about(axis, std::pow(10, between(-5, -1))) * quarter;
  }

  Collider shape(ColliderKind kind) {
    const Vec3 size{between(0.05, 0.6), between(0.05, 0.6), between(0.05, 0.6)};
    if (kind == ColliderKind::Sphere) return sphere_of(size.x);
    if (kind == ColliderKind::Capsule) return capsule_of(size.x / 2, size.y);
    if (kind == ColliderKind::Box) return box_of(size.x, size.y, size.z);
    std::vector<Vec3> points;
    const Vec3 centre = Real(0.2) * direction();
    const bool is_prism = word() % 3 == 0;
    const std::uint32_t count = is_prism ? 3 + word() % 7 : 5 + word() % 12;
    for (std::uint32_t i = 0; i < count; ++i) {
      const double angle = 6.283185307179586 * i / count;
      const Vec3 rim{Real(std::cos(angle)), 1, Real(std::sin(angle))};
      points.push_back(centre + multiply(size, is_prism ? rim : direction()));
      if (is_prism) points.push_back(centre + multiply(size, {rim.x, -1, rim.z}));
    }
    return hull_of(points);
  }

  /// A pose of b at which the pair's signed distance is `distance`, or less if that is negative.
  Transform pose_at(const Collider& a, const Collider& b, double distance) {
    const Vec3 offset = direction();
    Transform pose{between(0, 1.2) * offset, awkward_rotation()};
    const SignedDistance now = signed_distance(make_solid(a), make_solid(b, pose));
    pose.position += convert<Real>((distance - now.value) * now.normal);
    return pose;
  }
};

inline Manifolds manifolds_of(const Collider& a, const Collider& b, const Transform& b_in_a,
                              CollisionCache cache = {}) {
  Manifolds result{};
  collide(a, b, b_in_a, cache, result);
  return result;
}

inline std::span<const Manifold> each_manifold(const Manifolds& result) {
  return {result.items.data(), static_cast<std::size_t>(result.count)};
}

inline std::span<const ManifoldPoint> each_point(const Manifold& manifold) {
  return {manifold.points.data(), static_cast<std::size_t>(manifold.point_count)};
}

inline double deepest_of(const Manifolds& result) {
  double deepest = 1e30;
  for (const Manifold& manifold : each_manifold(result)) {
    for (const ManifoldPoint& point : each_point(manifold))
      deepest = min(deepest, point.separation);
  }
  return deepest;
}

/// What the header promises of every manifold.
inline void expect_well_formed(const Manifolds& result) {
  ASSERT_LE(result.count, max_manifolds);
  for (const Manifold& manifold : each_manifold(result)) {
    EXPECT_NEAR(length(manifold.normal), 1, 1e-5);
    ASSERT_GE(manifold.point_count, 1);
    ASSERT_LE(manifold.point_count, max_manifold_points);
    for (const ManifoldPoint& point : each_point(manifold)) {
      EXPECT_LE(point.separation, contact_margin_m);
      EXPECT_TRUE(std::isfinite(point.separation + length(point.position)));
      for (const ManifoldPoint* other = manifold.points.data(); other != &point; ++other) {
        EXPECT_NE(other->feature, point.feature);
        EXPECT_GT(length(other->position - point.position), 1e-4);
      }
    }
  }
}

}  // namespace reprise
