#include <map>
#include <utility>

#include "recording/log_search.hpp"
#include "recording/recording_outline.hpp"
#include "recording/recording_writer.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/copying.hpp"

namespace reprise {
namespace {

class Repairer {
 public:
  Repairer(RecordingOutline outline, const PartOutput& open_part)
      : outline_(std::move(outline)), open_part_(open_part) {}

  Repair run() {
    repair_.fault = outline_.fault;
    if (repair_.fault) find_markers();
    if (!outline_.index.keyframes.empty()) {
      copy_part(outline_.index.keyframes.front().place(), outline_.end_offset);
    }
    // A wrong size that passes its check looks like the end of the file, so the search goes past a
    // cut too.
    if (repair_.fault) search_rest();
    return repair_;
  }

 private:
  /// A marker may be written long before or after its tick, and so on the other side of a fault.
  void find_markers() {
    for (const protocol::IndexEntry& entry : outline_.index.markers)
      markers_.emplace(entry.key(), RecordSpan{entry.place(), outline_.end_offset});
    LogSearch search(*outline_.file);
    search.skip_to(outline_.end_offset);
    while (const std::optional<FoundRecord> found = search.next()) {
      if (found->kind != protocol::RecordKind::Marker) continue;
      const RecordSpan span{found->place, found->end_offset};
      if (const auto marker = marker_at(span)) markers_.emplace(marker->tick, span);
    }
  }

  std::optional<protocol::MarkerT> marker_at(const RecordSpan& span) const {
    try {
      return read_marker(outline_, span);
    } catch (const RecordingFault&) {
      return std::nullopt;
    }
  }

  void copy_markers_of(std::uint64_t tick, RecordingWriter& writer) {
    for (auto [at, end] = markers_.equal_range(tick); at != end; at = markers_.erase(at)) {
      if (const auto marker = marker_at(at->second)) writer.add_marker(*marker);
    }
  }

  void search_rest() {
    outline_.header.follows.reset();
    LogSearch search(*outline_.file);
    search.skip_to(outline_.end_offset);
    while (const std::optional<FoundRecord> found = search.next()) {
      if (found->kind == protocol::RecordKind::Geometry) {
        RecordingReader reader = reader_at(found->place, found->end_offset);
        if (const auto entry = next_valid_entry(reader)) note_geometry(*entry, found->end_offset);
      } else if (found->kind == protocol::RecordKind::Keyframe) {
        if (repair_.parts.size() == limits::max_salvaged_parts) {
          repair_.searched_all = false;
          return;
        }
        const std::uint64_t stop = copy_part(found->place, outline_.file->size());
        if (stop > found->end_offset) search.skip_to(stop);
      }
    }
    repair_.searched_all = !search.gave_up();
  }

  /// Returns the offset of the first record that it did not take.
  std::uint64_t copy_part(const protocol::RecordPlace& keyframe, std::uint64_t end_offset) {
    RecordingReader reader = reader_at(keyframe, end_offset);
    std::optional<RecordingEntry> entry = next_valid_entry(reader);
    if (!entry || (!repair_.parts.empty() && entry->tick <= repair_.parts.back().last_tick)) {
      return keyframe.offset();
    }
    TickRange range = {entry->tick, entry->tick};
    RecordingWriter writer(open_part_(repair_.parts.size(), range.first_tick), outline_.header);
    std::uint64_t stop = 0;
    for (; entry; entry = next_valid_entry(reader)) {
      stop = reader.place().offset();
      if (!repair_.fault || entry->kind != protocol::RecordKind::Marker) copy(*entry, stop, writer);
      if (entry->kind == protocol::RecordKind::Tick) range.last_tick = entry->tick;
      copy_markers_of(range.last_tick, writer);
    }
    writer.finish(range.last_tick);
    repair_.parts.push_back(range);
    return stop;
  }

  void copy(const RecordingEntry& entry, std::uint64_t end_offset, RecordingWriter& writer) {
    if (entry.kind == protocol::RecordKind::Geometry) {
      note_geometry(entry, end_offset);
    } else if (entry.kind == protocol::RecordKind::Keyframe) {
      writer.add_keyframe(entry.payload, entry.closing,
                          [&](std::uint64_t content) { return outline_.geometry_data(content); });
    } else if (entry.kind == protocol::RecordKind::Marker) {
      protocol::MarkerT marker;
      record_table<protocol::Marker>(entry).UnPackTo(&marker);
      writer.add_marker(marker);
    } else {
      writer.add_changes(entry.kind, entry.payload);
    }
  }

  /// Returns nothing at a fault, at the index, or at a keyframe whose geometry is lost.
  std::optional<RecordingEntry> next_valid_entry(RecordingReader& reader) const {
    try {
      std::optional<RecordingEntry> entry = reader.next();
      if (!entry || entry->kind == protocol::RecordKind::Index ||
          entry->kind == protocol::RecordKind::End ||
          (entry->keyframe != nullptr && !outline_.has_geometry_of(*entry->keyframe))) {
        return std::nullopt;
      }
      return entry;
    } catch (const RecordingFault&) {
      return std::nullopt;
    }
  }

  RecordingReader reader_at(const protocol::RecordPlace& place, std::uint64_t end_offset) const {
    return {LogReader(outline_.file, place, end_offset), outline_.header};
  }

  void note_geometry(const RecordingEntry& entry, std::uint64_t end_offset) {
    outline_.geometry.emplace(entry.hash, RecordSpan{entry.place, end_offset});
  }

  RecordingOutline outline_;
  const PartOutput& open_part_;
  Repair repair_;
  /// The markers that are not copied yet, by tick. It is empty if the file is intact.
  std::multimap<std::uint64_t, RecordSpan> markers_;
};

}  // namespace

Repair repair_recording(std::unique_ptr<InputFile> file, const PartOutput& open_part) {
  return Repairer(scan_outline(std::move(file)), open_part).run();
}

}  // namespace reprise
