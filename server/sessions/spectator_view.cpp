#include "sessions/spectator_view.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "sessions/world_actor.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

constexpr const char* no_delayed_tick_yet =
    "spectators see this match late, and this server has no tick of it that is old enough; they "
    "see it again once it has run for the length of the delay";

}  // namespace

std::shared_ptr<WorldActor> SpectatorView::make_world(const WorldActor& match, SpectatorDelay delay,
                                                      const MatchPace& pace) {
  protocol::WorldFileT file;
  file.clock = pace.clock;
  file.speed = pace.speed;
  if (const auto& rules = match.store.file().rules)
    file.rules = std::make_unique<protocol::RulesIdentityT>(*rules);
  auto world =
      std::make_shared<WorldActor>(match.host, match.hosted.name(), std::move(file), World());
  world->view = std::make_unique<SpectatorView>(*world, match, delay, pace);
  world->hosted.clock().suspend();
  world->requests.defer();
  world->open();
  return world;
}

SpectatorView::SpectatorView(WorldActor& actor, const WorldActor& match, SpectatorDelay delay,
                             const MatchPace& pace)
    : actor_(actor),
      link_(match.spectators.link()),
      delay_(delay),
      confirmed_tick_(pace.confirmed_tick),
      opening_tick_(delay.due_tick(pace.confirmed_tick)),
      slice_alarm_(actor, [this](Time) { show_due_ticks(); }),
      ending_alarm_(actor, [this](Time) { on_ending_tick(); }) {
  if (const auto& start = match.store.file().match) start_ = protocol::StartMatchT(*start);
}

bool SpectatorView::intercept(const Call& call) const {
  const HostedWorld& hosted = actor_.hosted;
  if (call.request().operation_as_ListWorlds()) {
    protocol::WorldListT list;
    if (!hosted.is_destroyed()) {
      protocol::WorldInfoT info = has_state_ ? hosted.published_info() : protocol::WorldInfoT();
      info.name = hosted.name();
      if (!has_state_) info.held = no_delayed_tick_yet;
      list.worlds.push_back(std::make_unique<protocol::WorldInfoT>(std::move(info)));
    }
    call.answer(list);
    return true;
  }
  if (!moved_to_.empty()) throw WorldMoved(moved_to_);
  if (!has_state_ && !hosted.is_destroyed()) throw Error(ErrorCode::InUse, "", no_delayed_tick_yet);
  return false;
}

void SpectatorView::take_missed_ticks(DelayedTicks ticks) {
  std::ranges::move(ticks_, std::back_inserter(ticks));
  ticks_ = std::move(ticks);
  has_missed_ticks_ = true;
  show_due_ticks();
}

void SpectatorView::take_ticks(DelayedTicks ticks, const MatchPace& pace) {
  std::ranges::move(ticks, std::back_inserter(ticks_));
  confirmed_tick_ = pace.confirmed_tick;
  show_due_ticks();
  set_clock(pace.clock, pace.speed);
}

void SpectatorView::set_clock(protocol::ClockMode mode, double speed) {
  const protocol::WorldFileT& file = actor_.store.file();
  if (mode != file.clock || speed != file.speed) actor_.hosted.clock().change(mode, speed);
}

void SpectatorView::take_ending(Ending ending) {
  Executor& executor = actor_.host.executor();
  last_tick_ = confirmed_tick_ = ending.notice.result->last_tick;
  for (const Passes::Expiry& expiry : ending.expiries) {
    actor_.post_at(expiry.time,
                   [this, pass = expiry.pass] { actor_.host.admissions().end(*pass); });
  }
  const double speed =
      std::clamp(actor_.store.file().speed, limits::min_clock_speed, limits::max_clock_speed);
  ending_schedule_.start(executor.now(), ending.notice.info->tick_rate * speed);
  ending_ = std::move(ending);
  set_clock(protocol::ClockMode::RealTime, speed);
  on_ending_tick();
}

void SpectatorView::on_ending_tick() {
  const Time now = actor_.host.executor().now();
  const std::uint64_t end = last_tick_ + delay_.ticks;
  for (; confirmed_tick_ < end && ending_schedule_.due() <= now; ++confirmed_tick_)
    ending_schedule_.count_tick(now);
  if (confirmed_tick_ < end) ending_alarm_.ring_by(ending_schedule_.due());
  show_due_ticks();
}

