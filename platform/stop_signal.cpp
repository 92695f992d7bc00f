#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "platform/process.hpp"

namespace reprise {
namespace {

std::atomic<int> caught_signal = 0;
static_assert(std::atomic<int>::is_always_lock_free);

/// Signals that arrive within this time count as one request, because `timeout` signals both the
/// process and its group. A person takes longer to press Ctrl-C twice.
constexpr std::int64_t same_request_ms = 100;

std::atomic<std::int64_t> caught_at_ms = 0;
static_assert(std::atomic<std::int64_t>::is_always_lock_free);

/// Unlike std::chrono's clocks, clock_gettime is promised to work in a signal handler.
std::int64_t monotonic_ms() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
}

void end_by_signal(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void note_signal(int number) {
  const std::int64_t now_ms = monotonic_ms();
  std::int64_t first_ms = 0;
  if (caught_at_ms.compare_exchange_strong(first_ms, now_ms)) {
    caught_signal = number;
  } else if (now_ms - first_ms >= same_request_ms) {
    end_by_signal(number);
  }
}

}  // namespace

void catch_stop_signals() {
  struct sigaction action = {};
  action.sa_handler = note_signal;
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool stop_requested() { return caught_signal != 0; }

void exit_if_signalled() {
  const int number = caught_signal;
  if (number != 0) end_by_signal(number);
}

}  // namespace reprise
