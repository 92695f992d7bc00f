#include "collision/placed_parts.hpp"

#include "collision/swept_bounds.hpp"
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

const Bvh& tree_of_parts(const Collider& composite) {
  return composite.compound != nullptr ? composite.compound->bvh : composite.mesh->bvh;
}

/// Visits the parts of a composite that pass a test, with one core for all its triangles.
class PartFilter {
 public:
  PartFilter(const Collider& composite, const CorePose& pose)
      : composite_(composite), pose_(pose), part_{{.kind = ConvexCore::Kind::Triangle}, pose} {}

  /// Null if it is a triangle for which `is_near(corners, normal)` is false.
  template <class IsNear>
  REPRISE_INLINE const PlacedCore* place(std::uint32_t index, IsNear is_near) {
    if (composite_.compound != nullptr) return place_child(composite_.compound->children[index]);
    const Mesh& mesh = *composite_.mesh;
    part_.core.triangle = mesh.corners(index);
    return is_near(part_.core.triangle, convert<double>(mesh.normals[index])) ? &part_ : nullptr;
  }

 private:
  const PlacedCore* place_child(const CompoundChild& child) {
    part_ = {convex_core(child.collider), nested_pose(pose_, child.pose)};
    return &part_;
  }

  const Collider& composite_;
  const CorePose& pose_;
  PlacedCore part_;
};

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
  PartFilter parts(collider, pose);
  const auto meet = [&](std::uint32_t index) {
    meter.spend(part_cost_ns);
    visit(*parts.place(index, [](const auto&, Position) { return true; }), index);
  };
  tree_of_parts(collider).search(box, meet, all_categories, meter);
}

void for_each_part_along(const Collider& collider, const CorePose& pose, const PlacedCore& mover,
                         Position translation, const double& limit, PartVisitor visit,
                         WorkMeter meter) {
  const SweptBounds bounds(mover, translation, pose);
  if (!is_composite(collider.kind)) {
    meter.spend(part_cost_ns);
    const ConvexCore core = convex_core(collider);
    if (bounds.may_meet(core, limit)) visit({core, pose}, 0);
    return;
  }
  PartFilter parts(collider, pose);
  const auto meet = [&](std::uint32_t index) {
    meter.spend(tested_part_cost_ns);
    const auto is_near = [&](const auto& corners, Position normal) {
      return bounds.may_meet(corners, normal, limit);
    };
    if (const PlacedCore* part = parts.place(index, is_near)) visit(*part, index);
    return limit;
  };
  meter.spend(part_search_cost_ns);
  const Region start = bounds.region();
  tree_of_parts(collider).search_segment(start.centre, bounds.path(), meet, all_categories, limit,
                                         start.half_extents, meter);
}

std::optional<std::uint32_t> first_part_overlapped(const Collider& collider, const CorePose& pose,
                                                   const PlacedCore& convex,
                                                   FunctionRef<bool(const PlacedCore&)> overlaps,
                                                   WorkMeter meter) {
  if (!is_composite(collider.kind))
    return overlaps({convex_core(collider), pose}) ? std::optional(0U) : std::nullopt;
  const SweptBounds bounds(convex, {}, pose);
  std::uint32_t first = no_index;
  PartFilter parts(collider, pose);
  const auto is_near = [&](const auto& corners, Position normal) {
    return bounds.may_overlap(corners, normal);
  };
  meter.spend(part_search_cost_ns);
  tree_of_parts(collider).search(
      box_around(bounds.region()),
      [&](std::uint32_t index) {
        meter.spend(index < first ? tested_part_cost_ns : passed_part_cost_ns);
        if (index > first) return;
        const PlacedCore* part = parts.place(index, is_near);
        if (part != nullptr && overlaps(*part)) first = index;
      },
      all_categories, meter);
  return first == no_index ? std::nullopt : std::optional(first);
}

}  // namespace reprise
