#pragma once

#include <chrono>
#include <functional>

namespace reprise {

using Duration = std::chrono::steady_clock::duration;
using Time = std::chrono::steady_clock::time_point;
/// Must not throw.
using Task = std::function<void()>;

/// The clock and the threads: all that the host knows of either. Any thread may call it. A task
/// never runs inside the call that posts it.
class Executor {
 public:
  virtual ~Executor() = default;
  virtual Time now() = 0;
  virtual void post(Task task) = 0;
  /// The task runs no earlier than `time`.
  virtual void post_at(Time time, Task task) = 0;
  /// For a task that waits for the disk, and so must not take a worker's place.
  virtual void post_blocking(Task task) = 0;
};

}  // namespace reprise
