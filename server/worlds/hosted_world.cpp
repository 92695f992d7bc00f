#include "worlds/hosted_world.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "worlds/id_set.hpp"

namespace reprise {
namespace {

/// The time between attempts to send an update to a guest that is over its budget of work.
constexpr std::chrono::milliseconds update_retry_time{50};
/// A world that does not step gives up ticks that another needs the room of within this time.
constexpr std::chrono::seconds idle_trim_time{1};

}  // namespace

HostedWorld::HostedWorld(const HostContext& context, Strand& strand, std::string name,
                         WorldStore& store, const MemoryBudgets& server_budgets, World world)
    : context_(context),
      strand_(strand),
      name_(std::move(name)),
      store_(store),
      world_(std::move(world)),
      budgets_(context.options.limits, server_budgets),
      subscribers_(context, [this](const auto& client) { return make_drain_task(client); }) {}

HostedWorld::~HostedWorld() {
  if (stall_) --context_.metrics.stalled_worlds;
  if (hold_) --context_.metrics.held_worlds;
}

Task HostedWorld::make_drain_task(const std::shared_ptr<Outbox>& client) {
  return [this, owner = strand_.weak_from_this(), reader = std::weak_ptr(client)] {
    const auto alive = owner.lock();
    if (!alive) return;
    alive->post([this, reader] {
      if (const auto outbox = reader.lock()) subscribers_.resume(*outbox);
      send_updates();
    });
  };
}

void HostedWorld::configure() {
  const auto& script = store_.file().script;
  script_ = script ? Script(Scene::from_object(*script)) : Script();
  tick_rate_ = world_.settings().tick_rate;
  configure_history();
  world_.set_observer(this);
}

void HostedWorld::configure_history() {
  const auto& history = store_.file().history;
  if (!history) return;
  world_.set_history(
      {history->ticks, history->confirm_on_request ? Confirming::OnRequest : Confirming::EachTick});
}

void HostedWorld::trim_history() {
  const bool is_newly_short = past_states_.trim_history(world_);
  if (past_states_.may_give_way()) trim_alarm_.ring_by(context_.executor.now() + idle_trim_time);
  if (!is_newly_short) return;
  context_.options.log(LogLevel::Warning, "history_shortened",
                       {{"world", name_}, {"cause", past_states_.history_limit()}});
}

void HostedWorld::start() {
  update_stall();
  clock_.restart();
}

const World& HostedWorld::view(std::optional<std::uint64_t> tick) const {
  try {
    return tick ? world_.at(*tick) : world_;
  } catch (const Error& error) {
    const std::string& limit = past_states_.history_limit();
    const bool was_trimmed = !limit.empty() && tick < world_.oldest_tick();
    throw Error(error.code(), "at_tick", error.cause() + (was_trimmed ? "; " + limit : ""));
  }
}

std::uint64_t HostedWorld::confirmed_tick() const {
  return store_.is_recording() ? store_.written_tick() : world_.confirmed_tick();
}

const GameResult* HostedWorld::result() const {
  if (!world_.game().result || store_.fault()) return nullptr;
  const std::optional<GameResult>& confirmed = confirmed_world().game().result;
  return confirmed ? &*confirmed : nullptr;
}

protocol::WorldInfoT HostedWorld::info_of(const World& shown) const {
  protocol::WorldInfoT info;
  info.name = name_;
  info.revision = shown.revision();
  info.tick = shown.tick();
  info.hash = shown.hash();
  info.after_commands = shown.after_commands();
  info.body_count = static_cast<std::uint32_t>(shown.body_count());
  info.awake_count = static_cast<std::uint32_t>(shown.awake_count());
  info.joint_count = static_cast<std::uint32_t>(shown.joint_count());
  if (store_.is_recording()) info.recording = store_.file().recording;
  info.confirmed_tick = confirmed_tick();
  info.clock = store_.file().clock;
  info.speed = store_.file().speed;
  info.tick_rate = tick_rate_;
  info.late_ticks = clock_.late_ticks();
  info.dropped_ticks = clock_.dropped_ticks();
  if (stall_) info.stalled = printable(stall_->cause());
  if (hold_) info.held = *hold_;
  info.oldest_tick = world_.oldest_tick();
  info.budgeted_bytes = budgets_.used();
  info.subscribers = static_cast<std::uint32_t>(subscribers_.count());
  if (driver_ != nullptr) driver_->describe(info);
  if (const GameResult* finish = result()) {
    if (!info.match) info.match = std::make_unique<protocol::MatchInfoT>(ended_match_);
    info.match->finished = true;
    info.match->finish_tick = finish->tick;
    info.match->result = finish->bytes;
  }
  return info;
}

protocol::WorldInfoT HostedWorld::publish() {
  if (follower_ != nullptr) follower_->on_progress();
  protocol::WorldInfoT present = info_of(world_);
  const std::lock_guard lock(published_mutex_);
  published_ = present;
  return present;
}

protocol::WorldInfoT HostedWorld::published_info() const {
  const std::lock_guard lock(published_mutex_);
  return published_;
}

void HostedWorld::send_notice(protocol::NoticeKind kind, const std::string& message) {
  subscribers_.send_notice(kind, message, publish());
}

void HostedWorld::track_changes() {
  if (changed_ != nullptr) merge_ids(*changed_, world_.changed_bodies());
}

void HostedWorld::apply(std::span<const protocol::Command* const> commands) {
  if (commands.empty()) return;
  require_changeable();
  apply_as_owner(commands);
}

void HostedWorld::apply_as_owner(std::span<const protocol::Command* const> commands) {
  if (driver_ != nullptr) return driver_->apply(commands);
  world_.apply(commands);
  track_changes();
}

bool HostedWorld::make_room_for_tick() {
  while (!past_states_.has_room_for_tick(world_)) {
    const std::uint64_t confirmed = world_.confirmed_tick();
    if (driver_ != nullptr) driver_->confirm_early();
    trim_history();
    if (world_.confirmed_tick() > confirmed || past_states_.has_room_for_tick(world_)) continue;
    if (driver_ == nullptr) throw past_states_.no_room_for_tick(world_);
    return false;
  }
  return true;
}

bool HostedWorld::step() {
  // This does not look for a new fault, because commands just accepted must get their tick.
  if (stall_ || hold_) require_changeable();
  if (!make_room_for_tick() || is_driver_over()) return false;
  const Time start = context_.executor.now();
  try {
    script_.play(world_.tick(), [this](auto commands) { apply_as_owner(commands); });
  } catch (const Error& error) {
    script_.skip(world_);
    throw Error(error.code(), error.field(),
                error.cause() + "; the next step skips the script's commands for this tick");
  }
  if (driver_ != nullptr) {
    if (!driver_->step()) return false;
  } else {
    world_.step();
    track_changes();
    update_stall();
  }
  trim_history();
  if (tick_failure_) {
    tick_failure_.reset();
    send_notice(protocol::NoticeKind::Resumed, "the world goes on");
  }
  ++context_.metrics.ticks;
  const RedoStatistics counted = std::exchange(counted_redo_, world_.redo_statistics());
  context_.metrics.rollback_body_ticks += counted_redo_.body_ticks - counted.body_ticks;
  context_.metrics.reused_body_ticks += counted_redo_.reused_body_ticks - counted.reused_body_ticks;
  context_.metrics.tick_time_ns.add(static_cast<std::uint64_t>(
      std::chrono::nanoseconds(context_.executor.now() - start).count()));
  return true;
}

void HostedWorld::flush_commands() {
  store_.flush();
  update_stall();
  trim_history();
  if (!clock_.is_in_real_time() && confirms_each_tick()) send_paused_state();
}

void HostedWorld::send_paused_state() {
  subscribers_.on_pause(confirmed_world());
  send_updates();
}

void HostedWorld::on_commands(const World& confirmed,
                              std::span<const protocol::Command* const> commands,
                              protocol::BatchSource source) {
  store_.record(confirmed, commands, source);
  if (follower_ != nullptr) follower_->on_commands(confirmed, commands, source);
  // Otherwise the tick that follows lists what they changed.
  if (confirms_each_tick()) subscribers_.on_commands(confirmed);
}

void HostedWorld::on_step(const World& confirmed) {
  store_.record_tick(confirmed);
  if (follower_ != nullptr) follower_->on_step(confirmed);
  subscribers_.on_tick(confirmed);
  if (confirmed_tick() >= confirmed.tick()) send_updates_of(confirmed, Subscribers::Occasion::Tick);
}

void HostedWorld::send_updates() {
  if (!stall_ && subscribers_.count() > 0)
    send_updates_of(confirmed_world(), Subscribers::Occasion::BetweenTicks);
}

void HostedWorld::send_updates_of(const World& confirmed, Subscribers::Occasion occasion) {
  const Subscribers::Unsent unsent =
      subscribers_.send_updates(confirmed, {clock_.period()}, occasion);
  if (unsent == Subscribers::Unsent::OutOfTime) {
    update_alarm_.ring_by(context_.executor.now());
  } else if (unsent == Subscribers::Unsent::OverBudget) {
    update_alarm_.ring_by(context_.executor.now() + update_retry_time);
  }
}

void HostedWorld::load(World world, std::string_view recording) {
  require_changeable();
  store_.replace_world(confirmed_world(), world, recording);
  replace_world(std::move(world));
}

void HostedWorld::load_moved(World world, std::string_view recording) {
  require_changeable();
  store_.move_world(confirmed_world(), world, recording);
  replace_world(std::move(world));
}

void HostedWorld::replace_world(World world) {
  world_ = std::move(world);
  ended_match_ = {};
  counted_redo_ = world_.redo_statistics();
  configure();
  trim_history();
  clock_.restart();
  subscribers_.on_world_replaced();
  if (follower_ != nullptr) follower_->on_replaced(world_);
  send_notice(protocol::NoticeKind::Loaded,
              "the world is now at tick " + std::to_string(world_.tick()));
  send_updates();
}

void HostedWorld::set_history(const protocol::SetHistory& request) {
  const std::uint32_t allowed =
      std::min(context_.options.limits.history_ticks, limits::max_history_ticks);
  if (request.ticks() > allowed) {
    throw Error(ErrorCode::LimitExceeded, "ticks",
                "this server keeps at most " + std::to_string(allowed));
  }
  if (request.ticks() == 0 && request.confirm_on_request()) {
    throw Error(ErrorCode::InvalidValue, "ticks", "must be at least 1 to confirm on request");
  }
  require_changeable();
  store_.update_file([&](protocol::WorldFileT& file) { file.history.reset(request.UnPack()); });
  const bool confirms_commands = !confirms_each_tick() && world_.after_commands();
  configure_history();
  if (confirms_commands) subscribers_.on_world_replaced();
  flush_commands();
}

void HostedWorld::rewind(std::uint64_t tick) {
  require_not_held();
  world_.rewind(tick);
  script_.rewind();
}

void HostedWorld::confirm(std::uint64_t tick) {
  require_changeable();
  world_.confirm(tick);
  trim_history();
  require_changeable();
}

}  // namespace reprise
