#include "sessions/match_lifecycle.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "sessions/named_values.hpp"
#include "sessions/world_actor.hpp"
#include "storage/small_replay.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// A match looks this often at whether it stands empty, or whether the disk takes its result.
constexpr std::chrono::seconds life_check_interval{1};

Duration duration_of(double seconds) {
  return std::chrono::duration_cast<Duration>(
      std::chrono::duration<double>(std::clamp(seconds, 0.0, limits::max_match_time_s)));
}

}  // namespace

MatchLifecycle::MatchLifecycle(WorldActor& actor)
    : actor_(actor), alarm_(actor, [this](Time) { on_alarm(); }) {}

bool MatchLifecycle::exists() const { return actor_.store.file().life != nullptr; }

bool MatchLifecycle::has_ended() const { return exists() && life().end_reason; }

const protocol::MatchLifeT& MatchLifecycle::life() const { return *actor_.store.file().life; }

void MatchLifecycle::start() {
  if (has_ended()) {
    actor_.hosted.clock().suspend();
    // This task comes before any request.
    return actor_.post([this] { go_on_ending(); });
  }
  if (!actor_.match.is_running()) return;
  if (!exists()) return start_with_wait({}, {});
  const World& world = actor_.hosted.world();
  std::set<Id> players;
  if (world.tick() == life().first_tick) players = {life().players.begin(), life().players.end()};
  for (const protocol::PlayerT& player : world.players()) {
    if (!player.leaving) players.insert(player.id);
  }
  start_with_wait(std::move(players), duration_of(life().wait_for_players_s));
}

void MatchLifecycle::start_after_move(std::set<Id> connected_players) {
  if (exists() && actor_.hosted.world().tick() == life().first_tick) return start();
  start_with_wait(std::move(connected_players),
                  std::chrono::milliseconds(limits::max_move_wait_ms));
}

void MatchLifecycle::start_with_wait(std::set<Id> players, Duration longest) {
  if (!actor_.match.is_over()) actor_.match.wait().begin(std::move(players), longest);
  actor_.match.end_if_over();
  note_presence();
  if (exists() && life().max_empty_s > 0) alarm_.ring_by(last_presence_);
}

void MatchLifecycle::note_presence() { last_presence_ = actor_.host.executor().now(); }

void MatchLifecycle::note_player(Id player) {
  if (player == 0) return;
  note_presence();
  if (exists() && std::ranges::count(life().absent_players, player) > 0) {
    actor_.hosted.update_file_in_any_case(
        [&](protocol::WorldFileT& file) { std::erase(file.life->absent_players, player); });
  }
  actor_.match.wait().note_arrival(player);
}

void MatchLifecycle::on_alarm() {
  if (has_ended()) {
    go_on_ending();
  } else if (actor_.match.is_running()) {
    end_if_empty();
  }
}

void MatchLifecycle::end_if_empty() {
  HostedWorld& hosted = actor_.hosted;
  // A match that its owner has paused does not count, but one that a failed tick has paused does.
  const bool is_meant_to_run = hosted.clock().is_ticking() || hosted.tick_failure();
  const bool stands_still =
      !is_meant_to_run || hosted.is_stalled() || actor_.departure.has_stopped_match();
  // A match that stood still when it was last looked at may have run for only a moment.
  if (std::exchange(stood_still_, stands_still) || stands_still ||
      !actor_.match.get().connected_players().empty()) {
    note_presence();
  }
  const Time now = actor_.host.executor().now();
  const Time deadline = last_presence_ + duration_of(life().max_empty_s);
  if (now >= deadline) {
    end(protocol::EndReason::Empty);
  } else {
    // However short the limit, an occupied match is looked at no more often than it ticks.
    const Time soonest = now + hosted.clock().period().value_or(life_check_interval);
    alarm_.ring_by(std::max(soonest, std::min(deadline, now + life_check_interval)));
  }
}

bool MatchLifecycle::end(protocol::EndReason reason) {
  if (!has_ended()) {
    // Such a match was only waiting for its peers.
    if (actor_.match.is_running() && actor_.match.is_over())
      reason = protocol::EndReason::TimeLimit;
    actor_.hosted.clock().suspend();
    actor_.requests.cancel_step();
    actor_.departure.cancel();
    // A power cut must not keep the reason and take the ticks that led to it.
    actor_.store.sync();
    actor_.hosted.update_file_in_any_case([&](protocol::WorldFileT& file) {
      file.life->end_reason = reason;
      if (actor_.match.is_running())
        file.life->earlier_desyncs += actor_.match.get().info().desyncs;
    });
    if (actor_.match.is_running()) actor_.match.finish(Farewell::LeaveToWorld);
  }
  return go_on_ending();
}

