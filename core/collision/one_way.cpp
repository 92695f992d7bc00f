#include "collision/one_way.hpp"

#include "collision/placed_parts.hpp"
#include "geometry/compound.hpp"

namespace reprise {
namespace {

/// The normal of a triangle, or the direction of the platform for any other part.
Position top_normal(const PlacedCore& part, Position direction) {
  if (part.core.kind != ConvexCore::Kind::Triangle) return direction;
  const auto& [a, b, c] = part.core.triangle;
  return normalize(part.pose.axes * cross(b - a, c - a));
}

/// Whether the mover is part of the way up through any part.
bool is_passing(const PlacedCore& mover, double depth, const PlacedOneWay& platform) {
  bool passing = false;
  for_each_placed_part(platform.collider, platform.pose, region_around(mover),
                       [&](const PlacedCore& part, std::uint32_t) {
                         if (dot(top_normal(part, platform.direction), platform.direction) <= 0)
                           return;
                         const Proximity nearest = proximity(mover, part);
                         passing = passing || (nearest.gap < -depth &&
                                               pushes_along(platform.direction, nearest.normal));
                       });
  return passing;
}

}  // namespace

bool lies_over(const PlacedCore& mover, Real inner_radius, const PlacedOneWay& platform,
               const ConvexCore& part, std::uint32_t index) {
  const Collider& collider = platform.collider;
  const PlacedCore placed{part,
                          collider.kind == ColliderKind::Compound
                              ? nested_pose(platform.pose, collider.compound->children[index].pose)
                              : platform.pose};
  const Position top = top_normal(placed, platform.direction);
  if (dot(top, platform.direction) <= 0) return false;
  const double depth = one_way_entry_depth(inner_radius);
  if (pushes_along(platform.direction, top) && mover.reach(-top) + placed.reach(top) <= depth)
    return true;
  const Proximity nearest = proximity(mover, placed);
  if (nearest.gap < -depth || !pushes_along(platform.direction, nearest.normal)) return false;
  // The rim of a part bears nothing where it is a seam with one that the mover is passing through.
  return !is_composite(collider.kind) || !is_passing(mover, depth, platform);
}

}  // namespace reprise
