#include "recording/rebuild.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "recording/bit_search.hpp"
#include "recording/log_survey.hpp"
#include "recording/recording_outline.hpp"
#include "recording/replay_steps.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

using protocol::RecordKind;

/// Records up to this size are searched for a flipped bit at once, which takes some milliseconds.
/// Larger ones are searched only if ticks would be lost otherwise.
constexpr std::uint64_t quickly_searched_bytes = 4096;
/// The quick search may take this fraction of the ordinary budget.
constexpr std::uint64_t quick_search_divisor = 8;

bool is_flawed(const LogPiece& piece) { return piece.state != LogPiece::State::Sound; }

bool is_torn(const LogPiece& piece) {
  return piece.state == LogPiece::State::Cut || piece.state == LogPiece::State::Zeroed;
}

/// Returns the payload of a piece of one record. Throws RecordingFault unless it is a valid Table.
template <class Table>
Bytes payload_of(std::shared_ptr<const InputFile> file, const LogPiece& piece) {
  LogReader log(std::move(file), piece.place, piece.end_offset);
  const LogRecord record = log.next().value();
  record_table<Table>(record);
  return {record.payload.begin(), record.payload.end()};
}

template <class Table>
const Table& root_of(const Bytes& payload) {
  return *flatbuffers::GetSizePrefixedRoot<Table>(payload.data());
}

/// Returns the End record at the end of the file, even if the checksum before it is lost.
std::optional<protocol::RecordingEndT> claimed_end(const InputFile& file) {
  if (claimed_end_checksum(file) == 0) return std::nullopt;
  Bytes payload(pack_recording_end(0, {}).size());
  file.read_at(file.size() - payload.size(), payload);
  flatbuffers::Verifier verifier(payload.data(), payload.size());
  if (!verifier.VerifySizePrefixedBuffer<protocol::RecordingEnd>(nullptr)) return std::nullopt;
  protocol::RecordingEndT end;
  root_of<protocol::RecordingEnd>(payload).UnPackTo(&end);
  return end;
}

class Rebuilder {
 public:
  Rebuilder(std::shared_ptr<const CorrectedFile> file, std::vector<LogPiece> pieces,
            const SpareCopies& spares, const WorldOptions& options)
      : file_(std::move(file)), pieces_(std::move(pieces)), spares_(spares), options_(options) {}

  Rebuild run() {
    index_geometry();
    std::size_t at = load_last_keyframe(0);
    while (world_ && at < pieces_.size() && pass(at)) {
      ++at;
      // Geometry that a command made is in the world again, and may let a later keyframe load.
      if (take_missing_geometry()) at = load_last_keyframe(at);
    }
    Rebuild rebuild = {.last_tick = last_possible_tick()};
    const auto flaw = std::ranges::find_if(pieces_, is_flawed);
    rebuild.is_torn_only = !file_->has_corrections() && flaw != pieces_.end() && is_torn(*flaw) &&
                           std::all_of(flaw, pieces_.end(), is_flawed) && !claimed_end(*file_);
    if (!world_) return rebuild;
    if (at < pieces_.size()) {
      const std::span<const LogPiece> passed = std::span(pieces_).first(at + 1).subspan(loaded_);
      const auto torn = std::ranges::find_if(passed, is_torn);
      rebuild.has_lost_changes = torn == passed.end();
      if (torn != passed.end() && !std::ranges::all_of(std::span(pieces_).subspan(at), is_flawed)) {
        rebuild.blocking_hole = torn->place.offset();
      }
    }
    apply_last_commands();
    rebuild.world = std::move(world_);
    return rebuild;
  }

 private:
  void index_geometry() {
    for (const LogPiece& piece : pieces_) {
      if (!piece.is_sound(RecordKind::Geometry)) continue;
      try {
        const Bytes data = payload_of<protocol::GeometryData>(file_, piece);
        stored_geometry_[root_of<protocol::GeometryData>(data).content_hash()] = &piece;
      } catch (const RecordingFault&) {
        continue;
      }
    }
  }

  Bytes geometry(std::uint64_t content_hash) {
    if (const auto stored = stored_geometry_.find(content_hash); stored != stored_geometry_.end()) {
      return payload_of<protocol::GeometryData>(file_, *stored->second);
    }
    const auto [other, is_new] = other_geometry_.try_emplace(content_hash);
    if (is_new) other->second = spares_.geometry(content_hash);
    if (!other->second.empty()) return other->second;
    missing_geometry_.insert(content_hash);
    throw Error(ErrorCode::Damaged, "", "a geometry is lost");
  }

