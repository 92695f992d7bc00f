// Writes a step's log as the step goes. The calls are in the order in which the step makes them.
#pragma once

#include "world/history/checkpoint.hpp"
#include "world/history/step_log.hpp"

namespace reprise {

/// Kept between ticks only for its memory.
struct LogScratch {
  ByteList bytes;
  /// By a pair's slot: its place in a checkpoint's contacts. Older entries are left in it.
  std::vector<Index> contact_of_pair;
};

/// Calls visit(slot) for the awake bodies that a figure pushes on in a way that no logged input
/// tells of: its support, and if it was not driven before contacts were found, its bones.
void for_each_unlogged_push(const WorldState& world, const Figure& figure, bool woken,
                            FunctionRef<void(Index)> visit);

/// Before contacts are found: starts the log with all that is to be compared. `start` is the tick's
/// checkpoint.
void log_inputs(WorldState& world, const Checkpoint& start, StepLog& log, LogScratch& scratch);

/// Once every awake body has been through the solver. `islands` is by place, and the log takes the
/// events from `first_event` on. It has the solutions of all but the `solved` bodies already. The
/// neighbourhoods are left without their counts.
void log_solutions(const WorldState& world, std::span<const Index> islands,
                   std::span<const Index> solved, std::size_t first_event, StepLog& log);

/// After a character has moved.
void log_move(const WorldState& world, const ActiveCharacter& active, LoggedCharacter& logged);

/// Before the bodies move.
void log_deflections(const WorldState& world, std::span<const Index> swept, StepLog& log);

/// After islands have fallen asleep, whose contacts the next checkpoint lacks.
void log_sleep(const WorldState& world, StepLog& log);

}  // namespace reprise
