#include "viewer/playback.hpp"

#include <algorithm>

#include "reprise/limits.hpp"

namespace reprise::view {

Playback::Playback(Recording recording, ReplayOptions options)
    : recording_(std::move(recording)),
      options_(std::move(options)),
      keyframes_(recording_.keyframe_ticks()) {
  for (const RecordingGap& gap : recording_.gaps()) gap_ends_.push_back(gap.next_tick);
  if (!recording_.replayable() && !stores_states() && !options_.resimulate) {
    throw Error(ErrorCode::VersionMismatch, "",
                "is of another simulation revision or precision and stores no states, so this "
                "build would show another match; --resimulate shows that one");
  }
  // Stored states stay correct even where the simulated world, which supplies the shapes, has
  // diverged from them.
  options_.resimulate |= stores_states();
  seek(recording_.first_tick());
  const protocol::SettingsRecord* settings = cursor().keyframe()->table().settings();
  tick_rate_ = settings != nullptr ? settings->tick_rate() : 0;
  if (!(tick_rate_ >= limits::min_tick_rate_hz && tick_rate_ <= limits::max_tick_rate_hz)) {
    throw Error(ErrorCode::Damaged, "", "its tick rate is out of range");
  }
}

std::uint64_t Playback::keyframe_for(std::uint64_t tick) const {
  recording_.require_tick(tick);
  return *std::prev(std::ranges::upper_bound(keyframes_, tick));
}

std::uint64_t Playback::start_for(std::uint64_t tick) const {
  const std::uint64_t keyframe = keyframe_for(tick);
  if (!replay_ && !stored_) return keyframe;
  return cursor().tick() > tick ? keyframe : std::max(keyframe, cursor().tick());
}

void Playback::seek(std::uint64_t tick) {
  const std::uint64_t start = start_for(tick);
  // The two sides of a gap may share a tick, and only the later one leads on from there.
  const bool resumes = std::ranges::binary_search(gap_ends_, start);
  if ((!replay_ && !stored_) || cursor().tick() != start || resumes) {
    replay_.reset();
    stored_.reset();
    layout_.reset();
    if (recording_.replayable() || !stores_states()) {
      replay_.emplace(recording_, start, options_);
    } else {
      stored_.emplace(recording_, start);
      layout_ = Layout::of(stored_->keyframe()->table(), nullptr);
    }
  }
  while (cursor().tick() < tick) next();
}

bool Playback::next() {
  try {
    if (stored_) {
      const bool moved = stored_->next();
      if (const Keyframe* key = stored_->keyframe()) layout_ = Layout::of(key->table(), nullptr);
      return moved;
    }
    for (const protocol::Batch* batch : cursor().batches()) {
      for (std::uint32_t i = 0; i < flatbuffers::VectorLength(batch->commands()); ++i) {
        if (changes_layout(*batch->commands()->Get(i))) layout_.reset();
      }
    }
    if (!replay_->next()) return false;
    for (const protocol::EventT& event : replay_->world().events()) {
      if (event.kind == protocol::EventKind::JointBreak) layout_.reset();
    }
    // A character may take its new height many ticks after the command.
    for (const auto& [id, height] : character_heights_) {
      const auto character = replay_->world().character(id);
      if (character && character->height != height) layout_.reset();
    }
    return true;
  } catch (const Error&) {
    replay_.reset();
    stored_.reset();
    throw;
  }
}

std::uint64_t Playback::hash() const {
  return stores_states() ? cursor().hash() : replay_->world().hash();
}

std::vector<protocol::BodyState> Playback::bodies() const {
  return stores_states() ? cursor().bodies() : replay_->world().bodies();
}

std::vector<protocol::EventT> Playback::events() const {
  if (stores_states()) return cursor().events();
  const std::span<const protocol::EventT> events = replay_->world().events();
  return {events.begin(), events.end()};
}

std::shared_ptr<const Layout> Playback::layout() {
  if (!layout_) {
    const Bytes whole = replay_->world().snapshot_without_geometry();
    const protocol::Snapshot& snapshot = *protocol::GetSizePrefixedSnapshot(whole.data());
    layout_ = Layout::of(snapshot, &replay_->world());
    character_heights_.clear();
    for (std::uint32_t i = 0; i < flatbuffers::VectorLength(snapshot.characters()); ++i) {
      const Id id = snapshot.characters()->Get(i)->body();
      if (const auto character = replay_->world().character(id))
        character_heights_[id] = character->height;
    }
    for (const protocol::GeometryRecord* record : *layout_->table().geometry())
      geometry_ticks_[record->content_hash()] = cursor().tick();
  }
  return layout_;
}

Bytes Playback::geometry_data(std::uint64_t content_hash) {
  try {
    return recording_.geometry_data(content_hash);
  } catch (const RecordingFault&) {
    // The file has no record of what a command made and another destroyed between two keyframes.
    if (!geometry_ticks_.contains(content_hash)) throw;
  }
  seek(geometry_ticks_[content_hash]);
  return replay_->world().geometry_data(content_hash);
}

const World* Playback::world() const {
  return replay_ && (replay_->faithful() || !stores_states()) ? &replay_->world() : nullptr;
}

}  // namespace reprise::view
