// What the operating system knows of the calling thread.
#pragma once

#include <chrono>

namespace reprise {

/// Returns the processor time that this thread has used.
std::chrono::nanoseconds thread_cpu_time();

/// Makes this thread yield the processor to others. It cannot be undone, and does nothing on a
/// system whose priorities belong to whole processes.
void lower_thread_priority();

}  // namespace reprise
