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
      match(hosted, std::bind_front(&DataFolder::write_desync_report, &host.folder()),
            rules_hooks(name)),
      passes(hosted, match, host.admissions()) {
  try {
    hosted.configure();
    if (!world) hold_if_unsafe();
    if (!hosted.is_held()) match.resume();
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
    const bool needs_other_flags =
        error.field() == "with_rules" || error.field() == "settings.history_ticks";
    if (!is_hosted_name(name) || needs_other_flags || error.code() == ErrorCode::VersionMismatch ||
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

void WorldActor::hold_if_unsafe() {
  const std::optional<std::string> note = host.folder().read_hold(hosted.name());
  const std::optional<LostTicks>& lost = store.lost_ticks();
  if (!note && !lost) return;
  std::string reason = lost ? lost->reason + "; " : "";
  // On a full disk, a crash leaves its note empty.
  if (note) reason += (note->empty() ? "its rules ended the server" : *note) + "; ";
  hosted.hold(reason + "ReleaseWorld lets it go on");
}

RulesGuard::Hooks WorldActor::rules_hooks(const std::string& name) {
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
  return {host.folder().hold_path(name), on_hang, on_return};
}

protocol::WorldInfoT WorldActor::start() {
  passes.load();
  hosted.start();
  match.end_if_over();
  protocol::WorldInfoT info = hosted.publish();
  open();
  return info;
}

void WorldActor::release(const protocol::ReleaseWorld& request) {
  if (!hosted.is_held()) throw Error(ErrorCode::NotFound, "", "the world is not held");
  if (!store.lost_ticks() && request.tick()) {
    throw Error(ErrorCode::InvalidValue, "tick", "is only for a world that has lost ticks");
  }
  match.check_resumable();
  if (const std::optional<LostTicks>& lost = store.lost_ticks()) {
    World world = World::from_snapshot(hosted.world().snapshot(), host.options().world);
    world.skip_to_tick(tick_after_loss(*lost, world, request));
    store.resume_after_loss(world);
    hosted.replace_world(std::move(world));
  }
  change_hold_or_warn(host, hosted.name(), [&] { host.folder().remove_hold(hosted.name()); });
  match.resume();
  hosted.release();
  match.end_if_over();
}

void WorldActor::destroy() {
  if (match.is_running()) {
    store.update_file_or_warn([](protocol::WorldFileT& file) { file.match.reset(); });
    match.finish();
  }
  if (!has_state) host.folder().remove_world_file(hosted.name());
  if (store.is_recording()) stop_recording();
  hosted.destroy();
  requests.on_world_destroyed();
  host.remove(hosted.name());
}

void WorldActor::detach(std::shared_ptr<Outbox> client) {
  post([this, gone = std::move(client)] {
    const WorkMeter meter(host.executor(), gone->budget());
    if (match.is_running()) match.get().disconnect(*gone);
    hosted.subscribers().remove(*gone);
    hosted.publish();
  });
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
