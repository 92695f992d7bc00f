// A slot that a journal names may have come, gone or fallen asleep, so it leaves every tree and
// lookup, takes its oldest image, and enters them again. What was awake is then copied over the
// top, which for the slots that no journal names is all there is to do.
#include "world/history/checkpoint.hpp"
#include "world/operations/proxies.hpp"
#include "world/operations/vehicles.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// Its lists are threaded apart from it.
Body& overwrite_body(Body& body, const Body& image) {
  const Index first_pair = body.first_pair, first_joint = body.first_joint;
  body = image;
  body.first_pair = first_pair;
  body.first_joint = first_joint;
  return body;
}

void undo_keyed_state(WorldState& world, const Journal& journal) {
  for (auto entry = journal.geometry.rbegin(); entry != journal.geometry.rend(); ++entry)
    put_geometry(world, {entry->id, entry->name, entry->geometry});
  for (auto image = journal.overlaps.rbegin(); image != journal.overlaps.rend(); ++image)
    put_overlap(world, image->key, image->present);
  for (auto undo = journal.poses.rbegin(); undo != journal.poses.rend(); ++undo)
    write_kept_pose(world, *undo);
  for (auto image = journal.memory.rbegin(); image != journal.memory.rend(); ++image) {
    write_memory(world, image->size, image->offset,
                 std::span(journal.memory_bytes).subspan(image->first_byte, image->byte_count));
  }
}

void restore_awake_bodies(WorldState& world, const Checkpoint& checkpoint) {
  const Body* copy = checkpoint.bodies.items().data();
  const FigureMotion* motion = checkpoint.figures.data();
  const VehicleMotion* vehicle_motion = checkpoint.vehicles.data();
  const WheelMotion* wheel_motion = checkpoint.wheels.data();
  for (const Index slot : checkpoint.awake) {
    const Body& body = overwrite_body(world.bodies[slot], *copy++);
    if (body.pelvis) static_cast<FigureMotion&>(world.figures.by_id.at(body.figure)) = *motion++;
    if (!body.vehicle) continue;
    Vehicle& vehicle = world.vehicles.by_body.at(body.id);
    static_cast<VehicleMotion&>(vehicle) = *vehicle_motion++;
    for (WheelMotion& wheel : vehicle.wheels) wheel = *wheel_motion++;
  }
  for (const Character& character : checkpoint.characters)
    world.characters.by_id.at(character.body) = character;
}

void restore_awake_shapes(WorldState& world, const Checkpoint& checkpoint) {
  const Aabb *bounds = checkpoint.bounds.data(), *proxy = checkpoint.proxies.data();
  for (const Index body : checkpoint.awake) {
    for_each_shape(world, world.bodies[body], [&](Index slot) {
      world.shapes[slot].bounds = *bounds++;
      if (!same_bits(world.broad_phase.box(slot), *proxy)) move_proxy(world, slot, *proxy);
      ++proxy;
    });
  }
}

void restore_active_contacts(WorldState& world, const Checkpoint& checkpoint) {
  const std::span<const SavedContact> contacts = checkpoint.contacts.items();
  for (std::size_t place = 0; place < contacts.size(); ++place) {
    prefetch_contacts_ahead(world, contacts, place);
    prefetch_ahead(contacts, place, 3 * bodies_ahead);
    const SavedContact& contact = contacts[place];
    Pair& pair = world.pairs[contact.slot];
    static_cast<ContactState&>(pair) = contact.state;
    Patch* patches = room_for_patches(world, contact.slot, pair.patch_count);
    for (Index i = 0; i < pair.patch_count; ++i)
      patches[i] = checkpoint.patches[contact.first_patch + i];
  }
}

void restore_active_joints(WorldState& world, const Checkpoint& checkpoint) {
  const JointImpulses* motion = checkpoint.joints.items().data();
  const JointTerm* term = checkpoint.terms.data();
  for (const ActiveJoint& entry : checkpoint.active_joints.entries) {
    JointSlot& slot = world.joints[entry.slot];
    static_cast<JointImpulses&>(slot.joint) = *motion++;
    if (JointExtras* extras = slot.joint.extras.find()) {
      for (JointTerm& own : extras->terms) own = *term++;
    }
  }
}

}  // namespace

