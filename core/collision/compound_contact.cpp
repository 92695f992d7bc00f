#include "collision/compound_contact.hpp"

#include <algorithm>

#include "collision/facet_patches.hpp"
#include "geometry/compound.hpp"

namespace reprise {
namespace {

/// Children are looked for this far around the shape, which is the most clearance it can learn.
constexpr Real compound_lookahead_m = Real(0.06);

/// Odd and irregular, so that two children's features hardly ever coincide in a merged manifold.
constexpr std::uint32_t child_feature_stride = 0x9e3779b1;

struct CompoundScratch {
  std::vector<Index> near;
  std::vector<Manifold> touched;
  FacetPatches patches;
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

}  // namespace

void collide_compound(const Compound& compound, const Collider& convex,
                      const Transform& convex_in_compound, Manifolds& result) {
  thread_local CompoundScratch scratch;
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
