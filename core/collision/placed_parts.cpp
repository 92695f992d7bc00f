#include "collision/placed_parts.hpp"

#include "collision/mesh_parts.hpp"
#include "geometry/compound.hpp"
#include "geometry/mesh.hpp"

namespace reprise {
namespace {

/// The costs of starting a search among a collider's parts, of placing one part, of testing
/// one against a query, and of passing over one.
constexpr std::uint64_t part_search_cost_ns = 40, part_cost_ns = 25, tested_part_cost_ns = 45,
                        passed_part_cost_ns = 15;

/// Around a region, in the frame of `pose`.
Region region_within(const CorePose& pose, const Region& region) {
  const Matrix3<double> spread{abs(pose.axes.x), abs(pose.axes.y), abs(pose.axes.z)};
  return {project(pose.axes, region.centre - pose.position), project(spread, region.half_extents)};
}

PlacedCore placed_child(const Compound& compound, const CorePose& pose, Index index) {
  const CompoundChild& child = compound.children[index];
  return {convex_core(child.collider), nested_pose(pose, child.pose)};
}

}  // namespace

CorePose nested_pose(const CorePose& outer, const Transform& inner) {
  const Matrix3<double> axes = exact_axes(inner.rotation);
  return {{outer.axes * axes.x, outer.axes * axes.y, outer.axes * axes.z},
          outer.place(convert<double>(inner.position))};
}

void for_each_placed_part(const Collider& collider, const CorePose& pose, const Region& region,
                          PartVisitor visit, WorkMeter meter) {
  if (!is_composite(collider.kind)) {
    visit({convex_core(collider), pose}, 0);
    return;
  }
  meter.spend(part_search_cost_ns);
  const Aabb box = box_around(region_within(pose, region));
  if (const Compound* compound = collider.compound) {
    const auto meet = [&](Index index) {
      meter.spend(part_cost_ns);
      visit(placed_child(*compound, pose, index), index);
    };
    compound->bvh.search(box, meet, all_categories, meter);
    return;
  }
  PlacedCore part{{.kind = ConvexCore::Kind::Triangle}, pose};
  const auto meet = [&](Index index) {
    meter.spend(part_cost_ns);
    part.core.triangle = collider.mesh->corners(index);
    visit(part, index);
  };
  collider.mesh->bvh.search(box, meet, all_categories, meter);
}

void for_each_part_along(const Collider& collider, const CorePose& pose, const PlacedCore& mover,
                         Position translation, const double& limit, PartShortcut shortcut,
                         PartVisitor visit, WorkMeter meter) {
  const SweptBounds bounds(mover, translation, pose);
  const auto offer = [&](const PlacedCore& part, Index index) {
    if (!shortcut(part, index)) visit(part, index);
  };
  if (!is_composite(collider.kind)) {
    meter.spend(part_cost_ns);
    const ConvexCore core = convex_core(collider);
    if (bounds.may_meet(core, limit)) offer({core, pose}, 0);
    return;
  }
  meter.spend(part_search_cost_ns);
  if (collider.compound == nullptr) {
    for_each_triangle_along(*collider.mesh, pose, bounds, limit, shortcut, visit, meter);
    return;
  }
  const auto meet = [&](Index index) {
    meter.spend(tested_part_cost_ns);
    offer(placed_child(*collider.compound, pose, index), index);
    return limit;
  };
  const Region start = bounds.region();
  collider.compound->bvh.search_segment(start.centre, bounds.path(), meet, all_categories, limit,
                                        start.half_extents, meter);
}

std::optional<std::uint32_t> first_part_overlapped(const Collider& collider, const CorePose& pose,
                                                   const PlacedCore& convex,
                                                   FunctionRef<bool(const PlacedCore&)> overlaps,
                                                   WorkMeter meter) {
  if (!is_composite(collider.kind))
    return overlaps({convex_core(collider), pose}) ? std::optional(0U) : std::nullopt;
  meter.spend(part_search_cost_ns);
  const SweptBounds bounds(convex, {}, pose);
  Index first = no_index;
  if (const Compound* compound = collider.compound) {
    const auto meet = [&](Index index) {
      meter.spend(index < first ? tested_part_cost_ns : passed_part_cost_ns);
      if (index < first && overlaps(placed_child(*compound, pose, index))) first = index;
    };
    compound->bvh.search(box_around(bounds.region()), meet, all_categories, meter);
  } else {
    first = first_triangle_overlapped(*collider.mesh, pose, bounds, overlaps, meter);
  }
  return first == no_index ? std::nullopt : std::optional(first);
}

}  // namespace reprise
