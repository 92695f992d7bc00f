#include "world/history/history.hpp"

#include "reprise/limits.hpp"
#include "reprise/plain/list.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

std::unique_ptr<HistoryFrame> make_frame() {
  auto frame = std::make_unique<HistoryFrame>();
  // A table's -0.0 equals the default 0.0, and would otherwise be dropped.
  frame->builder.ForceDefaults(true);
  return frame;
}

void drop_batches(HistoryFrame& frame) {
  frame.builder.Clear();
  frame.batches.clear();
}

/// The patches that were not taken stay behind as waste, until there is too much of it.
bool is_worth_giving(const TakenContacts& taken, const HistoryFrame& donor) {
  return 3 * taken.patch_count() > 2 * donor.checkpoint.patches.size();
}

}  // namespace

std::size_t HistoryFrame::bytes() const {
  return checkpoint.bytes() + log.bytes() + builder_bytes +
         capacity_bytes(changed, batches, events);
}

void History::reset(WorldState& world, const HistoryOptions& options) {
  world.tracker.journal = nullptr;
  options_ = options;
  ring_.clear();
  ring_.resize(options.ticks == 0 ? 0 : options.ticks + 1);
  first_ = end_ = abandoned_end_ = confirmed_tick = world.tick;
  future_end_ = 0;
  spare_.reset();
  replaced_.reset();
  taken_.clear();
  at_byte_limit_ = false;
  frame_bytes_ = 0;
  has_commands_ = false;
  changed_.clear();
  present_ = {};
}

std::uint64_t History::oldest_tick(const WorldState& world) const {
  const std::uint64_t tick = present_tick(world);
  return std::max(first_, tick - std::min<std::uint64_t>(tick, options_.ticks));
}

void History::save(WorldState& world) {
  if (ring_.empty() || end_ > world.tick) return;
  if (HistoryFrame* finished = latest()) recount(*finished);
  std::unique_ptr<HistoryFrame>& frame = ring_[world.tick % ring_.size()];
  patches_given_ =
      replaced_ && world.tick < future_end_ && frame && is_worth_giving(taken_, *frame);
  if (replaced_ && (has_future(world) || patches_given_)) frame.swap(replaced_);
  if (!frame) frame = spare_ ? std::move(spare_) : make_frame();
  if (patches_given_) {
    const PatchDonor donor{replaced_->checkpoint, taken_};
    frame->checkpoint.save(world, &donor);
    recount(*replaced_);
  } else {
    frame->checkpoint.save(world);
  }
  taken_.clear();
  if (is_oversized(frame->log.bytes(), world)) frame->log = {};
  frame->changed = changed_;
  changed_.clear();
  drop_batches(*frame);
  frame->events_exported = false;
  recount(*frame);
  first_ = oldest_tick(world);
  end_ = world.tick + 1;
}

void History::check_room(const WorldState& world) {
  if (!defers() || at(world.tick).builder.GetSize() <= limits::max_unconfirmed_command_bytes)
    return;
  refuse("commands",
         "this tick has its limit of " + std::to_string(limits::max_unconfirmed_command_bytes) +
             " bytes of unconfirmed commands; step or rewind first",
         ErrorCode::LimitExceeded);
}

void History::keep_batch(const WorldState& world,
                         std::span<const protocol::Command* const> commands,
                         protocol::BatchSource source, std::span<const std::uint8_t> packed) {
  changed_.insert(changed_.end(), world.changed.begin(), world.changed.end());
  if (!defers()) return;
  HistoryFrame& frame = at(world.tick);
  plain::List<flatbuffers::Offset<protocol::Command>> copies;
  copies.reserve(commands.size());
  if (!packed.empty()) {
    frame.builder.Align(8);
    frame.builder.PushBytes(packed.data(), packed.size());
  }
  for (const protocol::Command* command : commands) {
    if (!packed.empty()) {
      // A builder counts its offsets back from the end.
      const auto place = reinterpret_cast<const std::uint8_t*>(command) - packed.data();
      copies.emplace_back(frame.builder.GetSize() - flatbuffers::uoffset_t(place));
      continue;
    }
    protocol::CommandT object;
    command->UnPackTo(&object);
    copies.push_back(protocol::Command::Pack(frame.builder, &object));
  }
  const auto list = frame.builder.CreateVector(copies.data(), copies.size());
  frame.batches.push_back(protocol::CreateBatch(frame.builder, list, source));
  frame.builder_bytes = std::max<std::size_t>(frame.builder_bytes, frame.builder.GetSize());
}

