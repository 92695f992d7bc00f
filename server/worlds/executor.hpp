#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace reprise {

using Duration = std::chrono::steady_clock::duration;
using Time = std::chrono::steady_clock::time_point;
using WallTime = std::chrono::system_clock::time_point;
/// A unit of work for an Executor. It must not throw.
using Task = std::function<void()>;

/// The host's only access to time and threads, so that tests can replace both. Any thread may call
/// it. A task never runs inside the call that posts it.
class Executor {
 public:
  virtual ~Executor() = default;
  virtual Time now() = 0;
  /// Returns the time of day, which unlike `now` means the same after a restart.
  virtual WallTime wall_time() = 0;
  std::uint64_t seconds_since_1970() {
    const auto since = wall_time().time_since_epoch();
    return static_cast<std::uint64_t>(std::chrono::floor<std::chrono::seconds>(since).count());
  }
  /// Returns the processor time that the calling thread has used.
  virtual Duration cpu_time() = 0;

  /// Runs a task that is expected to be brief.
  virtual void post(Task task) = 0;
  /// Runs the task no earlier than `time`, and from then on ahead of those that `post` was given.
  virtual void post_at(Time time, Task task) = 0;
  /// Runs a task that is expected to be long, where it keeps no brief one waiting.
  virtual void post_long(Task task) = 0;
  /// Runs a task of a world that cannot keep up with its clock, on time that all others leave over.
  virtual void post_overrunning(Task task) = 0;
  /// Runs a task that waits for the disk, on a thread that is not one of the workers.
  virtual void post_blocking(Task task) = 0;
};

}  // namespace reprise
