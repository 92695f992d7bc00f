#include "reprise/predicting_session.hpp"

#include "reprise/limits.hpp"
#include "rollback/host_link.hpp"
#include "rollback/simulation.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/game_tables.hpp"
#include "world/state/stored_game.hpp"

namespace reprise {
namespace {

/// A spectator keeps about this many confirmed ticks in hand, so that jitter does not show.
constexpr std::int64_t spectator_reserve_ticks = 4;
/// A session that follows a match to another host simulates the ticks that it has missed, unless
/// they are more than this many times the match's history. That keeps the rejoin short.
constexpr std::uint64_t missed_histories = 2;

}  // namespace

void GeometryCache::add(const World& world) {
  for (const std::uint64_t content_hash : world.geometry_hashes()) {
    if (!data_.contains(content_hash)) add(content_hash, world.geometry_data(content_hash));
  }
}

void GeometryCache::add(std::uint64_t content_hash, Bytes data) {
  data_.insert_or_assign(content_hash, std::move(data));
}

std::vector<std::uint64_t> GeometryCache::hashes() const {
  std::vector<std::uint64_t> hashes;
  hashes.reserve(data_.size());
  for (const auto& [content_hash, data] : data_) hashes.push_back(content_hash);
  return hashes;
}

std::span<const std::uint8_t> GeometryCache::find(std::uint64_t content_hash) const {
  const auto found = data_.find(content_hash);
  return found == data_.end() ? std::span<const std::uint8_t>{} : found->second;
}

struct PredictingSession::Parts {
  explicit Parts(SessionOptions given) : options(std::move(given)), simulation(options.rules) {}

  /// The host tells a player that it has left by acknowledging every possible input.
  bool plays() const { return player != 0 && link.latest().next_input_tick < limits::max_tick; }

  /// The host's declaration counts, and this peer's own only in a world that has none.
  std::size_t max_input_bytes() const {
    const RulesInfo& declared = world->game().rules;
    return declared.name.empty() ? input_limit(options.rules) : input_limit(declared);
  }

  /// Whether the game has finished here alone, since the host has confirmed a later tick.
  bool finished_alone() const {
    return simulation.result() && link.complete_tick() > world->tick();
  }

  /// Whether the host cannot finish a report on that: it has no check of this session's last tick,
  /// or it wants a later state.
  bool is_stranded() const {
    return finished_alone() && (world->tick() % simulation.settings().check_interval_ticks != 0 ||
                                link.latest().wanted_tick > world->tick());
  }

  void add_entries(std::vector<TimelineEntry> entries) {
    for (TimelineEntry& entry : entries) {
      // A correct host sends no entry before the confirmed tick, which cannot be rewound to.
      if (entry.tick >= world->confirmed_tick()) simulation.timeline.add(std::move(entry));
    }
    simulation.timeline.drop_provisional_before(link.complete_tick());
  }

  /// Makes the player's inputs up to the tick that the next step's input counts for.
  void make_inputs() {
    const std::uint64_t last = world->tick() + input_delay_ticks;
    for (std::uint64_t tick = link.next_input_tick(); plays() && tick <= last; ++tick) {
      PlayerInput input{held};
      if (tick == last && !waiting_once.empty()) {
        input.once = std::move(waiting_once.front());
        waiting_once.pop_front();
      }
      // The host may have substituted since the last one, and then this is a change after all.
      const bool follows = tick == last_input_tick + 1 && input.held == last_held;
      if (tick >= world->tick() && (!input.once.empty() || (!follows && differs_at(tick)))) {
        simulation.timeline.add({.tick = tick,
                                 .kind = EntryKind::Input,
                                 .sender = player,
                                 .input = input,
                                 .provisional = true});
      }
      last_input_tick = tick;
      last_held = held;
      link.add_input(std::move(input));
    }
  }

  /// Whether `held` is not what the timeline would predict for a tick from the present on.
  bool differs_at(std::uint64_t tick) const {
    std::span<const std::uint8_t> predicted;
    for (const protocol::PlayerT& own : world->players()) {
      if (own.id == player) predicted = own.held;
    }
    simulation.timeline.for_each_from(world->tick(), [&](const TimelineEntry& entry) {
      if (entry.kind == EntryKind::Input && entry.sender == player && entry.tick < tick)
        predicted = entry.input.held;
    });
    return !std::ranges::equal(predicted, held);
  }

