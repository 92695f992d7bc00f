#include "worlds/task_lane.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "platform/threads.hpp"
#include "worlds/spin_wait.hpp"

namespace reprise {
namespace {

using Clock = std::chrono::steady_clock;

/// A timer goes before every task but one that was posted this long before it was due. That
/// exception lets an operator's requests reach a server that is overloaded with ticks.
constexpr std::chrono::milliseconds timers_head_start{50};

/// A task that has run this long no longer counts against the spare threads. Each world has at most
/// one such task, so no number of them stops the other worlds.
constexpr std::chrono::seconds stuck_time{1};

thread_local bool is_lane_thread = false;

}  // namespace

TaskLane::TaskLane(const Options& options) : options_(options) {
  const std::lock_guard lock(mutex_);
  add_thread();
}

TaskLane::~TaskLane() {
  stop();
  join_by(Time::max());
}

void TaskLane::stop() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  work_arrived_.notify_all();
}

bool TaskLane::join_by(Time deadline) {
  std::unique_lock lock(mutex_);
  if (!thread_ended_.wait_until(lock, deadline, [this] { return threads_.empty(); })) return false;
  for (std::thread& thread : std::exchange(ended_threads_, {})) thread.join();
  // What the tasks own may post as it is destroyed, so they outlive the lock.
  const auto posted = std::exchange(posted_, {});
  const auto timers = std::exchange(timers_, {});
  lock.unlock();
  return true;
}

void TaskLane::post(Task task) {
  const Time now = Clock::now();
  std::unique_lock lock(mutex_);
  if (is_stopping_) return;
  posted_.push_back({std::move(task), now, !is_lane_thread});
  const bool is_seen = (has_spinner_ && posted_.size() == 1) || next_start() >= next_wake_;
  lock.unlock();
  // This comes after the unlock, or the spinning thread would sleep on the mutex.
  has_posted_ = true;
  if (!is_seen) work_arrived_.notify_one();
}

void TaskLane::post_at(Time time, Task task) {
  std::unique_lock lock(mutex_);
  if (is_stopping_) return;
  timers_.emplace(time, std::move(task));
  if (next_start() >= next_wake_) return;
  lock.unlock();
  work_arrived_.notify_one();
}

Time TaskLane::next_start() const {
  const Time has_task = !posted_.empty()  ? Time::min()
                        : timers_.empty() ? Time::max()
                                          : timers_.begin()->first;
  // This gives the time from which fewer than `most` of the running tasks are younger than `age`.
  const auto fewer_than = [this](std::size_t most, Duration age) {
    return running_since_.size() < most ? Time::min()
                                        : running_since_[running_since_.size() - most] + age;
  };
  return std::max({has_task, fewer_than(options_.slots, options_.patience),
                   fewer_than(std::size_t{options_.slots} + options_.spare_threads, stuck_time)});
}

TaskLane::Posted TaskLane::take(Time now) {
  const Time due = timers_.empty() ? Time::max() : timers_.begin()->first;
  if (due <= now && (posted_.empty() || due < posted_.front().since + timers_head_start)) {
    return {std::move(timers_.extract(timers_.begin()).mapped()), due, false};
  }
  Posted next = std::move(posted_.front());
  posted_.pop_front();
  return next;
}

void TaskLane::add_thread() {
  for (std::thread& thread : std::exchange(ended_threads_, {})) thread.join();
  const auto place = threads_.emplace(threads_.end());
  try {
    *place = std::thread([this, place] { work(place); });
  } catch (const std::system_error&) {
    threads_.erase(place);
    // Otherwise the threads that there are go on, and the next task tries again.
    if (threads_.empty()) throw;
  }
}

void TaskLane::run(Posted next, Time now, std::unique_lock<std::mutex>& lock) {
  running_since_.push_back(now);
  // The task may be long, so another thread must watch the queue. Only the lane's own threads start
  // more, because a new thread inherits its priority.
  if (running_since_.size() == threads_.size() &&
      (threads_.size() < options_.slots || options_.spare_threads > 0)) {
    add_thread();
  }
  const bool leaves_work = next_start() < next_wake_;
  lock.unlock();
  if (leaves_work) work_arrived_.notify_one();
  std::exchange(next.task, nullptr)();
  lock.lock();
  running_since_.erase(std::ranges::find(running_since_, now));
}

void TaskLane::sleep_until(Time time, std::unique_lock<std::mutex>& lock) {
  if (time >= next_wake_) return work_arrived_.wait(lock);
  next_wake_ = time;
  work_arrived_.wait_until(lock, time);
  if (next_wake_ == time) next_wake_ = Time::max();
}

void TaskLane::work(Threads::iterator self) {
  is_lane_thread = true;
  const ThreadId thread = this_thread_id();
  if (options_.yields_processor) lower_thread_priority(thread);
  const int niceness = thread_niceness();
  const std::size_t kept_idle_threads = std::size_t{2} * options_.slots + 1;
  SpinWait spin_wait;
  bool expects_more = false;
  std::unique_lock lock(mutex_);
  while (!is_stopping_) {
    const Time now = Clock::now();
    const Time start = next_start();
    if (start <= now) {
      Posted next = take(now);
      expects_more = next.is_from_outside;
      run(std::move(next), now, lock);
      // A thread whose task hung has been given a lower priority, which cannot be undone.
      if (Clock::now() - now > options_.patience && threads_.size() > running_since_.size() + 1 &&
          thread_niceness() != niceness) {
        work_arrived_.notify_one();
        break;
      }
    } else if (std::exchange(expects_more, false) && !has_spinner_) {
      has_spinner_ = true;
      has_posted_ = false;
      lock.unlock();
      spin_wait.until([this] { return has_posted_.load(); });
      lock.lock();
      has_spinner_ = false;
    } else if (start >= next_wake_ && threads_.size() - running_since_.size() > kept_idle_threads) {
      break;
    } else {
      sleep_until(start, lock);
    }
  }
  ended_threads_.splice(ended_threads_.end(), threads_, self);
  thread_ended_.notify_all();
}

}  // namespace reprise
