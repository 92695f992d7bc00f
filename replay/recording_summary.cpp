#include "reprise/replay/recording_summary.hpp"

#include <utility>

#include "recording_reader.hpp"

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
    RecordingReader reader(std::move(file));
    summary.header = reader.header();
    while (const std::optional<RecordingEntry> entry = reader.next()) {
      add_to_summary(*entry, summary);
    }
    summary.checksum = reader.checksum();
  } catch (const RecordingFault& fault) {
    summary.fault = fault;
  }
  return summary;
}

}  // namespace reprise
