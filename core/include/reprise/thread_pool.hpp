#pragma once

#include <cstdint>
#include <memory>

namespace reprise {

/// A pool of threads that worlds step on. The number of threads changes no result. Worlds may share
/// a pool: a world that finds it busy does that piece of work on its own thread.
class ThreadPool {
 public:
  /// Starts the pool. `threads` includes the caller's own thread, so 1 starts no new one. Throws
  /// Error unless `threads` is from 1 to limits::max_threads.
  explicit ThreadPool(unsigned threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// Returns the number of threads, including the caller's.
  unsigned threads() const;

 private:
  friend class Workers;
  struct Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace reprise
