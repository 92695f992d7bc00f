#pragma once

#include <utility>

#include "worlds/task_lane.hpp"

namespace reprise {

/// The Executor with the real clock. Each kind of task has a lane of its own, so that no kind waits
/// for another.
class WorkerPool final : public Executor {
 public:
  /// `workers` is the number of tasks of one kind that run at once.
  explicit WorkerPool(unsigned workers);
  ~WorkerPool() override { stop(); }

  /// Waits for the tasks that are running, and drops the others and all later ones. Returns false
  /// if some still run at the deadline.
  bool stop(Time deadline = Time::max());

  Time now() override { return std::chrono::steady_clock::now(); }
  WallTime wall_time() override { return std::chrono::system_clock::now(); }
  Duration cpu_time() override;
  void post(Task task) override { brief_.post(std::move(task)); }
  void post_at(Time time, Task task) override { brief_.post_at(time, std::move(task)); }
  void post_long(Task task) override { long_.post(std::move(task)); }
  void post_overrunning(Task task) override { overrunning_.post(std::move(task)); }
  void post_blocking(Task task) override { blocking_.post(std::move(task)); }

 private:
  TaskLane brief_;
  TaskLane long_;
  TaskLane overrunning_;
  TaskLane blocking_;
};

}  // namespace reprise
