// Tells the stages of a step what they have to work on. Here that is all that is awake, but a
// history can spare them what it knows the result of.
#pragma once

#include "world/operations/pair_search.hpp"

namespace reprise {

/// The calls are in the order in which a step makes them.
class StepPlan {
 public:
  virtual ~StepPlan() = default;

  /// Whether the world has just been worked on, and so is still in the cache.
  virtual bool follows_at_once() const { return false; }
  /// It may still refuse the step.
  virtual void find_pairs(WorldState& world) { find_pairs_within_limit(world); }
  /// Before contacts are found.
  virtual void begin(WorldState&) { given_bodies_ = first_given_pair_ = given_pairs_ = 0; }

  /// Gives the bodies to work on that no earlier call gave. Waking invalidates them.
  virtual std::span<const Index> next_bodies(const WorldState& world) {
    return std::span(world.awake).subspan(std::exchange(given_bodies_, world.awake.size()));
  }
  /// Gives the same of the active pairs, for the narrow phase.
  virtual std::span<ActivePair> next_pairs(WorldState& world) {
    auto& entries = world.active_pairs.entries;
    first_given_pair_ = std::exchange(given_pairs_, entries.size());
    return std::span(entries).subspan(first_given_pair_);
  }
  /// After the narrow phase: calls visit(place) for each of those pairs that has changed.
  virtual void for_each_change(WorldState& world, FunctionRef<void(Index)> visit) {
    for (auto place = Index(first_given_pair_); place < given_pairs_; ++place) {
      if (world.active_pairs.entries[place].change != ActivePair::Change::None) visit(place);
    }
  }
  /// Says that something which is being worked on pushes on a body.
  virtual void disturb(Index) {}
  /// Does for the pairs that were not given what the narrow phase does for those that have parted.
  virtual void drop_parted_candidates(WorldState&) {}

  /// Calls `solve` while the world's lists have only the bodies, pairs and joints that are to be
  /// solved. Afterwards every awake body has its velocities and its motion.
  virtual void solve(WorldState&, FunctionRef<void()> solve) { solve(); }
  virtual std::span<const Index> bodies_to_sweep(const WorldState& world) { return world.awake; }
  /// Calls `move` unless the move of the character at this place in the active list is known.
  virtual void move_character(WorldState&, std::size_t, FunctionRef<void()> move) { move(); }
  /// Once the motions are final.
  virtual void note_motions(const WorldState&) {}
  /// By place in the list of awake bodies: the bounds that the shapes will have after the move, or
  /// null. It may be empty.
  virtual std::span<const Aabb* const> known_bounds(const WorldState&) { return {}; }

  /// The island of each awake body, by its place, and how many there are.
  struct IslandNumbers {
    std::span<const Index> by_place;
    Index count = 0;
  };
  virtual IslandNumbers islands(const WorldState& world) const {
    return {world.solver.islands().islands_by_place(), world.solver.islands().count()};
  }
  /// After islands have fallen asleep.
  virtual void finish(WorldState&) {}

 private:
  std::size_t given_bodies_ = 0, first_given_pair_ = 0, given_pairs_ = 0;
};

}  // namespace reprise
