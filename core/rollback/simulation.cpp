#include "rollback/simulation.hpp"

#include <algorithm>

#include "reprise/limits.hpp"
#include "world/facade/scoped_value.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

/// Lets the match itself change the world that it holds.
ScopedValue<bool> unlock(const World& world) {
  return {WorldAccess::core(world).held_by_match, false};
}

flatbuffers::Offset<protocol::Command> command_of_entry(flatbuffers::FlatBufferBuilder& builder,
                                                        const TimelineEntry& entry) {
  namespace p = protocol;
  if (entry.kind == EntryKind::Join) {
    const auto add = p::CreateAddPlayer(builder, entry.sender);
    return p::CreateCommand(builder, p::Action::AddPlayer, add.Union());
  }
  if (entry.kind == EntryKind::Leave) {
    const auto remove = p::CreateRemovePlayer(builder, entry.sender);
    return p::CreateCommand(builder, p::Action::RemovePlayer, remove.Union());
  }
  const auto held = builder.CreateVector(entry.input.held);
  const auto once = builder.CreateVector(entry.input.once);
  const auto input = p::CreateSetInput(builder, entry.sender, held, once);
  return p::CreateCommand(builder, p::Action::SetInput, input.Union());
}

}  // namespace

void check_match_settings(const protocol::MatchSettingsT& settings) {
  within("settings", [&] {
    const std::uint32_t history =
        check_count("history_ticks", settings.history_ticks, 1, limits::max_history_ticks);
    const std::uint32_t prediction = settings.max_prediction_ticks;
    if (prediction == 0 || prediction > history)
      refuse("max_prediction_ticks", "must be from 1 to history_ticks, " + std::to_string(history));
    if (settings.deadline_ticks >= prediction)
      refuse("deadline_ticks", "must be below max_prediction_ticks, " + std::to_string(prediction));
    if (settings.substitute > protocol::Substitute::MAX)
      refuse("substitute", "must be idle or repeat");
    check_count("max_lead_ticks", settings.max_lead_ticks, 1, limits::max_lead_ticks);
    check_count("input_delay_ticks", settings.input_delay_ticks, 0, settings.max_lead_ticks);
    check_count("max_scheduled_batches", settings.max_scheduled_batches, 0,
                limits::max_scheduled_batches);
    check_count("check_interval_ticks", settings.check_interval_ticks, 1, limits::max_lead_ticks);
    check_count("event_slack_ticks", settings.event_slack_ticks, 0, limits::max_event_slack_ticks);
  });
}

void Simulation::hold(World& world, const protocol::MatchSettingsT& settings) {
  world.set_history({settings.history_ticks, Confirming::OnRequest});
  release();
  world_ = &world;
  WorldAccess::core(world).held_by_match = holding_ = true;
  settings_ = settings;
  timeline = {};
  timeline.forget_before(world.tick());
  applied_ = 0;
  refused_.clear();
  failure_.reset();
  result_ = world.game().result;
  events_.restart(world.tick(), settings.event_slack_ticks);
  // No later tick will settle what a peer had predicted before it rejoined.
  if (result_) events_.cancel_orphans(update_.events);
}

void Simulation::release() {
  if (std::exchange(holding_, false)) WorldAccess::core(*world_).held_by_match = false;
}

void Simulation::apply_entry(const TimelineEntry& entry) {
  if (entry.batch.empty()) {
    builder_.Clear();
    builder_.Finish(command_of_entry(builder_, entry));
    commands_.assign(1, flatbuffers::GetRoot<protocol::Command>(builder_.GetBufferPointer()));
  } else {
    const auto* list =
        flatbuffers::GetSizePrefixedRoot<protocol::Batch>(entry.batch.data())->commands();
    commands_.resize(size_of(list));
    for (Index i = 0; i < commands_.size(); ++i) commands_[i] = list->Get(i);
  }
  world_->apply(commands_, entry.kind == EntryKind::OwnerBatch ? protocol::BatchSource::Owner
                                                               : protocol::BatchSource::Timeline);
}

void Simulation::note_refusal(const TimelineEntry& entry, const Error& error) {
  protocol::RefusedBatchT& refused = refused_.emplace_back();
  refused.tick = entry.tick;
  refused.sender = entry.sender;
  refused.sequence = entry.sequence;
  refused.code = error.code();
  refused.field = error.field();
  refused.message = error.cause();
}

void Simulation::apply_entries(bool owners_only, const Error* refusal) {
  const std::span<const TimelineEntry> entries = timeline.at(world_->tick());
  for (; applied_ < entries.size(); ++applied_) {
    const TimelineEntry& entry = entries[applied_];
    if (owners_only && entry.kind != EntryKind::OwnerBatch) return;
    if (const Error* reason = is_live_scheduled(entry) ? refusal : entry.refusal.get()) {
      note_refusal(entry, *reason);
      continue;
    }
    try {
      apply_entry(entry);
    } catch (const Error& error) {
      // Every peer refuses the entry alike. A refused input is not reported: it may be a client's
      // own, for a player who has left.
      if (!entry.batch.empty()) note_refusal(entry, error);
    }
  }
}

