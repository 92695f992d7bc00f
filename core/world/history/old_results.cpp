#include "world/history/old_results.hpp"

#include <cassert>

namespace reprise {
namespace {

void take_old_bodies(WorldState& world, const Differences& differences, const StepLog& old,
                     StepLog& log) {
  const std::span<const LoggedSolution> solutions = old.solutions.items();
  LoggedSolution* logged = log.solutions.refill(world.awake.size());
  for (Index place = 0; place < solutions.size(); ++place) {
    prefetch_ahead(solutions, place, 3 * bodies_ahead);
    if (place + bodies_ahead < solutions.size()) {
      if (const Index coming = differences.kept_slot(place + Index(bodies_ahead));
          coming != no_index) {
        prefetch(&world.bodies[coming].linear_velocity);
        prefetch(&world.bodies[coming].needed_substeps);
        prefetch(&world.bodies[coming].still_ticks);
      }
    }
    const Index slot = differences.kept_slot(place);
    if (slot == no_index) continue;
    const LoggedSolution& then = solutions[place];
    logged[differences.new_place(place)] = then;
    Body& body = world.bodies[slot];
    body.deep_in_mesh = then.deep_in_mesh;
    body.linear_velocity = then.linear_velocity;
    body.angular_velocity = then.angular_velocity;
    body.still_ticks = then.still_ticks;
    body.needed_substeps = then.needed_substeps;
    world.motions[slot] = then.motion;
  }
}

/// Shapes that touch in one future are at least a candidate in any other in which they lie alike.
ActivePair& entry_of(WorldState& world, const ContactKey& key) {
  auto& entries = world.active_pairs.entries;
  auto found = std::ranges::lower_bound(entries, key, {}, [&](const ActivePair& entry) -> auto& {
    return world.pairs[entry.slot].key;
  });
  while (world.pairs[found->slot].removed) ++found;
  assert(world.pairs[found->slot].key == key);
  return *found;
}

[[gnu::flatten]] void take_old_contacts(WorldState& world, const Differences& differences,
                                        const Checkpoint& end, TakenContacts& taken) {
  const std::span<const SavedContact> contacts = end.contacts.items();
  ActivePair* entry = world.active_pairs.entries.data();
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    prefetch_contacts_ahead(world, contacts, i);
    prefetch_ahead(contacts, i, 3 * bodies_ahead);
    if (i + bodies_ahead < contacts.size())
      prefetch_bytes<sizeof(Patch)>(end.patches.data() + contacts[i + bodies_ahead].first_patch);
    const SavedContact& contact = contacts[i];
    // One without patches came from a strike, and that body is swept again.
    if (contact.state.patch_count == 0 || differences.kept_slot_of(contact.body[1]) == no_index) {
      continue;
    }
    // Both lists are in the order of the keys.
    const Pair& likely = world.pairs[contact.slot];
    if (likely.key == contact.key && likely.active && !likely.removed) {
      while (entry->slot != contact.slot) ++entry;
    } else {
      entry = &entry_of(world, contact.key);
    }
    const std::span patches(&end.patches[contact.first_patch], contact.state.patch_count);
    Patch* room = room_for_patches(world, entry->slot, patches.size());
    static_cast<ContactState&>(world.pairs[entry->slot]) = contact.state;
    taken.add(entry->slot, Index(i), patches.size());
    entry->patches = room;
    entry->points = 0;
    for (std::size_t k = 0; k < patches.size(); ++k) {
      room[k] = patches[k];
      entry->points |= std::uint32_t(patches[k].point_count) << (4 * k);
    }
  }
}

void take_old_events(WorldState& world, const Differences& differences, const StepLog& old) {
  old.events.for_each([&](const Event& event) {
    Index a = world.order.find(event.key.body_a), b = world.order.find(event.key.body_b);
    if (a == no_index || b == no_index) return;
    if (!differences.is_kept(b)) std::swap(a, b);
    if (!differences.is_pair_kept(a, b, world.bodies[a].type != BodyType::Dynamic)) return;
    world.pending_events.push_back(event);
    if (event.kind != EventKind::ContactEnd) return;
    ActivePair& entry = entry_of(world, event.key);
    make_candidate(world.pairs[entry.slot]);
    world.patch_store.release(world.pairs[entry.slot].patches);
    entry.points = 0;
  });
}

void take_old_joints(WorldState& world, const Differences& differences, const StepLog& old) {
  const ActiveJoint* entry = world.active_joints.entries.data();
  for (const LoggedJoint& then : old.joints.items()) {
    if (differences.kept_slot(then.body) == no_index) continue;
    while (entry->id != then.id) ++entry;
    Joint& joint = world.joints[entry->slot].joint;
    static_cast<JointImpulses&>(joint) = then.after;
    joint.turned = then.turned;
    joint.running = then.running;
    JointExtras* extras = joint.extras.find();
    if (extras == nullptr) continue;
    extras->overloaded = then.overloaded;
    for (std::size_t i = 0; i < extras->terms.size(); ++i)
      extras->terms[i].impulse = old.terms_after[then.first_term + i];
  }
}

Index slot_of_ground(const WorldState& world, Id id, Index old_slot) {
  return id == 0 ? old_slot : slot_now(world, id, old_slot);
}

void take_old_characters(WorldState& world, const Differences& differences, const StepLog& old) {
  auto& characters = world.characters.active;
  const std::size_t redone = characters.size();
  for (const LoggedCharacter& then : old.characters) {
    const Index slot = differences.kept_slot(then.body);
    if (slot == no_index) continue;
    ActiveCharacter& active = characters.emplace_back(then.active);
    active.character = &world.characters.by_id.at(world.bodies[slot].id);
    active.character->jump = 0;
    active.slot = slot;
    active.ground = slot_of_ground(world, then.ground, then.active.ground);
  }
  if (redone == 0 || redone == characters.size()) return;
  std::ranges::sort(characters, {}, [](const ActiveCharacter& own) { return own.character->body; });
}

void take_old_vehicles(WorldState& world, const Differences& differences, const StepLog& old) {
  Vehicles& vehicles = world.vehicles;
  for (const LoggedVehicle& then : old.vehicles) {
    const Index slot = differences.kept_slot(then.body);
    if (slot == no_index) continue;
    Vehicle& vehicle = vehicles.by_body.at(world.bodies[slot].id);
    static_cast<VehicleMotion&>(vehicle) = then.motion;
    const WheelMotion* motion = &old.wheels[then.first_wheel];
    for (WheelMotion& wheel : vehicle.wheels) wheel = *motion++;
    const auto first = Index(vehicles.hits.size());
    vehicles.active.push_back({&vehicle, slot, first, then.neighbourhood.box});
    vehicles.hits.resize(first + 2 * vehicle.wheels.size());
    if (vehicles.contacts.size() < vehicles.hits.size())
      vehicles.contacts.resize(vehicles.hits.size());
    for (Index i = then.first_hit; i < then.end_hit; ++i) {
      const LoggedHit& logged = old.hits[i];
      WheelHit& hit = vehicles.hits[first + logged.place] = logged.hit;
      hit.ground = slot_of_ground(world, logged.ground, hit.ground);
      vehicles.contacts[first + logged.place] = logged.contact;
    }
  }
}

}  // namespace

void take_old_solutions(WorldState& world, const Differences& differences,
                        const StepHistory& history) {
  const StepLog& old = *history.replaced.log;
  take_old_bodies(world, differences, old, *history.log);
  take_old_contacts(world, differences, *history.replaced.end, *history.taken);
  take_old_events(world, differences, old);
  take_old_joints(world, differences, old);
  take_old_characters(world, differences, old);
  take_old_vehicles(world, differences, old);
}

}  // namespace reprise