bool MatchLifecycle::go_on_ending() {
  if (is_freed_) return true;
  try {
    if (!result_) close_world();
    store_result();
  } catch (const std::exception&) {
    const Error error = current_error(actor_.host.options().log);
    const std::string reason = "its match has ended, and the result waits for the disk: ";
    if (!actor_.hosted.published_info().held.starts_with(reason))
      actor_.hosted.hold(reason + error.cause());
    actor_.hosted.publish();
    alarm_.ring_by(actor_.host.executor().now() + life_check_interval);
    return false;
  }
  is_freed_ = true;
  ++actor_.host.metrics().ended_matches;
  actor_.host.options().log(LogLevel::Info, "match_ended",
                            {{"world", result_->world},
                             {"reason", enum_name(result_->reason, protocol::EnumNameEndReason)},
                             {"tick", std::to_string(result_->last_tick)}});
  actor_.stop();
  actor_.leave_host();
  actor_.host.results().announce(*result_);
  return true;
}

void MatchLifecycle::close_world() {
  DiskWorldStore& store = actor_.store;
  store.retry();
  store.sync();
  actor_.hosted.update_stall();
  // No one may hear of an end that a restart would undo.
  if (const std::optional<Error> fault = store.fault()) throw Error(*fault);
  if (store.has_unwritten_file())
    throw Error(ErrorCode::Io, "", "the world's file cannot be written");
  protocol::MatchResultT result = make_result();
  protocol::NoticeT notice;
  notice.result = std::make_unique<protocol::MatchResultT>(result);
  if (store.is_recording()) result.recordings = store.run_recordings();
  for (const auto& entry : store.file().metadata)
    result.metadata.push_back(std::make_unique<protocol::MetadataEntryT>(*entry));
  store.close_whole(actor_.hosted.confirmed_world());

  notice.message =
      result.reason == protocol::EndReason::Rules ? "the game is finished" : "the match has ended";
  has_told_end_ = true;
  actor_.say_farewell(std::move(notice));
  result_ = std::move(result);
}

protocol::MatchResultT MatchLifecycle::make_result() const {
  const protocol::WorldFileT& file = actor_.store.file();
  const World& world = actor_.hosted.confirmed_world();
  protocol::MatchResultT result;
  result.world = actor_.hosted.name();
  result.id = file.match_id;
  result.reason = life().end_reason.value_or(protocol::EndReason::Owner);
  if (const std::optional<GameResult>& finish = world.game().result) {
    result.reason = protocol::EndReason::Rules;
    result.result = finish->bytes;
    if (is_utf8(finish->text())) result.result_text = finish->text();
  }
  result.last_tick = world.tick();
  result.hash = world.hash();
  if (file.rules) result.rules = std::make_unique<protocol::RulesIdentityT>(*file.rules);
  result.level = life().level;
  result.seed = world.game().seed;
  result.players = life().players;
  result.absent_players = life().absent_players;
  result.memory = named_values_of(world).values;
  result.created_at = life().created_at;
  result.ended_at = actor_.host.executor().seconds_since_1970();
  result.desyncs = life().earlier_desyncs;
  result.server = actor_.host.options().fleet.client_address;
  return result;
}

void MatchLifecycle::store_result() {
  Host& host = actor_.host;
  const std::string& small = life().small_recording;
  // After a desync, the full form is the only sure record of what the server's rules did.
  if (!small.empty() && !result_->recordings.empty() && result_->recordings.back() != small &&
      !host.results().has(result_->world) && result_->desyncs == 0) {
    try {
      actor_.set_pace(Strand::Pace::Requests);
      write_small_replay(host.folder(), result_->recordings, small, result_->world);
      result_->recordings = {small};
    } catch (const Error& error) {
      host.options().log(LogLevel::Warning, "recording_not_converted",
                         {{"world", result_->world}, {"cause", error.cause()}});
    }
  }
  host.results().add(*result_);
  remove_ended_world(host.folder(), actor_.store.file(), *result_);
}

}  // namespace reprise
