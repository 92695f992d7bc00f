#include "platform/threads.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

namespace reprise {

std::chrono::nanoseconds thread_cpu_time() {
  timespec used = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

#ifdef __linux__
ThreadId this_thread_id() {
  thread_local const auto id = static_cast<ThreadId>(gettid());
  return id;
}

void lower_thread_priority(ThreadId thread) {
  // The thread then gets about a tenth of a processor that another thread wants too.
  constexpr int niceness = 10;
  const auto id = static_cast<id_t>(thread);
  setpriority(PRIO_PROCESS, id, getpriority(PRIO_PROCESS, id) + niceness);
}
#else
ThreadId this_thread_id() { return {}; }
void lower_thread_priority(ThreadId) {}
#endif

int thread_niceness() { return getpriority(PRIO_PROCESS, 0); }

}  // namespace reprise
