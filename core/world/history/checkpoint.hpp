// A checkpoint: a copy of what is awake at one tick, and a journal of what else was written after.
//
// It is physical, slots and candidates included, so restoring searches for nothing. Only the trees
// and lookups are left to find their own shape, on which no result depends.
#pragma once

#include "math/prefetch.hpp"
#include "world/state/journal.hpp"

namespace reprise {

struct ShapeBoxes {
  Aabb bounds, proxy;
};

/// A pair that touches. Of a candidate there is nothing to keep: how far apart it was last seen to
/// be stays true at any tick.
struct SavedContact {
  Index slot;
  /// The slots of its bodies, and its place in the checkpoint's patches.
  Index body[2], first_patch;
  ContactState state;
  ContactKey key;
};

/// Leaves a candidate that the next step examines.
inline void make_candidate(Pair& pair) {
  pair.touching = false;
  pair.patch_count = 0;
  pair.slack = 0;
  pair.cache.feature = 0;
}

/// Pairs lie scattered in memory, so they are fetched this far ahead.
inline constexpr std::size_t contacts_ahead = 12;

inline void prefetch_contact(const WorldState& world, const SavedContact& contact) {
  prefetch_bytes<sizeof(Pair)>(&world.pairs[contact.slot]);
}

/// Once the pair itself has come: its patches, if it has several.
inline void prefetch_block(const WorldState& world, Index slot) {
  const Pair& pair = world.pairs[slot];
  if (pair.patch_count > 1)
    prefetch_bytes<2 * sizeof(Patch)>(world.patch_blocks[pair.block].data());
}

/// Whether a record of one tick should give its memory back. A level that starts awake and falls
/// asleep would otherwise leave every frame of the ring at that size.
bool is_oversized(std::size_t bytes, const WorldState& world);

struct Checkpoint : TickState {
  // These are in the order of the lists of awake bodies, active pairs and active joints.
  RecycledList<Body> bodies;
  std::vector<Character> characters;
  std::vector<FigureMotion> figures;
  std::vector<VehicleMotion> vehicles;
  std::vector<WheelMotion> wheels;
  std::vector<ShapeBoxes> shapes;
  RecycledList<SavedContact> contacts;
  std::vector<Patch> patches;
  RecycledList<JointImpulses> joints;
  std::vector<JointTerm> terms;

  Journal journal;

  /// Copies the world, and has the journal take its writes from now on.
  void save(WorldState& world);
  /// Has the journal take the world's writes, with a new epoch.
  void resume(WorldState& world);
  std::size_t bytes() const;
};

/// Puts a world back to a checkpoint. Keeps only memory between uses.
class Restorer {
 public:
  /// `journals` are the checkpoint's and all later ones, oldest first. If `undo` is given, it takes
  /// what is overwritten. The world is left without a journal.
  void restore(WorldState& world, const Checkpoint& checkpoint,
               std::span<const Journal* const> journals, Journal* undo);

  /// The bodies that the last `restore` made, destroyed, or changed while not awake. With repeats.
  std::span<const Id> changed() const { return changed_; }

 private:
  /// What the order of bodies knew of a slot.
  struct ReplacedBody {
    const BodyImage* image;
    const Journal* journal;
    Id id;
    bool awake;
    Position position;
    Quat rotation;
  };

  void choose_images(WorldState& world, std::span<const Journal* const> journals);
  void unlink_replaced(WorldState& world);
  void write_images(WorldState& world);
  void reorder_bodies(WorldState& world);
  void link_restored(WorldState& world);

  std::vector<ReplacedBody> bodies_;
  std::vector<const ShapeImage*> shapes_;
  std::vector<const JointImage*> joints_;
  std::vector<std::pair<const PairImage*, const Patch*>> pairs_;
  std::vector<Id> changed_;
};

}  // namespace reprise
