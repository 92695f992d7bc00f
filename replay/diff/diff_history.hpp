// One side of a comparison: a recording, a snapshot or a trace, asked about by tick.
#pragma once

#include <optional>
#include <vector>

#include "diff/diff_state.hpp"
#include "reprise/replay/replay.hpp"
#include "reprise/replay/trace.hpp"

namespace reprise {

/// A snapshot is a history of one tick. Asking for ticks in ascending order is cheapest.
class DiffHistory {
 public:
  /// Throws Error, naming the file. A fault in a recording or a trace goes into `file` instead.
  DiffHistory(const std::filesystem::path& path, WorldOptions options);

  DiffFile file;

  bool is(FileKind kind) const { return file.kind == kind; }
  /// Whether this tick's state is given as it was after some of its commands.
  bool is_after_commands(std::uint64_t tick) const;
  /// From now on, gives the tick's state as it was after its commands: after those that lead to
  /// `digest`, or else after all. Returns false if that state cannot be had.
  bool move_past_commands(std::uint64_t tick, std::uint64_t digest);

  std::uint64_t hash(std::uint64_t tick);
  /// Only where it is stored.
  std::optional<std::uint64_t> digest(std::uint64_t tick);
  /// These are stored, or come from a replay that gives the stored hashes.
  std::optional<KnownState> state(std::uint64_t tick);
  std::optional<std::vector<protocol::BodyState>> bodies(std::uint64_t tick);
  std::vector<protocol::EventT> events(std::uint64_t tick);
  /// A world of the caller's own, if a replay reaches that tick.
  std::optional<World> take_world(std::uint64_t tick);

  /// Of a recording only.
  RecordingCursor& cursor(std::uint64_t tick);
  /// Whether this build, from the tick before, arrives at what is stored. Absent if it cannot try.
  std::optional<bool> reproduces(std::uint64_t tick);
  /// The first keyframe after the tick, if there is one.
  std::optional<std::uint64_t> next_keyframe(std::uint64_t tick) const;

 private:
  void open_recording();
  void open_snapshot();
  void open_trace();
  void note_fault(const RecordingFault& fault);
  const World* replayed(std::uint64_t tick);

  WorldOptions options_;
  /// A snapshot, or what `move_past_commands` found.
  std::optional<KnownState> only_state_;
  Trace trace_;
  std::optional<RecordingCursor> cursor_;
  std::vector<std::uint64_t> keyframe_ticks_;
  bool starts_after_commands_ = false;
  std::optional<Replay> replay_;
  /// A replay diverged at the first of these ticks, and the second has the next keyframe.
  std::uint64_t lost_from_ = 0, lost_until_ = 0;
};

}  // namespace reprise
