// A tick's batches are stored with the step that follows them, so the cursor reads one Tick record
// ahead. A fault met there is kept until someone needs what lies past it.

#include "reprise/replay/recording_cursor.hpp"

#include <utility>

#include "recording/run_reader.hpp"
#include "recording/stored_states.hpp"

namespace reprise {

class RecordingCursor::Walk {
 public:
  Walk(Recording source, const RunKeyframe& start)
      : recording(std::move(source)),
        tick(start.entry.key()),
        run_(recording.run()),
        stores_states_(recording.header().stores_states),
        reader_(run_, start) {
    const RunEntry entry = reader_.next().value();
    hash = entry.hash;
    hold(entry);
    read_ahead();
  }

  bool next() {
    if (!require_next()) return false;
    previous_step_.swap(next_step_);
    next_step_.clear();
    ++tick;
    hash = step().hash();
    if (stores_states_) {
      StoredStates& base = states();
      if (handover_) base.reset(handover_->table());
      base.add(*step().states());
    }
    keyframe.reset();
    handover_.reset();
    commands_.clear();
    batches.clear();
    read_ahead();
    return true;
  }

  /// Returns whether there is another tick, and throws if it cannot be reached.
  bool require_next() const {
    if (tick == recording.last_tick()) return false;
    throw_deferred_fault();
    if (next_step_.empty()) throw RecordingFault(run_.fault_after(segment()).value());
    return true;
  }

  std::size_t segment() const { return reader_.segment(); }

  void throw_deferred_fault() const {
    if (fault_) throw RecordingFault(*fault_);
  }

  bool has_states() const { return keyframe || stores_states_; }

  /// Unpacks a keyframe's bodies only for a reader that wants them.
  StoredStates& states() {
    if (keyframe && !std::exchange(keyframe_in_states_, true)) states_.reset(keyframe->table());
    return states_;
  }

  /// Returns the record of the step that led to this tick. There is none at the keyframe where the
  /// cursor began.
  const protocol::TickRecord& step() const {
    return *flatbuffers::GetSizePrefixedRoot<protocol::TickRecord>(previous_step_.data());
  }

  Recording recording;
  std::uint64_t tick;
  std::uint64_t hash = 0;
  std::vector<const protocol::Batch*> batches;
  std::optional<Keyframe> keyframe;
  std::optional<Keyframe> closing_keyframe;

 private:
  void read_ahead() {
    try {
      while (const std::optional<RunEntry> entry = reader_.next()) {
        hold(*entry);
        if (entry->kind == protocol::RecordKind::Tick) return;
      }
      const RunSegment& last = run_.segments[segment()];
      if (tick == last.last_tick) return;
      fault_ = run_.located(
          segment(),
          RecordingFault::damage(last.outline->end_offset, "the ticks end before the index says"));
    } catch (const RecordingFault& fault) {
      fault_ = fault;
    }
  }

  void hold(const RunEntry& entry) {
    const std::span<const std::uint8_t> payload = entry.payload;
    if (entry.keyframe != nullptr) {
      Keyframe held = {{payload.begin(), payload.end()}, entry.place.offset(), segment()};
      if (entry.is_handover && !batches.empty()) closing_keyframe = held;
      (entry.is_handover ? handover_
       : entry.closing   ? closing_keyframe
                         : keyframe) = std::move(held);
      if (!entry.is_handover && !entry.closing) keyframe_in_states_ = false;
    } else if (entry.kind == protocol::RecordKind::Commands) {
      closing_keyframe.reset();
      hold_batches<protocol::CommandsRecord>(
          commands_.emplace_back(payload.begin(), payload.end()));
    } else if (entry.kind == protocol::RecordKind::Tick) {
      closing_keyframe.reset();
      next_step_.assign(payload.begin(), payload.end());
      hold_batches<protocol::TickRecord>(next_step_);
    }
  }

  template <class Table>
  void hold_batches(const Bytes& record) {
    const BatchList* list = flatbuffers::GetSizePrefixedRoot<Table>(record.data())->batches();
    if (list == nullptr) return;
    for (const protocol::Batch* batch : *list) batches.push_back(batch);
  }

  const RunOutline& run_;
  bool stores_states_;
  RunReader reader_;
  /// The first keyframe of a segment that began at this tick.
  std::optional<Keyframe> handover_;
  /// The Tick records before and after this tick, and the Commands records between them.
  Bytes previous_step_;
  Bytes next_step_;
  std::vector<Bytes> commands_;
  StoredStates states_;
  bool keyframe_in_states_ = false;
  std::optional<RecordingFault> fault_;
};

RecordingCursor::RecordingCursor(Recording recording, std::uint64_t tick) {
  recording.require_tick(tick);
  const RunKeyframe start = recording.run().keyframe_for(tick);
  walk_ = std::make_unique<Walk>(std::move(recording), start);
  while (walk_->tick < tick) walk_->next();
}

RecordingCursor::RecordingCursor(Recording recording, const RunKeyframe& start)
    : walk_(std::make_unique<Walk>(std::move(recording), start)) {}

RecordingCursor::RecordingCursor(RecordingCursor&&) noexcept = default;
RecordingCursor& RecordingCursor::operator=(RecordingCursor&&) noexcept = default;
RecordingCursor::~RecordingCursor() = default;

bool RecordingCursor::next() { return walk_->next(); }

void RecordingCursor::seek(std::uint64_t tick) {
  recording().require_tick(tick);
  if (!steps_to(tick)) *this = RecordingCursor(recording(), tick);
  while (walk_->tick < tick) walk_->next();
}

bool RecordingCursor::steps_to(std::uint64_t tick) const {
  const RunKeyframe start = recording().run().keyframe_for(tick);
  return tick >= walk_->tick && start.segment <= walk_->segment() &&
         start.entry.key() <= walk_->tick;
}

void RecordingCursor::require_next() const { walk_->require_next(); }

const Recording& RecordingCursor::recording() const { return walk_->recording; }

std::uint64_t RecordingCursor::tick() const { return walk_->tick; }

std::uint64_t RecordingCursor::hash() const { return walk_->hash; }

std::span<const protocol::Batch* const> RecordingCursor::batches() const {
  walk_->throw_deferred_fault();
  return walk_->batches;
}

const Keyframe* RecordingCursor::keyframe() const {
  return walk_->keyframe ? &*walk_->keyframe : nullptr;
}

const Keyframe* RecordingCursor::closing_keyframe() const {
  return walk_->closing_keyframe ? &*walk_->closing_keyframe : nullptr;
}

bool RecordingCursor::has_states() const { return walk_->has_states(); }

std::optional<std::uint64_t> RecordingCursor::digest() const {
  if (!has_states()) return std::nullopt;
  return walk_->keyframe ? walk_->keyframe->table().digest() : walk_->step().states()->digest();
}

std::vector<protocol::BodyState> RecordingCursor::bodies() const {
  return has_states() ? walk_->states().bodies() : std::vector<protocol::BodyState>();
}

std::string_view RecordingCursor::body_name(Id id) const {
  return has_states() ? walk_->states().name(id) : std::string_view();
}

std::vector<protocol::EventT> RecordingCursor::events() const {
  if (!has_states()) return {};
  const auto* stored =
      walk_->keyframe ? walk_->keyframe->table().events() : walk_->step().states()->events();
  std::vector<protocol::EventT> unpacked(flatbuffers::VectorLength(stored));
  for (flatbuffers::uoffset_t i = 0; i < unpacked.size(); ++i)
    stored->Get(i)->UnPackTo(&unpacked[i]);
  return unpacked;
}

}  // namespace reprise
