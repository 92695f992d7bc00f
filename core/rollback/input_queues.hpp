// The host keeps an input queue for each player. Inputs may arrive in any order, and leave their
// queue in order of ticks, as timeline entries.
#pragma once

#include "math/function_ref.hpp"
#include "rollback/timeline.hpp"

namespace reprise {

class InputQueues {
 public:
  /// The inputs of one player, from a join to the following leave.
  struct Queue {
    std::uint64_t joined = 0, left = no_tick;
    /// The first tick without an input.
    std::uint64_t next = 0;
    /// The held input of the tick before `next`.
    Bytes held;
    /// The inputs that wait for an earlier one, by tick.
    std::map<std::uint64_t, PlayerInput> early;
  };
  /// The queues, by player and then by the tick of joining.
  using Queues = std::map<std::pair<Id, std::uint64_t>, Queue>;
  using Publish = FunctionRef<void(TimelineEntry)>;

  /// Returns the player's latest queue, which may have ended, or null if there is none.
  const Queue* find(Id player) const;
  /// Returns the last of the player's queues that began by `tick`, or null if there is none.
  Queue* at(Id player, std::uint64_t tick);
  const Queues& all() const { return queues_; }
  std::size_t size() const { return queues_.size(); }

  void join(Id player, std::uint64_t tick, Bytes held = {});
  void leave(Id player, std::uint64_t tick);
  /// Forgets the player's inputs from `tick` on, and its joins and leaves after `tick`.
  void withdraw(Id player, std::uint64_t tick);
  /// Makes the next input of a player who has not left an idle one, whatever it held before.
  void add_idle_input(Id player, Publish publish);
  /// Gives false if the input is not awaited.
  bool add_input(Id player, std::uint64_t tick, const PlayerInput& input, Publish publish);
  /// Substitutes every missing input before `tick`, and returns how many there were.
  std::uint64_t substitute_before(std::uint64_t tick, protocol::Substitute with, Publish publish);
  /// The first tick that lacks this player's input, or no_tick.
  std::uint64_t awaited_tick(Id player) const;
  /// The first tick that lacks some input, or no_tick.
  std::uint64_t first_incomplete_tick() const;
  /// Drops the queues of the players who left before `tick`.
  void forget_before(std::uint64_t tick);

 private:
  Queues queues_;
};

}  // namespace reprise
