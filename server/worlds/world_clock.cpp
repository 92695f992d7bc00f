#include "worlds/world_clock.hpp"

#include <algorithm>

#include "reprise/protocol/text.hpp"
#include "worlds/errors.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {
namespace {

/// A world that is always behind says so no more often than this.
constexpr std::chrono::seconds lag_notice_interval{10};
/// A world overruns once this many ticks in a row have each cost more than their period. Fewer may
/// be keyframes or deep rollbacks.
constexpr std::uint64_t overrunning_ticks = 3;

}  // namespace

void read_clock(const protocol::SetClock& request, protocol::WorldFileT& file) {
  file.clock = request.mode().value_or(file.clock);
  file.speed = request.speed().value_or(file.speed);
  if (file.speed < limits::min_clock_speed || file.speed > limits::max_clock_speed) {
    throw Error(ErrorCode::InvalidValue, "speed",
                "must be from " + format_number(limits::min_clock_speed) + " to " +
                    format_number(limits::max_clock_speed));
  }
}

WorldClock::WorldClock(HostedWorld& hosted)
    : hosted_(hosted),
      alarm_(hosted.strand(), [this](Time time) { on_timer(time); }, Alarm::Kind::Tick) {}

bool WorldClock::is_in_real_time() const {
  return hosted_.store().file().clock == protocol::ClockMode::RealTime;
}

void WorldClock::set(const protocol::SetClock& request) {
  const protocol::WorldFileT& file = hosted_.store().file();
  // Restarting an unchanged clock would skip the ticks that are overdue.
  if (request.mode().value_or(file.clock) == file.clock &&
      request.speed().value_or(file.speed) == file.speed) {
    return;
  }
  protocol::WorldFileT checked;
  checked.clock = file.clock;
  checked.speed = file.speed;
  read_clock(request, checked);
  change(checked.clock, checked.speed);
}

void WorldClock::change(protocol::ClockMode mode, double speed) {
  hosted_.update_file_in_any_case([&](protocol::WorldFileT& file) {
    file.clock = mode;
    file.speed = speed;
  });
  restart();
  if (is_in_real_time()) hosted_.forget_failed_tick();
  hosted_.send_notice(
      protocol::NoticeKind::ClockChanged,
      enum_name(mode, protocol::EnumNameClockMode) + " at speed " + format_number(speed));
  if (!is_in_real_time()) hosted_.send_paused_state();
}

void WorldClock::pause() {
  if (!is_in_real_time()) return;
  hosted_.update_file_in_any_case(
      [](protocol::WorldFileT& file) { file.clock = protocol::ClockMode::Paused; });
  restart();
}

void WorldClock::resume() {
  if (--suspensions_ == 0) restart();
}

void WorldClock::restart() {
  costly_ticks_ = 0;
  hosted_.strand().set_pace(is_in_real_time() ? Strand::Pace::RealTime : Strand::Pace::Requests);
  if (!is_in_real_time()) return;
  const double speed =
      std::clamp(hosted_.store().file().speed, limits::min_clock_speed, limits::max_clock_speed);
  schedule_.start(hosted_.context().executor.now(), hosted_.tick_rate() * speed);
  wake_at(schedule_.due());
}

void WorldClock::on_timer(Time time) {
  if (hosted_.is_destroyed()) return;
  if (hosted_.is_stalled()) return hosted_.retry_stalled_write();
  if (hosted_.is_held()) return;
  if (is_ticking() && schedule_.due() <= time) run_due_tick();
  if (is_ticking() && !hosted_.is_stalled()) wake_at(schedule_.due());
}

void WorldClock::note_tick_cost(Duration cost) {
  costly_ticks_ = cost > schedule_.period() ? costly_ticks_ + 1 : 0;
  hosted_.strand().set_pace(costly_ticks_ >= overrunning_ticks ? Strand::Pace::Overrunning
                                                               : Strand::Pace::RealTime);
}

void WorldClock::run_due_tick() {
  const auto& [options, executor, metrics] = hosted_.context();
  const Time now = executor.now();
  const std::uint64_t dropped = schedule_.skip_overdue_ticks(now, options.limits.catch_up_time);
  dropped_ticks_ += dropped;
  metrics.dropped_ticks += dropped;
  if (dropped > 0 && (!last_lag_notice_ || now - *last_lag_notice_ >= lag_notice_interval)) {
    last_lag_notice_ = now;
    options.log(LogLevel::Warning, "world_fell_behind",
                {{"world", hosted_.name()}, {"dropped_ticks", std::to_string(dropped_ticks_)}});
    hosted_.send_notice(protocol::NoticeKind::FellBehind,
                        "the clock gave up the time of " + std::to_string(dropped) + " ticks");
  }

  const Duration cpu_before = executor.cpu_time();
  try {
    if (hosted_.step()) ++metrics.real_time_ticks;
  } catch (const std::exception&) {
    const Error error = current_error(options.log);
    pause();
    return hosted_.report_failed_tick(error);
  }
  note_tick_cost(executor.cpu_time() - cpu_before);
  if (schedule_.count_tick(executor.now())) {
    ++late_ticks_;
    ++metrics.late_ticks;
  }
  hosted_.publish();
}

}  // namespace reprise
