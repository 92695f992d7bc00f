#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace reprise {

/// A pool of threads that worlds step on. The number of threads changes no result. Worlds may share
/// a pool: a world that finds it busy does that piece of work on its own thread.
class ThreadPool {
 public:
  /// A piece of work for a host's job system.
  struct Job {
    void (*function)(void* argument) = nullptr;
    void* argument = nullptr;

    /// Does the work. It throws nothing, waits for no other job, and leaves the thread's
    /// floating-point mode as it found it.
    void operator()() const { function(argument); }
  };

  /// Starts the pool. `threads` includes the caller's own thread, so 1 starts no new one. Throws
  /// Error unless `threads` is from 1 to limits::max_threads.
  explicit ThreadPool(unsigned threads);
  /// Makes a pool that starts no thread, and gives jobs to the host's own system instead. `threads`
  /// is the most that should work at once, including the caller's, and has the same range.
  ///
  /// The host must run each job that `submit` gets exactly once. It may do so at any time and on
  /// any thread, even inside `submit` or after the pool is gone, since a world never waits for a
  /// job to start. Fewer than `threads` jobs are unfinished at a time. Only a thread that is inside
  /// a call on a world calls `submit`. If that throws, it must not run the job, and the world does
  /// without.
  ThreadPool(unsigned threads, std::function<void(Job)> submit);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// Returns the number of threads, including the caller's.
  unsigned threads() const;

 private:
  friend class Workers;
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace reprise
