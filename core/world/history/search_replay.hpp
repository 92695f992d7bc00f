// After a rewind most shapes search the broad phase with the boxes that they had in the replaced
// future, and meet what they met then. Unlike the rest of a redo this goes by slots, as candidates
// do.
#pragma once

#include "world/history/history.hpp"

namespace reprise {

class SearchReplay {
 public:
  /// Takes the place of `find_pairs_within_limit`, and logs it. Every step from a rewind on must
  /// call this and then `note_edits`.
  void find_pairs(WorldState& world, const StepHistory& history);
  /// Once the last shape of the tick has been edited.
  void note_edits(const StepHistory& history);

 private:
  enum class Verdict : std::uint8_t { None, SearchesAlike, Doubted };

  void doubt(Index slot);
  void compare_searches(const WorldState& world, const SearchLog& log, const SearchLog& old);
  void queue_doubted(WorldState& world);

  /// By a shape's slot.
  std::vector<Verdict> verdicts_;
  /// The shapes whose proxies may have differed at some time since the rewind. Each of them
  /// searches in every tick, since the others no longer look for it.
  std::vector<Index> doubted_;
  std::vector<BoxMeeting> known_;
};

}  // namespace reprise
