// Compares two recordings, snapshots or traces, in any pairing, and explains what differs first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reprise/compare.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/world.hpp"

namespace reprise {

struct Tolerance {
  /// Between a body's two positions.
  double distance_m = 0;
  /// Between its two rotations.
  double angle_rad = 0;
};

struct DiffOptions {
  /// For replaying a recording up to a tick whose state it does not store.
  WorldOptions world;
  /// Ask whether the bodies stay this close, instead of whether all bits are the same.
  std::optional<Tolerance> tolerance;
  /// Do not count it as a difference that one file ends before the other.
  bool shared_ticks = false;
  /// The most entries of each list in the result.
  std::size_t max_listed = 40;
  /// `fraction` runs from 0 to 1.
  std::function<void(std::uint64_t tick, double fraction)> on_progress;
};

enum class DiffOutcome : std::uint8_t {
  Same,
  /// Within the tolerance.
  Close,
  Different,
  /// A file is cut short or damaged, and what could be read of it matched.
  CutShort,
  Damaged,
};

/// What differs first.
enum class DiffCause : std::uint8_t {
  /// The states at the first tick that both files have.
  State,
  Commands,
  /// The same state and the same commands gave another state.
  Simulation,
  /// The hashes, and a trace cannot tell why.
  Hash,
  /// One file ends before the other.
  Length,
  /// A body is outside the tolerance, or only in one file.
  Distance,
};

/// Which files something was found in.
enum class FoundIn : std::uint8_t { A, B, Both };

struct DiffFile {
  std::filesystem::path path;
  FileKind kind = FileKind::Unknown;
  /// Both absent if no tick can be read.
  std::optional<std::uint64_t> first_tick, last_tick;
  std::optional<std::uint32_t> simulation_revision;
  std::optional<protocol::Precision> precision;
  /// Where and why the file stops being readable. Empty if it is whole.
  std::string fault;
  bool damaged = false;
  /// If the simulation differed: whether this build gives this file's result at that tick. Absent
  /// for a file that it cannot replay.
  std::optional<bool> reproduced;
};

struct DiffCommand {
  std::uint64_t tick = 0;
  FoundIn found_in = FoundIn::Both;
  /// As in `apply_impulse`.
  std::string kind;
  /// As a scene's script spells it, with every field.
  std::string json;
};

/// A contact that holds at a tick, or an event of the step that arrived there.
struct DiffTouch {
  std::uint64_t tick = 0;
  FoundIn found_in = FoundIn::Both;
  /// `contact`, or an event's kind.
  std::string kind;
  /// The second is absent from some events.
  std::vector<NamedBody> bodies;
};

/// The two states at the earliest tick where both are known and differ.
struct DiffStates {
  std::uint64_t tick = 0;
  /// Otherwise one file gives only the bodies' poses and velocities there.
  bool whole = false;
  StateComparison comparison;
  /// The first of `comparison.bodies`.
  std::vector<NamedBody> bodies;
};

/// How far apart a body's two poses are.
struct BodyGap {
  std::uint64_t tick = 0;
  NamedBody body;
  /// Unless both files have the body, the rest is zero.
  FoundIn found_in = FoundIn::Both;
  double distance_m = 0;
  double angle_rad = 0;
};

struct Diff {
  DiffOutcome outcome = DiffOutcome::Same;
  std::array<DiffFile, 2> files;
  /// Sentences to read before the result: on versions, and on what was not compared.
  std::vector<std::string> notices;
  /// How many ticks matched, and the first and last of them.
  std::uint64_t ticks_matched = 0, first_tick = 0, last_tick = 0;

  // The rest is set where it applies.
  std::optional<DiffCause> cause;
  /// Where that cause shows.
  std::uint64_t tick = 0;
  /// Set if the files cannot tell that tick exactly: the last at which the whole states were equal.
  std::optional<std::uint64_t> last_same_tick;
  /// The first tick whose hashes differ, and those.
  std::optional<std::uint64_t> hash_tick;
  std::array<std::uint64_t, 2> hashes{};
  /// Those of `tick` that only one file has, or has in that place.
  std::vector<DiffCommand> differing_commands;
  std::optional<DiffStates> states;
  /// What reached the differing bodies just before, oldest first. Where those are not known, every
  /// command is listed.
  std::vector<DiffCommand> recent_commands;
  std::vector<DiffTouch> recent_touches;

  /// With a tolerance: the bodies outside it at `tick`, the farthest first, and their number.
  std::vector<BodyGap> gaps;
  std::size_t gap_count = 0;
  /// The extremes of the ticks that matched.
  std::optional<BodyGap> greatest_distance, greatest_angle;
};

/// Throws Error, naming the file, for one that is not a recording, a snapshot or a trace, and for a
/// pair with nothing to compare. What a recording does not store is replayed, but only where that
/// gives the recorded hashes.
Diff diff_files(const std::filesystem::path& a, const std::filesystem::path& b,
                const DiffOptions& options = {});

}  // namespace reprise
