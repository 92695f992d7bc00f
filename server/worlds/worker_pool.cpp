#include "worlds/worker_pool.hpp"

#include "platform/threads.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// This is twice a strand's slice, and a small part of a tick's period.
constexpr std::chrono::milliseconds brief_patience{2};
/// Long tasks compete with ticks for the processors, so only one that seems stuck is replaced.
constexpr std::chrono::seconds long_patience{1};
/// These threads take little from the others, so each slow world soon gets one of its own.
constexpr std::chrono::milliseconds overrunning_patience{100};

}  // namespace

WorkerPool::WorkerPool(unsigned workers)
    : brief_({workers, limits::max_spare_workers, brief_patience}),
      long_({workers, limits::max_spare_workers, long_patience}),
      overrunning_({workers, limits::max_spare_workers, overrunning_patience, true}),
      blocking_({}) {}

bool WorkerPool::stop(Time deadline) {
  const auto lanes = {&brief_, &long_, &overrunning_, &blocking_};
  for (TaskLane* lane : lanes) lane->stop();
  bool has_stopped = true;
  for (TaskLane* lane : lanes) has_stopped &= lane->join_by(deadline);
  return has_stopped;
}

Duration WorkerPool::cpu_time() { return thread_cpu_time(); }

}  // namespace reprise
