#include "world/operations/shapes.hpp"

#include "reprise/limits.hpp"
#include "world/operations/proxies.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// The link that leads to the body's first shape whose id is at least `id`, ready to be written.
Index& link_to_shape(WorldState& world, Index body, Id id) {
  Index before = no_index;
  Index* link = &world.bodies[body].first_shape;
  while (*link != no_index && world.shapes[*link].id < id) {
    before = *link;
    link = &world.shapes[before].next;
  }
  before_body_write(world, body);
  if (before != no_index) before_shape_write(world, before);
  return *link;
}

}  // namespace

Index find_shape(const WorldState& world, const Body& body, Id id) {
  Index slot = body.first_shape;
  while (slot != no_index && world.shapes[slot].id != id) slot = world.shapes[slot].next;
  return slot;
}

Index attach_shape(WorldState& world, Index body_slot, Shape shape) {
  const Body& body = world.bodies[body_slot];
  if (shape.geometry != 0) {
    const Collider stored = world.geometry.use(shape.geometry);
    shape.scaled_parts = scaled_parts(stored, shape.scale);
    world.scaled_parts += shape.scaled_parts;
    if (shape.scale == no_scale) {
      // The store's may be an equal copy of the one that the shape was read with.
      shape.collider = stored;
      shape.instance = nullptr;
    }
  }
  shape.body = body_slot;
  shape.extent = collider_extent(shape.collider);
  shape.bounds = shape_bounds(shape, body.position, body.rotation);
  const Index slot = world.shapes.add(std::move(shape));
  after_slot_added(world, SlotKind::Shape, slot);
  world.shapes[slot].next =
      std::exchange(link_to_shape(world, body_slot, world.shapes[slot].id), slot);
  if (body.enabled) add_proxy(world, slot);
  return slot;
}

void detach_shape(WorldState& world, Index slot) {
  before_shape_write(world, slot);
  Shape& shape = world.shapes[slot];
  if (world.bodies[shape.body].enabled) remove_proxy(world, slot);
  if (shape.geometry != 0) world.geometry.release(shape.geometry);
  world.scaled_parts -= shape.scaled_parts;
  link_to_shape(world, shape.body, shape.id) = shape.next;
  shape = {};
  world.shapes.remove(slot);
}

void measure_body(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  body.inner_radius = Real(limits::max_size_m);
  body.reach = 0;
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    const Vec3 centre = to_outer(from_centre(shape, body), shape.extent.centre);
    body.reach = max(body.reach, length(centre) + shape.extent.outer_radius);
    if (!shape.sensor) body.inner_radius = min(body.inner_radius, shape.extent.inner_radius);
  });
}

}  // namespace reprise
