// Whose inputs the host awaits. It turns them into facts in each player's order of ticks, whatever
// order they arrive in.
#pragma once

#include "math/function_ref.hpp"
#include "rollback/timeline.hpp"

namespace reprise {

class Roster {
 public:
  /// One player's stay.
  struct Seat {
    std::uint64_t joined = 0, left = no_tick;
    /// The first tick without an input.
    std::uint64_t next = 0;
    /// Of the tick before that.
    Bytes held;
    /// Those that wait for an earlier one.
    std::map<std::uint64_t, PlayerInput> early;
  };
  using Publish = FunctionRef<void(Fact)>;

  /// The player's latest, which may have ended. Null if there is none.
  const Seat* find(Id player) const;
  std::size_t size() const { return seats_.size(); }

  void join(Id player, std::uint64_t tick, Bytes held = {});
  void leave(Id player, std::uint64_t tick);
  /// Gives false if the input is not awaited.
  bool add_input(Id player, std::uint64_t tick, const PlayerInput& input, Publish publish);
  /// Fills in all that is missing before the tick, and gives how many inputs that was.
  std::uint64_t substitute_before(std::uint64_t tick, protocol::Substitute with, Publish publish);
  /// The first tick that lacks this player's input, or no_tick.
  std::uint64_t awaited_tick(Id player) const;
  /// The first tick that lacks some input, or no_tick.
  std::uint64_t first_incomplete_tick() const;
  /// Of the players who left before the tick.
  void forget_before(std::uint64_t tick);

 private:
  /// By player, then by the tick of joining.
  std::map<std::pair<Id, std::uint64_t>, Seat> seats_;
};

}  // namespace reprise
