#pragma once

#include <cstdint>
#include <optional>

#include "reprise/protocol/hosting_generated.h"
#include "reprise/protocol/wire_generated.h"
#include "worlds/tick_schedule.hpp"

namespace reprise {

class HostedWorld;

/// Copies the fields that the request gives into the file. Throws Error, with a field of SetClock.
void read_clock(const protocol::SetClock& request, protocol::WorldFileT& file);

/// The timer of one hosted world. It steps the world in real time, and has a stalled world retry
/// its write. It is used on the world's strand.
class WorldClock {
 public:
  explicit WorldClock(HostedWorld& hosted) : hosted_(hosted) {}

  bool is_in_real_time() const;
  /// Changes the mode or the speed, and tells the subscribers.
  void set(const protocol::SetClock& request);
  /// Makes the next tick due within one period, if the world runs in real time.
  void restart();
  /// Makes the timer fire no later than `time`.
  void wake_at(Time time);

  /// WorldInfo in the schema explains these two counts.
  std::uint64_t late_ticks() const { return late_ticks_; }
  std::uint64_t dropped_ticks() const { return dropped_ticks_; }

 private:
  void on_timer(Time time);
  void run_due_tick();

  HostedWorld& hosted_;
  TickSchedule schedule_;
  /// The time of the earliest timer that is set.
  Time next_wake_ = Time::max();
  std::optional<Time> last_lag_notice_;
  std::uint64_t late_ticks_ = 0;
  std::uint64_t dropped_ticks_ = 0;
};

}  // namespace reprise
