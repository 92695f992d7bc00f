#include "world/history/checkpoint.hpp"

namespace reprise {
namespace {

/// A checkpoint gives its memory back beyond this, which is several times what it can need.
constexpr std::size_t spare_bytes = std::size_t{1} << 20, spare_bytes_per_item = 4096;

void save_vehicle(const Vehicle& vehicle, Checkpoint& checkpoint) {
  checkpoint.vehicles.push_back(vehicle);
  for (const WheelMotion& wheel : vehicle.wheels) checkpoint.wheels.push_back(wheel);
}

[[gnu::flatten]] void save_bodies(const WorldState& world, Checkpoint& checkpoint) {
  Body* copy = checkpoint.bodies.refill(world.awake.size());
  checkpoint.characters.clear();
  checkpoint.figures.clear();
  checkpoint.vehicles.clear();
  checkpoint.wheels.clear();
  checkpoint.bounds.clear();
  checkpoint.proxies.clear();
  Index* first_shape = checkpoint.first_shapes.refill(world.awake.size());
  for (std::size_t place = 0; place < world.awake.size(); ++place) {
    if (place + 2 * bodies_ahead < world.awake.size()) {
      prefetch_bytes<sizeof(Body)>(&world.bodies[world.awake[place + 2 * bodies_ahead]]);
      prefetch_bytes<sizeof(Body)>(copy + bodies_ahead);
      const Index shape = world.bodies[world.awake[place + bodies_ahead]].first_shape;
      if (shape != no_index) prefetch(&world.shapes[shape]);
    }
    const Body& body = world.bodies[world.awake[place]];
    *copy++ = body;
    if (body.character) checkpoint.characters.push_back(world.characters.by_id.at(body.id));
    if (body.pelvis) checkpoint.figures.push_back(world.figures.by_id.at(body.figure));
    if (body.vehicle) save_vehicle(world.vehicles.by_body.at(body.id), checkpoint);
    *first_shape++ = Index(checkpoint.bounds.size());
    for_each_shape(world, body, [&](Index shape) {
      checkpoint.bounds.push_back(world.shapes[shape].bounds);
      checkpoint.proxies.push_back(world.broad_phase.box(shape));
    });
  }
}

/// Gives each contact its place. Those that the donor has are then saved, and the others listed.
void list_contacts(const WorldState& world, Checkpoint& checkpoint, const PatchDonor* donor) {
  const auto& entries = world.active_pairs.entries;
  UnsavedContact* listed = checkpoint.unsaved.refill(entries.size());
  // Without a branch, since whether a pair touches is as good as random.
  Index count = 0;
  for (Index place = 0; place < entries.size(); ++place) {
    const ActivePair& entry = entries[place];
    // With a donor, the next loop needs the place in the active list instead.
    listed[count] = {entry.slot, donor != nullptr ? place : count};
    count +=
        (world.pairs_summarised ? entry.points != 0 : world.pairs[entry.slot].touching) ? 1 : 0;
  }
  SavedContact* contacts = checkpoint.contacts.refill(count);
  checkpoint.unsaved.refill(count);
  if (donor == nullptr) return;
  const std::span<const SavedContact> old = donor->checkpoint.contacts.items();
  std::size_t unsaved = 0;
  for (Index place = 0; place < count; ++place) {
    const ActivePair& entry = entries[listed[place].place];
    const Index old_place = donor->taken.place_of(entry.slot);
    if (old_place == no_index) {
      listed[unsaved++] = {entry.slot, place};
      continue;
    }
    SavedContact& contact = contacts[place] = old[old_place];
    contact.slot = entry.slot;
    contact.body[0] = entry.body_a;
    contact.body[1] = entry.body_b;
  }
  checkpoint.unsaved.refill(unsaved);
}

void save_contacts(const WorldState& world, Checkpoint& checkpoint, const PatchDonor* donor) {
  list_contacts(world, checkpoint, donor);
  checkpoint.patches.clear();
  if (donor != nullptr) checkpoint.patches.swap(donor->checkpoint.patches);
  const std::span<const UnsavedContact> unsaved = checkpoint.unsaved.items();
  for (std::size_t i = 0; i < unsaved.size(); ++i) {
    prefetch_contacts_ahead(world, unsaved, i);
    const Pair& pair = world.pairs[unsaved[i].slot];
    // Field by field: a temporary would be read back while the stores before it still wait.
    SavedContact& contact = checkpoint.contacts.items()[unsaved[i].place];
    contact.slot = unsaved[i].slot;
    std::ranges::copy(pair.edge.body, contact.body);
    contact.first_patch = Index(checkpoint.patches.size());
    contact.state = pair;
    contact.key = pair.key;
    for (const Patch& patch : std::span(pair.patches.data(), pair.patch_count))
      checkpoint.patches.push_back(patch);
  }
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

void Checkpoint::save(WorldState& world, const PatchDonor* donor) {
  if (is_oversized(bytes(), world)) *this = {};
  if (!world.hash) world.hash = world.order.hash(world.bodies.slots());
  static_cast<TickState&>(*this) = world;
  std::erase_if(search_queue, [&](Index slot) { return !world.shapes[slot].needs_pair_search; });
  save_bodies(world, *this);
  save_contacts(world, *this, donor);
  save_joints(world, *this);
  world.tracker.work += awake.size() + bounds.size() + active_pairs.entries.size() +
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
         unsaved.bytes() + first_shapes.bytes() + events.bytes() + pending_events.bytes() +
         capacity_bytes(players, awake, search_queue, sensor_queue, active_pairs.entries,
                        active_joints.entries, characters, figures, bounds, proxies, patches, terms,
                        vehicles, wheels, last_moves);
}

}  // namespace reprise
