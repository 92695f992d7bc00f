#include "collision/compound_contact.hpp"

#include <algorithm>

#include "collision/gjk.hpp"
#include "collision/thread_scratch.hpp"
#include "collision/triangle_patches.hpp"
#include "geometry/compound.hpp"

namespace reprise {
namespace {

/// Children are searched for this far around the shape, which caps the clearance that a call can
/// report.
constexpr Real compound_lookahead_m = Real(0.06);

/// Odd and irregular, so that two children's features hardly ever coincide in a merged manifold.
constexpr std::uint32_t child_feature_stride = 0x9e3779b1;

/// Normals that differ by less deflect a body by under 0.1 % of its speed.
constexpr Real level_normal_rad = Real(1e-3);

/// The most planes that are tried as covers, which keeps the work linear in the children touched.
constexpr std::size_t max_covers = 2 * std::size_t{max_manifolds};

struct CompoundScratch {
  std::vector<Index> near;
  std::vector<Manifold> touched;
  /// Each touched child's separation, and its place in `touched`.
  std::vector<std::pair<Real, Index>> by_depth;
  TrianglePatches patches;
};

Manifold seen_from_compound(Manifold manifold, const Transform& child_pose, Index child) {
  manifold.normal = rotate(child_pose.rotation, manifold.normal);
  manifold.triangle = child;
  for (ManifoldPoint& point : points_of(manifold)) {
    point.position = to_outer(child_pose, point.position);
    point.feature += child * child_feature_stride;
  }
  return manifold;
}

/// The greatest dot(direction, point) of a child, in the compound's frame.
double reach_of_child(const CompoundChild& child, Vec3 direction) {
  const ConvexCore core = convex_core(child.collider);
  const Position local = convert<double>(unrotate(child.pose.rotation, direction));
  return dot(convert<double>(direction), convert<double>(child.pose.position)) +
         dot(local, core.support(local)) + core.radius;
}

/// A shape that slides off one child sees the side or rim of the next, and would trip on it. But a
/// child that lies wholly behind the plane of another's contact cannot be reached while that
/// contact holds, so its own is left out, unless it has the same normal and shares the load.
void drop_covered(const Compound& compound, CompoundScratch& scratch) {
  std::vector<Manifold>& touched = scratch.touched;
  const auto level = [](Vec3 a, Vec3 b) {
    return length_squared(a - b) < level_normal_rad * level_normal_rad;
  };
  scratch.by_depth.clear();
  for (Index i = 0; i < touched.size(); ++i) {
    scratch.by_depth.emplace_back(least_separation(points_of(touched[i])), i);
  }
  std::sort(scratch.by_depth.begin(), scratch.by_depth.end());

  std::array<Vec3, max_covers> tried{};
  std::size_t tried_count = 0;
  for (const auto& entry : scratch.by_depth) {
    const Manifold& cover = touched[entry.second];
    const auto is_level = [&](Vec3 normal) { return level(normal, cover.normal); };
    if (cover.point_count == 0 ||
        std::ranges::any_of(std::span(tried).first(tried_count), is_level))
      continue;
    const double top = reach_of_child(compound.children[cover.triangle], cover.normal);
    for (Manifold& other : touched) {
      if (other.point_count == 0 || is_level(other.normal)) continue;
      if (reach_of_child(compound.children[other.triangle], cover.normal) <= top + linear_slop_m) {
        other.point_count = 0;
      }
    }
    tried[tried_count++] = cover.normal;
    if (tried_count == max_covers) break;
  }
  std::erase_if(touched, [](const Manifold& manifold) { return manifold.point_count == 0; });
}

}  // namespace

void collide_compound(const Compound& compound, const Collider& convex,
                      const Transform& convex_in_compound, Manifolds& result) {
  auto& scratch = thread_scratch<CompoundScratch>();
  const Aabb around = inflate(collider_bounds(convex, {{}, convex_in_compound.rotation}),
                              float(compound_lookahead_m));
  scratch.near.clear();
  compound.bvh.search(translate(around, convert<double>(convex_in_compound.position)),
                      [&](Index child) { scratch.near.push_back(child); });
  std::sort(scratch.near.begin(), scratch.near.end());

  scratch.touched.clear();
  Real clearance = compound_lookahead_m;
  for (const Index index : scratch.near) {
    const CompoundChild& child = compound.children[index];
    CollisionCache cache;
    collide(child.collider, convex, relative(child.pose, convex_in_compound), cache, result);
    clearance = min(clearance, result.clearance);
    if (result.count > 0) {
      scratch.touched.push_back(seen_from_compound(result.items[0], child.pose, index));
    }
  }
  result.clearance = clearance;
  if (scratch.touched.size() > 1) drop_covered(compound, scratch);

  if (scratch.touched.size() <= max_manifolds) {
    result.count = int(scratch.touched.size());
    std::ranges::copy(scratch.touched, result.items.begin());
    return;
  }
  scratch.patches.clear();
  for (const Manifold& manifold : scratch.touched) scratch.patches.add(manifold.triangle, manifold);
  scratch.patches.merge({.kind = ColliderKind::Compound, .compound = &compound}, {},
                        convex.kind == ColliderKind::Sphere, result);
}

}  // namespace reprise
