#include <string>

#include "reprise/protocol/check.hpp"
#include "reprise/protocol/json.hpp"
#include "tool/recordings/recording_subcommands.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/output_paths.hpp"
#include "tool/shared/state_lines.hpp"

namespace reprise::cli {
namespace {

struct ExtractedState {
  std::string line;
  Bytes snapshot;
  bool resimulated = false;
};

ExtractedState simulated_state(const Recording& recording, std::uint64_t tick,
                               const ReplayOptions& options, bool needs_snapshot) {
  const Replay replay(recording, tick, options);
  StateLines lines;
  lines.note_events(replay.world());
  return {lines.take_line(replay.world()), needs_snapshot ? replay.world().snapshot() : Bytes(),
          !replay.faithful()};
}

/// A simulated world gives more than stored states do, so those are used only where this build
/// cannot reproduce the recording.
ExtractedState state_at(const Recording& recording, std::uint64_t tick,
                        const ReplayOptions& options, bool needs_snapshot) {
  const RecordingCursor cursor(recording, tick);
  const bool stored =
      !options.resimulate && (needs_snapshot ? cursor.keyframe() != nullptr : cursor.has_states());
  try {
    if (!stored || recording.replayable()) {
      return simulated_state(recording, tick, options, needs_snapshot);
    }
  } catch (const Divergence&) {
    if (!stored) throw;
  }
  return {stored_state_line(cursor),
          needs_snapshot ? whole_snapshot(recording, *cursor.keyframe()) : Bytes()};
}

}  // namespace

ExitStatus extract(const RecordingRequest& request, bool json, bool whole) {
  return with_recording(request, [&](const Recording& recording, TickRange range) {
    std::unique_ptr<OutputFile> file;
    if (request.output)
      file = open_checked_output("--save", *request.output, FileKind::Snapshot, request.file);
    ExtractedState state = state_at(recording, range.last_tick, request.replay, file || whole);
    if (file) {
      file->write(state.snapshot);
      file->commit();
    }
    if (whole) state.line = to_json(check_message<protocol::Snapshot>(state.snapshot)) + "\n";
    if (state.resimulated) {
      state.line.insert(1, R"("resimulated": true, )");
      report_resimulated(request.file);
    }
    if (json || whole || !file) print(state.line);
  });
}

}  // namespace reprise::cli
