#include "reprise/replay/recording_summary.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "recording/annotations.hpp"
#include "recording/run_outline.hpp"

namespace reprise {
namespace {

/// Follows the commands since the last keyframe, which a recording that is still open ends in.
void follow_game(const protocol::Command& command, std::uint64_t tick,
                 std::optional<protocol::GameStateT>& known) {
  const auto game = [&]() -> protocol::GameStateT& { return known ? *known : known.emplace(); };
  const auto copy = [](const flatbuffers::Vector<std::uint8_t>* from,
                       std::vector<std::uint8_t>& to) {
    if (flatbuffers::VectorLength(from) > 0) to.assign(from->begin(), from->end());
  };
  if (const auto* rules = command.action_as_DeclareRules()) {
    game().name = flatbuffers::GetString(rules->name());
    game().version = flatbuffers::GetString(rules->version());
    game().max_input_bytes = rules->max_input_bytes();
  } else if (const auto* start = command.action_as_StartGame()) {
    copy(start->parameters(), game().parameters);
    game().seed = start->seed().value_or(game().seed);
    game().start_tick = tick;
    game().finished = false;
    game().finish_tick = 0;
    game().result.clear();
  } else if (const auto* finish = command.action_as_FinishGame(); finish && !game().finished) {
    game().finished = true;
    game().finish_tick = tick;
    copy(finish->result(), game().result);
  }
}

void add_to_summary(const RecordingEntry& entry, RecordingSummary& summary) {
  const bool starts = entry.keyframe != nullptr && summary.keyframes == 0;
  if (starts) {
    summary.first_tick = entry.tick;
    summary.first_bodies = flatbuffers::VectorLength(entry.keyframe->bodies());
  }
  if (starts || entry.kind == protocol::RecordKind::Tick) {
    summary.last_tick = entry.tick;
    summary.last_hash = entry.hash;
  }
  if (entry.kind == protocol::RecordKind::Keyframe) ++summary.keyframes;
  if (entry.kind == protocol::RecordKind::Geometry) ++summary.geometries;
  if (entry.kind == protocol::RecordKind::Marker) {
    const auto& marker = record_table<protocol::Marker>(entry);
    if (marker.kind() == protocol::MarkerKind::Note)
      marker.UnPackTo(&summary.markers.emplace_back());
  }
  if (entry.keyframe != nullptr) {
    summary.game.reset();
    if (const protocol::GameState* game = entry.keyframe->game()) {
      game->UnPackTo(&summary.game.emplace());
      summary.game->fields.clear();
    }
  }
  if (entry.batches == nullptr) return;
  const std::uint64_t tick = entry.tick - (entry.kind == protocol::RecordKind::Tick ? 1 : 0);
  summary.batches += entry.batches->size();
  for (const protocol::Batch* batch : *entry.batches) {
    summary.commands += flatbuffers::VectorLength(batch->commands());
    for (std::uint32_t i = 0; i < flatbuffers::VectorLength(batch->commands()); ++i)
      follow_game(*batch->commands()->Get(i), tick, summary.game);
  }
}

void add_counts(const RecordingSummary& part, RecordingSummary& whole) {
  whole.keyframes += part.keyframes;
  whole.geometries += part.geometries;
  whole.batches += part.batches;
  whole.commands += part.commands;
  whole.markers.insert(whole.markers.end(), part.markers.begin(), part.markers.end());
}

void add_annotations(const Annotations& annotations, RecordingSummary& summary) {
  summary.rules_spans = annotations.rules_spans({summary.first_tick, summary.last_tick});
  summary.metadata = annotations.metadata(*summary.header);
}

/// `parts` holds the summary of each file, by its name.
void summarise_run(const Recording& recording, const std::map<std::string, RecordingSummary>& parts,
                   RecordingSummary& summary) {
  const std::vector<RunSegment>& segments = recording.run().segments;
  for (const RunSegment& segment : segments) add_counts(parts.at(segment.name), summary);
  std::ranges::stable_sort(summary.markers, {}, &protocol::MarkerT::tick);
  summary.header = recording.header();
  summary.first_tick = recording.first_tick();
  summary.last_tick = recording.last_tick();
  summary.first_bodies = parts.at(segments.front().name).first_bodies;
  summary.last_hash = parts.at(segments.back().name).last_hash;
  summary.game = parts.at(segments.back().name).game;
  summary.gaps = recording.gaps();
  summary.fault = summary.gaps.empty() ? recording.fault() : summary.gaps.front().fault;
  if (!summary.fault) summary.checksum = segments.back().outline->checksum;
  add_annotations(Annotations::of(recording.run()), summary);
}

}  // namespace

RecordingSummary summarise_recording(std::unique_ptr<InputFile> file) {
  RecordingSummary summary;
  try {
    const RecordingOutline outline = scan_outline(
        std::move(file), [&](const RecordingEntry& entry) { add_to_summary(entry, summary); });
    summary.header = outline.header;
    summary.checksum = outline.checksum;
    summary.fault = outline.fault;
    add_annotations(
        summary.keyframes > 0 ? Annotations::of(Recording(outline).run()) : Annotations(), summary);
  } catch (const RecordingFault& fault) {
    summary.fault = fault;
  }
  std::ranges::stable_sort(summary.markers, {}, &protocol::MarkerT::tick);
  return summary;
}

RecordingSummary summarise_recording(const SegmentPaths& segments, Disk& disk) {
  if (segments.size() < 2) return summarise_recording(disk.open_input(segments.at(0)));
  RecordingSummary summary;
  std::map<std::string, RecordingSummary> parts;
  const auto scan = [&](std::size_t index, std::shared_ptr<const InputFile> file) {
    SegmentSummary& segment =
        summary.segments.emplace_back(SegmentSummary{segments[index], file->size()});
    RecordingSummary& part = parts[segment.path.filename().string()];
    try {
      RecordingOutline outline = scan_outline(std::move(file), [&](const RecordingEntry& entry) {
        add_to_summary(entry, part);
        if (entry.keyframe != nullptr) {
          segment.digest = entry.keyframe->digest();
        } else if (entry.kind != protocol::RecordKind::Marker) {
          segment.digest.reset();
        }
      });
      if (outline.header.follows) segment.reason = outline.header.follows->reason;
      if (part.keyframes > 0) segment.ticks = TickRange{part.first_tick, part.last_tick};
      segment.fault = outline.fault;
      return outline;
    } catch (const RecordingFault& fault) {
      segment.fault = fault;
      throw;
    }
  };
  try {
    summarise_run(Recording(scan_run(segments, disk, scan)), parts, summary);
  } catch (const RecordingFault& fault) {
    summary.fault = fault;
  }
  return summary;
}

}  // namespace reprise
