// A checkpoint: a copy of what is awake at one tick, and a journal of what else was written after.
//
// It is physical, slots and candidates included, so restoring searches for nothing. Only the trees
// and lookups are left to find their own shape, on which no result depends.
#pragma once

#include "math/prefetch.hpp"
#include "world/history/journal.hpp"

namespace reprise {

struct ShapeBoxes {
  Aabb bounds, proxy;
};

/// What a step writes to a pair that touches, apart from its patches. Of a candidate there is
/// nothing to keep: how far apart it was last seen to be stays true at any tick.
struct ContactMotion {
  Index slot;
  Transform pose;
  Real slack;
  std::uint32_t feature;
  std::uint8_t patch_count;
};

/// Pairs lie scattered in memory, so they are fetched this far ahead.
inline constexpr std::size_t contacts_ahead = 6;

inline void prefetch_contact(const WorldState& world, const ContactMotion& contact) {
  prefetch_bytes<sizeof(Pair)>(&world.pairs[contact.slot]);
}

/// What a step writes to a joint, apart from its terms.
struct JointMotion {
  Vec3 linear_impulse, angular_impulse;
};

struct Checkpoint {
  std::uint64_t tick = 0, hash = 0;
  bool after_commands = false, joints_removed = false, pairs_summarised = false;
  Settings settings;
  std::vector<Event> events, pending_events;
  std::vector<Player> players;
  std::vector<Index> awake, unsearched, unsensed;
  ActiveList<ActivePair> active_pairs;
  ActiveList<ActiveJoint> active_joints;

  // In the order of the lists above.
  RecycledList<Body> bodies;
  std::vector<Character> characters;
  std::vector<FigureMotion> figures;
  std::vector<ShapeBoxes> shapes;
  RecycledList<ContactMotion> contacts;
  std::vector<Patch> patches;
  RecycledList<JointMotion> joints;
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
  struct Former {
    const BodyImage* image;
    const Journal* journal;
    Id id;
    bool awake;
    Position position;
    Quat rotation;
  };

  void choose_images(WorldState& world, std::span<const Journal* const> journals);
  void withdraw(WorldState& world);
  void write_images(WorldState& world);
  void reorder_bodies(WorldState& world);
  void reinstate(WorldState& world);

  std::vector<Former> bodies_;
  std::vector<const ShapeImage*> shapes_;
  std::vector<const JointImage*> joints_;
  std::vector<std::pair<const PairImage*, const Patch*>> pairs_;
  std::vector<Id> changed_;
};

}  // namespace reprise
