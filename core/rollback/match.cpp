#include "reprise/match.hpp"

#include <algorithm>
#include <set>

#include "reprise/limits.hpp"
#include "reprise/plain/batch.hpp"
#include "rollback/handover.hpp"
#include "rollback/input_queues.hpp"
#include "rollback/peers.hpp"
#include "rollback/simulation.hpp"
#include "rollback/verified_message.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/game_tables.hpp"

namespace reprise {

namespace {

void give_start(World& world, const protocol::StartGameT& start) {
  // The command checks this too, but its error would name a batch that the caller never made.
  check_game_start(WorldAccess::core(world).state_to_drive().revision(), start.parameters.size());
  protocol::BatchT batch;
  batch.commands.push_back(std::make_unique<protocol::CommandT>());
  batch.commands[0]->action.Set(protocol::StartGameT(start));
  world.apply(batch);
}

}  // namespace

struct Match::Parts {
  explicit Parts(Rules rules) : own_input_limit(input_limit(rules)), simulation(std::move(rules)) {
    simulation.on_batches_refused = [this](std::uint64_t tick) { note_withdrawal(tick); };
  }

  const World& world() const { return simulation.world(); }
  const protocol::MatchSettingsT& settings() const { return simulation.settings(); }
  std::uint64_t last_tick_allowed() const { return world().tick() + settings().max_lead_ticks; }

  void check_running() const {
    if (finished) refuse("", "the match has finished");
  }

  void check_not_over() const {
    check_running();
    if (simulation.result())
      refuse("", "the match is over, since its game is finished", ErrorCode::InUse);
  }

  /// A world of revision 1 keeps no declaration, so the rules' own counts too.
  std::size_t max_input_bytes() const {
    return std::min(own_input_limit, input_limit(world().game().rules));
  }

  void check_lead(std::uint64_t tick) const {
    check_running();
    if (tick <= std::min(last_tick_allowed(), limits::max_tick)) return;
    refuse("tick",
           std::to_string(tick) + " is more than max_lead_ticks, " +
               std::to_string(settings().max_lead_ticks) + ", past the present tick, " +
               std::to_string(world().tick()),
           ErrorCode::LimitExceeded);
  }

  std::uint64_t check_open(std::uint64_t tick) const {
    check_lead(tick);
    if (tick >= world().confirmed_tick()) return tick;
    refuse("tick", std::to_string(tick) + " is below the confirmed tick, " +
                       std::to_string(world().confirmed_tick()));
  }

  const InputQueues::Queue& queue_of(Id player) const {
    const auto* queue = inputs.find(player);
    if (queue != nullptr) return *queue;
    refuse("player", "there is no player " + std::to_string(player), ErrorCode::NotFound);
  }

  /// The first tick at which the player could join.
  std::uint64_t free_from(Id player) const {
    const auto* queue = inputs.find(player);
    return queue == nullptr ? 0 : queue->left + 1;
  }

  void publish(TimelineEntry entry) {
    if (entry.tick < logged_until) peers.publish(entry);
    simulation.timeline.add(std::move(entry));
  }

  /// A peer's timeline can only gain entries, so one that was sent a withdrawn entry must rejoin.
  void note_withdrawal(std::uint64_t tick) {
    if (tick < logged_until) peers.invalidate_from(tick);
  }

  void withdraw(Id player) {
    const std::uint64_t present = world().tick();
    note_withdrawal(simulation.timeline.withdraw(present, no_tick, [&](const TimelineEntry& entry) {
      const bool joins_or_leaves = entry.kind == EntryKind::Join || entry.kind == EntryKind::Leave;
      return entry.sender == player &&
             (entry.kind == EntryKind::Input || (joins_or_leaves && entry.tick > present));
    }));
    inputs.withdraw(player, present);
  }

  [[noreturn]] void throw_failure() const {
    const Error& failure = simulation.failure().value();
    refuse(failure.field(),
           failure.cause() +
               "; to go on, destroy bodies, remove the player whose input causes this, or end the "
               "match",
           failure.code());
  }