  bool take_missing_geometry() {
    if (missing_geometry_.empty()) return false;
    bool has_taken = false;
    for (const std::uint64_t content_hash : world_->geometry_hashes()) {
      if (missing_geometry_.erase(content_hash) == 0) continue;
      other_geometry_[content_hash] = world_->geometry_data(content_hash);
      has_taken = true;
    }
    return has_taken;
  }

  /// Loads the last keyframe from the piece `first` on that loads, and returns the index of the
  /// piece after it. It returns `first` if there is none.
  std::size_t load_last_keyframe(std::size_t first) {
    for (std::size_t i = pieces_.size(); i-- > first;) {
      if (!pieces_[i].is_sound(RecordKind::Keyframe)) continue;
      Bytes data;
      const GeometrySource source = [&](std::uint64_t content_hash) {
        return std::span<const std::uint8_t>(data = geometry(content_hash));
      };
      try {
        world_ = World::from_snapshot(payload_of<protocol::Snapshot>(file_, pieces_[i]), options_,
                                      source);
      } catch (const Error& error) {
        if (error.code() == ErrorCode::VersionMismatch || error.code() == ErrorCode::Io) throw;
        continue;
      }
      commands_.clear();
      loaded_ = i;
      return i + 1;
    }
    return first;
  }

  /// Takes the world past a piece. Returns false if a change in it cannot be had.
  bool pass(std::size_t at) {
    const LogPiece& piece = pieces_[at];
    if (piece.is_sound(RecordKind::Tick)) return simulate(piece);
    if (piece.kind) return piece.kind != RecordKind::Tick && piece.kind != RecordKind::Commands;
    return pieces_[at - 1].kind == RecordKind::Index || pieces_[at - 1].kind == RecordKind::End ||
           is_ending(piece);
  }

  /// Returns whether the End record says that the index starts at this piece, and that the world
  /// has the last tick. Damage would not make it agree in both, so it needs no checksum.
  bool is_ending(const LogPiece& piece) const {
    const std::optional<protocol::RecordingEndT> end = claimed_end(*file_);
    return end && end->last_tick == world_->tick() && end->index.offset() == piece.place.offset();
  }

  bool simulate(const LogPiece& piece) {
    LogReader log(file_, piece.place, piece.end_offset);
    try {
      while (const std::optional<LogRecord> record = log.next()) {
        if (record->kind == RecordKind::Commands) {
          if (record_table<protocol::CommandsRecord>(*record).tick() != world_->tick())
            return false;
          commands_.emplace_back(record->payload.begin(), record->payload.end());
        } else if (record->kind == RecordKind::Tick) {
          const auto& tick = record_table<protocol::TickRecord>(*record);
          if (tick.tick() != world_->tick() + 1) return false;
          step(tick);
        }
      }
    } catch (const RecordingFault&) {
      return false;
    }
    return true;
  }

  void apply(const BatchList* batches) {
    if (batches == nullptr) return;
    for (const protocol::Batch* batch : *batches) apply_recorded(*world_, *batch);
  }

  void step(const protocol::TickRecord& tick) {
    for (const Bytes& record : std::exchange(commands_, {})) {
      apply(root_of<protocol::CommandsRecord>(record).batches());
    }
    apply(tick.batches());
    step_recorded(*world_);
    require_recorded(*world_, "hash", world_->hash(), tick.hash());
  }

  /// Batches from the timeline or the rules that lack their step belong to a tick that is redone.
  void apply_last_commands() {
    const auto is_owners = [](const protocol::Batch* batch) {
      return batch->source() == protocol::BatchSource::Owner;
    };
    for (const Bytes& record : commands_) {
      const BatchList* batches = root_of<protocol::CommandsRecord>(record).batches();
      if (batches != nullptr && !std::all_of(batches->begin(), batches->end(), is_owners)) return;
      apply(batches);
    }
  }

  std::optional<std::uint64_t> last_possible_tick() const {
    std::uint64_t later_ticks = 0;
    for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
      if (const std::optional<std::uint64_t> tick = stated_tick(*piece)) return *tick + later_ticks;
      later_ticks += piece->max_ticks;
    }
    return std::nullopt;
  }

  std::optional<std::uint64_t> stated_tick(const LogPiece& piece) const {
    using protocol::RecordingEnd;
    using protocol::Snapshot;
    try {
      if (piece.is_sound(RecordKind::End)) {
        return root_of<RecordingEnd>(payload_of<RecordingEnd>(file_, piece)).last_tick();
      }
      if (!piece.is_sound(RecordKind::Keyframe)) return std::nullopt;
      return root_of<Snapshot>(payload_of<Snapshot>(file_, piece)).tick();
    } catch (const RecordingFault&) {
      return std::nullopt;
    }
  }

  std::shared_ptr<const CorrectedFile> file_;
  std::vector<LogPiece> pieces_;
  const SpareCopies& spares_;
  const WorldOptions& options_;

  std::map<std::uint64_t, const LogPiece*> stored_geometry_;
  std::map<std::uint64_t, Bytes> other_geometry_;
  std::set<std::uint64_t> missing_geometry_;
  std::optional<World> world_;
  /// The index of the keyframe that the world was loaded from.
  std::size_t loaded_ = 0;
  /// The Commands records since the world's tick was reached.
  std::vector<Bytes> commands_;
};

