#include <algorithm>
#include <utility>

#include "recording/annotations.hpp"
#include "recording/recording_writer.hpp"
#include "recording/replay_steps.hpp"
#include "recording/run_reader.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/replay.hpp"

namespace reprise {
namespace {

void write_start_of_cut(const Recording& recording, std::uint64_t tick, const WorldOptions& options,
                        RecordingWriter& writer) {
  if (recording.run().keyframe_for(tick).entry.key() == tick) {
    writer.add_keyframe(RecordingCursor(recording, tick).keyframe()->bytes, false,
                        [&](std::uint64_t content) { return recording.geometry_data(content); });
    return;
  }
  const World world = Replay(recording, tick, {options}).take_world();
  writer.add_keyframe(world.snapshot_without_geometry(), false,
                      [&](std::uint64_t content) { return world.geometry_data(content); });
}

/// Writes a Tick record whose stored states are relative to a keyframe that the cut leaves out.
/// They are replaced by the whole list of bodies.
void write_restated_tick(const Recording& recording, const RunEntry& entry,
                         RecordingWriter& writer) {
  protocol::TickRecordT step;
  record_table<protocol::TickRecord>(entry).UnPackTo(&step);
  protocol::TickStatesT& states = *step.states;
  RecordingCursor cursor(recording, entry.tick - 1);
  const std::vector<protocol::BodyState> before = cursor.bodies();
  cursor.next();
  states.bodies = cursor.bodies();
  states.removed_bodies.clear();
  for (const protocol::BodyState& body : before) {
    if (!std::ranges::binary_search(states.bodies, body.id(), {}, &protocol::BodyState::id)) {
      states.removed_bodies.push_back(body.id());
    }
  }
  states.names.clear();
  for (const protocol::BodyState& body : states.bodies) {
    auto& named = *states.names.emplace_back(std::make_unique<protocol::BodyNameT>());
    named.id = body.id();
    named.name = cursor.body_name(body.id());
  }
  flatbuffers::FlatBufferBuilder builder;
  builder.ForceDefaults(true);
  builder.FinishSizePrefixed(protocol::TickRecord::Pack(builder, &step));
  writer.add_changes(entry.kind, {builder.GetBufferPointer(), builder.GetSize()});
}

void write_rest_of_cut(const Recording& recording, TickRange range, RecordingWriter& writer) {
  const RunOutline& run = recording.run();
  RunReader reader(run, run.keyframe_for(range.first_tick));
  const auto geometry = [&](std::uint64_t content) {
    return run.geometry_data(reader.segment(), content);
  };
  const bool to_the_end = range.last_tick == recording.last_tick();
  const bool ends_in_keyframe = run.keyframe_for(range.last_tick).entry.key() == range.last_tick;
  std::uint64_t reached = range.first_tick;
  bool complete = range.first_tick == range.last_tick;
  bool has_commands = false;
  bool restates = false;
  // A segment's first keyframe that follows commands closes the cut, if nothing comes after it.
  Bytes closing;
  // Records past the range are not read, so that damage there does no harm.
  while (to_the_end || !complete) {
    const std::optional<RunEntry> entry = reader.next();
    if (!entry || (entry->kind == protocol::RecordKind::Tick && entry->tick > range.last_tick))
      break;
    if (entry->is_handover) {
      if (has_commands) closing.assign(entry->payload.begin(), entry->payload.end());
      restates |= has_commands && recording.header().stores_states;
    } else if (entry->keyframe != nullptr && (entry->closing || entry->tick > range.first_tick)) {
      writer.add_keyframe(entry->payload, entry->closing, geometry);
      complete = reached == range.last_tick;
    } else if (entry->kind == protocol::RecordKind::Commands && entry->tick >= range.first_tick) {
      writer.add_changes(entry->kind, entry->payload);
      has_commands = true;
      closing.clear();
    } else if (entry->kind == protocol::RecordKind::Tick && entry->tick > range.first_tick) {
      if (std::exchange(restates, false)) {
        write_restated_tick(recording, *entry, writer);
      } else {
        writer.add_changes(entry->kind, entry->payload);
      }
      has_commands = false;
      closing.clear();
      reached = entry->tick;
      complete = reached == range.last_tick && !ends_in_keyframe;
    }
  }
  if (!closing.empty()) writer.add_keyframe(closing, true, geometry);
  if (reached == range.last_tick) return;
  const RunSegment& last = run.segments[reader.segment()];
  if (reached == last.last_tick) throw RecordingFault(run.fault_after(reader.segment()).value());
  throw run.located(reader.segment(),
                    RecordingFault::damage(last.outline->end_offset,
                                           "the ticks do not end where the index says"));
}

}  // namespace

void cut_recording(const Recording& recording, std::uint64_t first_tick, std::uint64_t last_tick,
                   std::unique_ptr<OutputFile> output, const WorldOptions& options) {
  const TickRange range = {first_tick, last_tick};
  require_range(recording, range);
  protocol::RecordingHeaderT header = recording.header();
  if (first_tick != recording.first_tick()) header.follows.reset();
  RecordingWriter writer(std::move(output), header);
  write_start_of_cut(recording, first_tick, options, writer);
  for_each_marker_of_copy(recording, Annotations::of(recording.run()), range,
                          [&](const protocol::MarkerT& marker) { writer.add_marker(marker); });
  write_rest_of_cut(recording, range, writer);
  writer.finish(last_tick);
}

}  // namespace reprise
