// The write barrier, which lets checkpoints and the digest pass over everything at rest.
//
// A checkpoint copies what a step writes: awake bodies with their characters, figures, vehicles and
// shapes' bounds, active pairs, and the impulses of active joints. Any other write to a slot must
// be preceded by a touch, and so must its entering or leaving those sets. The links of the bodies'
// lists of pairs and joints need none, since a restore threads them again.
#pragma once

#include <span>

#include "world/state/world_state.hpp"

namespace reprise {

void note_write(WorldState& world, SlotKind kind, Index slot);
/// Follows Pool::add at once.
void after_slot_added(WorldState& world, SlotKind kind, Index slot);

/// Covers its name, its given mass, its character and its vehicle too, and a pelvis its figure.
inline void before_body_write(WorldState& world, Index slot) {
  if (world.tracker.is_on()) note_write(world, SlotKind::Body, slot);
}
/// Covers its proxy too.
inline void before_shape_write(WorldState& world, Index slot) {
  if (world.tracker.is_on()) note_write(world, SlotKind::Shape, slot);
}
inline void before_joint_write(WorldState& world, Index slot) {
  if (world.tracker.is_on()) note_write(world, SlotKind::Joint, slot);
}
/// Covers its patches too.
inline void before_pair_write(WorldState& world, Index slot) {
  if (world.tracker.is_on()) note_write(world, SlotKind::Pair, slot);
}

// State that is kept by key is written through these alone.

/// An entry without geometry removes the id.
void put_geometry(WorldState& world, const GeometryEntry& entry);
/// Leaves the bodies' counts.
void put_overlap(WorldState& world, const ContactKey& key, bool present);
/// Changes one place in a body's ring of kept poses.
void write_kept_pose(WorldState& world, const PoseWrite& change);
/// Gives the memory that size, then writes the bytes.
void write_memory(WorldState& world, std::size_t size, std::size_t offset,
                  std::span<const std::uint8_t> bytes);

}  // namespace reprise