StepHistory History::for_step(const WorldState& world, Redo redo) {
  StepHistory history{.redoes = has_future(world)};
  if (!defers() || redo == Redo::Everything) return history;
  HistoryFrame& frame = at(world.tick);
  history.start = &frame.checkpoint;
  history.log = &frame.log;
  if (!history.redoes) return history;
  const bool is_first = world.tick == fork_;
  const Checkpoint& start = is_first ? frame.checkpoint : replaced_->checkpoint;
  history.replaced = {&start, &at(world.tick + 1).checkpoint,
                      patches_given_ ? frame.checkpoint.patches : start.patches, &replaced_->log,
                      is_first};
  history.taken = &taken_;
  return history;
}

void History::note_step(const WorldState& world) {
  has_commands_ = false;
  if (!ring_.empty()) changed_.insert(changed_.end(), world.changed.begin(), world.changed.end());
}

void History::restore(WorldState& world, std::uint64_t tick, Journal* undo) {
  journals_.clear();
  for (std::uint64_t later = tick; later < end_; ++later)
    journals_.push_back(&at(later).checkpoint.journal);
  restorer_.restore(world, at(tick).checkpoint, journals_, undo);
}

void History::keep_future(WorldState& world, std::uint64_t tick, Redo redo) {
  if (redo == Redo::WhatChanged) {
    // The last step's contacts are in the present's checkpoint.
    save(world);
    if (!replaced_) replaced_ = make_frame();
    std::swap(at(tick).log, replaced_->log);
    recount(at(tick));
    recount(*replaced_);
  }
  fork_ = tick;
  future_end_ = world.tick + 1;
}

void History::rewind(WorldState& world, std::uint64_t tick, Redo redo) {
  if (tick < world.tick) keep_future(world, tick, redo);
  world.changed.clear();
  if (tick == world.tick && !has_commands_) return;
  recount(*latest());
  first_ = oldest_tick(world);
  abandoned_end_ = std::max(abandoned_end_, world.tick + 1);
  restore(world, tick, nullptr);
  world.changed.assign(restorer_.changed().begin(), restorer_.changed().end());
  for (const Id id : world.changed) tell_trackers(world, id);
  HistoryFrame& frame = at(tick);
  frame.checkpoint.journal.clear();
  frame.checkpoint.resume(world);
  drop_batches(frame);
  end_ = tick + 1;
  has_commands_ = false;
  changed_.clear();
}

void History::change_current(WorldState& world, const HistoryFrame* frame) {
  if (current_ != nullptr) {
    const Journal* undo = &present_.journal;
    restorer_.restore(world, present_, {&undo, 1}, nullptr);
    at(end_ - 1).checkpoint.resume(world);
  } else {
    present_.save(world);
  }
  current_ = frame;
  if (frame == nullptr) return;
  present_.journal.clear();
  restore(world, frame->checkpoint.tick, &present_.journal);
}

HistoryFrame* History::latest() const {
  return end_ > first_ ? ring_[(end_ - 1) % ring_.size()].get() : nullptr;
}

void History::recount(HistoryFrame& frame) {
  frame_bytes_ -= frame.counted_bytes;
  frame.counted_bytes = frame.bytes();
  frame_bytes_ += frame.counted_bytes;
}

std::size_t History::bytes() const {
  const HistoryFrame* growing = latest();
  return capacity_bytes(ring_, changed_) + present_.bytes() + frame_bytes_ +
         (growing != nullptr ? growing->bytes() - growing->counted_bytes : 0);
}

void History::retire(std::uint64_t tick) {
  std::unique_ptr<HistoryFrame>& frame = ring_[tick % ring_.size()];
  if (!frame) return;
  if (spare_) frame_bytes_ -= spare_->counted_bytes;
  spare_ = std::move(frame);
  // The journal would otherwise keep destroyed geometry alive.
  spare_->checkpoint.journal.clear();
  recount(*spare_);
}

void History::trim(WorldState& world, std::uint64_t confirmed, std::size_t max_bytes) {
  const HistoryFrame* typical = latest();
  if (typical == nullptr) return;
  // Frames differ in size, so growing as soon as one might fit would often mean freeing it again.
  at_byte_limit_ =
      bytes() > max_bytes || (at_byte_limit_ && max_bytes - bytes() < 2 * typical->counted_bytes);
  const auto is_short = [&] { return bytes() > max_bytes || !spare_; };
  if (!at_byte_limit_ || !is_short()) return;
  forget_future();
  if (replaced_) frame_bytes_ -= std::exchange(replaced_, nullptr)->counted_bytes;
  for (; abandoned_end_ > end_; --abandoned_end_) retire(abandoned_end_ - 1);
  if (oldest_tick(world) >= confirmed) return;
  switch_to(world, nullptr);
  for (first_ = oldest_tick(world); first_ < confirmed && is_short(); ++first_) {
    // The latest frame takes the world's writes, so it must be one that stays.
    if (first_ + 1 == end_) save(world);
    retire(first_);
  }
}

}  // namespace reprise
