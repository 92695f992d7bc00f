// Tells the stages of a step what they have to work on.
//
// Mostly that is all that is awake. But after a rewind, each island whose inputs have the bits that
// they had in the future which is being replaced takes its old result, which is exact because
// bodies do not act at a distance. Such an island is passed over as if it slept, and it is given up
// as a sleeper is woken: when something that is being redone touches it.
#pragma once

#include "world/stages/differences.hpp"
#include "world/stages/step_logger.hpp"

namespace reprise {

/// The calls are in the order in which a step makes them. A world keeps one plan for all its steps.
class StepPlan {
 public:
  /// Before each step of a world that can be rewound. Without it, all is done and nothing logged.
  void prepare(const StepHistory& history) { history_ = history; }

  /// Before contacts are found.
  void compare(WorldState& world);

  /// Gives the bodies to work on that no earlier call gave. Waking invalidates them.
  std::span<const Index> next_bodies(const WorldState& world);
  /// Gives the same of the active pairs, for the narrow phase.
  std::span<ActivePair> next_pairs(WorldState& world);
  /// After the narrow phase: calls visit(place) for each of those pairs that has changed.
  void for_each_change(WorldState& world, FunctionRef<void(Index)> visit);
  /// Does for the pairs that were not given what the narrow phase does for those that have parted.
  void drop_parted_candidates(WorldState& world) const;
  /// Says that something which is being worked on pushes on a body.
  void disturb(Index body) {
    if (keeps_) differences_.give_up(body);
  }

  /// While it lives, the world's lists have only the bodies, pairs and joints that are to be
  /// solved.
  class SolverScope {
   public:
    SolverScope(WorldState& world, StepPlan& plan) : world_(world), plan_(plan) {
      plan.list_unsolved(world);
      plan.swap_lists(world);
    }
    SolverScope(const SolverScope&) = delete;
    SolverScope& operator=(const SolverScope&) = delete;
    ~SolverScope() { plan_.swap_lists(world_); }

   private:
    WorldState& world_;
    StepPlan& plan_;
  };

  /// After the solver: gives the other islands their results.
  void complete_solutions(WorldState& world);
  std::span<const Index> bodies_to_sweep(const WorldState& world);
  /// Calls `move` unless the character at this place in the active list can take its old move.
  void move_character(WorldState& world, std::size_t place, FunctionRef<void()> move);
  /// Once the motions are final.
  void note_motions(const WorldState& world);
  /// The island of each awake body, by its place, and how many there are.
  std::span<const Index> islands() const { return islands_; }
  Index island_count() const { return island_count_; }
  /// After islands have fallen asleep.
  void finish(WorldState& world);

  const RedoStatistics& statistics() const { return statistics_; }

 private:
  bool compares() const { return history_.replaced.log != nullptr; }
  bool is_kept(const ActivePair& entry) const {
    return differences_.is_pair_kept(entry.body_a, entry.body_b, entry.ground);
  }
  void follow_waking(const WorldState& world);
  void list_unsolved(WorldState& world);
  void swap_lists(WorldState& world) noexcept;
  void number_islands(const WorldState& world);
  void count_neighbours(WorldState& world);
  const LoggedCharacter* old_character(Index slot) const;

  StepHistory history_;
  Differences differences_;
  RedoStatistics statistics_;
  /// Whether any island was kept as the step began.
  bool keeps_ = false;
  std::size_t first_event_ = 0;

  /// The awake bodies that are not kept.
  GrowingList<Index> bodies_;
  /// The place of each in the list that the world does not have at the moment.
  std::vector<Index> other_places_;
  /// How many of them have been given, and how many awake bodies and active pairs looked through.
  std::size_t given_bodies_ = 0, seen_bodies_ = 0, seen_pairs_ = 0;
  /// Copies of entries, and for the narrow phase their places.
  GrowingList<ActivePair> pairs_;
  std::vector<Index> pair_places_;
  /// By place in the active list: whether the narrow phase has had the pair.
  std::vector<std::uint8_t> updated_;
  /// Of the pairs that `next_pairs` gave last, if it gave them all.
  std::size_t first_given_pair_ = 0;
  GrowingList<ActiveJoint> joints_;

  std::span<const Index> islands_;
  Index island_count_ = 0;
  std::vector<Index> numbered_islands_, renumbering_;
  /// By place in the replaced log: the place there of a body's character or vehicle.
  std::vector<Index> old_actors_;
  std::vector<Index> obstacles_;
  LogScratch scratch_;
};

}  // namespace reprise
