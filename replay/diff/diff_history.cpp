#include "diff/diff_history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/conversion.hpp"
#include "reprise/version.hpp"

namespace reprise {

DiffHistory::DiffHistory(const std::filesystem::path& path, const DiffOptions& options)
    : options_(options.world) {
  file.path = path;
  const std::string name = printable(path.string());
  try {
    const SegmentPaths segments = options.alone ? SegmentPaths{path} : find_segments(path);
    file.kind = segments.size() > 1 ? FileKind::Recording : detect_file_kind(path);
    if (is(FileKind::Recording)) {
      open_recording(segments, options);
    } else if (is(FileKind::Snapshot)) {
      open_snapshot();
    } else if (is(FileKind::Trace)) {
      open_trace();
    } else {
      throw Error(ErrorCode::Malformed, name,
                  is(FileKind::Unknown)
                      ? "is not a recording, a snapshot or a trace"
                      : "is a scene; record it with `reprise run --record`, and compare that");
    }
  } catch (const RecordingFault& fault) {
    note_fault(fault);
  } catch (const Error& error) {
    if (error.field() == name) throw;
    throw Error(error.code(), name, error.what());
  }
  if (ranges.empty() && file.first_tick) ranges = {{*file.first_tick, *file.last_tick}};
}

void DiffHistory::open_recording(const SegmentPaths& segments, const DiffOptions& options) {
  const Recording stored = Recording::scan(segments);
  const Recording recording =
      open_full_form(stored, {stored.first_tick(), stored.last_tick()},
                     {options.world, options.rules, nullptr, options.on_progress});
  cursor_.emplace(recording, recording.first_tick());
  keyframe_ticks_ = recording.keyframe_ticks();
  ranges = recording.tick_ranges();
  file.first_tick = recording.first_tick();
  file.last_tick = recording.last_tick();
  file.simulation_revision = recording.header().simulation_revision;
  file.precision = recording.header().precision;
  if (const std::vector<RecordingGap> gaps = stored.gaps(); !gaps.empty()) {
    note_fault(gaps.front().fault);
  } else if (stored.fault()) {
    note_fault(*stored.fault());
  }
}

void DiffHistory::open_snapshot() {
  only_state_ = {read_file(file.path, limits::max_snapshot_bytes)};
  try {
    compare_snapshots(only_state_->bytes, only_state_->bytes);
  } catch (const Error& error) {
    throw Error(error.code(), "", error.cause());
  }
  const protocol::Snapshot& snapshot = only_state_->table();
  const bool has_its_geometry = flatbuffers::VectorLength(snapshot.geometry()) == 0 ||
                                flatbuffers::VectorLength(snapshot.geometry_data()) > 0;
  // Only loading checks the content against the digest, and so tells damage from a difference.
  if (has_its_geometry && simulates_revision(snapshot.simulation_revision()) &&
      snapshot.precision() == precision()) {
    World::from_snapshot(only_state_->bytes);
  }
  file.first_tick = file.last_tick = snapshot.tick();
  file.simulation_revision = snapshot.simulation_revision();
  file.precision = snapshot.precision();
}

void DiffHistory::open_trace() {
  trace_ = parse_trace(read_file_as_string(file.path, limits::max_trace_bytes));
  file.first_tick = trace_.first_tick;
  file.last_tick = trace_.first_tick + trace_.hashes.size() - 1;
  file.simulation_revision = trace_.simulation_revision;
  file.precision = trace_.precision;
  if (trace_.cut_short()) {
    file.fault = fmt::format("cut short after tick {}: the trace should reach tick {}",
                             *file.last_tick, *trace_.stated_last_tick);
  }
}

void DiffHistory::note_fault(const RecordingFault& fault) {
  file.fault = fault.what();
  file.damaged = !fault.cut_short();
}

std::uint64_t DiffHistory::range_start(std::uint64_t tick) const {
  return std::prev(std::ranges::upper_bound(ranges, tick, {}, &TickRange::first_tick))->first_tick;
}

bool DiffHistory::is_after_commands(std::uint64_t tick) {
  if (only_state_) return only_state_->table().after_commands();
  const Keyframe* keyframe = cursor_ ? cursor(tick).keyframe() : nullptr;
  return keyframe != nullptr && keyframe->table().after_commands();
}

bool DiffHistory::move_past_commands(std::uint64_t tick, std::uint64_t digest) {
  const Keyframe* closing = cursor(tick).closing_keyframe();
  if (closing != nullptr) only_state_ = {closing->bytes};
  if (closing != nullptr && closing->table().digest() == digest) return true;
  std::optional<World> world = take_world(tick);
  if (!world) return closing != nullptr;
  try {
    for (const protocol::Batch* batch : cursor(tick).batches()) {
      world->apply(*batch);
      if (world->digest() == digest) break;
    }
  } catch (const Error&) {
    return closing != nullptr;
  }
  only_state_ = {world->snapshot_without_geometry()};
  return true;
}

RecordingCursor& DiffHistory::cursor(std::uint64_t tick) {
  if (tick == cursor_->tick() + 1 && tick != range_start(tick)) cursor_->next();
  if (tick != cursor_->tick()) cursor_->seek(tick);
  return *cursor_;
}

std::uint64_t DiffHistory::hash(std::uint64_t tick) {
  if (only_state_) return only_state_->table().hash();
  return cursor_ ? cursor(tick).hash() : trace_.hashes[tick - trace_.first_tick];
}

std::optional<std::uint64_t> DiffHistory::digest(std::uint64_t tick) {
  if (only_state_) return only_state_->table().digest();
  return cursor_ ? cursor(tick).digest() : std::nullopt;
}

const World* DiffHistory::replayed(std::uint64_t tick) {
  if (!cursor_ || !cursor_->recording().replayable()) return nullptr;
  if (tick >= lost_from_ && tick < lost_until_) return nullptr;
  try {
    if (replay_) {
      replay_->seek(tick);
    } else {
      replay_.emplace(cursor_->recording(), tick, ReplayOptions{.world = options_});
    }
    return &replay_->world();
  } catch (const Divergence& divergence) {
    lost_from_ = std::min(tick, divergence.tick() + 1);
  } catch (const RecordingFault& fault) {
    note_fault(fault);
    lost_from_ = tick;
  }
  lost_until_ = next_keyframe(tick).value_or(std::numeric_limits<std::uint64_t>::max());
  replay_.reset();
  return nullptr;
}

std::optional<World> DiffHistory::take_world(std::uint64_t tick) {
  if (replayed(tick) == nullptr) return std::nullopt;
  World world = std::move(*replay_).take_world();
  replay_.reset();
  return world;
}

std::optional<KnownState> DiffHistory::state(std::uint64_t tick) {
  if (only_state_ || !cursor_) return only_state_;
  const RecordingCursor& stored = cursor(tick);
  if (stored.keyframe() != nullptr) return KnownState{stored.keyframe()->bytes};
  if (const World* world = replayed(tick)) return KnownState{world->snapshot_without_geometry()};
  if (!stored.has_states()) return std::nullopt;
  return KnownState::of_bodies(
      stored.bodies(), [&](Id id) { return stored.body_name(id); }, *file.precision);
}

std::optional<std::vector<protocol::BodyState>> DiffHistory::bodies(std::uint64_t tick) {
  if (only_state_) return only_state_->bodies();
  if (cursor_ && cursor(tick).has_states()) return cursor_->bodies();
  if (const World* world = replayed(tick)) return world->bodies();
  return std::nullopt;
}

std::vector<protocol::EventT> DiffHistory::events(std::uint64_t tick) {
  if (cursor_ && cursor(tick).has_states()) return cursor_->events();
  if (const World* world = replayed(tick)) return {world->events().begin(), world->events().end()};
  const auto* stored = only_state_ ? only_state_->table().events() : nullptr;
  std::vector<protocol::EventT> found(flatbuffers::VectorLength(stored));
  for (flatbuffers::uoffset_t i = 0; i < found.size(); ++i) stored->Get(i)->UnPackTo(&found[i]);
  return found;
}

std::optional<bool> DiffHistory::reproduces(std::uint64_t tick) {
  if (!cursor_ || !cursor_->recording().replayable() || tick == range_start(tick)) return {};
  if (replayed(tick - 1) == nullptr) return false;
  try {
    return replay_->next();
  } catch (const Divergence&) {
    replay_.reset();
    return false;
  }
}

std::optional<std::uint64_t> DiffHistory::next_keyframe(std::uint64_t tick) const {
  const auto next = std::ranges::upper_bound(keyframe_ticks_, tick);
  return next == keyframe_ticks_.end() ? std::nullopt : std::optional(*next);
}

}  // namespace reprise
