#pragma once

#include <cstdint>
#include <memory>

namespace reprise {

/// Threads for worlds to step on. The number of threads changes no result.
/// Worlds may share a pool: one that finds it busy does that piece of work on its own thread.
class ThreadPool {
 public:
  /// `threads` counts the caller's own, so 1 starts none. Throws Error beyond limits::max_threads.
  explicit ThreadPool(unsigned threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  unsigned threads() const;

 private:
  friend class Workers;
  struct Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace reprise
