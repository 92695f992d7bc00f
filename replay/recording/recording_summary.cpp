#include "reprise/replay/recording_summary.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "recording/run_outline.hpp"

namespace reprise {
namespace {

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
    record_table<protocol::Marker>(entry).UnPackTo(&summary.markers.emplace_back());
  }
  if (entry.batches == nullptr) return;
  summary.batches += entry.batches->size();
  for (const protocol::Batch* batch : *entry.batches) {
    summary.commands += flatbuffers::VectorLength(batch->commands());
  }
}

void add_counts(const RecordingSummary& part, RecordingSummary& whole) {
  whole.keyframes += part.keyframes;
  whole.geometries += part.geometries;
  whole.batches += part.batches;
  whole.commands += part.commands;
  whole.markers.insert(whole.markers.end(), part.markers.begin(), part.markers.end());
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
  summary.gaps = recording.gaps();
  summary.fault = summary.gaps.empty() ? recording.fault() : summary.gaps.front().fault;
  if (!summary.fault) summary.checksum = segments.back().outline->checksum;
}

}  // namespace

RecordingSummary summarise_recording(std::unique_ptr<InputFile> file) {
  RecordingSummary summary;
  try {
    RecordingOutline outline = scan_outline(
        std::move(file), [&](const RecordingEntry& entry) { add_to_summary(entry, summary); });
    summary.header = std::move(outline.header);
    summary.checksum = outline.checksum;
    summary.fault = outline.fault;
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
