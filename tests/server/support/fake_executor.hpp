// A clock that moves only when told, and workers that run only when told.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <map>
#include <utility>

#include "worlds/executor.hpp"

namespace reprise {

class FakeExecutor final : public Executor {
 public:
  Time now() override { return time += time_per_look; }
  WallTime wall_time() override {
    return WallTime(std::chrono::duration_cast<WallTime::duration>(time.time_since_epoch()));
  }
  Duration cpu_time() override { return used_time += cpu_per_look; }
  void post(Task task) override { ready.push_back(std::move(task)); }
  void post_at(Time due, Task task) override { timers.emplace(due, std::move(task)); }
  void post_long(Task task) override { post(std::move(task)); }
  void post_overrunning(Task task) override {
    ++overrunning_tasks;
    post(std::move(task));
  }
  void post_blocking(Task task) override { post(std::move(task)); }

  /// Runs a task that is due, if there is one. Workers may take them in any order.
  bool run_one(std::size_t choice = 0) {
    while (!timers.empty() && timers.begin()->first <= time) {
      post(std::move(timers.extract(timers.begin()).mapped()));
    }
    if (ready.empty()) return false;
    const auto chosen = ready.begin() + static_cast<std::ptrdiff_t>(choice % ready.size());
    const Task task = std::move(*chosen);
    ready.erase(chosen);
    task();
    return true;
  }

  void run_all() {
    while (run_one()) continue;
  }

  /// Advances the clock, and fires each timer on time.
  void pass(Duration duration) {
    const Time end = time + duration;
    while (time < end) {
      if (run_one()) continue;
      time = timers.empty() ? end : std::min(end, timers.begin()->first);
    }
    if (time_per_look == Duration::zero()) run_all();
  }

  Time time{std::chrono::hours(1)};
  /// Makes work take time. With a millisecond, every slice is as short as it can be.
  Duration time_per_look{};
  /// Makes each piece of work that is measured cost this much processor time.
  Duration cpu_per_look{};
  Duration used_time{};
  int overrunning_tasks = 0;
  std::deque<Task> ready;
  std::multimap<Time, Task> timers;
};

}  // namespace reprise