  /// Logs the entries up to the furthest tick that a client can predict. Later ones wait, so that a
  /// flood of early inputs cannot get into the log ahead of those that a confirmation needs.
  void log_entries_in_reach() {
    for (; logged_until <= world().tick() + settings().max_prediction_ticks; ++logged_until) {
      for (const TimelineEntry& entry : simulation.timeline.at(logged_until)) peers.publish(entry);
    }
  }

  bool add_input(Id player, std::uint64_t tick, const PlayerInput& input) {
    return inputs.add_input(player, tick, input,
                            [this](TimelineEntry entry) { publish(std::move(entry)); });
  }

  void substitute_before(std::uint64_t tick) {
    simulation.statistics.substituted_inputs += inputs.substitute_before(
        tick, settings().substitute, [this](TimelineEntry entry) { publish(std::move(entry)); });
  }

  /// Returns false if a re-simulated tick exceeds a limit.
  bool resimulate_and_confirm() {
    const std::uint64_t deadline = settings().deadline_ticks;
    if (deadline > 0 && world().tick() > deadline) substitute_before(world().tick() - deadline);
    log_entries_in_reach();
    const bool reached_present = simulation.resimulate();
    simulation.confirm(std::min(world().tick(), inputs.first_incomplete_tick()), !peers.empty(),
                       [this](const StateCheck& check) { peers.add_check(check); });
    inputs.forget_before(world().confirmed_tick());
    scheduled_ticks.erase(scheduled_ticks.begin(),
                          scheduled_ticks.lower_bound(world().confirmed_tick()));
    return reached_present || simulation.result();
  }

  bool is_untouched() const {
    bool untouched = peers.empty() && world().tick() == first_tick && !is_resumed;
    simulation.timeline.for_each_from(first_tick, [&](const TimelineEntry&) { untouched = false; });
    return untouched && std::ranges::all_of(inputs.all(), [&](const auto& entry) {
             return entry.second.next == first_tick && entry.second.early.empty();
           });
  }

  /// Returns the entries that a new peer needs. While the timeline still has the tick at which this
  /// host took over, they include the confirmed ones, for a peer that comes from the other host.
  Bytes entries_for_welcome() const {
    Bytes entries;
    std::uint64_t first = world().confirmed_tick();
    if (is_resumed && simulation.timeline.first_tick() <= first_tick) {
      first = simulation.timeline.first_tick();
      append_start_mark(first, entries);
    }
    simulation.timeline.for_each_from(first, [&](const TimelineEntry& entry) {
      if (entry.tick < logged_until && !entry.refusal) append_entry(entry, entries);
    });
    return entries;
  }

