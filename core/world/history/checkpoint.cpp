#include "world/history/checkpoint.hpp"

namespace reprise {
namespace {

void save_bodies(const WorldState& world, Checkpoint& checkpoint) {
  Body* copy = checkpoint.bodies.refill(world.awake.size());
  checkpoint.characters.clear();
  checkpoint.figures.clear();
  checkpoint.shapes.clear();
  for (const Index slot : world.awake) {
    const Body& body = world.bodies[slot];
    *copy++ = body;
    if (body.character) checkpoint.characters.push_back(world.characters.by_id.at(body.id));
    if (body.pelvis) checkpoint.figures.push_back(world.figures.by_id.at(body.figure));
    for_each_shape(world, body, [&](Index shape) {
      checkpoint.shapes.push_back({world.shapes[shape].bounds, world.broad_phase.box(shape)});
    });
  }
}

void save_contacts(const WorldState& world, Checkpoint& checkpoint) {
  checkpoint.contacts.clear();
  checkpoint.patches.clear();
  for_each_active_contact(world, [&](Index slot) {
    const Pair& pair = world.pairs[slot];
    checkpoint.contacts.push_back(
        {slot, pair.pose, pair.slack, pair.cache.feature, pair.patch_count});
    const Patch* patches = patches_of(world, slot);
    for (int i = 0; i < pair.patch_count; ++i) checkpoint.patches.push_back(patches[i]);
  });
}

void save_joints(const WorldState& world, Checkpoint& checkpoint) {
  JointMotion* motion = checkpoint.joints.refill(world.active_joints.entries.size());
  checkpoint.terms.clear();
  for (const ActiveJoint& entry : world.active_joints.entries) {
    const JointSlot& slot = world.joints[entry.slot];
    *motion++ = {slot.joint.linear_impulse, slot.joint.angular_impulse};
    if (const JointExtras* extras = slot.joint.extras.find())
      checkpoint.terms.insert(checkpoint.terms.end(), extras->terms.begin(), extras->terms.end());
  }
}

}  // namespace

void Checkpoint::save(WorldState& world) {
  if (!world.hash) world.hash = world.order.hash(world.bodies.slots());
  tick = world.tick;
  hash = *world.hash;
  after_commands = world.after_commands;
  joints_removed = world.joints_removed;
  pairs_summarised = world.pairs_summarised;
  settings = world.settings;
  copy_list(world.events, events);
  copy_list(world.pending_events, pending_events);
  copy_list(world.players, players);
  copy_list(world.awake, awake);
  copy_list(world.unsensed, unsensed);
  unsearched.clear();
  for (const Index slot : world.unsearched) {
    if (world.shapes[slot].unsearched) unsearched.push_back(slot);
  }
  active_pairs.copy_from(world.active_pairs);
  active_joints.copy_from(world.active_joints);
  save_bodies(world, *this);
  save_contacts(world, *this);
  save_joints(world, *this);
  world.tracking.work += awake.size() + shapes.size() + active_pairs.entries.size() +
                         joints.items().size() + unsearched.size() + unsensed.size();
  journal.clear();
  resume(world);
}

void Checkpoint::resume(WorldState& world) {
  world.tracking.journal = &journal;
  ++world.tracking.epoch;
}

std::size_t Checkpoint::bytes() const {
  return sizeof *this + bodies.bytes() + capacity_bytes(contacts) + joints.bytes() +
         journal.bytes() +
         capacity_bytes(events, pending_events, players, awake, unsearched, unsensed,
                        active_pairs.entries, active_joints.entries, characters, figures, shapes,
                        patches, terms);
}

}  // namespace reprise
