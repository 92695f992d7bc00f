#include "sessions/world_actor.hpp"

#include <functional>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// Returns the tick from which a world that has lost ticks goes on.
std::uint64_t tick_after_loss(const LostTicks& lost, const World& world,
                              const protocol::ReleaseWorld& request) {
  if (!lost.last_tick && !request.tick()) {
    throw Error(ErrorCode::InvalidValue, "tick",
                "is needed, since the server cannot tell how many ticks were lost: give one that "
                "no client has seen");
  }
  const std::uint64_t least = std::max(lost.last_tick.value_or(0), world.tick()) + 1;
  const std::uint64_t tick = request.tick().value_or(least);
  if (tick >= least && tick <= limits::max_tick) return tick;
  throw Error(ErrorCode::InvalidValue, "tick",
              "must be from " + std::to_string(least) + " to " + std::to_string(limits::max_tick) +
                  ", so that no tick's number is used twice");
}

/// Runs an action on the note that holds a world at the next start.
template <class Action>
void change_hold_or_warn(const Host& host, const std::string& world, Action action) {
  try {
    action();
  } catch (const Error& error) {
    host.options().log(LogLevel::Warning, "world_file_not_written",
                       {{"world", world}, {"cause", error.what()}});
  }
}

}  // namespace

WorldActor::WorldActor(Host& owner, const std::string& name, protocol::WorldFileT file,
                       std::optional<World> world)
    : Strand(owner.executor()),
      host(owner),
      store(host.context(), host.folder(), name, std::move(file)),
      hosted(host.context(), *this, name, store, host.budgets(),
             world ? std::move(*world) : store.recover()),
      match(hosted, match_services(name)),
      passes(hosted, match, host.admissions()) {
  try {
    hosted.configure();
    if (!world) resume_after_restart();
  } catch (const Error&) {
    // Recovery has taken the end marker off the recording, so it must be finished again.
    close();
    throw;
  }
}

std::shared_ptr<WorldActor> WorldActor::recover(Host& owner, const std::string& name) {
  const Log& log = owner.options().log;
  try {
    protocol::WorldFileT file = owner.folder().read_world_file(name);
    if (file.format_version != format_version) {
      throw Error(ErrorCode::VersionMismatch, "format_version", "is not this server's");
    }
    return std::make_shared<WorldActor>(owner, name, std::move(file), std::nullopt);
  } catch (const std::exception&) {
    const Error error = current_error(log);
    log(LogLevel::Error, "world_not_recovered", {{"world", name}, {"cause", error.what()}});
    if (!is_hosted_name(name) || error.code() == ErrorCode::VersionMismatch ||
        error.code() == ErrorCode::InUse) {
      return nullptr;
    }
    // The name stays taken, or a new world would hand out the lost one's ticks again.
    auto lost = std::make_shared<WorldActor>(owner, name, protocol::WorldFileT(), World());
    lost->has_state = false;
    lost->hosted.hold("it could not be recovered: " + error.cause() +
                      "; mend that and restart the server, or destroy it to free its name");
    return lost;
  }
}

void WorldActor::resume_after_restart() {
  if (life.has_ended()) return;
  arrival.settle_if_committed();
  if (const std::optional<std::string> reason = reason_to_hold()) return hosted.hold(*reason);
  match.resume();
}

std::optional<std::string> WorldActor::reason_to_hold() const {
  if (departure.has_left()) return departure.reason_to_hold();
  if (arrival.is_pending()) return Arrival::reason_to_hold();
  std::string reason = store.lost_ticks() ? store.lost_ticks()->reason + "; " : "";
  // On a full disk, a crash leaves its note empty.
  if (const std::optional<std::string> note = host.folder().read_hold(hosted.name()))
    reason += (note->empty() ? "its rules ended the server" : *note) + "; ";
  try {
    match.check_resumable();
  } catch (const Error& error) {
    if (error.field().starts_with("settings"))
      return reason + error.what() + "; restart the server with a higher limit, or end the match";
    return reason + error.cause() +
           "; give the server the match's rules, and ReleaseWorld lets it go on";
  }
  if (reason.empty()) return std::nullopt;
  return reason + "ReleaseWorld lets it go on";
}