  std::size_t own_input_limit;
  Simulation simulation;
  InputQueues inputs;
  Peers peers;
  HistoryOptions history_before;
  std::uint64_t owner_batches = 0;
  /// The peers' log has the entries of the ticks before this one.
  std::uint64_t logged_until = 0;
  /// The tick of each scheduled batch that is not yet confirmed.
  std::multiset<std::uint64_t> scheduled_ticks;
  /// The tick at which this host started, and whether it took the match over from another.
  std::uint64_t first_tick = 0;
  bool is_resumed = false;
  bool finished = false;
};

Match::Match(World& world, const protocol::MatchSettingsT& settings, Rules rules,
             const std::optional<protocol::StartGameT>& start) {
  check_match_settings(settings);
  if (start) give_start(world, *start);
  if (const auto* declared = rules.target<DeclaredRules>())
    give_declaration(world, *declared->declaration);
  parts_ = std::make_unique<Parts>(std::move(rules));
  parts_->history_before = world.history();
  parts_->simulation.hold(world, settings);
  parts_->logged_until = parts_->first_tick = world.tick();
  parts_->log_entries_in_reach();
  for (const protocol::PlayerT& player : world.players()) {
    parts_->inputs.join(player.id, world.tick(), player.held);
    if (player.leaving) parts_->inputs.leave(player.id, world.tick());
  }
}

Match::~Match() = default;

const World& Match::world() const { return parts_->world(); }

const protocol::MatchSettingsT& Match::settings() const { return parts_->settings(); }

MatchStatistics Match::statistics() const { return parts_->simulation.statistics; }

const std::optional<GameResult>& Match::result() const { return parts_->simulation.result(); }

bool Match::peers_have_result() const {
  return result() && parts_->peers.all_checked(world().confirmed_tick());
}

bool Match::has_player(Id player) const {
  const auto* queue = parts_->inputs.find(player);
  return queue != nullptr && queue->left == no_tick;
}

void Match::join(Id player, std::optional<std::uint64_t> tick) {
  if (has_player(check_id("player", player))) {
    refuse("player", "player " + std::to_string(player) + " is in the match already",
           ErrorCode::AlreadyExists);
  }
  const std::uint64_t earliest = parts_->free_from(player);
  const std::uint64_t at = parts_->check_open(tick.value_or(std::max(world().tick(), earliest)));
  if (at < earliest)
    refuse("tick", "must be after " + std::to_string(earliest - 1) + ", when the player leaves");
  if (parts_->inputs.size() >= limits::max_players) {
    refuse("player",
           "the match has its limit of " + std::to_string(limits::max_players) + " players",
           ErrorCode::LimitExceeded);
  }
  // A peer from before the player last left has been told to send no more inputs.
  parts_->peers.remove_player(player);
  parts_->inputs.join(player, at);
  parts_->publish({.tick = at, .kind = EntryKind::Join, .sender = player});
}

void Match::leave(Id player, std::optional<std::uint64_t> tick) {
  const InputQueues::Queue& latest = parts_->queue_of(player);
  if (!tick && parts_->simulation.failure() &&
      (latest.left != no_tick || latest.joined > world().tick())) {
    // The tick that fails must be rid of the player, even if it was due to leave at a later one.
    parts_->withdraw(player);
    if (!has_player(player)) return;
  }
  const InputQueues::Queue& queue = parts_->queue_of(player);
  if (queue.left != no_tick) {
    if (!tick || *tick == queue.left) return;
    refuse("tick", "cannot be changed; the player leaves at " + std::to_string(queue.left));
  }
  const std::uint64_t at =
      parts_->check_open(tick.value_or(std::max(world().tick(), queue.joined)));
  if (at < queue.joined)
    refuse("tick", "is before " + std::to_string(queue.joined) + ", when the player joins");
  parts_->inputs.leave(player, at);
  parts_->publish({.tick = at, .kind = EntryKind::Leave, .sender = player});
}

bool Match::add_input(Id player, std::uint64_t tick, const PlayerInput& input) {
  parts_->check_lead(tick);
  parts_->queue_of(player);
  check_declared_input("held", input.held.size(), parts_->max_input_bytes());
  check_declared_input("once", input.once.size(), parts_->max_input_bytes());
  return parts_->add_input(player, tick, input);
}

void Match::substitute_before(std::uint64_t tick) {
  parts_->check_running();
  parts_->substitute_before(std::min(tick, world().tick()));
}

std::uint64_t Match::next_input_tick(Id player) const { return parts_->queue_of(player).next; }

std::int64_t Match::ticks_ahead(Id player) const {
  return std::int64_t(next_input_tick(player)) - std::int64_t(world().tick());
}

void Match::apply(const protocol::BatchT& batch) { apply(pack_message(batch)); }

void Match::apply(const plain::Batch& batch) { apply(batch.message()); }

void Match::give(std::uint32_t action, const void* command) {
  plain::Batch batch;
  batch.give(action, command);
  apply(batch);
}

bool Match::schedule(std::uint64_t tick, Id sender, std::uint64_t sequence,
                     const plain::Batch& batch) {
  return schedule(tick, sender, sequence, batch.message());
}

void Match::apply(std::span<const std::uint8_t> batch) {
  TimelineEntry entry{.kind = EntryKind::OwnerBatch, .batch = verified_batch(batch)};
  parts_->check_not_over();
  // If a tick fails here, the batch applies to that tick, which it may be meant to mend.
  parts_->simulation.resimulate();
  entry.tick = world().tick();
  entry.sequence = parts_->owner_batches + 1;
  parts_->simulation.apply_now(entry);
  ++parts_->owner_batches;
  parts_->publish(std::move(entry));
}

bool Match::schedule(std::uint64_t tick, Id sender, std::uint64_t sequence,
                     const protocol::BatchT& batch) {
  return schedule(tick, sender, sequence, pack_message(batch));
}

bool Match::schedule(std::uint64_t tick, Id sender, std::uint64_t sequence,
                     std::span<const std::uint8_t> batch) {
  TimelineEntry entry{tick, EntryKind::ScheduledBatch, check_id("sender", sender),
                      sequence == 0 ? 0 : check_id("sequence", sequence)};
  if (parts_->simulation.timeline.has(entry)) return false;
  parts_->check_not_over();
  parts_->check_open(tick);
  if (parts_->scheduled_ticks.size() >= settings().max_scheduled_batches) {
    refuse("",
           "max_scheduled_batches, " + std::to_string(settings().max_scheduled_batches) +
               ", are waiting already",
           ErrorCode::LimitExceeded);
  }
  entry.batch = verified_batch(batch);
  check_scheduled_commands(entry.batch);
  parts_->scheduled_ticks.insert(tick);
  parts_->publish(std::move(entry));
  return true;
}

void Match::withdraw_inputs(Id player) {
  parts_->check_running();
  if (parts_->inputs.find(player) == nullptr) return;
  // The peer has been told that the withdrawn inputs arrived, and would not send others.
  parts_->peers.remove_player(player);
  parts_->withdraw(player);
  if (!has_player(player)) return;
  parts_->inputs.add_idle_input(player,
                                [this](TimelineEntry entry) { parts_->publish(std::move(entry)); });
}

bool Match::unschedule(std::uint64_t tick, Id sender, std::uint64_t sequence) {
  parts_->check_running();
  const auto chosen = [&](const TimelineEntry& entry) {
    return is_live_scheduled(entry) && entry.sender == sender && entry.sequence == sequence;
  };
  if (tick < world().tick() || parts_->simulation.timeline.withdraw(tick, tick, chosen) == no_tick)
    return false;
  parts_->scheduled_ticks.erase(parts_->scheduled_ticks.find(tick));
  parts_->note_withdrawal(tick);
  return true;
}

const MatchUpdate& Match::advance(std::uint32_t ticks) {
  parts_->check_running();
  if (!parts_->resimulate_and_confirm()) parts_->throw_failure();
  for (; ticks > 0 && parts_->simulation.may_step(); --ticks) {
    if (!parts_->simulation.step() || !parts_->resimulate_and_confirm()) parts_->throw_failure();
  }
  return parts_->simulation.take_update();
}

const MatchUpdate& Match::finish() {
  parts_->check_running();
  parts_->substitute_before(world().tick());
  parts_->resimulate_and_confirm();
  parts_->finished = true;
  parts_->simulation.finish(parts_->history_before);
  return parts_->simulation.take_update();
}

protocol::MatchWelcomeT Match::connect(Id player, std::span<const std::uint64_t> known_geometry) {
  parts_->check_running();
  parts_->peers.check_room(player);
  protocol::MatchWelcomeT welcome;
  const World& confirmed = world().confirmed();
  welcome.snapshot = confirmed.snapshot_without_geometry();
  const std::set<std::uint64_t> known(known_geometry.begin(), known_geometry.end());
  for (const std::uint64_t content_hash : confirmed.geometry_hashes()) {
    if (known.contains(content_hash)) continue;
    auto& geometry = *welcome.geometry.emplace_back(std::make_unique<protocol::GeometryBytesT>());
    geometry.bytes = confirmed.geometry_data(content_hash);
    geometry.content_hash = content_hash;
  }
  // A player who is due to leave, but still has ticks to play, is not joined again.
  if (player != 0 && parts_->inputs.awaited_tick(player) == no_tick) join(player);
  welcome.facts = parts_->entries_for_welcome();
  welcome.peer = parts_->peers.add(player, confirmed.tick());
  welcome.player = player;
  welcome.settings = std::make_unique<protocol::MatchSettingsT>(settings());
  welcome.log_position = parts_->peers.log_end();
  welcome.host_tick = world().tick();
  welcome.next_input_tick = player != 0 ? parts_->inputs.awaited_tick(player) : 0;
  return welcome;
}

void Match::disconnect(std::uint64_t peer) { parts_->peers.remove(peer); }

bool Match::is_connected(std::uint64_t peer) const { return parts_->peers.has(peer); }

void Match::receive(std::uint64_t peer, std::span<const std::uint8_t> bytes) {
  parts_->check_running();
  const Id player = parts_->peers.at(peer).player;
  PeerMessage message = decode_peer_message(bytes);
  // The message was in flight when the client rejoined.
  if (message.peer != peer) return;
  parts_->peers.receive(message, world(), parts_->simulation.statistics);
  std::uint64_t tick = message.first_input_tick;
  for (PlayerInput& input : message.inputs) {
    // An input that is too early is not acknowledged, so the peer resends it.
    if (player == 0 || tick > parts_->last_tick_allowed()) break;
    // Refusing the input would make everyone wait for it.
    if (input.held.size() > parts_->max_input_bytes()) input.held.clear();
    if (input.once.size() > parts_->max_input_bytes()) input.once.clear();
    parts_->add_input(player, tick++, input);
  }
}

std::vector<Bytes> Match::messages_for(std::uint64_t peer) const {
  const Id player = parts_->peers.at(peer).player;
  // A player who has left need send no more.
  return parts_->peers.messages_for(
      peer, world(), std::min(parts_->inputs.awaited_tick(player), limits::max_tick));
}

void Match::receive_state(std::uint64_t peer, std::uint64_t tick,
                          std::span<const std::uint8_t> state) {
  parts_->check_running();
  parts_->peers.receive_state(peer, tick, state, world());
}

protocol::UnconfirmedTicksT Match::unconfirmed_ticks() const {
  return write_handover(world(), parts_->simulation.timeline, parts_->inputs);
}

void Match::resume_from(const protocol::UnconfirmedTicksT& unconfirmed) {
  parts_->check_running();
  if (!parts_->is_untouched())
    refuse("", "the match has gone on since it started", ErrorCode::InUse);
  const std::uint64_t confirmed = world().tick();
  if (unconfirmed.confirmed_tick != confirmed)
    refuse("confirmed_tick", "is not the world's tick, " + std::to_string(confirmed));
  const std::uint64_t furthest = confirmed + settings().max_prediction_ticks;
  if (unconfirmed.tick < confirmed || unconfirmed.tick > furthest)
    refuse("tick", "must be from " + std::to_string(confirmed) + " to " + std::to_string(furthest));
  Handover handover = read_handover(unconfirmed, world(), parts_->inputs, parts_->own_input_limit);

  parts_->is_resumed = true;
  parts_->inputs = std::move(handover.inputs);
  parts_->owner_batches = handover.owner_batches;
  parts_->simulation.timeline = std::move(handover.timeline);
  parts_->simulation.timeline.for_each_from(confirmed, [&](const TimelineEntry& entry) {
    if (entry.kind == EntryKind::ScheduledBatch) parts_->scheduled_ticks.insert(entry.tick);
  });
  parts_->simulation.predict_to(unconfirmed.tick);
  parts_->log_entries_in_reach();
}

std::vector<DesyncReport> Match::take_desync_reports() { return parts_->peers.take_reports(); }

}  // namespace reprise
