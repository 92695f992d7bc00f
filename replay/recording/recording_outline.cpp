#include "recording/recording_outline.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/replay/versions.hpp"

namespace reprise {
namespace {

using protocol::IndexEntry;
using protocol::RecordKind;
using protocol::RecordPlace;

template <class Reader>
auto require_record(Reader& reader) {
  if (auto record = reader.next()) return *record;
  throw RecordingFault::cut(reader.place().offset(), "the file has no end record");
}

LogReader read_header(RecordingOutline& outline) {
  LogReader log(outline.file);
  const LogRecord record = require_record(log);
  if (record.kind != RecordKind::Header) throw_damage(record, "is not a header");
  const auto& header = record_table<protocol::RecordingHeader>(record);
  check_format_version(header.format_version());
  // This is checked before unpacking, since repeated entries take almost no room in a file but much
  // in memory.
  std::string_view last_key;
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(header.metadata()); ++i) {
    const std::string_view key = flatbuffers::GetStringView(header.metadata()->Get(i)->key());
    if (key <= last_key) throw_damage(record, "has metadata out of order");
    last_key = key;
  }
  header.UnPackTo(&outline.header);
  return log;
}

bool same_place(const RecordPlace& a, const RecordPlace& b) {
  return a.offset() == b.offset() && a.previous_checksum() == b.previous_checksum();
}

bool same_entries(const std::vector<IndexEntry>& a, const std::vector<IndexEntry>& b) {
  return std::ranges::equal(a, b, [](const IndexEntry& x, const IndexEntry& y) {
    return x.key() == y.key() && same_place(x.place(), y.place());
  });
}

/// Reads the End record that must follow an index, and returns its last tick.
template <class Reader>
std::uint64_t read_end(Reader& reader, const RecordPlace& index, const InputFile& file,
                       std::optional<std::uint64_t> due_tick) {
  const LogRecord record = require_record(reader);
  if (record.kind != RecordKind::End) throw_damage(record, "is out of place");
  const auto& end = record_table<protocol::RecordingEnd>(record);
  if (end.index() == nullptr || !same_place(*end.index(), index)) {
    throw_damage(record, "does not point to the index");
  }
  if (due_tick && end.last_tick() != *due_tick) throw_damage(record, "states a wrong last tick");
  if (reader.place().offset() < file.size()) {
    throw RecordingFault::damage(reader.place().offset(), "bytes follow the end record");
  }
  return end.last_tick();
}

class OutlineScan {
 public:
  OutlineScan(RecordingOutline& outline, LogReader log)
      : outline_(outline), reader_(std::move(log), outline.header) {}

  void run(const EntryVisitor& visit) {
    for (;;) {
      outline_.end_offset = reader_.place().offset();
      const RecordingEntry entry = require_record(reader_);
      if (entry.kind == RecordKind::Index) return check_ending(entry);
      add(entry);
      note_append_place(entry);
      if (visit) visit(entry);
    }
  }

 private:
  void add(const RecordingEntry& entry) {
    protocol::RecordingIndexT& index = outline_.index;
    if (entry.kind == RecordKind::End) throw_damage(entry, "is out of place");
    if (entry.kind == RecordKind::Marker) {
      index.markers.emplace_back(entry.tick, entry.place);
      return;
    }
    if (entry.kind == RecordKind::Geometry) {
      const RecordSpan span = {entry.place, reader_.place().offset()};
      if (!outline_.geometry.emplace(entry.hash, span).second) {
        throw_damage(entry, "repeats an earlier one");
      }
      index.geometry.emplace_back(entry.hash, entry.place);
    }
    if (entry.keyframe != nullptr) {
      if (!outline_.has_geometry_of(*entry.keyframe)) {
        throw_damage(entry, "uses geometry that no earlier record holds");
      }
      if (!entry.closing) index.keyframes.emplace_back(entry.tick, entry.place);
    }
    outline_.last_tick = entry.tick;
  }