void Simulation::rewind(std::uint64_t tick) {
  world_->rewind(tick);
  events_.rewind(tick);
  while (!refused_.empty() && refused_.back().tick >= tick) refused_.pop_back();
  applied_ = 0;
}

std::optional<Error> Simulation::try_tick(const Error* refusal) {
  const auto undo = [&] {
    rewind(world_->tick());
    apply_entries(true);
  };
  bool stepping = false;
  try {
    apply_entries(false, refusal);
    run_rules(*world_, rules_);
    stepping = true;
    world_->step();
  } catch (const Error& error) {
    undo();
    if (stepping && error.code() == ErrorCode::LimitExceeded) return error;
    throw;
  } catch (...) {
    undo();
    throw;
  }
  applied_ = 0;
  events_.add_tick(world_->events(), update_.events);
  return std::nullopt;
}

bool Simulation::simulate_tick() {
  const std::uint64_t tick = world_->tick();
  failure_ = try_tick(nullptr);
  if (!failure_) return true;
  if (!on_batches_refused || std::ranges::none_of(timeline.at(tick), is_live_scheduled))
    return false;
  const Error refusal(
      failure_->code(), failure_->field(),
      "the tick was taken without its scheduled batches, because with them " + failure_->cause());
  if (try_tick(&refusal)) return false;
  failure_.reset();
  timeline.refuse_scheduled(tick, refusal);
  on_batches_refused(tick);
  return true;
}

bool Simulation::resimulate() {
  if (!holding_) refuse("", "the match has finished");
  if (result_) return true;
  const auto unlocked = unlock(*world_);
  const std::uint64_t present = world_->tick(), first = timeline.take_first_change();
  if (first < present) {
    const auto depth = std::uint32_t(present - first);
    rewind(first);
    ++statistics.rollbacks;
    statistics.rollback_ticks += depth;
    statistics.deepest_rollback_ticks = std::max(statistics.deepest_rollback_ticks, depth);
    update_.rollback_ticks += depth;
    const RedoStatistics before = world_->redo_statistics();
    bool simulated = true;
    while (simulated && world_->tick() < present) simulated = simulate_tick();
    const RedoStatistics after = world_->redo_statistics();
    statistics.redo.body_ticks += after.body_ticks - before.body_ticks;
    statistics.redo.reused_body_ticks += after.reused_body_ticks - before.reused_body_ticks;
    if (!simulated) return false;
  }
  apply_entries(true);
  return true;
}

bool Simulation::may_step() {
  if (result_) return false;
  const bool may = world_->tick() - world_->confirmed_tick() < settings_.max_prediction_ticks;
  statistics.stalls += may ? 0 : 1;
  return may;
}

bool Simulation::step() {
  const auto unlocked = unlock(*world_);
  if (!simulate_tick()) return false;
  ++update_.ticks;
  apply_entries(true);
  return true;
}

void Simulation::predict_to(std::uint64_t tick) {
  const auto unlocked = unlock(*world_);
  while (!result_ && world_->tick() < tick && simulate_tick()) continue;
  if (!result_) apply_entries(true);
}

void Simulation::apply_now(const TimelineEntry& entry) {
  const auto unlocked = unlock(*world_);
  apply_entry(entry);
  ++applied_;
}

void Simulation::confirm(std::uint64_t tick, bool with_checks,
                         FunctionRef<void(const StateCheck&)> check) {
  const auto unlocked = unlock(*world_);
  for (std::uint64_t next = world_->confirmed_tick() + 1; next <= tick && !result_; ++next) {
    // A game that has been finished is never empty again.
    if (!world_->game().empty()) result_ = world_->at(next).game().result;
    if (result_) {
      // Peers have predicted to different ticks, and all must end in one state.
      rewind(next);
      failure_.reset();
    }
    if (with_checks && (result_ || next % settings_.check_interval_ticks == 0)) {
      const World& past = world_->at(next);
      check({next, past.hash(), past.digest()});
    }
    events_.confirm(next, update_.events);
    if (result_) events_.cancel_orphans(update_.events);
    for (; !refused_.empty() && refused_.front().tick < next; refused_.pop_front())
      update_.refused.push_back(std::move(refused_.front()));
    // This comes last, because the world's observer may throw.
    world_->confirm(next);
  }
  // Entries are kept for the history's full length, even if it has been trimmed, so that a retried
  // one is recognised as a repeat.
  const std::uint64_t present = world_->tick();
  timeline.forget_before(present - std::min<std::uint64_t>(present, settings_.history_ticks));
}

void Simulation::finish(const HistoryOptions& history) {
  events_.cancel_orphans(update_.events);
  release();
  result_ = world_->game().result;
  world_->set_history(history);
}

const MatchUpdate& Simulation::take_update() {
  std::swap(update_, taken_);
  update_.ticks = update_.rollback_ticks = 0;
  update_.events.clear();
  update_.refused.clear();
  return taken_;
}

}  // namespace reprise
