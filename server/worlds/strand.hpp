#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "worlds/executor.hpp"

namespace reprise {

/// Runs tasks one at a time, in order, on an executor's workers. After a slice of time it goes to
/// the back of the executor's queue, so that strands share the workers evenly.
///
/// It must be owned by a shared_ptr. It lives as long as tasks wait, so they need not own it.
class Strand : public std::enable_shared_from_this<Strand> {
 public:
  explicit Strand(Executor& executor) : executor_(executor) {}

  /// Queues a task. Any thread may call this.
  void post(Task task);
  /// Queues a task at `time`, unless the strand has been destroyed by then.
  void post_at(Time time, Task task);
  /// Tells a long task of this strand whether it should yield the worker.
  bool slice_is_over() const { return executor_.now() >= slice_end_; }

 protected:
  ~Strand() = default;

 private:
  /// Returns whether the strand was idle, so that the caller must see to it that it runs.
  bool enqueue(Task task);
  void run_later();
  void run_slice();

  Executor& executor_;
  Time slice_end_;
  std::mutex mutex_;
  std::deque<Task> tasks_;
  bool is_active_ = false;
};

}  // namespace reprise
