#include "recording/repair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "recording/annotations.hpp"
#include "recording/log_search.hpp"
#include "recording/lost_header.hpp"
#include "recording/recording_outline.hpp"
#include "recording/recording_writer.hpp"
#include "recording/spliced_file.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

class Repairer {
 public:
  Repairer(const std::shared_ptr<const InputFile>& file, const PartOutput& open_part,
           const SpareGeometry& spare_geometry)
      : open_part_(open_part), spare_geometry_(spare_geometry) {
    try {
      outline_ = scan_outline(file);
    } catch (const RecordingFault& fault) {
      if (!read_past_magic(file) && !infer_header(file)) throw;
      outline_.fault = fault;
    }
  }

  Repair run() {
    if (!outline_.fault) return copy_whole();
    repair_.fault = outline_.fault;
    find_markers();
    if (!outline_.index.keyframes.empty()) {
      copy_part(outline_.index.keyframes.front().place(), outline_.end_offset);
    }
    // A wrong size that passes its check looks like the end of the file, so the search goes past a
    // cut too.
    search_rest();
    if (lacking_geometry_) {
      repair_.notices.push_back(fmt::format(
          "the keyframes of ticks {} to {} are sound, but geometry that they use is lost, so what "
          "follows them cannot be saved",
          lacking_geometry_->first_tick, lacking_geometry_->last_tick));
    }
    return repair_;
  }

 private:
  /// Copies the very bytes, so that the checksum stays the one that the next segment names.
  Repair copy_whole() const {
    constexpr std::uint64_t chunk_bytes = std::uint64_t{1} << 20;
    const TickRange range = {outline_.index.keyframes.front().key(), outline_.last_tick};
    const std::unique_ptr<OutputFile> output = open_part_(0, range.first_tick);
    const InputFile& file = *outline_.file;
    Bytes chunk;
    for (std::uint64_t offset = 0; offset < file.size(); offset += chunk_bytes) {
      chunk.resize(static_cast<std::size_t>(std::min(chunk_bytes, file.size() - offset)));
      if (file.read_at(offset, chunk) < chunk.size()) {
        throw Error(ErrorCode::Io, "", "the file has shrunk while it was being read");
      }
      output->write(chunk);
    }
    output->commit();
    return {.parts = {range}};
  }

  bool read_past_magic(const std::shared_ptr<const InputFile>& file) try {
    if (file->size() < log_magic.size()) return false;
    outline_ = scan_outline(
        std::make_shared<SplicedFile>(memory_input({log_magic.begin(), log_magic.end()}),
                                      log_magic.size(), file, log_magic.size()));
    return true;
  } catch (const RecordingFault&) {
    return false;
  }

  bool infer_header(const std::shared_ptr<const InputFile>& file) {
    std::optional<LostHeader> lost = infer_lost_header(file);
    if (!lost) return false;
    outline_.file = file;
    outline_.header = std::move(lost->header);
    for (auto& [content, data] : lost->geometry) spares_.emplace(content, std::move(data));
    repair_.notices.emplace_back("the header is lost, and with it the metadata");
    return true;
  }

  /// Returns whether all that the keyframe uses is in the file, or can be had from elsewhere.
  bool find_geometry(const RecordingEntry& entry) {
    const auto* used = entry.keyframe->geometry();
    for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(used); ++i) {
      const std::uint64_t content = used->Get(i)->content_hash();
      if (outline_.geometry.contains(content)) continue;
      const auto [spare, is_new] = spares_.try_emplace(content);
      if (is_new && spare_geometry_) spare->second = spare_geometry_(content);
      if (spare->second) continue;
      lacking_geometry_ = {lacking_geometry_ ? lacking_geometry_->first_tick : entry.tick,
                           entry.tick};
      return false;
    }
    return true;
  }

  Bytes geometry_data(std::uint64_t content) const {
    return outline_.geometry.contains(content) ? outline_.geometry_data(content)
                                               : spares_.at(content).value();
  }

  /// A marker may be written long before or after its tick, and so on the other side of a fault.
  void find_markers() {
    for (const protocol::IndexEntry& entry : outline_.index.markers)
      note_marker({entry.place(), outline_.end_offset});
    LogSearch search(*outline_.file);
    search.skip_to(outline_.end_offset);
    while (const std::optional<FoundRecord> found = search.next()) {
      if (found->kind == protocol::RecordKind::Marker)
        note_marker({found->place, found->end_offset});
    }
  }

  void note_marker(const RecordSpan& span) {
    std::optional<protocol::MarkerT> marker = marker_at(span);
    if (!marker) return;
    if (marker->kind == protocol::MarkerKind::Note) markers_.emplace(marker->tick, span);
    annotations_.add(std::move(*marker));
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
    // Only a part that starts where the original did follows what the original follows.
    auto& link = outline_.header.follows;
    const bool is_start = keyframe.offset() < outline_.end_offset ||
                          (repair_.parts.empty() && link && link->last_tick == entry->tick);
    if (!is_start) link.reset();
    RecordingWriter writer(open_part_(repair_.parts.size(), range.first_tick), outline_.header);
    std::uint64_t stop = 0;
    for (; entry; entry = next_valid_entry(reader)) {
      stop = reader.place().offset();
      if (entry->kind != protocol::RecordKind::Marker) copy(*entry, stop, writer);
      if (entry->kind == protocol::RecordKind::Tick) range.last_tick = entry->tick;
      copy_markers_of(range.last_tick, writer);
    }
    if (!is_start) annotations_.add_gap_before(range.first_tick);
    for (const protocol::MarkerT& marker : annotations_.markers_for(range))
      writer.add_marker(marker);
    writer.finish(range.last_tick);
    repair_.parts.push_back(range);
    return stop;
  }

  void copy(const RecordingEntry& entry, std::uint64_t end_offset, RecordingWriter& writer) {
    if (entry.kind == protocol::RecordKind::Geometry) {
      note_geometry(entry, end_offset);
    } else if (entry.kind == protocol::RecordKind::Keyframe) {
      writer.add_keyframe(entry.payload, entry.closing,
                          [&](std::uint64_t content) { return geometry_data(content); });
    } else {
      writer.add_changes(entry.kind, entry.payload);
    }
  }

  /// Returns nothing at a fault, at the index, or at a keyframe whose geometry is lost.
  std::optional<RecordingEntry> next_valid_entry(RecordingReader& reader) {
    try {
      std::optional<RecordingEntry> entry = reader.next();
      if (!entry || entry->kind == protocol::RecordKind::Index ||
          entry->kind == protocol::RecordKind::End ||
          (entry->keyframe != nullptr && !find_geometry(*entry))) {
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
  const SpareGeometry& spare_geometry_;
  /// The geometry that was looked for outside the file's sound records, by content hash.
  std::map<std::uint64_t, std::optional<Bytes>> spares_;
  /// The first and the last keyframe that could not be used for lack of geometry.
  std::optional<TickRange> lacking_geometry_;
  Repair repair_;
  Annotations annotations_;
  /// The user's markers that are not copied yet, by tick.
  std::multimap<std::uint64_t, RecordSpan> markers_;
};

}  // namespace

Repair copy_sound_parts(const std::shared_ptr<const InputFile>& file, const PartOutput& open_part,
                        const SpareGeometry& spare_geometry) {
  return Repairer(file, open_part, spare_geometry).run();
}

Repair repair_recording(std::unique_ptr<InputFile> file, const PartOutput& open_part) {
  return copy_sound_parts(std::move(file), open_part, {});
}

}  // namespace reprise
