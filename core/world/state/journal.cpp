#include "world/state/journal.hpp"

namespace reprise {
namespace {

/// Null if the slot is free, which needs no more said.
template <class Image>
Image* start_image(RecycledList<Image>& list, Index slot, bool in_use) {
  Image& image = list.append();
  image.slot = slot;
  image.in_use = in_use;
  return in_use ? &image : nullptr;
}

}  // namespace

void Journal::take_image(const WorldState& world, SlotKind kind, Index slot, bool in_use) {
  switch (kind) {
    case SlotKind::Body:
      if (BodyImage* image = start_image(bodies, slot, in_use)) {
        image->body = world.bodies[slot];
        image->extras = world.body_extras[slot];
        if (image->body.character) image->character = world.characters.by_id.at(image->body.id);
        if (image->body.vehicle) image->vehicle = world.vehicles.by_body.at(image->body.id);
        image->figure = Index(figures.size());
        if (image->body.pelvis) figures.push_back(world.figures.by_id.at(image->body.figure));
      }
      break;
    case SlotKind::Shape:
      if (ShapeImage* image = start_image(shapes, slot, in_use)) {
        image->shape = world.shapes[slot];
        if (world.broad_phase.has(slot)) image->box = world.broad_phase.box(slot);
      }
      break;
    case SlotKind::Joint:
      if (JointImage* image = start_image(joints, slot, in_use)) image->joint = world.joints[slot];
      break;
    case SlotKind::Pair:
      if (PairImage* image = start_image(pairs, slot, in_use)) {
        const Pair& pair = world.pairs[slot];
        image->head = pair;
        image->first_patch = pair.active ? no_index : Index(patches.size());
        if (pair.active) break;
        const Patch* own = patches_of(world, slot);
        patches.insert(patches.end(), own, own + pair.patch_count);
      }
      break;
  }
}

void Journal::clear() {
  for (ShapeImage& image : shapes.items()) image.shape.instance = nullptr;
  bodies.clear();
  shapes.clear();
  joints.clear();
  pairs.clear();
  patches.clear();
  figures.clear();
  geometry.clear();
  overlaps.clear();
  poses.clear();
  memory.clear();
  memory_bytes.clear();
}

std::size_t Journal::bytes() const {
  // Destroyed geometry lives for as long as a journal could bring it back.
  std::size_t kept = 0;
  for (const GeometryEntry& entry : geometry)
    kept += entry.geometry ? std::size_t(entry.geometry->counted_bytes()) : 0;
  return kept + bodies.bytes() + shapes.bytes() + joints.bytes() + pairs.bytes() +
         capacity_bytes(patches, figures, geometry, overlaps, poses, memory, memory_bytes);
}

}  // namespace reprise