void SpectatorView::show_due_ticks() {
  HostedWorld& hosted = actor_.hosted;
  if (!has_missed_ticks_ || hosted.is_destroyed()) return;
  const std::uint64_t due = std::min(delay_.due_tick(confirmed_tick_), last_tick_);
  const auto has_tick_by = [&](std::uint64_t tick) {
    return !ticks_.empty() && ticks_.front().tick <= tick;
  };
  while (has_tick_by(due)) {
    show(ticks_.front());
    ticks_.pop_front();
    if (actor_.slice_is_over()) break;
  }
  // No clock waits for this world's ticks, so slow ones must give way to those of other worlds.
  actor_.set_pace(Strand::Pace::Requests);
  hosted.publish();
  if (!has_tick_by(opening_tick_)) actor_.requests.stop_deferring();
  if (has_tick_by(due)) return slice_alarm_.ring_by(actor_.host.executor().now());
  if (has_state_ && hosted.world().tick() < due) {
    hosted.report_failed_tick(Error(ErrorCode::NotFound, "",
                                    "the server could not keep the next ticks for the spectators, "
                                    "who go on from a later one"));
  }
  end_if_shown();
}

void SpectatorView::show(const DelayedTick& tick) {
  try {
    if (tick.is_keyframe()) {
      load(tick);
    } else if (is_sound_) {
      step(tick);
    }
  } catch (const std::exception&) {
    is_sound_ = false;
    warn_of_failure();
    if (const auto link = link_.lock()) link->needs_keyframe = true;
  }
}

void SpectatorView::warn_of_failure() const {
  const Log& log = actor_.host.options().log;
  log(LogLevel::Warning, "spectator_ticks_dropped",
      {{"world", actor_.hosted.name()}, {"cause", current_error(log).what()}});
}

void SpectatorView::load(const DelayedTick& keyframe) {
  HostedWorld& hosted = actor_.hosted;
  if (is_sound_ && hosted.world().digest() == keyframe.digest) return;
  World world = World::from_snapshot(keyframe.snapshot, actor_.host.options().world);
  if (actor_.match.is_running()) {
    // At the last tick they get the last notice instead.
    if (keyframe.tick != last_tick_)
      actor_.match.get().dismiss_peers("the spectators go on from a later tick; join again");
    actor_.match.abandon();
  }
  hosted.replace_world(std::move(world));
  has_state_ = true;
  actor_.match.start_playback(start_, playback_.rules());
  is_sound_ = true;
}

void SpectatorView::step(const DelayedTick& tick) {
  HostedWorld& hosted = actor_.hosted;
  playback_.prepare_tick(actor_.match.get().match(), tick.batches);
  if (hosted.step() && hosted.confirmed_tick() == tick.tick && hosted.world().hash() == tick.hash)
    return;
  throw Error(ErrorCode::Damaged, "",
              "tick " + std::to_string(tick.tick) + " does not repeat as the match had it");
}

void SpectatorView::on_peers_done() {
  are_peers_done_ = true;
  end_if_shown();
}

void SpectatorView::end_if_shown() {
  if (!ending_ || confirmed_tick_ < last_tick_ + delay_.ticks || !ticks_.empty()) return;
  MatchController& match = actor_.match;
  if (match.is_running()) {
    match.end_if_over();
    if (match.is_over() && !are_peers_done_) return;
    try {
      if (is_sound_) playback_.prepare_tick(match.get().match(), ending_->batches);
    } catch (const std::exception&) {
      warn_of_failure();
    }
    match.finish(Farewell::LeaveToWorld);
  }
  close(ending_->notice);
  ending_.reset();
  // This comes last, or a request could be refused before the notice has said why.
  if (const auto link = link_.lock()) link->set_world(nullptr);
}

void SpectatorView::close(const protocol::NoticeT& notice) {
  moved_to_ = notice.moved_to;
  ticks_.clear();
  actor_.say_farewell(notice);
  actor_.stop();
}

}  // namespace reprise
