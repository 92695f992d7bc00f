#include "world/stages/kinematic_paths.hpp"

#include "collision/tolerances.hpp"
#include "world/stages/strike_search.hpp"
#include "world/stages/strikes.hpp"

namespace reprise {
namespace {

KinematicPath kinematic_path(const WorldState& world, Index slot, bool strikes) {
  const Shape& shape = world.shapes[slot];
  const Body& body = world.bodies[shape.body];
  const Motion& motion = world.motions[shape.body];
  const Aabb box = collider_bounds(shape.collider, {});
  const Transform frame = Transform{{}, body.rotation} * shape.local;
  const Real travel = dot(body.rotation, motion.rotation) < 0
                          ? length(motion.shift) + 2 * body.reach
                          : travel_of(body, motion);
  return {
      slot,
      strikes,
      strikes ? striker_bounds(shape, body, motion) : path_bounds(world, shape),
      body.position + convert<double>(to_outer(frame, convert<Real>(0.5F * (box.low + box.high)))),
      to_matrix(frame.rotation),
      convert<Real>(0.5F * (box.high - box.low)),
      reach_with_early_stops * travel + contact_margin_m + pose_error(body)};
}

}  // namespace

bool index_kinematic_paths(WorldState& world) {
  bool any_striker = false;
  world.kinematic_paths.clear();
  world.kinematic_path_boxes.clear();
  for (const Index place : world.awake_kinematic) {
    const Body& body = world.bodies[place];
    const bool strikes = world.revision().relative_sweeps && is_striker(body, world.motions[place]);
    any_striker = any_striker || strikes;
    for_each_shape(world, body, [&](Index slot) {
      if (world.shapes[slot].sensor) return;
      const KinematicPath path = kinematic_path(world, slot, strikes);
      world.kinematic_path_boxes.push_back({path.bounds, Index(world.kinematic_paths.size())});
      world.kinematic_paths.push_back(path);
    });
  }
  world.kinematic_path_tree.build(world.kinematic_path_boxes);
  return any_striker;
}

}  // namespace reprise
