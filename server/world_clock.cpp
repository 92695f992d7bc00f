// How a HostedWorld runs in real time.

#include <algorithm>

#include "hosted_world.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// A world that is always behind says so no more often than this.
constexpr std::chrono::seconds lag_notice_interval{10};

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

void HostedWorld::set_clock(const protocol::SetClock& request) {
  const protocol::WorldFileT& file = store_.file();
  // Starting the clock afresh would forgive it the ticks that it owes.
  if (request.mode().value_or(file.clock) == file.clock &&
      request.speed().value_or(file.speed) == file.speed) {
    return;
  }
  store_.amend([&](protocol::WorldFileT& changed) { read_clock(request, changed); });
  restart_clock();
  announce(protocol::NoticeKind::ClockChanged, enum_name(file.clock, protocol::EnumNameClockMode) +
                                                   " at speed " + format_number(file.speed));
  if (is_in_real_time()) return;
  audience_.note_pause(confirmed_world());
  send_updates();
}

void HostedWorld::restart_clock() {
  if (!is_in_real_time()) return;
  const double speed =
      std::clamp(store_.file().speed, limits::min_clock_speed, limits::max_clock_speed);
  clock_.start(context_.executor.now(), tick_rate_ * speed);
  set_alarm(clock_.due());
}

void HostedWorld::set_alarm(Time time) {
  // An earlier alarm sets the next when it rings, so timers cannot pile up.
  if (time >= alarm_) return;
  alarm_ = time;
  post_at(time, [this, time] { on_alarm(time); });
}

void HostedWorld::on_alarm(Time time) {
  if (time != alarm_ || is_destroyed_) return;
  alarm_ = Time::max();
  if (stall_) {
    store_.retry();
    return update_stall();
  }
  if (is_in_real_time() && clock_.due() <= time) run_due_tick();
  if (is_in_real_time() && !stall_) set_alarm(clock_.due());
}

void HostedWorld::run_due_tick() {
  HostMetrics& metrics = context_.metrics;
  const Time now = context_.executor.now();
  const std::uint64_t dropped = clock_.give_up_debt(now, context_.options.limits.catch_up_time);
  dropped_ticks_ += dropped;
  metrics.dropped_ticks += dropped;
  if (dropped > 0 && (!last_lag_notice_ || now - *last_lag_notice_ >= lag_notice_interval)) {
    last_lag_notice_ = now;
    context_.options.log(LogLevel::Warning, "world_fell_behind",
                         {{"world", name_}, {"dropped_ticks", std::to_string(dropped_ticks_)}});
    announce(protocol::NoticeKind::FellBehind,
             "the clock gave up the time of " + std::to_string(dropped) + " ticks");
  }

  try {
    if (step()) ++metrics.real_time_ticks;
  } catch (const std::exception&) {
    const Error error = current_error(context_.options.log);
    store_.insist([](protocol::WorldFileT& file) { file.clock = protocol::ClockMode::Paused; });
    context_.options.log(LogLevel::Warning, "tick_failed",
                         {{"world", name_}, {"cause", error.what()}});
    return announce(protocol::NoticeKind::TickFailed, error.what());
  }
  if (clock_.count_tick(context_.executor.now())) {
    ++late_ticks_;
    ++metrics.late_ticks;
  }
  publish();
}

}  // namespace reprise
