// The part of reprise::World that goes back in time.
#include "math/float_mode.hpp"
#include "reprise/limits.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

void check_in_ring(const WorldCore& core, std::uint64_t tick) {
  const std::uint64_t oldest = core.history.oldest_tick(*core.state);
  const std::uint64_t present = core.history.present_tick(*core.state);
  if (tick > present) {
    refuse("tick", std::to_string(tick) + " is after the present tick, " + std::to_string(present));
  }
  if (core.history.options().ticks == 0 && (tick < present || core.history.has_commands()))
    refuse("tick", "cannot be gone back to, since the world keeps no history", ErrorCode::NotFound);
  if (tick < oldest) {
    refuse("tick",
           std::to_string(tick) + " is outside the ring of checkpoints, which holds ticks " +
               std::to_string(oldest) + " to " + std::to_string(present),
           ErrorCode::NotFound);
  }
}

const World& view_of_tick(WorldCore& core, std::uint64_t tick) {
  History& history = core.history;
  if (history.options().ticks == 0) return WorldAccess::view(core, nullptr);
  if (!history.holds(tick)) {
    history.switch_to(*core.state, nullptr);
    history.save(*core.state);
  }
  return WorldAccess::view(core, &history.at(tick));
}

[[noreturn, gnu::noinline]] void refuse_while_held() {
  refuse("", "a match holds this world, so it changes only through the match", ErrorCode::InUse);
}

void report_batches(WorldCore& core, std::uint64_t tick) {
  HistoryFrame& frame = core.history.at(tick);
  std::vector<const protocol::Command*> commands;
  for (std::size_t i = 0; i < frame.batches.size() && core.observer != nullptr; ++i) {
    const auto* batch = flatbuffers::GetTemporaryPointer(frame.builder, frame.batches[i]);
    commands.assign(batch->commands()->begin(), batch->commands()->end());
    core.observer->on_commands(WorldAccess::view(core, &frame), commands, batch->source());
  }
}

}  // namespace

WorldState& WorldCore::state_to_change() {
  if (held_by_match) refuse_while_held();
  history.switch_to(*state, nullptr);
  players_copied = false;
  return *state;
}

WorldState& WorldCore::state_to_drive() {
  if (in_rules) refuse("", "rules may only read the world and give commands", ErrorCode::InUse);
  return state_to_change();
}

const World& WorldAccess::view(WorldCore& core, HistoryFrame* frame) {
  std::shared_ptr<const World>& view = frame != nullptr ? frame->view : core.present_view;
  if (!view) {
    view = std::make_shared<World>(
        World(std::make_unique<World::Parts>(World::Parts{nullptr, &core, frame})));
  }
  return *view;
}

void confirm_ticks(WorldCore& core, std::uint64_t tick) {
  while (core.history.confirmed_tick < tick) {
    // First, so that an observer which throws is not told of anything twice.
    const std::uint64_t reached = ++core.history.confirmed_tick;
    report_batches(core, reached - 1);
    if (core.observer != nullptr) core.observer->on_step(view_of_tick(core, reached));
  }
}

void World::set_history(const HistoryOptions& options) {
  WorldCore& core = *parts_->core;
  const std::uint64_t present = core.state_to_drive().tick;
  check_count("ticks", options.ticks, options.confirming == Confirming::OnRequest ? 1 : 0,
              limits::max_history_ticks);
  if (core.history.defers()) {
    confirm_ticks(core, present);
    if (core.history.has_commands()) report_batches(core, present);
  }
  core.history.reset(core.state_to_drive(), options);
}

HistoryOptions World::history() const { return parts_->core->history.options(); }

std::uint64_t World::oldest_tick() const {
  return parts_->core->history.oldest_tick(*parts_->core->state);
}

std::uint64_t World::confirmed_tick() const {
  const History& history = parts_->core->history;
  return history.defers() ? history.confirmed_tick : history.present_tick(*parts_->core->state);
}

void World::rewind(std::uint64_t tick) {
  WorldCore& core = *parts_->core;
  WorldState& state = core.state_to_drive();
  check_in_ring(core, tick);
  if (tick < confirmed_tick()) {
    refuse("tick",
           std::to_string(tick) + " is below the confirmed tick, " +
               std::to_string(confirmed_tick()) +
               (core.history.defers() ? "" : "; this world confirms each tick as it steps"));
  }
  if (!core.history.defers() && core.history.has_commands())
    refuse("tick", "has commands that are final, since this world confirms each tick as it steps");
  const StandardFloatMode mode;
  core.history.rewind(state, tick, core.options.redo);
  core.stepped = true;
  core.events_exported = false;
}

RedoStatistics World::redo_statistics() const { return parts_->core->plan.statistics(); }

void World::confirm(std::uint64_t tick) {
  WorldCore& core = *parts_->core;
  core.state_to_drive();
  if (tick <= confirmed_tick()) return;
  check_in_ring(core, tick);
  confirm_ticks(core, tick);
}

const World& World::at(std::uint64_t tick) const {
  WorldCore& core = *parts_->core;
  // A peer that has just joined, or a replay, has no such past.
  if (core.in_rules) refuse("tick", "rules may read only the present", ErrorCode::InUse);
  check_in_ring(core, tick);
  return view_of_tick(core, tick);
}

const World& World::confirmed() const {
  return parts_->frame == nullptr && parts_->core->history.defers() ? at(confirmed_tick()) : *this;
}

void World::save_checkpoint() { parts_->core->history.save(parts_->state()); }

std::size_t World::history_bytes() const { return parts_->core->history.bytes(); }

std::size_t World::trim_history(std::size_t max_bytes) {
  WorldCore& core = *parts_->core;
  if (core.in_rules)
    refuse("", "rules may only read the world and give commands", ErrorCode::InUse);
  const StandardFloatMode mode;
  core.history.trim(*core.state, confirmed_tick(), max_bytes);
  return history_bytes();
}

}  // namespace reprise
