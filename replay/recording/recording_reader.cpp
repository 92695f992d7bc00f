#include "recording/recording_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "recording/input_ticks.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Checks that every event belongs to `tick`. This also keeps out millions of empty tables, which
/// take almost no room until they are unpacked.
void check_event_ticks(const LogRecord& record, std::uint64_t tick,
                       const flatbuffers::Vector<flatbuffers::Offset<protocol::Event>>* events) {
  if (events == nullptr) return;
  for (const protocol::Event* event : *events) {
    if (tick == 0 || event->tick() != tick) throw_damage(record, "has an event of another tick");
  }
}

}  // namespace

void throw_damage(const LogRecord& record, const std::string& cause) {
  throw RecordingFault::damage(
      record.place.offset(),
      fmt::format("the {} record {}", protocol::EnumNameRecordKind(record.kind), cause));
}

RecordingReader::RecordingReader(LogReader log, const protocol::RecordingHeaderT& header)
    : log_(std::move(log)),
      simulation_revision_(header.simulation_revision),
      precision_(header.precision),
      stores_states_(header.stores_states),
      form_(header.form) {}

std::optional<LogRecord> RecordingReader::next_record() {
  if (unpacked_taken_ == unpacked_.size()) {
    const std::optional<LogRecord> record = log_.next();
    if (!record || record->kind != protocol::RecordKind::InputTicks ||
        form_ != protocol::RecordingForm::Inputs) {
      return record;
    }
    unpacked_ = unpack_input_ticks(*record);
    unpacked_place_ = record->place;
    unpacked_taken_ = 0;
  }
  return LogRecord{protocol::RecordKind::Tick, unpacked_place_, unpacked_[unpacked_taken_++]};
}

std::optional<RecordingEntry> RecordingReader::next() {
  const std::optional<LogRecord> record = next_record();
  if (!record) return std::nullopt;
  RecordingEntry entry = {*record};
  switch (entry.kind) {
    case protocol::RecordKind::Geometry:
      entry.hash = record_table<protocol::GeometryData>(entry).content_hash();
      break;
    case protocol::RecordKind::Keyframe:
      read_keyframe(entry);
      break;
    case protocol::RecordKind::Commands: {
      const auto& commands = record_table<protocol::CommandsRecord>(entry);
      advance(entry, commands.tick(), 0);
      entry.batches = commands.batches();
      break;
    }
    case protocol::RecordKind::Tick:
      read_tick(entry);
      break;
    case protocol::RecordKind::Marker:
      if (!tick_) throw_damage(entry, "comes before the starting snapshot");
      entry.tick = record_table<protocol::Marker>(entry).tick();
      return entry;
    case protocol::RecordKind::InputTicks:
    case protocol::RecordKind::Header:
      throw_damage(entry, "is out of place");
    case protocol::RecordKind::Index:
    case protocol::RecordKind::End:
      if (!tick_) throw_damage(entry, "comes before any keyframe");
  }
  entry.tick = tick_.value_or(0);
  return entry;
}

void RecordingReader::read_keyframe(RecordingEntry& entry) {
  const auto& keyframe = record_table<protocol::Snapshot>(entry);
  if (keyframe.simulation_revision() != simulation_revision_ ||
      keyframe.precision() != precision_) {
    throw_damage(entry, "is of another revision or precision than the header");
  }
  if (last_change_ == protocol::RecordKind::Keyframe) throw_damage(entry, "repeats the one before");
  const bool closing = last_change_ == protocol::RecordKind::Commands;
  check_event_ticks(entry, keyframe.tick(), keyframe.events());
  if (!tick_) tick_ = keyframe.tick();
  advance(entry, keyframe.tick(), 0);
  entry.hash = keyframe.hash();
  entry.keyframe = &keyframe;
  entry.closing = closed_ = closing;
}

void RecordingReader::read_tick(RecordingEntry& entry) {
  const auto& step = record_table<protocol::TickRecord>(entry);
  if ((step.states() != nullptr) != stores_states_) {
    throw_damage(entry, "disagrees with the header on whether states are stored");
  }
  if (stores_states_) check_event_ticks(entry, step.tick(), step.states()->events());
  advance(entry, step.tick(), 1);
  entry.hash = step.hash();
  entry.batches = step.batches();
}

void RecordingReader::advance(const LogRecord& record, std::uint64_t tick, std::uint64_t steps) {
  if (!tick_) throw_damage(record, "comes before the starting snapshot");
  if (closed_) throw_damage(record, "comes after the closing keyframe");
  if (tick > limits::max_tick) throw_damage(record, "is past the last tick that there can be");
  if (tick != *tick_ + steps) {
    throw_damage(record, fmt::format("is for tick {} where {} is due", tick, *tick_ + steps));
  }
  tick_ = tick;
  last_change_ = record.kind;
}

}  // namespace reprise
