#include "worlds/strand.hpp"

#include <utility>

namespace reprise {
namespace {

/// This is far above the cost of changing strands, and far below a frame of a game.
constexpr std::chrono::microseconds strand_slice_time{1000};
constexpr std::chrono::milliseconds long_turn_time{4};
/// A single long turn may be one snapshot, or a moment in which the machine was busy.
constexpr std::uint64_t long_turns_in_a_row = 2;

}  // namespace

void Strand::open() {
  Lock lock(mutex_);
  is_running_ = false;
  ask_for_turn(lock);
}

void Strand::post(Task task) {
  Lock lock(mutex_);
  tasks_.push_back(std::move(task));
  ask_for_turn(lock);
}

void Strand::post_at(Time time, Task task) {
  executor_.post_at(time, [weak = weak_from_this(), due = std::move(task)]() mutable {
    if (const auto self = weak.lock()) self->post(std::move(due));
  });
}

void Strand::post_tick_at(Time time, Task tick) {
  executor_.post_at(time, [weak = weak_from_this(), time, due = std::move(tick)]() mutable {
    if (const auto self = weak.lock()) self->on_tick_due(time, std::move(due));
  });
}

void Strand::set_pace(Pace pace) {
  const Lock lock(mutex_);
  pace_ = pace;
}

bool Strand::seize() {
  const Lock lock(mutex_);
  return !std::exchange(is_running_, true);
}

void Strand::on_tick_due(Time time, Task tick) {
  Lock lock(mutex_);
  tick_due_ = time;
  if (tick) ticks_.push_back(std::move(tick));
  // The other tasks wait for their own turn, since the ticks of other worlds may be due too.
  if (!is_running_ && pace_ != Pace::Overrunning) {
    is_running_ = true;
    run_tick(lock);
    is_running_ = false;
  }
  ask_for_turn(lock);
}

void Strand::ask_for_turn(Lock& lock) {
  if (is_running_) return lock.unlock();
  const Pace pace = pace_;
  const bool is_long = pace == Pace::Requests && long_turns_ >= long_turns_in_a_row;
  const bool has_tick = !ticks_.empty();
  const Time tick_due = tick_due_;
  const bool needs_turn = (pace == Pace::Overrunning && has_tick) || !tasks_.empty();
  const bool asks = needs_turn && !std::exchange(awaits_turn_, true);
  lock.unlock();

  // This tick fell due while another task ran, and keeps its place among those of other worlds.
  if (has_tick && pace != Pace::Overrunning) post_tick_at(tick_due, nullptr);
  if (!asks) return;
  Task turn = [self = shared_from_this()] { self->take_turn(); };
  if (pace == Pace::Overrunning) return executor_.post_overrunning(std::move(turn));
  is_long ? executor_.post_long(std::move(turn)) : executor_.post(std::move(turn));
}

void Strand::run_first(std::deque<Task>& queue, Lock& lock) {
  Task task = std::move(queue.front());
  queue.pop_front();
  lock.unlock();
  std::exchange(task, nullptr)();
  lock.lock();
}

void Strand::run_tick(Lock& lock) {
  if (!ticks_.empty()) run_first(ticks_, lock);
}

void Strand::take_turn() {
  Lock lock(mutex_);
  awaits_turn_ = false;
  // Whoever runs the strand now asks for the next turn.
  if (std::exchange(is_running_, true)) return;
  run_tick(lock);
  // Each turn serves some tasks, so that a world whose next tick is always due can be paused.
  const Time start = executor_.now();
  slice_end_ = start + strand_slice_time;
  Time now = start;
  while (!tasks_.empty()) {
    run_first(tasks_, lock);
    now = executor_.now();
    if (now >= slice_end_ || (!ticks_.empty() && pace_ != Pace::Overrunning)) break;
  }
  long_turns_ = now - start > long_turn_time ? long_turns_ + 1 : 0;
  is_running_ = false;
  ask_for_turn(lock);
}

}  // namespace reprise
