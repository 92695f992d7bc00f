// What is behind reprise::World, for the rest of the core and its tests.
#pragma once

#include "reprise/saved_states.hpp"
#include "reprise/world.hpp"
#include "world/history/history.hpp"
#include "world/history/redo_plan.hpp"
#include "world/snapshots/snapshot.hpp"

namespace reprise {

/// What a world shares with the views of its ticks.
struct WorldCore {
  WorldOptions options;
  std::unique_ptr<WorldState> state;
  History history;
  RedoPlan plan;
  SavedStates saved_states;
  WorldObserver* observer = nullptr;
  /// The last change was a step or a rewind, so every awake body has changed too.
  bool stepped = false;
  /// The present's events in their public form, made when first asked for.
  std::vector<protocol::EventT> events;
  bool events_exported = false;
  /// The present's, in a copy that outlasts a look at another tick.
  GrowingList<Player> players;
  bool players_copied = false;
  /// Of the present, for a view that is asked for it.
  std::shared_ptr<const World> present_view;
  /// A match holds the world, and is not the caller.
  bool held_by_match = false;
  bool in_rules = false;
  /// The copy that the rules work on.
  Bytes rules_memory;
  /// Of those accepted. It never goes back.
  std::uint64_t batch_count = 0;

  /// Gives a frame's tick state, or for null the present's, without restoring the world to it.
  const TickState& tick_state(const HistoryFrame* frame) const {
    if (const Checkpoint* stored = history.stored_checkpoint(frame)) return *stored;
    return *state;
  }
  /// The present, for a change that only the world's holder may make.
  WorldState& state_to_change();
  /// The same for one that rules may not make.
  WorldState& state_to_drive();
};

struct World::Parts {
  /// Null in a view.
  std::unique_ptr<WorldCore> owned;
  WorldCore* core = nullptr;
  /// Null for the present.
  HistoryFrame* frame = nullptr;

  /// Showing this world's tick.
  WorldState& state() const {
    core->history.switch_to(*core->state, frame);
    return *core->state;
  }
};

struct WorldAccess {
  static WorldState& state(const World& world) { return world.parts_->state(); }
  static WorldCore& core(const World& world) { return *world.parts_->core; }
  /// The one door. `packed` is empty, or is as `History::note_batch` takes it.
  static void apply(World& world, std::span<const protocol::Command* const> commands,
                    protocol::BatchSource source, std::span<const std::uint8_t> packed);
  /// The same for a command in the form of C.
  static void give(World& world, std::uint32_t action, const void* command,
                   protocol::BatchSource source);
  /// Answers a query in the form of C.
  static const reprise_query_result_t* ask(const World& world, const protocol::Query& query,
                                           plain::Scratch& scratch);
  /// Of a frame, or for null of the present.
  static const World& view(WorldCore& core, HistoryFrame* frame);
};

/// Shows the observer all that led to a tick in the ring.
void confirm_ticks(WorldCore& core, std::uint64_t tick);

}  // namespace reprise
