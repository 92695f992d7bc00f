#include "worlds/worker_pool.hpp"

#include <utility>

#include "worlds/spin_wait.hpp"

namespace reprise {
namespace {

thread_local bool is_pool_thread = false;

}  // namespace

WorkerPool::WorkerPool(unsigned workers) {
  try {
    for (unsigned i = 0; i < workers; ++i) threads_.emplace_back([this] { work(); });
    threads_.emplace_back([this] { work_on_blocking_tasks(); });
  } catch (...) {
    stop();
    throw;
  }
}

WorkerPool::~WorkerPool() { stop(); }

void WorkerPool::stop() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  work_arrived_.notify_all();
  blocking_arrived_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
  ready_.clear();
  timers_.clear();
  blocking_.clear();
}

Time WorkerPool::now() { return std::chrono::steady_clock::now(); }

void WorkerPool::post(Task task) {
  std::unique_lock lock(mutex_);
  if (is_stopping_) return;
  ready_.push_back({std::move(task), !is_pool_thread});
  const bool is_taken = has_spinner_ && ready_.size() == 1;
  lock.unlock();
  // This comes after the unlock, or the spinning worker would sleep on the mutex.
  has_ready_ = true;
  if (!is_taken) work_arrived_.notify_one();
}

void WorkerPool::post_at(Time time, Task task) {
  std::unique_lock lock(mutex_);
  if (is_stopping_) return;
  timers_.emplace(time, std::move(task));
  if (time >= next_wake_) return;
  lock.unlock();
  work_arrived_.notify_one();
}

void WorkerPool::post_blocking(Task task) {
  const std::lock_guard lock(mutex_);
  if (is_stopping_) return;
  blocking_.push_back(std::move(task));
  blocking_arrived_.notify_one();
}

void WorkerPool::release_due_timers() {
  if (timers_.empty()) return;
  const Time time = now();
  while (!timers_.empty() && timers_.begin()->first <= time) {
    ready_.push_back({std::move(timers_.begin()->second), false});
    timers_.erase(timers_.begin());
  }
}

void WorkerPool::wait_for_work(std::unique_lock<std::mutex>& lock) {
  if (timers_.empty() || timers_.begin()->first >= next_wake_) return work_arrived_.wait(lock);
  const Time wake_time = next_wake_ = timers_.begin()->first;
  work_arrived_.wait_until(lock, wake_time);
  if (next_wake_ == wake_time) next_wake_ = Time::max();
}

void WorkerPool::work() {
  is_pool_thread = true;
  SpinWait spin_wait;
  bool expects_more = false;
  std::unique_lock lock(mutex_);
  while (!is_stopping_) {
    release_due_timers();
    if (!ready_.empty()) {
      Ready next = std::move(ready_.front());
      ready_.pop_front();
      // The task may be long, so a sleeping worker must take over the other tasks and the timers.
      const bool leaves_work =
          !ready_.empty() || (!timers_.empty() && timers_.begin()->first < next_wake_);
      lock.unlock();
      if (leaves_work) work_arrived_.notify_one();
      std::exchange(next.task, nullptr)();
      expects_more = next.is_from_outside;
      lock.lock();
    } else if (std::exchange(expects_more, false) && !has_spinner_) {
      has_spinner_ = true;
      has_ready_ = false;
      lock.unlock();
      spin_wait.until([this] { return has_ready_.load(); });
      lock.lock();
      has_spinner_ = false;
    } else {
      wait_for_work(lock);
    }
  }
}

void WorkerPool::work_on_blocking_tasks() {
  is_pool_thread = true;
  std::unique_lock lock(mutex_);
  while (true) {
    blocking_arrived_.wait(lock, [this] { return is_stopping_ || !blocking_.empty(); });
    if (is_stopping_) return;
    Task task = std::move(blocking_.front());
    blocking_.pop_front();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
  }
}

}  // namespace reprise
