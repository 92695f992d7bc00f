// The plan of a step in a world that can be rewound.
//
// After a rewind, each island whose inputs have the bits that they had in the future which is being
// replaced takes its old result, which is exact because bodies do not act at a distance. Such an
// island is passed over as if it slept, and it is given up as a sleeper is woken: when something
// that is being redone touches it.
#pragma once

#include "world/history/differences.hpp"
#include "world/history/search_replay.hpp"
#include "world/history/step_logger.hpp"
#include "world/stages/step_plan.hpp"

namespace reprise {

/// A world keeps one for all its steps.
class RedoPlan final : public StepPlan {
 public:
  /// Before each step.
  void prepare(const StepHistory& history) { history_ = history; }
  const RedoStatistics& statistics() const { return statistics_; }

  bool follows_at_once() const override { return history_.redoes; }
  void find_pairs(WorldState& world) override;
  void begin(WorldState& world) override;
  std::span<const Index> next_bodies(const WorldState& world) override;
  std::span<ActivePair> next_pairs(WorldState& world) override;
  void for_each_change(WorldState& world, FunctionRef<void(Index)> visit) override;
  void disturb(Index body) override {
    if (keeps_) differences_.give_up(body);
  }
  void drop_parted_candidates(WorldState& world) override;
  void solve(WorldState& world, FunctionRef<void()> solve) override;
  std::span<const Index> bodies_to_sweep(const WorldState& world) override;
  void move_character(WorldState& world, std::size_t place, FunctionRef<void()> move) override;
  void note_motions(const WorldState& world) override;
  std::span<const Aabb* const> known_bounds(const WorldState& world) override;
  IslandNumbers islands(const WorldState& world) const override {
    return keeps_ ? IslandNumbers{islands_, island_count_} : StepPlan::islands(world);
  }
  void finish(WorldState& world) override;

 private:
  bool compares() const { return history_.replaced.log != nullptr; }
  void list_unsolved(WorldState& world);
  void swap_lists(WorldState& world) noexcept;
  void number_islands(const WorldState& world);
  void count_neighbours(WorldState& world);
  const LoggedCharacter* old_character(Index slot) const;

  StepHistory history_;
  SearchReplay search_replay_;
  Differences differences_;
  RedoStatistics statistics_;
  /// Whether any island is kept.
  bool keeps_ = false;
  std::size_t first_event_ = 0;

  /// The awake bodies that are not kept.
  GrowingList<Index> bodies_;
  /// The place of each in the list that the world does not have at the moment.
  std::vector<Index> other_places_;
  /// How many of them have been given, and how many awake bodies and active pairs looked through.
  std::size_t bodies_given_ = 0, seen_bodies_ = 0, seen_pairs_ = 0;
  /// Copies of entries, and for the narrow phase their places.
  GrowingList<ActivePair> pairs_;
  std::vector<Index> pair_places_;
  /// By place in the active list: whether the narrow phase has had the pair.
  std::vector<std::uint8_t> updated_;
  GrowingList<ActiveJoint> joints_;

  std::vector<Index> islands_, renumbering_;
  Index island_count_ = 0;
  /// By place in the replaced log: the place there of a body's character or vehicle.
  std::vector<Index> old_actors_;
  std::vector<Index> obstacles_;
  std::vector<const Aabb*> known_bounds_;
  LogScratch scratch_;
};

}  // namespace reprise
