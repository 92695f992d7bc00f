#include "world/operations/sensor_overlaps.hpp"

#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

void count_overlap(WorldState& world, const ContactKey& key, int change) {
  for (const Id id : {key.body_a, key.body_b}) {
    const Index slot = world.order.find(id);
    before_body_write(world, slot);
    world.bodies[slot].overlap_count += Index(change);
  }
}

}  // namespace

void queue_sensor_update(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  if (body.awake || body.needs_sensor_update) return;
  before_body_write(world, slot);
  body.needs_sensor_update = true;
  world.sensor_queue.push_back(slot);
  // A program that makes and destroys bodies but never steps must not grow this list for ever.
  if (world.sensor_queue.size() > 2 * world.bodies.slots().size()) compact_sensor_queue(world);
}

void add_overlap(WorldState& world, const ContactKey& key) {
  put_overlap(world, key, true);
  count_overlap(world, key, 1);
}

void end_overlaps(WorldState& world, Index slot, Id shape) {
  const Id body = world.bodies[slot].id;
  for_each_overlap(world, body, [&](const ContactKey& key) {
    if (shape == 0 || shape == (key.body_a == body ? key.shape_a : key.shape_b))
      end_overlap(world, key);
  });
}

std::vector<ContactKey> overlaps_of(const WorldState& world, Id body) {
  std::vector<ContactKey> keys;
  for_each_overlap(world, body, [&](const ContactKey& key) { keys.push_back(key); });
  return keys;
}

void end_overlap(WorldState& world, const ContactKey& key) {
  put_overlap(world, key, false);
  count_overlap(world, key, -1);
  world.pending_events.push_back({EventKind::SensorEnd, key});
}

void compact_sensor_queue(WorldState& world) {
  // A slot may be listed twice, or have been freed since.
  std::erase_if(world.sensor_queue, [&](Index slot) {
    return !std::exchange(world.bodies[slot].needs_sensor_update, false);
  });
  for (const Index slot : world.sensor_queue) world.bodies[slot].needs_sensor_update = true;
}

}  // namespace reprise