MatchServices WorldActor::match_services(const std::string& name) {
  const auto on_hang = [this, name](const std::string& reason) {
    const std::string hold = reason + "; only a restart of the server can stop them";
    hosted.report_hang(hold);
    requests.refuse_all(Error(ErrorCode::InUse, "", "the world is held: " + hold));
    if (!store.is_recording()) return;
    change_hold_or_warn(host, name, [&] { host.folder().write_hold(name, reason); });
  };
  const auto on_return = [this, name] {
    change_hold_or_warn(host, name, [&] { host.folder().remove_hold(name); });
    requests.stop_refusing();
    hosted.report_end_of_hang();
  };
  const auto on_over = [this] {
    if (view) return view->on_peers_done();
    if (!life.exists()) return match.end();
    life.end(protocol::EndReason::TimeLimit);
  };
  return {.rules = host.rules(),
          .places = host.places(),
          .write_desync_file = std::bind_front(&DataFolder::write_desync_report, &host.folder()),
          .hooks = {host.folder().hold_path(name), on_hang, on_return},
          .on_over = on_over};
}

protocol::WorldInfoT WorldActor::start() {
  passes.load();
  hosted.start();
  spectators.start();
  life.start();
  departure.start();
  return hosted.publish();
}

void WorldActor::release(const protocol::ReleaseWorld& request) {
  if (!hosted.is_held()) throw Error(ErrorCode::NotFound, "", "the world is not held");
  if (life.has_ended()) hosted.require_not_held();
  const std::optional<LostTicks>& lost = store.lost_ticks();
  if (!lost && request.tick()) {
    throw Error(ErrorCode::InvalidValue, "tick", "is only for a world that has lost ticks");
  }
  const std::uint64_t tick = lost ? tick_after_loss(*lost, hosted.world(), request) : 0;
  const std::string_view rules = flatbuffers::GetStringView(request.rules());
  const std::string_view version = flatbuffers::GetStringView(request.rules_version());
  if (!rules.empty() || !version.empty()) match.replace_rules(rules, version);
  match.check_resumable();
  if (departure.has_left()) departure.take_back();
  if (arrival.is_pending()) arrival.settle();
  if (lost) {
    World world = World::from_snapshot(hosted.world().snapshot(), host.options().world);
    world.skip_to_tick(tick);
    store.resume_after_loss(world);
    hosted.replace_world(std::move(world));
  }
  change_hold_or_warn(host, hosted.name(), [&] { host.folder().remove_hold(hosted.name()); });
  match.resume();
  life.start();
  hosted.release();
}

void WorldActor::end_match() {
  if (arrival.is_pending()) hosted.require_not_held();
  if (!life.exists()) return match.end();
  if (!life.end(protocol::EndReason::Owner)) hosted.require_not_held();
}

void WorldActor::destroy() {
  if (arrival.is_pending()) return arrival.discard();
  // A match that has left is another server's to end.
  if (life.exists() && !departure.has_left()) return end_match();
  if (match.is_running()) {
    store.update_file_or_warn([](protocol::WorldFileT& file) { file.match.reset(); });
    match.finish();
  }
  if (!has_state) host.folder().remove_world_file(hosted.name());
  if (store.is_recording()) stop_recording();
  protocol::NoticeT notice;
  notice.message = "the world has been destroyed";
  say_farewell(std::move(notice));
  stop();
  leave_host();
}

void WorldActor::say_farewell(protocol::NoticeT notice) {
  notice.kind = protocol::NoticeKind::Ended;
  notice.info = std::make_unique<protocol::WorldInfoT>(hosted.publish());
  hosted.subscribers().send_notice(notice);
  spectators.say_farewell(notice);
}

void WorldActor::stop() {
  hosted.destroy();
  requests.cancel_step();
  departure.cancel();
  requests.on_world_destroyed();
}

void WorldActor::leave_host() {
  match.give_up_place();
  host.remove(hosted.name());
}

void WorldActor::detach(std::shared_ptr<Outbox> client) {
  post([this, gone = std::move(client)] {
    const WorkMeter meter(host.executor(), gone->budget());
    if (match.is_running()) {
      if (match.get().player_of(*gone) != 0) life.note_presence();
      match.get().disconnect(*gone);
    }
    hosted.subscribers().remove(*gone);
    hosted.publish();
  });
}

void WorldActor::require_free_recording() const {
  if (!life.exists() && !departure.is_under_way()) return;
  throw Error(ErrorCode::InUse, "",
              life.exists() ? "the recording of a match that CreateMatch made ends with the match"
                            : "the world's match is being moved");
}

void WorldActor::start_recording(std::string_view name) {
  store.start_recording(name, hosted.confirmed_world());
}

void WorldActor::stop_recording() {
  try {
    store.stop_recording(hosted.confirmed_world());
  } catch (const Error&) {
    hosted.update_stall();
    throw;
  }
  hosted.update_stall();
}

}  // namespace reprise
