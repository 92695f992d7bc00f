// A checkpoint: a copy of what is awake at one tick, and a journal of what else was written after.
//
// It is physical, slots and candidates included, so restoring searches for nothing. Only the trees
// and lookups are left to find their own shape, on which no result depends.
#pragma once

#include <bit>

#include "math/prefetch.hpp"
#include "world/state/journal.hpp"

namespace reprise {

template <class T>
bool same_bits(const T& a, const T& b) {
  using Raw = std::array<std::uint32_t, sizeof(T) / sizeof(std::uint32_t)>;
  return std::bit_cast<Raw>(a) == std::bit_cast<Raw>(b);
}

/// A pair that touches. Of a candidate there is nothing to keep: how far apart it was last seen to
/// be stays true at any tick.
struct SavedContact {
  Index slot;
  /// The slots of its bodies, and its place in the checkpoint's patches.
  Index body[2], first_patch;
  ContactState state;
  ContactKey key;
};

struct UnsavedContact {
  /// The slot of its pair, and its place in the checkpoint's contacts.
  Index slot, place;
};

/// Leaves a candidate that the next step examines.
inline void make_candidate(Pair& pair) {
  pair.touching = false;
  pair.patch_count = 0;
  pair.slack = 0;
  pair.cache.feature = 0;
}

/// The passes over bodies do so little to each that they fetch them this far ahead.
inline constexpr std::size_t bodies_ahead = 8;

/// An old frame's lists have left the nearer caches, and the processor's own fetching stops at each
/// page.
template <class T>
REPRISE_INLINE void prefetch_ahead(std::span<const T> list, std::size_t place, std::size_t ahead) {
  if (place + ahead < list.size()) prefetch_bytes<sizeof(T)>(&list[place + ahead]);
}

/// For a loop that has come to `place`. Pairs lie scattered in memory and their patches elsewhere,
/// so this fetches a coming pair, and the patches of a nearer one.
REPRISE_INLINE void prefetch_contacts_ahead(const WorldState& world, const auto& contacts,
                                            std::size_t place) {
  constexpr std::size_t ahead = 6;
  if (place + 2 * ahead >= contacts.size()) return;
  prefetch_bytes<sizeof(Pair)>(&world.pairs[contacts[place + 2 * ahead].slot]);
  const Pair& pair = world.pairs[contacts[place + ahead].slot];
  if (pair.patches.capacity() == 0) return;
  prefetch_bytes<sizeof(Patch)>(pair.patches.data());
  if (pair.patch_count > 1) prefetch_bytes<sizeof(Patch)>(pair.patches.data() + 1);
}

/// The contacts that a step has copied from the checkpoint that ended the step which it replaces.
class TakenContacts {
 public:
  void add(Index pair, Index place, std::size_t patches) {
    if (pair >= places_.size()) places_.resize(2 * std::size_t{pair} + 1, no_index);
    pairs_.push_back(pair);
    places_[pair] = place;
    patch_count_ += patches;
  }
  void clear() {
    for (const Index pair : pairs_) places_[pair] = no_index;
    pairs_.clear();
    patch_count_ = 0;
  }
  /// The pair's place in that checkpoint's contacts, or no_index.
  Index place_of(Index pair) const { return pair < places_.size() ? places_[pair] : no_index; }
  std::size_t patch_count() const { return patch_count_; }

 private:
  std::vector<Index> pairs_, places_;
  std::size_t patch_count_ = 0;
};

struct Checkpoint;

/// A checkpoint that gives its patches to the one which replaces it, where they keep their places.
struct PatchDonor {
  Checkpoint& checkpoint;
  const TakenContacts& taken;
};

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
  /// Of each shape, and of its proxy; and the place there of each body's first.
  std::vector<Aabb> bounds, proxies;
  RecycledList<Index> first_shapes;
  RecycledList<SavedContact> contacts;
  /// In no order, and some may belong to no contact.
  std::vector<Patch> patches;
  RecycledList<JointImpulses> joints;
  std::vector<JointTerm> terms;

  Journal journal;
  /// Kept only for its memory.
  RecycledList<UnsavedContact> unsaved;

  /// Copies the world, and has the journal take its writes from now on.
  void save(WorldState& world, const PatchDonor* donor = nullptr);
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
