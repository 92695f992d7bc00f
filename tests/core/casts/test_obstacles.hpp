// Meshes to cast at, and distances to them and to other colliders by trying every part.
#pragma once

#include <limits>

#include "collision/gjk.hpp"
#include "core/geometry/random_shapes.hpp"
#include "geometry/mesh.hpp"

namespace reprise {

/// A square of 2 * half by 2 * half cells about the origin, with `height(x, z)` at each vertex.
template <class Height>
Mesh terrain(int half, Real cell, Height height) {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  const auto row = Index(2 * half + 1);
  for (int i = -half; i <= half; ++i) {
    for (int j = -half; j <= half; ++j) {
      const auto here = Index(vertices.size());
      const Real x = cell * Real(i), z = cell * Real(j);
      vertices.push_back({x, Real(height(x, z)), z});
      if (i == half || j == half) continue;
      triangles.push_back({here, here + 1, here + row});
      triangles.push_back({here + 1, here + row + 1, here + row});
    }
  }
  return build_mesh(std::move(vertices), std::move(triangles));
}

inline Mesh level_terrain(int half, Real cell) {
  return terrain(half, cell, [](Real, Real) { return 0; });
}

inline CorePose core_pose(const Transform& t) {
  const Quat q = t.rotation;
  return {to_matrix(normalize(Quaternion<double>{q.x, q.y, q.z, q.w})),
          convert<double>(t.position)};
}

inline ConvexCore triangle_core(const Mesh& mesh, std::size_t triangle) {
  return {.kind = ConvexCore::Kind::Triangle, .triangle = mesh.corners(triangle)};
}

/// The distance between the surfaces, which is at most 0 if they overlap.
inline double gap_between(const ConvexCore& a, const CorePose& pose_a, const Collider& b,
                          const CorePose& pose_b) {
  const auto gap_to = [&](const ConvexCore& core) {
    return closest_points(a, pose_a, core, pose_b, {1, 0, 0}).distance - a.radius - core.radius;
  };
  if (!b.mesh) return gap_to(convex_core(b));
  double gap = std::numeric_limits<double>::max();
  for (std::size_t i = 0; i < b.mesh->triangles.size(); ++i) {
    gap = min(gap, gap_to(triangle_core(*b.mesh, i)));
  }
  return gap;
}

}  // namespace reprise
