#include "hosted_world.hpp"

#include <algorithm>
#include <utility>

#include "id_set.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// Between tries to write a stalled world's recording.
constexpr std::chrono::seconds stall_retry_time{1};

}  // namespace

HostedWorld::HostedWorld(Host& host, std::string name, protocol::WorldFileT file,
                         std::optional<World> world)
    : Strand(host.executor()),
      host_(host),
      context_(host.context()),
      name_(std::move(name)),
      store_(context_, name_, std::move(file)),
      world_(world ? std::move(*world) : store_.recover()),
      audience_(context_.metrics, [this](const std::shared_ptr<Outbox>& client) -> Task {
        return [this, alive = weak_from_this(), reader = std::weak_ptr(client)] {
          const auto held = alive.lock();
          if (!held) return;
          post([this, reader] {
            if (const auto outbox = reader.lock()) audience_.resume(*outbox);
            send_updates();
          });
        };
      }) {
  for (const auto& pass : store_.file().passes) passes_.add(*pass);
  try {
    adopt_world();
    if (const auto& request = store_.file().match) adopt_match(*request);
  } catch (const Error&) {
    // Recovering has taken the end off the recording.
    store_.close(confirmed_world());
    throw;
  }
}

HostedWorld::~HostedWorld() {
  // It refers to members that are destroyed before it would be.
  step_job_.reset();
  if (stall_) --context_.metrics.stalled_worlds;
}

void HostedWorld::adopt_world() {
  const auto& script = store_.file().script;
  script_ = script ? Script(Scene::from_object(*script)) : Script();
  tick_rate_ = world_.settings().tick_rate;
  adopt_history();
  world_.set_observer(this);
}

void HostedWorld::adopt_history() {
  const auto& history = store_.file().history;
  if (!history) return;
  world_.set_history(
      {history->ticks, history->confirm_on_request ? Confirming::OnRequest : Confirming::EachTick});
}

void HostedWorld::start() {
  publish();
  post([this] {
    update_stall();
    restart_clock();
  });
}

void HostedWorld::destroy() {
  if (match_) {
    store_.insist([](protocol::WorldFileT& file) { file.match.reset(); });
    finish_match();
  }
  if (store_.is_recording()) stop_recording();
  is_destroyed_ = true;
  announce(protocol::NoticeKind::Ended, "the world has been destroyed");
  host_.remove(*this);
}

void HostedWorld::detach(std::shared_ptr<Outbox> client) {
  post([this, gone = std::move(client)] {
    if (match_) match_->disconnect(*gone);
    audience_.remove(*gone);
    publish();
  });
}

const World& HostedWorld::view(std::optional<std::uint64_t> tick) const {
  try {
    return tick ? world_.at(*tick) : world_;
  } catch (const Error& error) {
    throw Error(error.code(), "at_tick", error.cause());
  }
}

std::uint64_t HostedWorld::confirmed_tick() const {
  return store_.is_recording() ? store_.written_tick() : world_.confirmed_tick();
}

protocol::WorldInfoT HostedWorld::info_of(const World& shown) const {
  protocol::WorldInfoT info;
  info.name = name_;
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
  info.late_ticks = late_ticks_;
  info.dropped_ticks = dropped_ticks_;
  if (stall_) info.stalled = printable(stall_->cause());
  info.subscribers = static_cast<std::uint32_t>(audience_.subscribers());
  if (match_) info.match = std::make_unique<protocol::MatchInfoT>(match_->info());
  return info;
}

protocol::WorldInfoT HostedWorld::publish() {
  protocol::WorldInfoT present = info();
  const std::lock_guard lock(published_mutex_);
  published_ = present;
  return present;
}

protocol::WorldInfoT HostedWorld::published_info() const {
  const std::lock_guard lock(published_mutex_);
  return published_;
}

void HostedWorld::announce(protocol::NoticeKind kind, const std::string& message) {
  audience_.announce(kind, message, publish());
}

void HostedWorld::note_changes() {
  if (changed_ != nullptr && !match_) merge_ids(*changed_, world_.changed_bodies());
}

void HostedWorld::apply(std::span<const protocol::Command* const> commands) {
  if (commands.empty()) return;
  require_unstalled();
  apply_as_owner(commands);
}

void HostedWorld::apply_as_owner(std::span<const protocol::Command* const> commands) {
  if (!match_) {
    world_.apply(commands);
    return note_changes();
  }
  protocol::BatchT batch;
  for (const protocol::Command* command : commands) batch.commands.emplace_back(command->UnPack());
  match_->match().apply(batch);
}

