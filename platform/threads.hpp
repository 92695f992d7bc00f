// What the operating system knows of the calling thread.
#pragma once

#include <chrono>

namespace reprise {

/// Returns the processor time that this thread has used.
std::chrono::nanoseconds thread_cpu_time();

/// The operating system's number for a thread.
enum class ThreadId : int {};
ThreadId this_thread_id();

/// Makes a thread yield the processor to others. It cannot be undone, and does nothing on a system
/// whose priorities belong to whole processes.
void lower_thread_priority(ThreadId thread);
/// Returns a number that rises when this thread's priority is lowered.
int thread_niceness();

}  // namespace reprise
