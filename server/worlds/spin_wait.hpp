#pragma once

#include <chrono>
#include <thread>

namespace reprise {

/// Spins for a short time in which work is likely to come, instead of sleeping. Waking a thread
/// costs about as much as a round trip on loopback, and a request crosses between threads twice.
/// Each thread needs a SpinWait of its own.
class SpinWait {
 public:
  /// Polls `is_ready`, and yields in between. Returns false if the time runs out first.
  template <class Condition>
  bool until(Condition is_ready) {
    Clock::time_point now = Clock::now();
    const Clock::time_point end = now < backoff_until_ ? now : now + spin_time;
    while (!is_ready()) {
      if (now >= end) return false;
      const Clock::time_point before = Clock::now();
      std::this_thread::yield();
      now = Clock::now();
      if (now - before > contended_yield) backoff_until_ = now + (now - before) * backoff_factor;
    }
    return true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// This is a few round trips on loopback, and a small part of any real tick's period.
  static constexpr std::chrono::microseconds spin_time{100};
  /// A yield this long went to a busy thread. A sleeping thread would have been woken ahead of that
  /// one, so on a contended processor spinning only adds delay.
  static constexpr std::chrono::microseconds contended_yield{500};
  /// Backing off for this many times the delay keeps such delays to a twentieth of the time.
  static constexpr int backoff_factor = 20;

  Clock::time_point backoff_until_;
};

}  // namespace reprise
