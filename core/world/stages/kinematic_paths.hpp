// The search for the awake kinematic shapes that a body may meet in a tick.
#pragma once

#include "world/stages/swept_paths.hpp"

namespace reprise {

/// Conservative advancement that runs out of steps stops short, but by less than a fifth of how far
/// the bodies reach and move.
inline constexpr Real reach_with_early_stops = Real(1.2);

/// Fills `kinematic_paths` and its tree, and returns whether any of them is a striker's.
bool index_kinematic_paths(WorldState& world);

/// False only if no sweep of the body along its motion stops at that shape.
REPRISE_INLINE bool is_within_reach(const KinematicPath& path, const Body& body,
                                    const Motion& motion) {
  const Vec3 centre =
      project(path.axes, convert<Real>(body.position - path.centre) + body.centre_offset);
  const Real reach =
      reach_with_early_stops * (body.reach + length(motion.shift)) + path.margin + pose_error(body);
  return length_squared(max_each(abs(centre) - path.half_extents, Vec3{})) <= reach * reach;
}

/// Calls visit(path) for at least each kinematic shape that a shape of an awake body runs into.
template <class Visit>
void search_kinematic_paths(const WorldState& world, const Shape& shape, Visit visit) {
  /// Up to this many, trying each is quicker than making a box for the tree.
  constexpr std::size_t few_paths = 4;
  const Body& body = world.bodies[shape.body];
  const Motion& motion = world.motions[shape.body];
  if (world.kinematic_paths.size() <= few_paths) {
    for (const KinematicPath& path : world.kinematic_paths) {
      if (is_within_reach(path, body, motion) &&
          overlaps(path.bounds, loose_path_bounds(shape, body, motion))) {
        visit(path);
      }
    }
    return;
  }
  world.kinematic_path_tree.search(loose_path_bounds(shape, body, motion), [&](Index place) {
    const KinematicPath& path = world.kinematic_paths[place];
    if (is_within_reach(path, body, motion)) visit(path);
  });
}

}  // namespace reprise
