#pragma once

#include <chrono>
#include <thread>

namespace reprise {

/// Keeps a thread awake for a moment in which work is likely to come. Waking one that sleeps costs
/// about as much as a round trip on loopback, and a request crosses between threads twice.
///
/// For one thread.
class SpinWait {
 public:
  /// Asks `has_come` again and again, giving way to other threads in between. False if the moment
  /// passed first.
  template <class Condition>
  bool until(Condition has_come) {
    Clock::time_point now = Clock::now();
    const Clock::time_point end = now < resting_until_ ? now : now + moment;
    while (!has_come()) {
      if (now >= end) return false;
      const Clock::time_point before = Clock::now();
      std::this_thread::yield();
      now = Clock::now();
      if (now - before > crowded_yield) resting_until_ = now + (now - before) * rest_per_delay;
    }
    return true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// A few round trips on loopback, and a small part of any real tick's period.
  static constexpr std::chrono::microseconds moment{100};
  /// A yield this long went to a busy thread. A sleeper would have been woken ahead of that thread,
  /// so on a crowded processor lingering only adds delay.
  static constexpr std::chrono::microseconds crowded_yield{500};
  /// Keeps such delays to a twentieth of the time.
  static constexpr int rest_per_delay = 20;

  Clock::time_point resting_until_;
};

}  // namespace reprise
