// A tick's batches are stored with the step that follows them, so the cursor reads one Tick record
// ahead. A fault met there is kept until someone needs what lies past it.

#include "reprise/replay/recording_cursor.hpp"

#include <utility>

#include "recording/recording_outline.hpp"
#include "recording/stored_states.hpp"

namespace reprise {

class RecordingCursor::Walk {
 public:
  Walk(Recording source, const protocol::IndexEntry& start)
      : recording(std::move(source)),
        tick(start.key()),
        outline_(recording.outline()),
        reader_(LogReader(outline_.file, start.place(), outline_.end_offset), outline_.header) {
    const std::optional<RecordingEntry> entry = reader_.next();
    if (!entry || entry->keyframe == nullptr || entry->tick != tick) {
      throw RecordingFault::damage(start.place().offset(),
                                   "the record is not the keyframe that the index names");
    }
    hash = entry->hash;
    hold(*entry);
    read_ahead();
  }

  bool next() {
    if (tick == outline_.last_tick) return false;
    throw_deferred_fault();
    previous_step_.swap(next_step_);
    ++tick;
    hash = step().hash();
    if (outline_.header.stores_states) states().add(*step().states());
    keyframe.reset();
    commands_.clear();
    batches.clear();
    read_ahead();
    return true;
  }

  void throw_deferred_fault() const {
    if (fault_) throw RecordingFault(*fault_);
  }

  bool has_states() const { return keyframe || outline_.header.stores_states; }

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
      while (const std::optional<RecordingEntry> entry = reader_.next()) {
        hold(*entry);
        if (entry->kind == protocol::RecordKind::Tick) return;
      }
      if (tick == outline_.last_tick) return;
      fault_ = RecordingFault::damage(outline_.end_offset, "the ticks end before the index says");
    } catch (const RecordingFault& fault) {
      fault_ = fault;
    }
  }

  void hold(const RecordingEntry& entry) {
    const std::span<const std::uint8_t> payload = entry.payload;
    if (entry.keyframe != nullptr) {
      (entry.closing ? closing_keyframe : keyframe) =
          Keyframe{{payload.begin(), payload.end()}, entry.place.offset()};
      if (!entry.closing) keyframe_in_states_ = false;
    } else if (entry.kind == protocol::RecordKind::Commands) {
      hold_batches<protocol::CommandsRecord>(
          commands_.emplace_back(payload.begin(), payload.end()));
    } else if (entry.kind == protocol::RecordKind::Tick) {
      if (entry.tick > outline_.last_tick) throw_damage(entry, "is past the recording's last tick");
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

  const RecordingOutline& outline_;
  RecordingReader reader_;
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
  const protocol::IndexEntry start = recording.outline().keyframe_for(tick);
  walk_ = std::make_unique<Walk>(std::move(recording), start);
  while (walk_->tick < tick) walk_->next();
}

RecordingCursor::RecordingCursor(RecordingCursor&&) noexcept = default;
RecordingCursor& RecordingCursor::operator=(RecordingCursor&&) noexcept = default;
RecordingCursor::~RecordingCursor() = default;

bool RecordingCursor::next() { return walk_->next(); }

void RecordingCursor::seek(std::uint64_t tick) {
  recording().require_tick(tick);
  if (tick < walk_->tick || recording().outline().keyframe_for(tick).key() > walk_->tick) {
    *this = RecordingCursor(recording(), tick);
  }
  while (walk_->tick < tick) walk_->next();
}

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
