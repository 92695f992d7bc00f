// This header compares two recordings, snapshots or traces, in any pairing, and explains what
// differs first.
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
#include "reprise/replay/named_rules.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// A Tolerance says how far apart a body may be in two files and still count as close.
struct Tolerance {
  /// The greatest distance allowed between a body's positions in the two files, in metres.
  double distance_m = 0;
  /// The greatest angle allowed between a body's rotations in the two files, in radians.
  double angle_rad = 0;
};

struct DiffOptions {
  /// The options of the world that replays a recording up to a tick whose state it does not store.
  WorldOptions world;
  /// If this is set, the comparison asks whether the bodies stay within the tolerance, instead of
  /// whether all bits are the same.
  std::optional<Tolerance> tolerance;
  /// If this is true, one file may end before the other without that counting as a difference.
  bool shared_ticks = false;
  /// The maximum number of entries in each list of the result.
  std::size_t max_listed = 40;
  /// An optional progress callback. Its `fraction` runs from 0 to 1.
  std::function<void(std::uint64_t tick, double fraction)> on_progress;
  /// If this is true, each recording is read alone, without the other segments of its run.
  bool alone = false;
  /// The rules with which a recording in the form Inputs is converted before it is compared.
  std::vector<NamedRules> rules{};
};

enum class DiffOutcome : std::uint8_t {
  Same,
  /// Every body stays within the tolerance.
  Close,
  Different,
  /// A file is cut short, and what could be read of it matched. Damaged means the same for a file
  /// with wrong bytes.
  CutShort,
  Damaged,
};

/// The kind of difference that a comparison found first.
enum class DiffCause : std::uint8_t {
  /// The states differ at the first tick that both files have.
  State,
  Commands,
  /// The same state and the same commands led to different states.
  Simulation,
  /// The hashes differ, and the cause is unknown because a trace holds nothing else.
  Hash,
  /// One file ends before the other.
  Length,
  /// A body is outside the tolerance, or exists in only one file.
  Distance,
};

/// Says which of the two compared files contain an item.
enum class FoundIn : std::uint8_t { A, B, Both };

/// A DiffFile describes one of the two compared files.
struct DiffFile {
  std::filesystem::path path;
  FileKind kind = FileKind::Unknown;
  /// The first and last tick of the file. Both are absent if no tick can be read.
  std::optional<std::uint64_t> first_tick, last_tick;
  std::optional<std::uint32_t> simulation_revision;
  std::optional<protocol::Precision> precision;
  /// A message that says where and why the file stops being readable. It is empty for an intact
  /// file. In a run it is the first fault, and the ticks after each gap are compared too.
  std::string fault;
  bool damaged = false;
  /// Whether this build reproduces this file's result at the differing tick. It is set only if the
  /// cause is DiffCause::Simulation and this build can replay the file.
  std::optional<bool> reproduced;
};

/// A DiffCommand is a recorded command that a comparison lists.
struct DiffCommand {
  std::uint64_t tick = 0;
  FoundIn found_in = FoundIn::Both;
  /// The name of the command, such as `apply_impulse`.
  std::string kind;
  /// The command with all its fields, as JSON in the form that a scene's script uses.
  std::string json;
};

/// A contact that exists at a tick, or an event of the step that led to that tick.
struct DiffTouch {
  std::uint64_t tick = 0;
  FoundIn found_in = FoundIn::Both;
  /// The word `contact`, or the name of the event's kind.
  std::string kind;
  /// The bodies involved. A contact has two, and some events have only one.
  std::vector<NamedBody> bodies;
};

/// The comparison of the two states at the earliest tick where both are known and differ.
struct DiffStates {
  std::uint64_t tick = 0;
  /// Whether the complete states were compared. If not, one file holds only the bodies' poses and
  /// velocities at this tick.
  bool whole = false;
  StateComparison comparison;
  /// The first entries of `comparison.bodies`, with their names.
  std::vector<NamedBody> bodies;
};

/// The distance and angle between a body's poses in the two files.
struct BodyGap {
  std::uint64_t tick = 0;
  NamedBody body;
  /// The files that have the body. The distance and the angle are zero unless both do.
  FoundIn found_in = FoundIn::Both;
  double distance_m = 0;
  double angle_rad = 0;
};

/// A Diff is the result of comparing two files.
struct Diff {
  DiffOutcome outcome = DiffOutcome::Same;
  std::array<DiffFile, 2> files;
  /// Notes for the user to read before the result. They concern versions, and what was not
  /// compared.
  std::vector<std::string> notices;
  /// The number of ticks that matched, and the first and last of them.
  std::uint64_t ticks_matched = 0, first_tick = 0, last_tick = 0;

  // Each of the following fields is set only where it applies.
  std::optional<DiffCause> cause;
  /// The tick at which the cause appears.
  std::uint64_t tick = 0;
  /// The last tick at which the complete states were equal. It is set only if the files cannot show
  /// exactly at which tick the difference began.
  std::optional<std::uint64_t> last_same_tick;
  /// The first tick whose hashes differ. `hashes` holds the two values.
  std::optional<std::uint64_t> hash_tick;
  std::array<std::uint64_t, 2> hashes{};
  /// The commands of `tick` that only one file has, or that the files have in different positions.
  std::vector<DiffCommand> differing_commands;
  std::optional<DiffStates> states;
  /// The commands that affected the differing bodies shortly before, oldest first. If those bodies
  /// are not known, every recent command is listed. `recent_touches` does the same for contacts and
  /// events.
  std::vector<DiffCommand> recent_commands;
  std::vector<DiffTouch> recent_touches;

  /// The bodies that are outside the tolerance at `tick`, the farthest first. `gap_count` is their
  /// number before the list is cut to `max_listed`.
  std::vector<BodyGap> gaps;
  std::size_t gap_count = 0;
  /// The greatest distance and the greatest angle among the ticks that matched.
  std::optional<BodyGap> greatest_distance, greatest_angle;
};

/// Compares two files. It throws an Error that names the file if one is not a recording, a snapshot
/// or a trace, and also throws if the two have nothing to compare. A state that a recording does
/// not store is replayed, but is used only if the replay gives the recorded hashes.
Diff diff_files(const std::filesystem::path& a, const std::filesystem::path& b,
                const DiffOptions& options = {});

}  // namespace reprise
