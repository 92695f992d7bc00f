// One side of a comparison, which is a recording, a snapshot or a trace, read by tick.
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
  DiffHistory(const std::filesystem::path& path, const DiffOptions& options);

  DiffFile file;
  /// The ticks that can be read. Only a run with gaps has several ranges.
  std::vector<TickRange> ranges;

  bool is(FileKind kind) const { return file.kind == kind; }
  /// Returns the first tick of the range that holds this one.
  std::uint64_t range_start(std::uint64_t tick) const;
  /// Whether this tick's state is given as it was after some of its commands.
  bool is_after_commands(std::uint64_t tick);
  /// Switches to the tick's state after its commands: after those that lead to `digest`, or else
  /// after all of them. Returns false if that state is not available.
  bool move_past_commands(std::uint64_t tick, std::uint64_t digest);

  std::uint64_t hash(std::uint64_t tick);
  /// Returns the digest, if the file stores one for this tick.
  std::optional<std::uint64_t> digest(std::uint64_t tick);
  /// These three return stored values, or those of a replay that gives the stored hashes.
  std::optional<KnownState> state(std::uint64_t tick);
  std::optional<std::vector<protocol::BodyState>> bodies(std::uint64_t tick);
  std::vector<protocol::EventT> events(std::uint64_t tick);
  /// Replays to the tick and gives up the world, or returns nothing if the replay does not get
  /// there.
  std::optional<World> take_world(std::uint64_t tick);

  /// Returns a cursor at the tick. The file must be a recording.
  RecordingCursor& cursor(std::uint64_t tick);
  /// Whether this build, from the tick before, arrives at what is stored. Absent if it cannot try.
  std::optional<bool> reproduces(std::uint64_t tick);
  /// The first keyframe after the tick, if there is one.
  std::optional<std::uint64_t> next_keyframe(std::uint64_t tick) const;

 private:
  void open_recording(const SegmentPaths& segments, const DiffOptions& options);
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
  std::optional<Replay> replay_;
  /// A replay diverged at the first of these ticks, and the second has the next keyframe.
  std::uint64_t lost_from_ = 0, lost_until_ = 0;
};

}  // namespace reprise
