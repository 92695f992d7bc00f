#include "worlds/strand.hpp"

#include <utility>

namespace reprise {
namespace {

/// This is far above the cost of changing strands, and far below a frame of a game.
constexpr std::chrono::microseconds strand_slice_time{1000};

}  // namespace

bool Strand::enqueue(Task task) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  return !std::exchange(is_active_, true);
}

void Strand::post(Task task) {
  if (enqueue(std::move(task))) run_later();
}

void Strand::post_at(Time time, Task task) {
  executor_.post_at(time, [weak = weak_from_this(), due = std::move(task)]() mutable {
    const auto self = weak.lock();
    if (self && self->enqueue(std::move(due))) self->run_slice();
  });
}

void Strand::run_later() {
  executor_.post([self = weak_from_this().lock()] { self->run_slice(); });
}

void Strand::run_slice() {
  slice_end_ = executor_.now() + strand_slice_time;
  std::unique_lock lock(mutex_);
  do {
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
    if (tasks_.empty()) {
      is_active_ = false;
      return;
    }
  } while (!slice_is_over());
  lock.unlock();
  run_later();
}

}  // namespace reprise
