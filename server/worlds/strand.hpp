#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>

#include "worlds/executor.hpp"

namespace reprise {

/// Runs the tasks of one world, one at a time, on an executor's workers. A due tick goes first, and
/// the other tasks keep their order. After a slice of time it goes to the back of the executor's
/// queue, so that strands share the workers evenly.
///
/// It must be owned by a shared_ptr. It lives as long as tasks wait, so they need not own it.
class Strand : public std::enable_shared_from_this<Strand> {
 public:
  /// What drives the strand, which decides the kind of task that the executor is given.
  enum class Pace : std::uint8_t {
    /// Its turns count as long while they take long.
    Requests,
    /// Its ticks fit their period, so it is never kept waiting.
    RealTime,
    /// Its ticks take longer than their period.
    Overrunning,
  };

  explicit Strand(Executor& executor) : executor_(executor) {}

  /// Lets tasks run. Until then, the strand belongs to the thread that made it.
  void open();
  /// Queues a task. Any thread may call this.
  void post(Task task);
  /// Queues a task at `time`, unless the strand has been destroyed by then.
  void post_at(Time time, Task task);
  /// Does the same for a task that goes before those of every strand.
  void post_tick_at(Time time, Task tick);
  void set_pace(Pace pace);
  /// Tells a long task of this strand whether it should yield the worker.
  bool slice_is_over() const { return executor_.now() >= slice_end_; }
  /// Runs no further task. Returns false if one is running now.
  bool seize();

 protected:
  ~Strand() = default;

 private:
  using Lock = std::unique_lock<std::mutex>;

  void on_tick_due(Time time, Task tick);
  /// Asks the executor for a turn, if tasks wait and none is coming. It releases the lock.
  void ask_for_turn(Lock& lock);
  void take_turn();
  /// Runs the tick that is due, if there is one.
  void run_tick(Lock& lock);
  static void run_first(std::deque<Task>& queue, Lock& lock);

  Executor& executor_;
  Time slice_end_;
  std::mutex mutex_;
  std::deque<Task> ticks_;
  /// When the latest of those fell due.
  Time tick_due_;
  std::deque<Task> tasks_;
  Pace pace_ = Pace::Requests;
  /// The number of turns in a row that have taken long.
  std::uint64_t long_turns_ = 0;
  bool is_running_ = true;
  bool awaits_turn_ = false;
};

}  // namespace reprise
