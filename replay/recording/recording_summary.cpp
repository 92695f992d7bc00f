#include "reprise/replay/recording_summary.hpp"

#include <algorithm>
#include <utility>

#include "recording/recording_outline.hpp"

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

}  // namespace reprise
