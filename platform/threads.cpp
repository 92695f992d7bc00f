#include "platform/threads.hpp"

#include <sys/resource.h>

#include <ctime>

namespace reprise {

std::chrono::nanoseconds thread_cpu_time() {
  timespec used = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

void lower_thread_priority() {
#ifdef __linux__
  // The thread then gets about a tenth of a processor that another thread wants too.
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
#endif
}

}  // namespace reprise
