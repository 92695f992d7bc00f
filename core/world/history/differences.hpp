// Where a future that is being redone differs from the one that it replaces.
//
// Every verdict comes from comparing state under ids, and errs toward "differs", which costs only
// time. An island of the replaced step is *kept* if all that went into it has the same bits now.
#pragma once

#include "world/history/history.hpp"
#include "world/stages/character_surroundings.hpp"

namespace reprise {

/// Mostly a body has the slot that it had.
inline Index slot_now(const WorldState& world, Id id, Index old_slot) {
  return world.bodies[old_slot].id == id ? old_slot : world.order.find(id);
}

class Differences {
 public:
  /// Before contacts are found: compares the inputs of this step, which `log` has, with those of
  /// the one that it replaces. Every step from a rewind on must do so, and end with `finish`.
  void compare(WorldState& world, const StepLog& log, const ReplacedStep& replaced);

  /// Gives up the island of a body, if that was kept. It takes effect with `settle`.
  void give_up(Index slot) {
    if (is_kept(slot)) give_up_logged(places_[slot]);
  }
  /// Appends to `bodies` those that were kept until now.
  void settle(std::vector<Index>& bodies);
  /// Once contacts are found: notes the sleepers that only the replaced step woke.
  void compare_waking(const WorldState& world);
  /// Notes that a body's motion in this tick may not be the one that it had.
  void note_other_motion(Index slot) { flags_[slot] |= differs_now; }
  /// After the step, whose log is complete.
  void finish(const WorldState& world, const StepLog& log);

  bool is_kept(Index slot) const { return (flags_[slot] & kept) != 0; }
  bool differs(Index slot) const { return (flags_[slot] & (differs_now | differs_for_good)) != 0; }
  /// Whether a pair of these bodies takes its old result. Body b is dynamic.
  bool is_pair_kept(Index a, Index b, bool a_is_ground) const {
    return is_kept(b) && (a_is_ground ? !differs(a) : is_kept(a));
  }
  /// Whether the neighbourhood has the shapes that it had, each of them as it was.
  bool is_as_it_was(const WorldState& world, const Neighbourhood& neighbourhood,
                    TickPhase phase) const;
  std::size_t kept_count() const { return kept_count_; }
  /// Among them is each resting body that differs.
  std::span<const Index> lasting_differences() const { return lasting_; }

  /// The place in the replaced log of a body that is kept.
  Index old_place(Index slot) const { return places_[slot]; }
  /// The slot of a body of the replaced log if it is kept, and otherwise no_index.
  Index kept_slot(Index old_place) const { return slots_[old_place]; }
  /// The place in the list of awake bodies of one that is kept.
  Index new_place(Index old_place) const { return new_places_[old_place]; }
  /// As `kept_slot`, for the body that had a slot in the replaced step.
  Index kept_slot_of(Index old_slot) const { return slots_by_old_slot_[old_slot]; }

 private:
  struct DoubtfulPair {
    ContactKey key;
    Index slot;
  };

  static constexpr std::uint8_t kept = 1;
  /// In this tick; and for as long as ticks are redone, since no later comparison would see it.
  static constexpr std::uint8_t differs_now = 2, differs_for_good = 4;
  /// The last step took the body's motion and contacts from the old future, so both futures'
  /// checkpoints have the same of it.
  static constexpr std::uint8_t taken = 8;
  /// Its joints differ. That does not count while it is the ground, which would take with it all
  /// that stands on it.
  static constexpr std::uint8_t differs_if_dynamic = 16;

  void give_up_logged(Index old_place) {
    unsettled_ = true;
    kept_islands_[old_bodies_[old_place].island] = 0;
  }
  void mark_for_good(const WorldState& world, Index slot);
  void compare_edits(const WorldState& world, const StepLog& log, const StepLog& old);
  void compare_bodies(const WorldState& world, const StepLog& log, const ReplacedStep& replaced);
  void compare_joints(const WorldState& world, const StepLog& log, const StepLog& old);
  void compare_contacts(const WorldState& world, const ReplacedStep& replaced);
  void compare_grounds(const WorldState& world, const Checkpoint& end);
  void compare_surroundings(WorldState& world, const StepLog& old);

  /// By slot.
  std::vector<std::uint8_t> flags_;
  std::vector<Index> places_;
  std::span<const LoggedBody> old_bodies_;
  /// The slots of the kept bodies, by place in the replaced log and by their slots there.
  std::vector<Index> slots_, slots_by_old_slot_;
  std::vector<Index> new_places_;
  /// By the replaced log's islands.
  std::vector<std::uint8_t> kept_islands_;
  std::vector<Index> lasting_;
  std::size_t kept_count_ = 0;
  bool unsettled_ = false;
  /// Whether something that is not dynamic may differ or be gone.
  bool ground_differs_ = false;

  // Kept between ticks only for their memory.
  std::vector<Index> given_up_;
  std::vector<DoubtfulPair> doubtful_pairs_;
  std::vector<SavedContact> doubtful_contacts_;
  ByteList scratch_;
};

}  // namespace reprise
