// Decides which ticks of two files can be compared, and the outcome of the whole comparison.
#include "reprise/replay/diff.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diff/diff_parts.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/versions.hpp"

namespace reprise {
namespace {

std::string name_in_message(const DiffHistory& history) {
  return printable(history.file.path.string());
}

std::string held_ticks(const DiffHistory& history) {
  const DiffFile& file = history.file;
  if (file.first_tick == file.last_tick) {
    return fmt::format("{} has tick {}", name_in_message(history), *file.first_tick);
  }
  return fmt::format("{} has ticks {} to {}", name_in_message(history), *file.first_tick,
                     *file.last_tick);
}

void add_version_notices(const DiffFile& a, const DiffFile& b, bool exact, Diff& diff) {
  const char* advice = exact ? "; --tolerance asks whether the runs stay close" : "";
  if (a.simulation_revision && b.simulation_revision &&
      a.simulation_revision != b.simulation_revision) {
    diff.notices.push_back(fmt::format("the simulation revisions differ: A has {} and B has {}{}",
                                       *a.simulation_revision, *b.simulation_revision, advice));
  }
  if (a.precision && b.precision && a.precision != b.precision) {
    diff.notices.push_back(fmt::format("the precisions differ: A has {} and B has {}{}",
                                       precision_name(*a.precision), precision_name(*b.precision),
                                       advice));
  }
}

/// A state taken after some of a tick's commands is comparable only with a state of the same kind.
/// Returns whether `other` has one.
bool align_after_commands(DiffHistory& late, DiffHistory& other, std::uint64_t tick) {
  if (other.is(FileKind::Trace)) return other.file.first_tick == tick;
  return late.is(FileKind::Snapshot) && other.is(FileKind::Recording) &&
         other.move_past_commands(tick, *late.digest(tick));
}

/// Returns the ticks that both histories have, in ascending order.
std::vector<TickRange> shared_ranges(std::span<const TickRange> a, std::span<const TickRange> b) {
  std::vector<TickRange> shared;
  while (!a.empty() && !b.empty()) {
    const TickRange both = {std::max(a[0].first_tick, b[0].first_tick),
                            std::min(a[0].last_tick, b[0].last_tick)};
    if (both.first_tick <= both.last_tick) shared.push_back(both);
    std::span<const TickRange>& ended = a[0].last_tick < b[0].last_tick ? a : b;
    ended = ended.subspan(1);
  }
  return shared;
}

/// Returns the range's first tick, or the one after it if that one cannot be compared.
std::uint64_t first_comparable_tick(DiffHistory& a, DiffHistory& b, TickRange range, bool is_only) {
  const std::uint64_t tick = range.first_tick;
  if (a.is_after_commands(tick) == b.is_after_commands(tick)) return tick;
  DiffHistory& late = a.is_after_commands(tick) ? a : b;
  if (align_after_commands(late, &late == &a ? b : a, tick)) return tick;
  if (tick < range.last_tick || !is_only) return tick + 1;
  throw Error(
      ErrorCode::InvalidValue, name_in_message(late),
      fmt::format("has tick {} as it was after commands, and the other file does not", tick));
}

void compare_two_snapshots(DiffHistory& a, DiffHistory& b, const DiffOptions& options, Diff& diff) {
  const std::uint64_t tick = *a.file.first_tick;
  const HistoryPair pair{a, b, tick, tick, options};
  if (options.tolerance) return compare_within(pair, *options.tolerance, diff);
  DiffStates states = compare_whole(*a.state(tick), *b.state(tick), options.max_listed);
  if (states.comparison.total == 0) return count_as_matched(diff, tick);
  diff.cause = DiffCause::State;
  diff.tick = tick;
  if (tick == b.file.first_tick) add_recent_history(pair, tick, states.comparison.bodies, diff);
  diff.states = std::move(states);
}

void compare_ends(const DiffFile& a, const DiffFile& b, const DiffOptions& options, Diff& diff) {
  if (a.kind == FileKind::Snapshot || b.kind == FileKind::Snapshot) return;
  if (a.first_tick != b.first_tick) {
    diff.notices.push_back(
        fmt::format("A starts at tick {} and B at tick {}", *a.first_tick, *b.first_tick));
  }
  const DiffFile& shorter = a.last_tick < b.last_tick ? a : b;
  if (diff.cause || a.last_tick == b.last_tick || !shorter.fault.empty()) return;
  if (options.shared_ticks) {
    diff.notices.push_back(
        fmt::format("A ends at tick {} and B at tick {}", *a.last_tick, *b.last_tick));
  } else {
    diff.cause = DiffCause::Length;
    diff.tick = *shorter.last_tick + 1;
  }
}

void compare_histories(DiffHistory& a, DiffHistory& b, const DiffOptions& options, Diff& diff) {
  if (!a.file.first_tick || !b.file.first_tick) return;
  if (a.is(FileKind::Snapshot) && b.is(FileKind::Snapshot)) {
    return compare_two_snapshots(a, b, options, diff);
  }
  const std::vector<TickRange> shared = shared_ranges(a.ranges, b.ranges);
  if (shared.empty()) {
    const DiffHistory& earlier = a.file.last_tick <= b.file.last_tick ? a : b;
    if (!earlier.file.fault.empty() || a.ranges.size() > 1 || b.ranges.size() > 1) return;
    throw Error(ErrorCode::InvalidValue, "",
                fmt::format("no tick to compare: {}, and {}", held_ticks(a), held_ticks(b)));
  }
  for (const TickRange& range : shared) {
    const HistoryPair pair{a, b, first_comparable_tick(a, b, range, shared.size() == 1),
                           range.last_tick, options};
    if (pair.first_tick > pair.last_tick) continue;
    if (options.tolerance) {
      compare_within(pair, *options.tolerance, diff);
    } else {
      compare_bits(pair, diff);
    }
    if (diff.cause) break;
  }
  compare_ends(a.file, b.file, options, diff);
}

DiffOutcome outcome_of(const Diff& diff, bool exact) {
  const auto& [a, b] = diff.files;
  if (diff.cause) return DiffOutcome::Different;
  if (a.damaged || b.damaged) return DiffOutcome::Damaged;
  if (!a.fault.empty() || !b.fault.empty()) return DiffOutcome::CutShort;
  return exact ? DiffOutcome::Same : DiffOutcome::Close;
}

}  // namespace

Diff diff_files(const std::filesystem::path& a, const std::filesystem::path& b,
                const DiffOptions& options) {
  DiffHistory first(a, options), second(b, options);
  for (const DiffHistory* history : {&first, &second}) {
    if (!options.tolerance || !history->is(FileKind::Trace)) continue;
    throw Error(ErrorCode::InvalidValue, name_in_message(*history),
                "a trace holds only hashes, and a tolerance needs poses; compare recordings");
  }
  Diff diff;
  add_version_notices(first.file, second.file, !options.tolerance, diff);
  compare_histories(first, second, options, diff);
  diff.files = {first.file, second.file};
  diff.outcome = outcome_of(diff, !options.tolerance);
  return diff;
}

}  // namespace reprise
