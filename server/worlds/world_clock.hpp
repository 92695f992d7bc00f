#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "reprise/protocol/hosting_generated.h"
#include "reprise/protocol/wire_generated.h"
#include "worlds/alarm.hpp"

namespace reprise {

class HostedWorld;

/// Computes when a world's ticks are due. Each time is a whole number of periods from the clock's
/// epoch, so no error adds up, and worlds of one rate are due together and share a worker's
/// wake-up.
class TickSchedule {
 public:
  /// Starts the schedule, with the first tick due within one period.
  void start(Time now, double ticks_per_s) {
    period_ns_ = 1e9 / ticks_per_s;
    next_ = last_due_by(now) + 1;
  }

  Duration period() const { return std::chrono::ceil<Duration>(Nanoseconds(period_ns_)); }
  Time due() const { return time_of(next_); }

  /// Skips all the overdue ticks but one, if the next is later than `allowed`. Returns how many it
  /// skipped.
  std::uint64_t skip_overdue_ticks(Time now, Duration allowed) {
    if (now - due() <= allowed) return 0;
    const std::int64_t dropped = last_due_by(now) - next_;
    if (dropped <= 0) return 0;
    next_ += dropped;
    return static_cast<std::uint64_t>(dropped);
  }

  /// Counts the due tick as done. Returns whether it was late, with the next one due already.
  bool count_tick(Time now) {
    ++next_;
    return now > due();
  }

 private:
  using Nanoseconds = std::chrono::duration<double, std::nano>;

  std::int64_t last_due_by(Time time) const {
    return std::llround(std::floor(Nanoseconds(time.time_since_epoch()).count() / period_ns_));
  }
  Time time_of(std::int64_t period) const {
    return Time(std::chrono::ceil<Duration>(Nanoseconds(static_cast<double>(period) * period_ns_)));
  }

  double period_ns_ = 1;
  std::int64_t next_ = 0;
};

/// Copies the fields that the request gives into the file. Throws Error, with a field of SetClock.
void read_clock(const protocol::SetClock& request, protocol::WorldFileT& file);

/// The timer of one hosted world. It steps the world in real time, and has a stalled world retry
/// its write. It is used on the world's strand.
class WorldClock {
 public:
  explicit WorldClock(HostedWorld& hosted);

  bool is_in_real_time() const;
  /// Returns whether the world runs in real time, and its clock is not suspended.
  bool is_ticking() const { return is_in_real_time() && suspensions_ == 0; }
  /// Stops the ticks until as many calls of `resume`, and leaves the mode as it is.
  void suspend() { ++suspensions_; }
  void resume();
  /// Returns the time between two ticks, if the world runs in real time.
  std::optional<Duration> period() const {
    return is_in_real_time() ? std::optional(schedule_.period()) : std::nullopt;
  }
  /// Changes the mode or the speed, and tells the subscribers.
  void set(const protocol::SetClock& request);
  /// Does the same with a mode and a speed that have been checked, and are not the present ones.
  void change(protocol::ClockMode mode, double speed);
  /// Pauses a clock that runs in real time, without telling anyone.
  void pause();
  /// Makes the next tick due within one period, if the world runs in real time.
  void restart();
  /// Makes the timer fire no later than `time`.
  void wake_at(Time time) { alarm_.ring_by(time); }

  /// WorldInfo in the schema explains these two counts.
  std::uint64_t late_ticks() const { return late_ticks_; }
  std::uint64_t dropped_ticks() const { return dropped_ticks_; }

 private:
  void on_timer(Time time);
  void run_due_tick();
  void note_tick_cost(Duration cost);

  HostedWorld& hosted_;
  TickSchedule schedule_;
  Alarm alarm_;
  unsigned suspensions_ = 0;
  std::optional<Time> last_lag_notice_;
  /// The number of ticks in a row that have cost more than their period.
  std::uint64_t costly_ticks_ = 0;
  std::uint64_t late_ticks_ = 0;
  std::uint64_t dropped_ticks_ = 0;
};

}  // namespace reprise