  void confirm() {
    simulation.confirm(std::min(world->tick(), link.complete_tick()), true,
                       [this](const StateCheck& check) { link.add_check(check); });
    const std::uint64_t wanted = link.latest().wanted_tick;
    if (wanted <= answered_tick || wanted > world->confirmed_tick()) return;
    answered_tick = wanted;
    const std::uint64_t tick = std::max(wanted, world->oldest_tick());
    wanted_state = WantedState{tick, world->at(tick).snapshot_without_geometry()};
  }

  /// Simulates and confirms the ticks before `end` that a rejoin would skip, so that their events
  /// are reported. The entries are all that the host has from `start` on.
  void confirm_missed_ticks(std::uint64_t start, const std::vector<TimelineEntry>& entries,
                            std::uint64_t end) {
    const std::uint64_t complete = link.complete_tick();
    if (start > complete) end = std::min(end, complete);
    const std::uint64_t furthest =
        world->confirmed_tick() + missed_histories * simulation.settings().history_ticks;
    if (link.latest().desync_tick != 0 || failed_where_host_did_not || end > furthest) return;
    if (end > complete) {
      simulation.timeline.forget_from(complete);
      for (const TimelineEntry& entry : entries) {
        if (entry.tick >= complete) simulation.timeline.add(entry);
      }
    }
    for (bool simulated = simulation.resimulate(); simulated; simulated = simulation.step()) {
      simulation.confirm(std::min(world->tick(), end), false, [](const StateCheck&) {});
      if (world->tick() >= end || simulation.result()) return;
    }
  }

  /// While the host waits for other players, the session goes up to the host's tick and no further.
  std::uint32_t ticks_due_while_waiting() const {
    const std::uint64_t behind = std::max(link.latest().tick, world->tick()) - world->tick();
    return std::uint32_t(std::min<std::uint64_t>(behind, TimeSync::most_ticks_per_frame));
  }

  SessionOptions options;
  /// The world is declared before the simulation, whose destructor releases it.
  std::unique_ptr<World> world;
  Simulation simulation;
  HostLink link;
  Id player = 0;
  std::uint32_t input_delay_ticks = 0;

  Bytes held, last_held;
  std::uint64_t last_input_tick = 0;
  std::deque<Bytes> waiting_once;

