#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "worlds/executor.hpp"

namespace reprise {

/// The Executor with the real clock, whose threads take tasks in the order that they became due.
class WorkerPool final : public Executor {
 public:
  /// Starts that many workers, and one more thread for blocking tasks.
  explicit WorkerPool(unsigned workers);
  ~WorkerPool() override;

  /// Waits for the tasks that are running, and drops the others and all later ones.
  void stop();

  Time now() override;
  WallTime wall_time() override { return std::chrono::system_clock::now(); }
  void post(Task task) override;
  void post_at(Time time, Task task) override;
  void post_blocking(Task task) override;

 private:
  struct Ready {
    Task task;
    /// Whether a thread other than a worker posted it, and so for a client that may soon ask again.
    bool is_from_outside;
  };

  void work();
  void wait_for_work(std::unique_lock<std::mutex>& lock);
  void release_due_timers();
  void work_on_blocking_tasks();

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::deque<Ready> ready_;
  /// Tells the worker that spins outside the lock to look at `ready_`.
  std::atomic<bool> has_ready_ = false;
  std::multimap<Time, Task> timers_;
  /// When the one sleeping worker that watches the timers wakes. The others sleep until notified.
  Time next_wake_ = Time::max();
  bool has_spinner_ = false;
  bool is_stopping_ = false;

  std::condition_variable blocking_arrived_;
  std::deque<Task> blocking_;

  std::vector<std::thread> threads_;
};

}  // namespace reprise