  /// Batches from the timeline or the rules that lack their step belong to an unfinished tick,
  /// which will be redone, so appending starts before them.
  void note_append_place(const RecordingEntry& entry) {
    if (entry.kind == RecordKind::Commands && entry.batches != nullptr) {
      for (const protocol::Batch* batch : *entry.batches) {
        appendable_ &= batch->source() == protocol::BatchSource::Owner;
      }
    } else if (entry.kind == RecordKind::Tick || entry.keyframe != nullptr) {
      appendable_ = !entry.closing;
    }
    if (appendable_ && entry.kind != RecordKind::Geometry) outline_.append_place = reader_.place();
  }

  void check_ending(const RecordingEntry& entry) {
    protocol::RecordingIndexT stored;
    record_table<protocol::RecordingIndex>(entry).UnPackTo(&stored);
    if (!same_entries(stored.keyframes, outline_.index.keyframes) ||
        !same_entries(stored.geometry, outline_.index.geometry) ||
        !same_entries(stored.markers, outline_.index.markers)) {
      throw_damage(entry, "disagrees with the records before it");
    }
    read_end(reader_, entry.place, *outline_.file, outline_.last_tick);
    outline_.checksum = reader_.place().previous_checksum();
  }

  RecordingOutline& outline_;
  RecordingReader reader_;
  bool appendable_ = false;
};

/// Returns where the index is according to the file's last bytes, if they are an End record. The
/// answer is not verified yet.
std::optional<RecordPlace> claimed_index_place(const InputFile& file) {
  std::vector<std::uint8_t> tail(pack_recording_end(0, {}).size());
  if (file.size() < tail.size() || file.read_at(file.size() - tail.size(), tail) < tail.size()) {
    return std::nullopt;
  }
  const RecordPlace* place =
      record_table<protocol::RecordingEnd>({RecordKind::End, {}, tail}).index();
  return place != nullptr ? std::optional(*place) : std::nullopt;
}

bool offsets_ascend(const std::vector<IndexEntry>& entries, std::uint64_t end_offset) {
  std::uint64_t last = 0;
  for (const IndexEntry& entry : entries) {
    if (entry.place().offset() <= std::exchange(last, entry.place().offset())) return false;
  }
  return last < end_offset;
}

/// Returns the most ticks that the file has room for. In the form Inputs, one may be no more than a
/// compressed hash.
std::uint64_t most_stored_ticks(const RecordingOutline& outline) {
  return outline.header.form == protocol::RecordingForm::Inputs
             ? outline.end_offset / sizeof(std::uint64_t) * limits::max_record_expansion
             : outline.end_offset / log_frame_bytes;
}

bool is_plausible(const RecordingOutline& outline) {
  const protocol::RecordingIndexT& index = outline.index;
  const auto disordered = [](const IndexEntry& a, const IndexEntry& b) {
    return a.key() >= b.key();
  };
  return !index.keyframes.empty() && index.keyframes.back().key() <= outline.last_tick &&
         outline.last_tick <= limits::max_tick &&
         outline.last_tick - index.keyframes.front().key() <= most_stored_ticks(outline) &&
         std::ranges::adjacent_find(index.keyframes, disordered) == index.keyframes.end() &&
         offsets_ascend(index.keyframes, outline.end_offset) &&
         offsets_ascend(index.geometry, outline.end_offset) &&
         offsets_ascend(index.markers, outline.end_offset);
}

bool read_index(RecordingOutline& outline) {
  const std::optional<RecordPlace> place = claimed_index_place(*outline.file);
  if (!place) return false;
  LogReader log(outline.file, *place, outline.file->size());
  const LogRecord record = require_record(log);
  if (record.kind != RecordKind::Index) return false;
  record_table<protocol::RecordingIndex>(record).UnPackTo(&outline.index);
  outline.last_tick = read_end(log, *place, *outline.file, std::nullopt);
  outline.end_offset = place->offset();
  outline.checksum = log.place().previous_checksum();

  std::uint64_t end = outline.end_offset;
  for (auto it = outline.index.geometry.rbegin(); it != outline.index.geometry.rend(); ++it) {
    outline.geometry[it->key()] = {it->place(), std::exchange(end, it->place().offset())};
  }
  return is_plausible(outline);
}

/// Reads the next record, which an index says is of that kind.
LogRecord indexed_record(LogReader& log, protocol::RecordKind kind) {
  const std::uint64_t offset = log.place().offset();
  std::optional<LogRecord> record;
  try {
    record = log.next();
  } catch (const RecordingFault& fault) {
    // The file has its End record, so a record that seems cut short means a wrong index.
    if (!fault.cut_short()) throw;
  }
  if (record && record->kind == kind) return *record;
  throw RecordingFault::damage(offset, "the record is not the one that the index names");
}

}  // namespace

