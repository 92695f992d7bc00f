#include <fmt/format.h>

#include <utility>

#include "recording/recording_outline.hpp"
#include "recording/recording_writer.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/replay.hpp"

namespace reprise {
namespace {

void write_start_of_cut(const Recording& recording, std::uint64_t tick, const WorldOptions& options,
                        RecordingWriter& writer) {
  if (recording.outline().keyframe_for(tick).key() == tick) {
    writer.add_keyframe(RecordingCursor(recording, tick).keyframe()->bytes, false,
                        [&](std::uint64_t content) { return recording.geometry_data(content); });
    return;
  }
  const World world = Replay(recording, tick, {options}).take_world();
  writer.add_keyframe(world.snapshot_without_geometry(), false,
                      [&](std::uint64_t content) { return world.geometry_data(content); });
}

void write_rest_of_cut(const Recording& recording, TickRange range, RecordingWriter& writer) {
  const RecordingOutline& outline = recording.outline();
  RecordingReader reader(
      LogReader(outline.file, outline.keyframe_for(range.first_tick).place(), outline.end_offset),
      outline.header);
  const bool to_the_end = range.last_tick == outline.last_tick;
  const bool ends_in_keyframe = outline.keyframe_for(range.last_tick).key() == range.last_tick;
  std::uint64_t reached = range.first_tick;
  bool complete = range.first_tick == range.last_tick;
  // Records past the range are not read, so that damage there does no harm.
  while (to_the_end || !complete) {
    const std::optional<RecordingEntry> entry = reader.next();
    if (!entry) break;
    if (entry->keyframe != nullptr && (entry->closing || entry->tick > range.first_tick)) {
      writer.add_keyframe(entry->payload, entry->closing,
                          [&](std::uint64_t content) { return recording.geometry_data(content); });
      complete = reached == range.last_tick;
    } else if (entry->kind == protocol::RecordKind::Commands && entry->tick >= range.first_tick) {
      writer.add_changes(entry->kind, entry->payload);
    } else if (entry->kind == protocol::RecordKind::Tick && entry->tick > range.first_tick) {
      writer.add_changes(entry->kind, entry->payload);
      reached = entry->tick;
      complete = reached == range.last_tick && !ends_in_keyframe;
    }
  }
  if (reached != range.last_tick) {
    throw RecordingFault::damage(outline.end_offset, "the ticks do not end where the index says");
  }
}

}  // namespace

void cut_recording(const Recording& recording, std::uint64_t first_tick, std::uint64_t last_tick,
                   std::unique_ptr<OutputFile> output, const WorldOptions& options) {
  recording.require_tick(first_tick);
  recording.require_tick(last_tick);
  if (first_tick > last_tick) {
    throw Error(ErrorCode::InvalidValue, "",
                fmt::format("tick {} comes after tick {}", first_tick, last_tick));
  }
  protocol::RecordingHeaderT header = recording.header();
  if (first_tick != recording.first_tick()) header.follows.reset();
  RecordingWriter writer(std::move(output), header);
  write_start_of_cut(recording, first_tick, options, writer);
  for (const protocol::MarkerT& marker : recording.markers()) {
    if (marker.tick >= first_tick && marker.tick <= last_tick) writer.add_marker(marker);
  }
  write_rest_of_cut(recording, {first_tick, last_tick}, writer);
  writer.finish(last_tick);
}

}  // namespace reprise
