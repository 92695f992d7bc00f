#include "recording/run_reader.hpp"

#include <utility>

namespace reprise {

RunReader::RunReader(const RunOutline& run, const RunKeyframe& start)
    : run_(run),
      segment_(start.segment),
      reader_(reader_at(start)),
      start_(start),
      tick_(start.entry.key()) {}

std::optional<RunEntry> RunReader::next() {
  while (const std::optional<RecordingEntry> entry = read()) {
    const RunSegment& current = run_.segments[segment_];
    if (entry->kind == protocol::RecordKind::Tick && entry->tick > current.last_tick) {
      return std::nullopt;
    }
    const bool trails = run_.joins_next(segment_) && tick_ == current.last_tick;
    // If the next segment starts before the tick's commands, it holds them again.
    if (trails && entry->kind == protocol::RecordKind::Commands && !next_start().after_commands()) {
      continue;
    }
    note(*entry);
    if (!trails || !entry->closing) return RunEntry{*entry};
  }
  if (!run_.joins_next(segment_) || tick_ != run_.segments[segment_].last_tick) return std::nullopt;
  return cross();
}

RecordingReader RunReader::reader_at(const RunKeyframe& start) const {
  const RecordingOutline& outline = *run_.segments[start.segment].outline;
  return {LogReader(outline.file, start.entry.place(), outline.end_offset), outline.header};
}

RecordingEntry RunReader::read_start(RecordingReader& reader, const RunKeyframe& start) const try {
  const std::optional<RecordingEntry> entry = reader.next();
  if (entry && entry->keyframe != nullptr && entry->tick == start.entry.key()) return *entry;
  throw RecordingFault::damage(start.entry.place().offset(),
                               "the record is not the keyframe that the index names");
} catch (const RecordingFault& fault) {
  throw run_.located(start.segment, fault);
}

std::optional<RecordingEntry> RunReader::read() try {
  if (const auto start = std::exchange(start_, std::nullopt)) return read_start(reader_, *start);
  std::optional<RecordingEntry> entry = reader_.next();
  if (entry && entry->kind == protocol::RecordKind::Tick &&
      entry->tick > run_.segments[segment_].outline->last_tick) {
    throw_damage(*entry, "is past the recording's last tick");
  }
  return entry;
} catch (const RecordingFault& fault) {
  throw run_.located(segment_, fault);
}

void RunReader::note(const RecordingEntry& entry) {
  if (entry.keyframe != nullptr) {
    state_ = {entry.hash, entry.keyframe->digest()};
  } else if (entry.kind == protocol::RecordKind::Tick) {
    state_ = {entry.hash, std::nullopt};
  } else if (entry.kind == protocol::RecordKind::Commands) {
    state_ = {};
  } else {
    return;
  }
  tick_ = entry.tick;
  follows_step_ = entry.kind == protocol::RecordKind::Tick;
}

const protocol::Snapshot& RunReader::next_start() {
  if (next_start_.keyframe == nullptr) {
    const RunKeyframe start = {segment_ + 1,
                               run_.segments[segment_ + 1].outline->index.keyframes[0]};
    next_start_ = read_start(next_reader_.emplace(reader_at(start)), start);
  }
  return *next_start_.keyframe;
}

RunEntry RunReader::cross() {
  const protocol::Snapshot& start = next_start();
  if (state_.hash.value_or(start.hash()) != start.hash() ||
      state_.digest.value_or(start.digest()) != start.digest()) {
    throw state_mismatch(run_, segment_ + 1);
  }
  const RunEntry entry = {std::exchange(next_start_, {}), !follows_step_ || start.after_commands()};
  // Moving the reader leaves the entry's bytes where they are.
  reader_ = std::move(*next_reader_);
  ++segment_;
  note(entry);
  return entry;
}

}  // namespace reprise
