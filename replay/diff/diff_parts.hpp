// The parts of `diff_files`. Each adds to a Diff.
#pragma once

#include "diff/diff_history.hpp"

namespace reprise {

/// Two histories, and a range of ticks that both have.
struct HistoryPair {
  DiffHistory& a;
  DiffHistory& b;
  std::uint64_t first_tick, last_tick;
  const DiffOptions& options;

  void show_progress(std::uint64_t tick) const {
    if (!options.on_progress || tick == first_tick) return;
    options.on_progress(tick, double(tick - first_tick) / double(last_tick - first_tick));
  }
};

inline void count_as_matched(Diff& diff, std::uint64_t tick) {
  if (diff.ticks_matched++ == 0) diff.first_tick = tick;
  diff.last_tick = tick;
}

/// Each of these two sets the Diff's cause if it finds a difference.
void compare_bits(const HistoryPair& pair, Diff& diff);
void compare_within(const HistoryPair& pair, const Tolerance& tolerance, Diff& diff);

/// The commands of this tick that two recordings do not share.
std::vector<DiffCommand> differing_commands(const HistoryPair& pair, std::uint64_t tick);
/// Lists what reached the bodies in the steps up to `tick`. Without bodies, lists every command.
void add_recent_history(const HistoryPair& pair, std::uint64_t tick, std::span<const Id> bodies,
                        Diff& diff);

}  // namespace reprise