BitSearchLimits quick_search() {
  return {quickly_searched_bytes, ordinary_bit_search_bytes / quick_search_divisor};
}

bool is_past_header(const LogPiece& piece) {
  return piece.kind && piece.kind != RecordKind::Header && piece.kind != RecordKind::Geometry;
}

bool holds_state_or_ticks(const LogPiece& piece) {
  return piece.kind == RecordKind::Keyframe || piece.kind == RecordKind::Tick;
}

/// Returns the tick and the digest of a file's first or last state, if that is a sound keyframe.
std::optional<std::pair<std::uint64_t, std::uint64_t>> outer_state(
    std::shared_ptr<const InputFile> file, bool is_last) {
  const auto corrected = std::make_shared<CorrectedFile>(std::move(file));
  BitSearchLimits search = quick_search();
  std::vector<LogPiece> pieces = survey_log(*corrected, search);
  if (is_last) std::ranges::reverse(pieces);
  const auto piece = std::ranges::find_if(pieces, holds_state_or_ticks);
  if (piece == pieces.end() || !piece->is_sound(RecordKind::Keyframe)) return std::nullopt;
  try {
    const Bytes payload = payload_of<protocol::Snapshot>(corrected, *piece);
    const auto& state = root_of<protocol::Snapshot>(payload);
    return std::pair(state.tick(), state.digest());
  } catch (const RecordingFault&) {
    return std::nullopt;
  }
}

}  // namespace

bool starts_at_end_of(std::shared_ptr<const InputFile> next,
                      std::shared_ptr<const InputFile> previous) {
  const auto first = outer_state(std::move(next), false);
  return first && first == outer_state(std::move(previous), true);
}

Rebuild rebuild_world(std::shared_ptr<const InputFile> file, const SpareCopies& spares,
                      const WorldOptions& options) {
  const auto corrected = std::make_shared<CorrectedFile>(std::move(file));
  BitSearchLimits search = quick_search();
  std::vector<LogPiece> pieces = survey_log(*corrected, search);
  const auto first_keyframe = std::ranges::find_if(
      pieces, [](const LogPiece& piece) { return piece.is_sound(RecordKind::Keyframe); });
  if (std::any_of(pieces.begin(), first_keyframe, is_flawed)) {
    corrected->correct(0, spares.start());
    pieces = survey_log(*corrected, search);
  }
  Rebuild rebuild = Rebuilder(corrected, pieces, spares, options).run();

  const auto awaits_search = [](const LogPiece& piece) {
    return is_flawed(piece) && piece.kind &&
           piece.end_offset - piece.place.offset() > quickly_searched_bytes;
  };
  const bool is_whole = rebuild.world && !rebuild.has_lost_changes;
  if (is_whole || std::ranges::none_of(pieces, awaits_search)) return rebuild;
  search = {limits::max_record_bytes,
            limits::max_bit_search_bytes - quick_search().budget_bytes + search.budget_bytes};
  return Rebuilder(corrected, survey_log(*corrected, search), spares, options).run();
}

std::optional<protocol::RecordingHeaderT> corrected_header(std::shared_ptr<const InputFile> file) {
  const auto corrected = std::make_shared<CorrectedFile>(std::move(file));
  BitSearchLimits search = quick_search();
  if (!correct_header(*corrected, search)) return std::nullopt;
  try {
    return read_recording_header(corrected);
  } catch (const Error&) {
    return std::nullopt;
  }
}

WritingProgress writing_progress(std::shared_ptr<const InputFile> file) {
  CorrectedFile corrected(std::move(file));
  BitSearchLimits search = quick_search();
  const std::vector<LogPiece> pieces = survey_log(corrected, search);
  const auto first = std::ranges::find_if(pieces, is_past_header);
  if (first == pieces.end()) return WritingProgress::BrokenStart;
  if (first->kind != RecordKind::Keyframe || std::next(first) != pieces.end()) {
    return WritingProgress::PastStart;
  }
  return std::ranges::any_of(pieces, is_flawed) ? WritingProgress::BrokenStart
                                                : WritingProgress::Start;
}

}  // namespace reprise
