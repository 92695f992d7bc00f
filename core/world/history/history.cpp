#include "world/history/history.hpp"

#include "reprise/limits.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

void drop_batches(HistoryFrame& frame) {
  frame.builder.Clear();
  frame.batches.clear();
}

}  // namespace

void History::reset(WorldState& world, const HistoryOptions& options) {
  world.tracker.journal = nullptr;
  options_ = options;
  ring_.clear();
  ring_.resize(options.ticks == 0 ? 0 : options.ticks + 1);
  first_ = end_ = confirmed_tick = world.tick;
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
  std::unique_ptr<HistoryFrame>& frame = ring_[world.tick % ring_.size()];
  if (!frame) {
    frame = std::make_unique<HistoryFrame>();
    // A table's -0.0 equals the default 0.0, and would otherwise be dropped.
    frame->builder.ForceDefaults(true);
  }
  frame->checkpoint.save(world);
  frame->changed = changed_;
  changed_.clear();
  drop_batches(*frame);
  frame->events_exported = false;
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

void History::note_batch(const WorldState& world,
                         std::span<const protocol::Command* const> commands,
                         protocol::BatchSource source) {
  has_commands_ = true;
  if (ring_.empty()) return;
  changed_.insert(changed_.end(), world.changed.begin(), world.changed.end());
  if (!defers()) return;
  HistoryFrame& frame = at(world.tick);
  std::vector<flatbuffers::Offset<protocol::Command>> copies;
  copies.reserve(commands.size());
  for (const protocol::Command* command : commands) {
    protocol::CommandT object;
    command->UnPackTo(&object);
    copies.push_back(protocol::Command::Pack(frame.builder, &object));
  }
  const auto list = frame.builder.CreateVector(copies);
  frame.batches.push_back(protocol::CreateBatch(frame.builder, list, source));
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

void History::rewind(WorldState& world, std::uint64_t tick) {
  world.changed.clear();
  if (tick == world.tick && !has_commands_) return;
  first_ = oldest_tick(world);
  restore(world, tick, nullptr);
  world.changed.assign(restorer_.changed().begin(), restorer_.changed().end());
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

std::size_t History::bytes() const {
  std::size_t bytes = capacity_bytes(ring_, changed_) + present_.bytes();
  for (const auto& frame : ring_) {
    if (!frame) continue;
    bytes += frame->checkpoint.bytes() + frame->builder.GetSize() +
             capacity_bytes(frame->changed, frame->batches, frame->events);
  }
  return bytes;
}

}  // namespace reprise