bool HostedWorld::step() {
  // Only a stall that is known: commands that have just been accepted must get their tick.
  if (stall_) require_unstalled();
  const Time start = context_.executor.now();
  try {
    script_.play(world_.tick(), [this](auto commands) { apply_as_owner(commands); });
  } catch (const Error& error) {
    script_.skip(world_);
    throw Error(error.code(), error.field(),
                error.cause() + "; the next step skips the script's commands for this tick");
  }
  if (match_) {
    const bool has_stepped = match_->advance(1);
    tell_of_match();
    if (!has_stepped) return false;
  } else {
    world_.step();
    note_changes();
    update_stall();
  }
  ++context_.metrics.ticks;
  context_.metrics.tick_time_ns.add(static_cast<std::uint64_t>(
      std::chrono::nanoseconds(context_.executor.now() - start).count()));
  return true;
}

void HostedWorld::settle_commands() {
  store_.flush();
  update_stall();
  if (is_in_real_time() || !confirms_each_tick()) return;
  audience_.note_pause(confirmed_world());
  send_updates();
}

void HostedWorld::on_commands(const World& confirmed,
                              std::span<const protocol::Command* const> commands,
                              protocol::BatchSource source) {
  store_.record(confirmed, commands, source);
  // Otherwise the tick that follows lists what they changed.
  if (confirms_each_tick()) audience_.note_commands(confirmed);
}

void HostedWorld::on_step(const World& confirmed) {
  store_.record_tick(confirmed);
  audience_.note_tick(confirmed);
  if (confirmed_tick() >= confirmed.tick()) audience_.send_updates(confirmed);
}

void HostedWorld::send_updates() {
  if (!stall_ && audience_.subscribers() > 0) audience_.send_updates(confirmed_world());
}

void HostedWorld::load(World world, std::string_view recording) {
  require_no_match();
  require_unstalled();
  store_.replace_world(confirmed_world(), world, recording);
  world_ = std::move(world);
  adopt_world();
  restart_clock();
  audience_.note_replacement();
  announce(protocol::NoticeKind::Loaded,
           "the world is now at tick " + std::to_string(world_.tick()));
  send_updates();
}

void HostedWorld::set_history(const protocol::SetHistory& request) {
  require_no_match();
  const std::uint32_t allowed =
      std::min(context_.options.limits.history_ticks, limits::max_history_ticks);
  if (request.ticks() > allowed) {
    throw Error(ErrorCode::LimitExceeded, "ticks",
                "this server keeps at most " + std::to_string(allowed));
  }
  if (request.ticks() == 0 && request.confirm_on_request()) {
    throw Error(ErrorCode::InvalidValue, "ticks", "must be at least 1 to confirm on request");
  }
  require_unstalled();
  store_.amend([&](protocol::WorldFileT& file) { file.history.reset(request.UnPack()); });
  const bool confirms_commands = !confirms_each_tick() && world_.after_commands();
  adopt_history();
  if (confirms_commands) audience_.note_replacement();
  settle_commands();
}

void HostedWorld::rewind(std::uint64_t tick) {
  world_.rewind(tick);
  script_.rewind();
}

void HostedWorld::confirm(std::uint64_t tick) {
  require_unstalled();
  world_.confirm(tick);
  require_unstalled();
}

void HostedWorld::start_recording(std::string_view recording) {
  store_.start_recording(recording, confirmed_world());
}

void HostedWorld::stop_recording() {
  try {
    store_.stop_recording(confirmed_world());
  } catch (const Error&) {
    update_stall();
    throw;
  }
  update_stall();
}

void HostedWorld::require_unstalled() {
  if (stall_) store_.retry();
  update_stall();
  if (stall_) throw Error(*stall_);
}

void HostedWorld::update_stall() {
  const std::optional<Error> fault = store_.fault();
  if (fault) set_alarm(context_.executor.now() + stall_retry_time);
  if (fault.has_value() == stall_.has_value()) return;
  if (fault) {
    stall_.emplace(ErrorCode::Io, "",
                   "the world waits until recording " + excerpt(store_.file().recording) +
                       " can be written: " + fault->cause());
    ++context_.metrics.stalled_worlds;
    context_.options.log(LogLevel::Error, "world_stalled",
                         {{"world", name_}, {"cause", fault->cause()}});
    return announce(protocol::NoticeKind::Stalled, stall_->cause());
  }
  stall_.reset();
  --context_.metrics.stalled_worlds;
  context_.options.log(LogLevel::Info, "world_resumed", {{"world", name_}});
  restart_clock();
  announce(protocol::NoticeKind::Resumed, "the world goes on");
  send_updates();
  if (match_) match_->send_messages();
}

}  // namespace reprise
