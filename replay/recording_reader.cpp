#include "recording_reader.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <utility>

#include "reprise/protocol/check.hpp"
#include "reprise/replay/versions.hpp"

namespace reprise {
namespace {

[[noreturn]] void throw_damage(const LogRecord& record, const std::string& cause) {
  throw RecordingFault::damage(
      record.place.offset(),
      fmt::format("the {} record {}", protocol::EnumNameRecordKind(record.kind), cause));
}

template <class Table>
const Table& record_table(const LogRecord& record) {
  try {
    return check_message<Table>(record.payload);
  } catch (const Error& error) {
    throw_damage(record, std::string("is malformed: ") + error.what());
  }
}

std::uint64_t add_index_entry(std::uint64_t hash, const protocol::IndexEntry& entry) {
  return XXH3_64bits_withSeed(&entry, sizeof entry, hash);
}

std::uint64_t hash_index_entries(const flatbuffers::Vector<const protocol::IndexEntry*>* entries) {
  std::uint64_t hash = 0;
  if (entries == nullptr) return hash;
  for (const protocol::IndexEntry* entry : *entries) hash = add_index_entry(hash, *entry);
  return hash;
}

}  // namespace

RecordingReader::RecordingReader(std::unique_ptr<InputFile> file) : log_(std::move(file)) {
  const LogRecord record = next_record();
  if (record.kind != protocol::RecordKind::Header) throw_damage(record, "is not a header");
  record_table<protocol::RecordingHeader>(record).UnPackTo(&header_);
  check_format_version(header_.format_version);
}

std::optional<RecordingEntry> RecordingReader::next() {
  const LogRecord record = next_record();
  RecordingEntry entry = {record.kind, record.place.offset(), record.payload};
  switch (record.kind) {
    case protocol::RecordKind::Geometry:
      read_geometry(record, entry);
      break;
    case protocol::RecordKind::Keyframe:
      read_keyframe(record, entry);
      break;
    case protocol::RecordKind::Commands: {
      const auto& commands = record_table<protocol::CommandsRecord>(record);
      advance_to(record, commands.tick(), 0);
      entry.batches = commands.batches();
      break;
    }
    case protocol::RecordKind::Tick: {
      const auto& tick = record_table<protocol::TickRecord>(record);
      advance_to(record, tick.tick(), 1);
      entry.hash = tick.hash();
      entry.batches = tick.batches();
      break;
    }
    case protocol::RecordKind::Index:
      read_ending(record);
      return std::nullopt;
    case protocol::RecordKind::Header:
    case protocol::RecordKind::End:
      throw_damage(record, "is out of place");
  }
  entry.tick = tick_.value_or(0);
  last_kind_ = record.kind;
  return entry;
}

double RecordingReader::fraction_read() const {
  return static_cast<double>(log_.place().offset()) / static_cast<double>(log_.file_bytes());
}

LogRecord RecordingReader::next_record() {
  if (const std::optional<LogRecord> record = log_.next()) return *record;
  throw RecordingFault::cut(log_.place().offset(), "the file has no end record");
}

void RecordingReader::read_geometry(const LogRecord& record, RecordingEntry& entry) {
  entry.hash = record_table<protocol::GeometryData>(record).content_hash();
  if (!geometry_seen_.insert(entry.hash).second) throw_damage(record, "repeats an earlier one");
  geometry_hash_ = add_index_entry(geometry_hash_, {entry.hash, record.place});
}

void RecordingReader::read_keyframe(const LogRecord& record, RecordingEntry& entry) {
  const auto& keyframe = record_table<protocol::Snapshot>(record);
  if (!tick_) tick_ = keyframe.tick();
  advance_to(record, keyframe.tick(), 0);
  if (keyframe.geometry() != nullptr) {
    for (const protocol::GeometryRecord* geometry : *keyframe.geometry()) {
      if (geometry_seen_.contains(geometry->content_hash())) continue;
      throw_damage(record, "uses geometry that no earlier record holds");
    }
  }
  entry.hash = keyframe.hash();
  entry.keyframe = &keyframe;
  keyframes_hash_ = add_index_entry(keyframes_hash_, {keyframe.tick(), record.place});
}

void RecordingReader::read_ending(const LogRecord& index_record) {
  if (last_kind_ != protocol::RecordKind::Keyframe) {
    throw_damage(index_record, "does not follow a keyframe");
  }
  const auto& index = record_table<protocol::RecordingIndex>(index_record);
  if (hash_index_entries(index.keyframes()) != keyframes_hash_ ||
      hash_index_entries(index.geometry()) != geometry_hash_) {
    throw_damage(index_record, "disagrees with the records before it");
  }

  const LogRecord record = next_record();
  if (record.kind != protocol::RecordKind::End) throw_damage(record, "is out of place");
  const auto& end = record_table<protocol::RecordingEnd>(record);
  advance_to(record, end.last_tick(), 0);
  if (end.index() == nullptr || end.index()->offset() != index_record.place.offset() ||
      end.index()->previous_checksum() != index_record.place.previous_checksum()) {
    throw_damage(record, "does not point to the index");
  }
  if (log_.place().offset() < log_.file_bytes()) {
    throw RecordingFault::damage(log_.place().offset(), "bytes follow the end record");
  }
}

void RecordingReader::advance_to(const LogRecord& record, std::uint64_t tick, std::uint64_t steps) {
  if (!tick_) throw_damage(record, "comes before the starting snapshot");
  if (tick != *tick_ + steps) {
    throw_damage(record, fmt::format("is for tick {} where {} is due", tick, *tick_ + steps));
  }
  tick_ = tick;
}

}  // namespace reprise
