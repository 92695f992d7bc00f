#include "geometry/compound.hpp"

#include "geometry/hull.hpp"
#include "reprise/error_type.hpp"

namespace reprise {
namespace {

/// Rays and sweeps place a child in double, so its box must allow for the rounding of a float.
Aabb safe_child_bounds(const CompoundChild& child) {
  constexpr float slack_per_metre = 4e-6F;
  const Aabb box = collider_bounds(child.collider, child.pose);
  const Vector3<float> reach =
      max_each(abs(box.low), abs(box.high)) + abs(convert<float>(child.pose.position));
  return inflate(box, slack_per_metre * max(reach.x, max(reach.y, reach.z)));
}

}  // namespace

CompoundChild hull_child(Hull hull) {
  CompoundChild child;
  child.hull = std::make_shared<Hull>(std::move(hull));
  child.collider = {.kind = ColliderKind::Hull, .hull = child.hull.get()};
  return child;
}

Compound build_compound(std::vector<CompoundChild> children) {
  if (children.empty()) throw Error(ErrorCode::InvalidValue, "children", "must hold a child");
  Compound compound;
  compound.children = std::move(children);
  std::vector<Bvh::Item> items;
  items.reserve(compound.children.size());
  for (const CompoundChild& child : compound.children) {
    const Aabb box = safe_child_bounds(child);
    compound.bounds = items.empty() ? box : merge(compound.bounds, box);
    compound.material_count = max(compound.material_count, child.material + 1U);
    items.push_back({box, Index(items.size())});
  }
  compound.bvh.build(items);
  compound.bvh.freeze();
  return compound;
}

}  // namespace reprise
