#include "world/operations/bodies.hpp"

#include "world/operations/figure_bindings.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/pose_keeping.hpp"
#include "world/operations/proxies.hpp"
#include "world/operations/sensor_overlaps.hpp"
#include "world/operations/shapes.hpp"
#include "world/operations/waking.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {

void derive_mass(NewBody& made) {
  MassProperties total;
  for (const Shape& shape : made.shapes) add_mass(total, shape);
  set_mass(made.body, total, made.given_mass);
}

Index add_body(WorldState& world, NewBody made) {
  const bool awake = std::exchange(made.body.awake, false);
  const Index slot = world.bodies.add(made.body);
  after_slot_added(world, SlotKind::Body, slot);
  Body& body = world.bodies[slot];
  world.body_extras.set(slot, made.name, made.given_mass);
  world.order.insert(body.id, slot);
  world.changed.push_back(body.id);
  tell_trackers(world, body.id);
  if (awake) set_awake(world, slot, true);
  if (body.needs_sensor_update) world.sensor_queue.push_back(slot);

  body.centre_offset = rotate(body.rotation, body.local_centre);
  for (auto shape = made.shapes.rbegin(); shape != made.shapes.rend(); ++shape) {
    attach_shape(world, slot, std::move(*shape));
  }
  measure_body(world, slot);
  world.pose_history_ticks += body.pose_history_ticks;
  fit_pose_history(world, slot);
  return slot;
}

void remove_body(WorldState& world, Index slot) {
  before_body_write(world, slot);
  Body& body = world.bodies[slot];
  if (body.vehicle) remove_vehicle(world, slot);
  if (body.figure != 0) dissolve_figure(world, body.figure);
  JointLists::for_each(body, world.joints, [&](Index joint, Index) { remove_joint(world, joint); });
  PairLists::for_each(body, world.pairs, [&](Index pair, Index) { remove_pair(world, pair); });
  end_overlaps(world, slot, 0);
  for_each_shape(world, body, [&](Index shape) { detach_shape(world, shape); });
  if (body.awake) set_awake(world, slot, false);

  world.changed.push_back(body.id);
  tell_trackers(world, body.id);
  if (body.character) world.characters.by_id.erase(body.id);
  world.pose_history_ticks -= body.pose_history_ticks;
  drop_pose_history(world, slot);
  world.order.erase(slot);
  body = {};
  world.bodies.remove(slot);
}

void place_body(WorldState& world, Index slot, Position position, Quat rotation) {
  before_body_write(world, slot);
  keep_pose(world, slot);
  Body& body = world.bodies[slot];
  body.position = position;
  body.rotation = rotation;
  body.centre_offset = rotate(rotation, body.local_centre);
  world.order.update(slot, body.awake);
  world.changed.push_back(body.id);
  tell_trackers(world, body.id);
  for_each_shape(world, body, [&](Index shape_slot) {
    before_shape_write(world, shape_slot);
    Shape& shape = world.shapes[shape_slot];
    shape.bounds = shape_bounds(shape, position, rotation);
    if (body.enabled) refit_proxy(world, shape_slot, shape.bounds);
  });
  queue_sensor_update(world, slot);
}

}  // namespace reprise
