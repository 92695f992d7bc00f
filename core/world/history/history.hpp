// The ring of checkpoints, and which of them the one state shows.
//
// Reading a past tick copies no world. The state is restored to that tick with an undo journal, and
// comes back to the present when that is next needed.
#pragma once

#include <memory>

#include "reprise/protocol/commands_generated.h"
#include "reprise/world_options.hpp"
#include "world/history/checkpoint.hpp"
#include "world/history/step_log.hpp"

namespace reprise {

class World;

/// One tick of the ring.
struct HistoryFrame {
  Checkpoint checkpoint;
  /// Of the step from this tick, if the history defers.
  StepLog log;
  /// Since the tick before, with repeats, and without those that are awake.
  GrowingList<Id> changed;
  /// The batches applied to this tick, until they are confirmed.
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<protocol::Batch>> batches;
  /// The facade makes these when they are first asked for.
  std::shared_ptr<const World> view;
  std::vector<protocol::EventT> events;
  bool events_exported = false;
  /// The most that `builder` has held, since it keeps that memory.
  std::size_t builder_bytes = 0;
  /// What the frame has put into the history's total.
  std::size_t counted_bytes = 0;

  std::size_t bytes() const;
};

/// A step of the future that a rewind has undone.
struct ReplacedStep {
  /// The checkpoints before and after it.
  const Checkpoint *start = nullptr, *end = nullptr;
  /// Those of `start`, which may have given them away.
  std::span<const Patch> start_patches;
  const StepLog* log = nullptr;
  /// Whether it is from the tick that was rewound to, where the two futures part.
  bool is_first = false;
};

/// What a step has of its world's history. Any of the pointers may be null.
struct StepHistory {
  /// The present tick's checkpoint, and the log to write.
  const Checkpoint* start = nullptr;
  StepLog* log = nullptr;
  /// Whether the step is from a tick that a rewind has undone.
  bool redoes = false;
  ReplacedStep replaced;
  /// For the step to fill in.
  TakenContacts* taken = nullptr;
};

class History {
 public:
  /// The state must show the present.
  void reset(WorldState& world, const HistoryOptions& options);
  const HistoryOptions& options() const { return options_; }
  bool defers() const { return options_.confirming == Confirming::OnRequest; }

  /// Null for the present. Otherwise the frame must be in the ring.
  void switch_to(WorldState& world, const HistoryFrame* frame) {
    if (frame != nullptr && frame->checkpoint.tick == present_tick(world) && !has_commands_)
      frame = nullptr;
    if (frame != current_) change_current(world, frame);
  }
  /// What a reader can have without `switch_to`. Null if the state is already what it asks for.
  const Checkpoint* stored_checkpoint(const HistoryFrame* frame) const {
    if (frame == current_) return nullptr;
    return frame != nullptr ? &frame->checkpoint : &present_;
  }
  std::uint64_t present_tick(const WorldState& world) const {
    return current_ != nullptr ? present_.tick : world.tick;
  }
  std::uint64_t oldest_tick(const WorldState& world) const;
  /// Of the ticks from the oldest on, only the present one may lack its checkpoint.
  bool holds(std::uint64_t tick) const { return tick < end_; }
  HistoryFrame& at(std::uint64_t tick) { return *ring_[tick % ring_.size()]; }
  /// Whether a batch has been applied since the present tick's checkpoint.
  bool has_commands() const { return has_commands_; }

  // These need the state to show the present.

  /// Must come before each change. Does nothing if the present tick has its checkpoint.
  void save(WorldState& world);
  /// Saves, and throws if the tick can keep no more batches.
  void before_batch(WorldState& world) {
    if (ring_.empty()) return;
    save(world);
    check_room(world);
  }
  /// If `packed` is not empty, it holds the commands and nothing else, is aligned to 8 bytes at
  /// both ends, and is copied as it is.
  void note_batch(const WorldState& world, std::span<const protocol::Command* const> commands,
                  protocol::BatchSource source, std::span<const std::uint8_t> packed) {
    has_commands_ = true;
    if (!ring_.empty()) keep_batch(world, commands, source, packed);
  }
  /// Follows `save`. Only with `Redo::WhatChanged` does it have a log and a step to compare with.
  StepHistory for_step(const WorldState& world, Redo redo);
  void note_step(const WorldState& world);
  /// To a tick in the ring. Lists in the state's `changed` the bodies that may differ.
  void rewind(WorldState& world, std::uint64_t tick, Redo redo);
  /// Has the steps until the next rewind compute everything.
  void forget_future() { future_end_ = 0; }

  /// Takes constant time, since only the latest frame grows without a `recount`.
  std::size_t bytes() const;
  /// Must follow a change to the size of a frame that is not the latest.
  void recount(HistoryFrame& frame);
  /// Frees frames before the tick `confirmed`, oldest first, until at most `max_bytes` are held.
  void trim(WorldState& world, std::uint64_t confirmed, std::size_t max_bytes);

  /// Has a meaning only while the history defers.
  std::uint64_t confirmed_tick = 0;

 private:
  void check_room(const WorldState& world);
  void keep_batch(const WorldState& world, std::span<const protocol::Command* const> commands,
                  protocol::BatchSource source, std::span<const std::uint8_t> packed);
  void change_current(WorldState& world, const HistoryFrame* frame);
  void restore(WorldState& world, std::uint64_t tick, Journal* undo);
  /// Before a rewind to an earlier tick.
  void keep_future(WorldState& world, std::uint64_t tick, Redo redo);
  bool has_future(const WorldState& world) const { return world.tick + 1 < future_end_; }
  /// Null if there is none.
  HistoryFrame* latest() const;
  /// Takes a tick's frame out of the ring, and makes it the spare one.
  void retire(std::uint64_t tick);

  HistoryOptions options_;
  /// By tick, round and round. Empty without a history.
  std::vector<std::unique_ptr<HistoryFrame>> ring_;
  /// The ring holds checkpoints from `first_` up to but not including `end_`.
  std::uint64_t first_ = 0, end_ = 0;
  /// The frames from `end_` up to here were left by rewinds.
  std::uint64_t abandoned_end_ = 0;
  /// Those up to here still hold the future that the last rewind, to `fork_`, has undone.
  std::uint64_t future_end_ = 0, fork_ = 0;
  /// Has that future's log of the present tick, and after the fork its checkpoint too.
  std::unique_ptr<HistoryFrame> replaced_;
  /// Of the last step, until its checkpoint is saved.
  TakenContacts taken_;
  /// Whether the latest checkpoint has the patches of the one that it replaced.
  bool patches_given_ = false;
  /// The next frame to use, so that a history which is trimmed on every tick allocates nothing.
  std::unique_ptr<HistoryFrame> spare_;
  /// Whether the last `trim` left too little room to grow.
  bool at_byte_limit_ = false;
  /// The sum of the `counted_bytes` of all frames.
  std::size_t frame_bytes_ = 0;
  bool has_commands_ = false;
  /// For the next frame.
  GrowingList<Id> changed_;

  const HistoryFrame* current_ = nullptr;
  /// While another frame is shown.
  Checkpoint present_;
  Restorer restorer_;
  std::vector<const Journal*> journals_;
};

}  // namespace reprise
