#include "collision/placed_parts.hpp"

#include "geometry/convex_parts.hpp"

namespace reprise {
namespace {

/// A long diagonal path is searched in stretches, since the box around all of it holds far more
/// parts than the path meets. A stretch is no shorter than the region is wide.
constexpr double max_stretches = 256;
/// The costs of starting a search among a collider's parts, and of placing one part.
constexpr std::uint64_t part_search_cost_ns = 40, part_cost_ns = 25;

/// Around a region, in the frame of `pose`.
Region region_within(const CorePose& pose, const Region& region) {
  const Matrix3<double> spread{abs(pose.axes.x), abs(pose.axes.y), abs(pose.axes.z)};
  return {project(pose.axes, region.centre - pose.position), project(spread, region.half_extents)};
}

void visit_local_parts(const Collider& collider, const CorePose& pose, const Region& local,
                       PartVisitor visit, WorkMeter meter) {
  meter.spend(part_search_cost_ns);
  for_each_part(
      collider, box_around(local),
      [&](const ConvexPart& part) {
        meter.spend(part_cost_ns);
        if (part.child != nullptr) {
          visit({convex_core(part.child->collider), nested_pose(pose, part.child->pose)},
                part.index);
          return;
        }
        visit({{.kind = ConvexCore::Kind::Triangle, .triangle = part.corners}, pose}, part.index);
      },
      meter);
}

}  // namespace

CorePose nested_pose(const CorePose& outer, const Transform& inner) {
  const Matrix3<double> axes = exact_axes(inner.rotation);
  return {{outer.axes * axes.x, outer.axes * axes.y, outer.axes * axes.z},
          outer.place(convert<double>(inner.position))};
}

void for_each_placed_part(const Collider& collider, const CorePose& pose, const Region& region,
                          PartVisitor visit, WorkMeter meter) {
  if (is_composite(collider.kind)) {
    visit_local_parts(collider, pose, region_within(pose, region), visit, meter);
  } else {
    visit({convex_core(collider), pose}, 0);
  }
}

void for_each_part_along(const Collider& collider, const CorePose& pose, const Region& region,
                         Position translation, const double& limit, PartVisitor visit,
                         WorkMeter meter) {
  if (!is_composite(collider.kind)) {
    visit({convex_core(collider), pose}, 0);
    return;
  }
  const Region local = region_within(pose, region);
  const Position path = project(pose.axes, translation);
  const Aabb bounds = collider_bounds(collider, {});
  double first = 0, last = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (path[axis] == 0) continue;
    // The extra width keeps the window from closing on a flat mesh.
    const double reach = 2 * local.half_extents[axis];
    const double a = (double(bounds.low[axis]) - reach - local.centre[axis]) / path[axis];
    const double b = (double(bounds.high[axis]) + reach - local.centre[axis]) / path[axis];
    first = max(first, min(a, b));
    last = min(last, max(a, b));
  }
  if (first > last) return;
  const double widths = (last - first) * length(path) / (2 * length(local.half_extents));
  const int stretches = int(clamp(widths, 1, max_stretches));
  const double each = (last - first) / stretches;
  for (int i = 0; i < stretches; ++i) {
    // One stretch further, since a meeting is found a little before the surfaces touch.
    if (i > 0 && first + (i - 1) * each > limit) return;
    const Region start{local.centre + (first + i * each) * path, local.half_extents};
    visit_local_parts(collider, pose, swept_region(start, each * path), visit, meter);
  }
}

}  // namespace reprise
