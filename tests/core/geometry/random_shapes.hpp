// Seeded random points, poses and colliders.
#pragma once

#include <cmath>
#include <deque>
#include <random>
#include <vector>

#include "geometry/collider.hpp"
#include "geometry/hull.hpp"

namespace reprise {

inline std::vector<Vec3> box_corners(Vec3 half) {
  std::vector<Vec3> corners;
  corners.reserve(8);
  for (int i = 0; i < 8; ++i) {
    corners.push_back(
        {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
  }
  return corners;
}

/// The points whose hull, widened by the collider's radius, is a convex collider.
inline std::vector<Vec3> core_points(const Collider& collider) {
  return collider.hull ? collider.hull->vertices : box_corners(collider.half_extents);
}

inline Quat turn_about(Vec3 axis, double angle) {
  const Vec3 v = Real(std::sin(angle / 2)) * normalize(axis);
  return {v.x, v.y, v.z, Real(std::cos(angle / 2))};
}

inline Collider sphere_of(Real radius) { return {ColliderKind::Sphere, radius}; }
inline Collider capsule_of(Real radius, Real half_height) {
  return {ColliderKind::Capsule, radius, {0, half_height, 0}};
}
inline Collider box_of(Vec3 half_extents) { return {ColliderKind::Box, 0, half_extents}; }
inline Collider collider_of(const Hull& hull) { return {ColliderKind::Hull, 0, {}, &hull}; }
inline Collider collider_of(const Mesh& mesh) {
  return {ColliderKind::Mesh, 0, {}, nullptr, &mesh};
}

class RandomShapes {
 public:
  explicit RandomShapes(std::uint64_t seed) : bits_(seed) {}

  std::size_t below(std::size_t count) { return bits_() % count; }
  std::uint32_t word() { return static_cast<std::uint32_t>(bits_()); }
  Real between(double low, double high) {
    return Real(low + (high - low) * double(bits_() >> 11) * 0x1p-53);
  }
  Vec3 in_cube(double half) {
    return {between(-half, half), between(-half, half), between(-half, half)};
  }
  Vec3 direction() {
    for (;;) {
      const Vec3 v = in_cube(1);
      if (length(v) > 0.1 && length(v) < 1) return normalize(v);
    }
  }
  Quat rotation() {
    const Vec3 v = in_cube(1);
    return normalize(Quat{v.x, v.y, v.z, between(-1, 1)});
  }
  Transform pose(double half) { return {in_cube(half), rotation()}; }

  /// The hull lives as long as this object does.
  Collider hull_of(std::span<const Vec3> points) {
    return collider_of(hulls_.emplace_back(build_hull(points)));
  }

  /// A collider of any convex kind, which reaches about `size` from its origin.
  Collider convex(double size) {
    const Vec3 half{between(size / 8, size), between(size / 8, size), between(size / 8, size)};
    switch (below(4)) {
      case 0:
        return sphere_of(half.x);
      case 1:
        return capsule_of(half.x / 2, half.y);
      case 2:
        return box_of(half);
      default:
        std::vector<Vec3> points(6 + below(8));
        const Vec3 centre = in_cube(size / 4);
        for (Vec3& point : points) point = centre + multiply(half, direction());
        return hull_of(points);
    }
  }

 private:
  std::mt19937_64 bits_;
  std::deque<Hull> hulls_;
};

}  // namespace reprise