void Restorer::choose_images(WorldState& world, std::span<const Journal* const> journals) {
  WriteTracker& tracker = world.tracker;
  const auto is_oldest = [&](SlotKind kind, Index slot, bool in_use) {
    ++tracker.work;
    if (!tracker.mark(kind, slot)) return false;
    if (tracker.journal != nullptr) tracker.journal->take_image(world, kind, slot, in_use);
    return true;
  };
  bodies_.clear();
  shapes_.clear();
  joints_.clear();
  pairs_.clear();
  for (const Journal* journal : journals) {
    for (const BodyImage& image : journal->bodies.items()) {
      if (!is_oldest(SlotKind::Body, image.slot, world.bodies.in_use(image.slot))) continue;
      const Body& body = world.bodies[image.slot];
      bodies_.push_back({&image, journal, body.id, body.awake, body.position, body.rotation});
    }
    for (const ShapeImage& image : journal->shapes.items()) {
      if (is_oldest(SlotKind::Shape, image.slot, world.shapes.in_use(image.slot)))
        shapes_.push_back(&image);
    }
    for (const JointImage& image : journal->joints.items()) {
      if (is_oldest(SlotKind::Joint, image.slot, world.joints.in_use(image.slot)))
        joints_.push_back(&image);
    }
    for (const PairImage& image : journal->pairs.items()) {
      if (is_oldest(SlotKind::Pair, image.slot, world.pairs.in_use(image.slot)))
        pairs_.emplace_back(&image, journal->patches.data());
    }
  }
}

void Restorer::unlink_replaced(WorldState& world) {
  for (const Index slot : world.search_queue) world.shapes[slot].needs_pair_search = false;
  for (const Index slot : world.long_path_shapes) world.shapes[slot].on_long_path = false;
  world.long_path_shapes.clear();
  for_each_active_contact(world, [&](Index slot) { make_candidate(world.pairs[slot]); });

  for (const ReplacedBody& replaced : bodies_) {
    const Body& body = world.bodies[replaced.image->slot];
    if (body.character) world.characters.by_id.erase(replaced.id);
    if (body.vehicle) unlist_vehicle(world.vehicles, replaced.id);
    if (body.pelvis) world.figures.by_id.erase(body.figure);
  }
  for (const ShapeImage* image : shapes_) {
    const Shape& shape = world.shapes[image->slot];
    if (world.broad_phase.has(image->slot)) erase_tree_leaf(world, image->slot);
    if (shape.geometry != 0) world.geometry.release(shape.geometry);
    world.scaled_parts -= shape.scaled_parts;
  }
  for (const JointImage* image : joints_) {
    const Id id = world.joints[image->slot].joint.id;
    if (id != 0) JointLists::unlink(world.bodies, world.joints, image->slot);
    if (!image->in_use || image->joint.joint.id != id) world.joint_slots.erase(id);
  }
  for (const auto& [image, patches] : pairs_) {
    const Pair& pair = world.pairs[image->slot];
    if (!pair.removed) {
      PairLists::unlink(world.bodies, world.pairs, image->slot);
      world.pair_set.erase(pair.shape[0], pair.shape[1]);
    }
  }
}