  std::uint64_t answered_tick = 0;
  std::optional<WantedState> wanted_state;
  bool failed_where_host_did_not = false;
};

PredictingSession::PredictingSession(const protocol::MatchWelcomeT& welcome,
                                     GeometryCache& geometry, SessionOptions options)
    : parts_(std::make_unique<Parts>(std::move(options))) {
  rejoin(welcome, geometry);
}

PredictingSession::PredictingSession(PredictingSession&&) noexcept = default;
PredictingSession& PredictingSession::operator=(PredictingSession&&) noexcept = default;
PredictingSession::~PredictingSession() = default;

void PredictingSession::rejoin(const protocol::MatchWelcomeT& welcome, GeometryCache& geometry) {
  if (!welcome.settings) refuse("settings", "is missing");
  check_match_settings(*welcome.settings);
  const std::uint32_t delay =
      check_count("input_delay_ticks",
                  parts_->options.input_delay_ticks.value_or(welcome.settings->input_delay_ticks),
                  0, welcome.settings->max_lead_ticks);
  std::vector<TimelineEntry> entries =
      within("facts", [&] { return decode_all_entries(welcome.facts); });
  const std::optional<std::uint64_t> entries_start = take_start_mark(entries);
  std::map<std::uint64_t, const Bytes*> brought;
  for (const auto& given : welcome.geometry) brought[given->content_hash] = &given->bytes;
  const auto find = [&](std::uint64_t content_hash) {
    const auto found = brought.find(content_hash);
    return found != brought.end() ? std::span(*found->second) : geometry.find(content_hash);
  };
  auto world = std::make_unique<World>(within("snapshot", [&] {
    return World::from_snapshot(welcome.snapshot, parts_->options.world, find);
  }));
  if (welcome.player != 0 && welcome.next_input_tick < world->tick())
    refuse("next_input_tick", "is before the snapshot's tick");
  // Loading has checked these against their hashes.
  for (const std::uint64_t content_hash : world->geometry_hashes()) {
    if (brought.contains(content_hash)) geometry.add(content_hash, *brought.at(content_hash));
  }

  if (parts_->world && entries_start)
    parts_->confirm_missed_ticks(*entries_start, entries, world->tick());
  parts_->simulation.hold(*world, *welcome.settings);
  if (parts_->world)
    WorldAccess::state(*world).feeds.inherit(WorldAccess::state(*parts_->world).feeds);
  parts_->world = std::move(world);
  const std::vector<Bytes> unsent = parts_->link.once_inputs_from(welcome.next_input_tick);
  parts_->waiting_once.insert(parts_->waiting_once.begin(), unsent.begin(), unsent.end());
  if (welcome.player != parts_->player) parts_->waiting_once.clear();
  parts_->link = HostLink(welcome, parts_->world->tick());
  parts_->player = welcome.player;
  parts_->input_delay_ticks = delay;
  parts_->last_input_tick = no_tick - 1;
  parts_->answered_tick = 0;
  parts_->wanted_state.reset();
  parts_->failed_where_host_did_not = false;
  parts_->add_entries(std::move(entries));
}

const World& PredictingSession::world() const { return *parts_->world; }

Id PredictingSession::player() const { return parts_->player; }

bool PredictingSession::is_playing() const { return parts_->plays(); }

std::uint64_t PredictingSession::peer() const { return parts_->link.latest().peer; }

const protocol::MatchSettingsT& PredictingSession::settings() const {
  return parts_->simulation.settings();
}

MatchStatistics PredictingSession::statistics() const { return parts_->simulation.statistics; }

const std::optional<GameResult>& PredictingSession::result() const {
  static const std::optional<GameResult> none;
  return parts_->finished_alone() || desync_tick() ? none : parts_->simulation.result();
}

void PredictingSession::hold(std::span<const std::uint8_t> held) {
  check_declared_input("held", held.size(), parts_->max_input_bytes());
  parts_->held.assign(held.begin(), held.end());
}

void PredictingSession::send_once(std::span<const std::uint8_t> once) {
  check_declared_input("once", once.size(), parts_->max_input_bytes());
  if (!parts_->plays()) refuse("once", "cannot be sent, since this peer is not a player");
  if (parts_->waiting_once.size() >= limits::max_waiting_once_inputs) {
    refuse("once",
           std::to_string(limits::max_waiting_once_inputs) + " are waiting for their ticks already",
           ErrorCode::LimitExceeded);
  }
  // After the game's last tick, the input would wait for another game.
  if (once.empty() || parts_->simulation.result()) return;
  parts_->waiting_once.emplace_back(once.begin(), once.end());
}

std::int64_t PredictingSession::ticks_ahead() const {
  const HostLink& link = parts_->link;
  const auto tick = std::int64_t(world().tick());
  if (!parts_->plays()) return tick - std::int64_t(link.complete_tick()) + spectator_reserve_ticks;
  const auto host_tick = std::int64_t(link.latest().tick);
  return tick + parts_->input_delay_ticks -
         std::max(host_tick, link.time_sync().arrival_tick().value_or(host_tick));
}

std::uint32_t PredictingSession::ticks_due() const {
  if (parts_->link.is_waiting()) return parts_->ticks_due_while_waiting();
  const std::uint32_t due = parts_->link.time_sync().ticks_due(
      ticks_ahead(), world().tick() < parts_->link.complete_tick());
  // Until the first echo the right lead is unknown, and running ahead keeps nobody waiting.
  return parts_->plays() && !parts_->link.time_sync().arrival_tick() ? std::max(due, 1U) : due;
}

const MatchUpdate& PredictingSession::advance(std::uint32_t ticks) {
  Simulation& simulation = parts_->simulation;
  bool failed = !simulation.resimulate();
  parts_->confirm();
  for (; ticks > 0 && !failed; --ticks) {
    if (!parts_->plays() && world().tick() >= parts_->link.complete_tick()) break;
    if (!simulation.may_step()) break;
    parts_->make_inputs();
    failed = !simulation.step();
    // The step has seen the inputs just made, so they are no reason to go back.
    simulation.timeline.take_first_change();
    parts_->confirm();
  }
  // No check could show the host this desync, since the session cannot reach the next tick.
  if (failed && world().tick() < parts_->link.complete_tick())
    parts_->failed_where_host_did_not = true;
  return simulation.take_update();
}

void PredictingSession::receive(std::span<const std::uint8_t> message) {
  parts_->add_entries(parts_->link.receive(message));
}

std::vector<Bytes> PredictingSession::take_messages() { return parts_->link.take_messages(); }

std::optional<std::uint64_t> PredictingSession::desync_tick() const {
  const std::uint64_t tick = parts_->link.latest().desync_tick;
  return tick == 0 ? std::nullopt : std::optional(tick);
}

std::optional<WantedState> PredictingSession::take_wanted_state() {
  return std::exchange(parts_->wanted_state, std::nullopt);
}

bool PredictingSession::should_resynchronise() const {
  return parts_->link.latest().reported != 0 || parts_->failed_where_host_did_not ||
         parts_->is_stranded();
}

}  // namespace reprise
