#include "world/operations/pairs.hpp"

#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

bool joint_forbids_contact(const WorldState& world, Index a, Index b) {
  // A dynamic body's list, since the ground's may be very long.
  if (world.bodies[a].type != BodyType::Dynamic) std::swap(a, b);
  bool forbids = false;
  JointLists::for_each(world.bodies[a], world.joints, [&](Index joint, Index other) {
    forbids = forbids || (other == b && !world.joints[joint].joint.collide_connected);
  });
  return forbids;
}

bool is_reference_body(const Body& a, const Body& b) {
  const bool dynamic_a = a.type == BodyType::Dynamic, dynamic_b = b.type == BodyType::Dynamic;
  if (dynamic_a != dynamic_b) return dynamic_b;
  return a.reach != b.reach ? a.reach > b.reach : a.id < b.id;
}

void free_pair(WorldState& world, Index slot) {
  world.patch_store.release(world.pairs[slot].patches);
  world.pairs.remove(slot);
}

}  // namespace

bool should_collide(const WorldState& world, const Shape& a, const Shape& b) {
  if (a.sensor || b.sensor || !filters_match(a, b)) return false;
  const Body &body_a = world.bodies[a.body], &body_b = world.bodies[b.body];
  if (body_a.powered && body_a.figure == body_b.figure) return false;
  return (body_a.type == BodyType::Dynamic || body_b.type == BodyType::Dynamic) &&
         !joint_forbids_contact(world, a.body, b.body);
}

Index find_pair(const WorldState& world, const Shape& a, const Shape& b) {
  const Shape* const first = world.shapes.slots().data();
  return world.pair_set.slot_of(Index(&a - first), Index(&b - first));
}

bool are_in_contact(const WorldState& world, const Shape& a, const Shape& b) {
  const Index slot = find_pair(world, a, b);
  return slot != no_index && world.pairs[slot].touching;
}

Index add_pair(WorldState& world, Index shape_a, Index shape_b) {
  const auto body_of = [&](Index shape) -> const Body& {
    return world.bodies[world.shapes[shape].body];
  };
  if (!is_reference_body(body_of(shape_a), body_of(shape_b))) std::swap(shape_a, shape_b);
  const Shape &a = world.shapes[shape_a], &b = world.shapes[shape_b];
  const Body &body_a = body_of(shape_a), &body_b = body_of(shape_b);

  const Index slot = world.pairs.add_as_it_was();
  PairHead& pair = world.pairs[slot];
  pair = {};
  pair.edge = {.body = {a.body, b.body}};
  pair.shape[0] = shape_a;
  pair.shape[1] = shape_b;
  pair.reach = body_b.reach;
  pair.key = body_a.id < body_b.id ? ContactKey{body_a.id, body_b.id, a.id, b.id}
                                   : ContactKey{body_b.id, body_a.id, b.id, a.id};
  after_slot_added(world, SlotKind::Pair, slot);
  PairLists::link(world.bodies, world.pairs, slot);
  world.pair_set.insert(shape_a, shape_b, slot);
  if (body_a.awake || body_b.awake) activate_pair(world, slot);
  return slot;
}

void remove_pair(WorldState& world, Index slot) {
  before_pair_write(world, slot);
  Pair& pair = world.pairs[slot];
  if (pair.touching) world.pending_events.push_back(pair_event(world, slot, false));
  PairLists::unlink(world.bodies, world.pairs, slot);
  world.pair_set.erase(pair.shape[0], pair.shape[1]);
  pair.touching = false;
  pair.removed = true;
  if (!pair.active) free_pair(world, slot);
}

void activate_pair(WorldState& world, Index slot) {
  Pair& pair = world.pairs[slot];
  if (pair.active) return;
  before_pair_write(world, slot);
  pair.active = true;
  world.pairs_summarised = false;
  world.active_pairs.entries.push_back(
      {.slot = slot,
       .body_a = pair.edge.body[0],
       .body_b = pair.edge.body[1],
       .ground = world.bodies[pair.edge.body[0]].type != BodyType::Dynamic,
       .a_is_kinematic = world.bodies[pair.edge.body[0]].type == BodyType::Kinematic,
       .hit_events =
           world.shapes[pair.shape[0]].hit_events || world.shapes[pair.shape[1]].hit_events,
       .composite = is_composite(world.shapes[pair.shape[0]].collider.kind)});
}

void deactivate_pair(WorldState& world, ActivePair& entry) {
  const Index slot = std::exchange(entry.slot, no_index);
  world.active_pairs.note_gap();
  before_pair_write(world, slot);
  Pair& pair = world.pairs[slot];
  pair.active = false;
  if (pair.removed) {
    free_pair(world, slot);
  } else if (!pair.touching) {
    remove_pair(world, slot);
  }
}

void sort_active_pairs(WorldState& world) {
  world.active_pairs.sort_in([&](const ActivePair& a, const ActivePair& b) {
    return world.pairs[a.slot].key < world.pairs[b.slot].key;
  });
}

Event pair_event(const WorldState& world, Index slot, bool began) {
  const Pair& pair = world.pairs[slot];
  if (!began) return {EventKind::ContactEnd, pair.key};
  const Patch* patches = patches_of(world, slot);
  std::uint32_t triangle = patches[0].triangle;
  for (int i = 1; i < pair.patch_count; ++i) triangle = min(triangle, patches[i].triangle);
  return {EventKind::ContactBegin, pair.key, triangle};
}

}  // namespace reprise