void Restorer::write_images(WorldState& world) {
  for (const ReplacedBody& replaced : bodies_) {
    const BodyImage& image = *replaced.image;
    world.bodies.set_in_use(image.slot, image.in_use);
    overwrite_body(world.bodies[image.slot], image.in_use ? image.body : Body{});
    if (!image.in_use) continue;
    world.body_extras.set(image.slot, image.extras.name, image.extras.given_mass);
    if (image.body.character) world.characters.by_id.emplace(image.body.id, image.character);
    if (image.body.vehicle) list_vehicle(world.vehicles, image.vehicle, image.body.awake);
    if (image.body.pelvis)
      world.figures.by_id.emplace(image.body.figure, replaced.journal->figures[image.figure]);
  }
  for (const ShapeImage* image : shapes_) {
    Shape& shape = world.shapes[image->slot];
    world.shapes.set_in_use(image->slot, image->in_use);
    if (image->in_use) {
      shape = image->shape;
      shape.needs_pair_search = shape.on_long_path = false;
    } else {
      shape = {};
    }
  }
  for (const JointImage* image : joints_) {
    world.joints.set_in_use(image->slot, image->in_use);
    if (image->in_use) {
      world.joints[image->slot] = image->joint;
    } else {
      world.joints[image->slot] = {};
    }
  }
  for (const auto& [image, patches] : pairs_) {
    Pair& pair = world.pairs[image->slot];
    world.pairs.set_in_use(image->slot, image->in_use);
    if (!image->in_use) {
      pair.removed = true;
      pair.touching = pair.active = false;
      world.patch_store.release(pair.patches);
      continue;
    }
    static_cast<PairHead&>(pair) = image->head;
    if (!pair.active) {
      std::copy_n(patches + image->first_patch, pair.patch_count,
                  room_for_patches(world, image->slot, pair.patch_count));
    } else if (pair.touching) {
      make_candidate(pair);
    }
  }
}

/// The hash keeps tables for runs of resting bodies, so one that is as it was is left alone.
void Restorer::reorder_bodies(WorldState& world) {
  changed_.clear();
  for (const ReplacedBody& replaced : bodies_) {
    const Index slot = replaced.image->slot;
    if (replaced.id == 0 || replaced.id == world.bodies[slot].id) continue;
    world.order.erase(slot);
    changed_.push_back(replaced.id);
  }
  for (const ReplacedBody& replaced : bodies_) {
    const Index slot = replaced.image->slot;
    const Body& body = world.bodies[slot];
    if (body.id == 0) continue;
    changed_.push_back(body.id);
    if (body.id != replaced.id) {
      world.order.insert(body.id, slot);
    } else if (body.awake == replaced.awake &&
               (body.awake || (same_bits(body.position, replaced.position) &&
                               same_bits(body.rotation, replaced.rotation)))) {
      continue;
    }
    world.order.update(slot, body.awake);
  }
}

void Restorer::link_restored(WorldState& world) {
  for (const ShapeImage* image : shapes_) {
    if (!image->in_use) continue;
    Shape& shape = world.shapes[image->slot];
    if (shape.geometry != 0) {
      // The store may by now hold an equal copy in place of the one that the image points into.
      const Collider stored = world.geometry.use(shape.geometry);
      if (shape.scale == no_scale) shape.collider = stored;
    }
    world.scaled_parts += shape.scaled_parts;
    if (world.bodies[shape.body].enabled) insert_tree_leaf(world, image->slot, image->box);
  }
  for (const JointImage* image : joints_) {
    const Id id = world.joints[image->slot].joint.id;
    if (id == 0) continue;
    JointLists::link(world.bodies, world.joints, image->slot);
    world.joint_slots.try_emplace(id, image->slot);
  }
  for (const auto& [image, patches] : pairs_) {
    if (!image->in_use) continue;
    const Pair& pair = world.pairs[image->slot];
    if (!pair.removed) {
      PairLists::link(world.bodies, world.pairs, image->slot);
      world.pair_set.insert(pair.shape[0], pair.shape[1], image->slot);
    }
  }
}

void Restorer::restore(WorldState& world, const Checkpoint& checkpoint,
                       std::span<const Journal* const> journals, Journal* undo) {
  world.tracker.journal = undo;
  ++world.tracker.epoch;
  choose_images(world, journals);
  unlink_replaced(world);
  for (auto journal = journals.rbegin(); journal != journals.rend(); ++journal)
    undo_keyed_state(world, **journal);
  write_images(world);
  restore_awake_bodies(world, checkpoint);
  restore_active_contacts(world, checkpoint);
  restore_active_joints(world, checkpoint);
  reorder_bodies(world);
  link_restored(world);
  restore_awake_shapes(world, checkpoint);
  static_cast<TickState&>(world) = checkpoint;
  for (const Index slot : world.search_queue) world.shapes[slot].needs_pair_search = true;
  world.tracker.work += checkpoint.awake.size() + checkpoint.bounds.size() +
                        checkpoint.active_pairs.entries.size() + checkpoint.joints.items().size();
  world.tracker.journal = nullptr;
}

}  // namespace reprise
