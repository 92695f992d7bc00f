#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "worlds/executor.hpp"

namespace reprise {

/// A queue of tasks and timers, and the threads that run them. A fixed number of tasks run at once.
/// No task can be interrupted, so one that outlasts the lane's patience gives up its slot, and a
/// spare thread goes on with the queue. Any thread may call it.
class TaskLane {
 public:
  struct Options {
    unsigned slots = 1;
    /// The most tasks that run without a slot, apart from those that seem stuck for good. With 0,
    /// every task keeps its slot.
    unsigned spare_threads = 0;
    /// How long a task keeps its slot.
    Duration patience{};
    /// Whether the operating system should prefer other threads to this lane's.
    bool yields_processor = false;
  };

  explicit TaskLane(const Options& options);
  ~TaskLane();

  void post(Task task);
  void post_at(Time time, Task task);

  /// Lets no further task start.
  void stop();
  /// Waits, after `stop`, for the running tasks, and drops the others. Returns false if some still
  /// run at the deadline.
  bool join_by(Time deadline);

 private:
  struct Posted {
    Task task;
    Time since;
    /// Whether a thread of no lane posted it, and so for a client that may soon ask again.
    bool is_from_outside;
  };
  using Threads = std::list<std::thread>;

  /// Returns when a task can next be started, as things stand.
  Time next_start() const;
  Posted take(Time now);
  void add_thread();
  void work(Threads::iterator self);
  void run(Posted next, Time now, std::unique_lock<std::mutex>& lock);
  void sleep_until(Time time, std::unique_lock<std::mutex>& lock);

  const Options options_;
  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable thread_ended_;
  std::deque<Posted> posted_;
  std::multimap<Time, Task> timers_;
  /// When each of the running tasks started, oldest first.
  std::vector<Time> running_since_;
  /// When the one sleeping thread that watches the time wakes. The others sleep until notified.
  Time next_wake_ = Time::max();
  /// Tells the thread that spins outside the lock to look at `posted_`.
  std::atomic<bool> has_posted_ = false;
  bool has_spinner_ = false;
  bool is_stopping_ = false;
  Threads threads_;
  /// The threads that have left their loop, and are still to be joined.
  Threads ended_threads_;
};

}  // namespace reprise