const IndexEntry& RecordingOutline::keyframe_for(std::uint64_t tick) const {
  return *std::prev(std::ranges::upper_bound(index.keyframes, tick, {}, &IndexEntry::key));
}

protocol::MarkerT read_marker(const RecordingOutline& outline, const RecordSpan& span) {
  LogReader log(outline.file, span.place, span.end_offset);
  protocol::MarkerT marker;
  record_table<protocol::Marker>(indexed_record(log, RecordKind::Marker)).UnPackTo(&marker);
  return marker;
}

std::vector<std::uint8_t> RecordingOutline::geometry_data(std::uint64_t content_hash) const {
  const auto found = geometry.find(content_hash);
  if (found == geometry.end()) {
    throw RecordingFault::damage(end_offset, "the index lacks a geometry that a keyframe uses");
  }
  LogReader log(file, found->second.place, found->second.end_offset);
  const LogRecord record = indexed_record(log, RecordKind::Geometry);
  if (record_table<protocol::GeometryData>(record).content_hash() != content_hash) {
    throw_damage(record, "is not the one that the index names");
  }
  return {record.payload.begin(), record.payload.end()};
}

bool RecordingOutline::has_geometry_of(const protocol::Snapshot& keyframe) const {
  return keyframe.geometry() == nullptr ||
         std::all_of(keyframe.geometry()->begin(), keyframe.geometry()->end(),
                     [&](const auto* used) { return geometry.contains(used->content_hash()); });
}

protocol::RecordingHeaderT read_recording_header(std::shared_ptr<const InputFile> file) {
  RecordingOutline outline = {.file = std::move(file)};
  read_header(outline);
  return std::move(outline.header);
}

std::uint64_t claimed_end_checksum(const InputFile& file) {
  const std::size_t record_bytes = log_frame_bytes + pack_recording_end(0, {}).size();
  LogFrameBytes bytes = {};
  if (file.size() >= record_bytes) file.read_at(file.size() - record_bytes, bytes);
  const std::optional<LogFrame> frame = decode_frame(bytes);
  return frame && frame->kind == RecordKind::End ? frame->checksum : 0;
}

RecordingOutline scan_outline(std::shared_ptr<const InputFile> file, const EntryVisitor& visit) {
  RecordingOutline outline = {.file = std::move(file)};
  OutlineScan scan(outline, read_header(outline));
  try {
    scan.run(visit);
  } catch (const RecordingFault& fault) {
    outline.fault = fault;
  }
  return outline;
}

RecordingOutline read_outline(std::shared_ptr<const InputFile> file) {
  RecordingOutline outline = {.file = file};
  read_header(outline);
  bool indexed = false;
  try {
    indexed = read_index(outline);
  } catch (const RecordingFault&) {
    // The scan finds the first fault, which may be an earlier one.
    indexed = false;
  }
  return indexed ? outline : scan_outline(std::move(file));
}

flatbuffers::DetachedBuffer pack_recording_end(std::uint64_t last_tick, RecordPlace index) {
  flatbuffers::FlatBufferBuilder builder;
  builder.ForceDefaults(true);
  builder.FinishSizePrefixed(protocol::CreateRecordingEnd(builder, last_tick, &index));
  return builder.Release();
}

}  // namespace reprise
