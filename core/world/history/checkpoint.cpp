#include "world/history/checkpoint.hpp"

namespace reprise {
namespace {

/// A checkpoint gives its memory back beyond this, which is several times what it can need.
constexpr std::size_t spare_bytes = std::size_t{1} << 20, spare_bytes_per_item = 4096;

void save_vehicle(const Vehicle& vehicle, Checkpoint& checkpoint) {
  checkpoint.vehicles.push_back(vehicle);
  for (const WheelMotion& wheel : vehicle.wheels) checkpoint.wheels.push_back(wheel);
}

void save_bodies(const WorldState& world, Checkpoint& checkpoint) {
  Body* copy = checkpoint.bodies.refill(world.awake.size());
  checkpoint.characters.clear();
  checkpoint.figures.clear();
  checkpoint.vehicles.clear();
  checkpoint.wheels.clear();
  checkpoint.shapes.clear();
  for (const Index slot : world.awake) {
    const Body& body = world.bodies[slot];
    *copy++ = body;
    if (body.character) checkpoint.characters.push_back(world.characters.by_id.at(body.id));
    if (body.pelvis) checkpoint.figures.push_back(world.figures.by_id.at(body.figure));
    if (body.vehicle) save_vehicle(world.vehicles.by_body.at(body.id), checkpoint);
    for_each_shape(world, body, [&](Index shape) {
      ShapeBoxes& boxes = checkpoint.shapes.emplace_back();
      boxes.bounds = world.shapes[shape].bounds;
      boxes.proxy = world.broad_phase.box(shape);
    });
  }
}

void save_contacts(const WorldState& world, Checkpoint& checkpoint) {
  const auto& entries = world.active_pairs.entries;
  SavedContact* contacts = checkpoint.contacts.refill(entries.size());
  // Without a branch, since whether a pair touches is as good as random.
  std::size_t count = 0;
  for (const ActivePair& entry : entries) {
    contacts[count].slot = entry.slot;
    count += entry.points != 0 || !world.pairs_summarised ? 1 : 0;
  }
  checkpoint.patches.clear();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (i + contacts_ahead < count) prefetch_contact(world, contacts[i + contacts_ahead]);
    if (i + contacts_ahead / 2 < count)
      prefetch_block(world, contacts[i + contacts_ahead / 2].slot);
    const Index slot = contacts[i].slot;
    const Pair& pair = world.pairs[slot];
    if (!pair.touching) continue;
    // Field by field: a temporary would be read back while the stores before it still wait.
    SavedContact& contact = contacts[kept++];
    contact.slot = slot;
    std::ranges::copy(pair.edge.body, contact.body);
    contact.first_patch = Index(checkpoint.patches.size());
    contact.state = pair;
    contact.key = pair.key;
    const Patch* patches = patches_of(world, slot);
    for (int k = 0; k < pair.patch_count; ++k) checkpoint.patches.push_back(patches[k]);
  }
  checkpoint.contacts.refill(kept);
}

void save_joints(const WorldState& world, Checkpoint& checkpoint) {
  JointImpulses* motion = checkpoint.joints.refill(world.active_joints.entries.size());
  checkpoint.terms.clear();
  for (const ActiveJoint& entry : world.active_joints.entries) {
    const JointSlot& slot = world.joints[entry.slot];
    *motion++ = slot.joint;
    if (const JointExtras* extras = slot.joint.extras.find())
      checkpoint.terms.insert(checkpoint.terms.end(), extras->terms.begin(), extras->terms.end());
  }
}

}  // namespace

bool is_oversized(std::size_t bytes, const WorldState& world) {
  const std::size_t items =
      world.awake.size() + world.active_pairs.entries.size() + world.active_joints.entries.size();
  return bytes > spare_bytes + items * spare_bytes_per_item;
}

void Checkpoint::save(WorldState& world) {
  if (is_oversized(bytes(), world)) *this = {};
  if (!world.hash) world.hash = world.order.hash(world.bodies.slots());
  static_cast<TickState&>(*this) = world;
  std::erase_if(search_queue, [&](Index slot) { return !world.shapes[slot].needs_pair_search; });
  save_bodies(world, *this);
  save_contacts(world, *this);
  save_joints(world, *this);
  world.tracker.work += awake.size() + shapes.size() + active_pairs.entries.size() +
                        joints.items().size() + search_queue.size() + sensor_queue.size();
  journal.clear();
  resume(world);
}

void Checkpoint::resume(WorldState& world) {
  world.tracker.journal = &journal;
  ++world.tracker.epoch;
}

std::size_t Checkpoint::bytes() const {
  return sizeof *this + bodies.bytes() + contacts.bytes() + joints.bytes() + journal.bytes() +
         capacity_bytes(events, pending_events, players, awake, search_queue, sensor_queue,
                        active_pairs.entries, active_joints.entries, characters, figures, shapes,
                        patches, terms, vehicles, wheels);
}

}  // namespace reprise
