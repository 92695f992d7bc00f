// A step forks and joins about a hundred times, often for microseconds, so helpers spin for a while
// before they sleep. The caller can finish any loop alone and waits only for pieces that another
// thread has begun; more threads than cores therefore cost little. For the same reason a helper may
// be a job of the host's, which starts late or never.
#include "dynamics/workers.hpp"

#include <atomic>
#include <exception>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "math/float_mode.hpp"
#include "reprise/error_type.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Tries before a waiting thread offers its core to others: about ten microseconds.
constexpr int spins_before_yield = 500;
/// Tries before an idle helper sleeps: a few hundred microseconds, which spans the serial parts of
/// a small step.
constexpr int spins_before_sleep = spins_before_yield + 500;

void spin_once(int tries) {
  if (tries >= spins_before_yield) {
    std::this_thread::yield();
    return;
  }
#if defined(__SSE2__)
  _mm_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

unsigned checked_thread_count(unsigned threads) {
  if (threads < 1 || threads > limits::max_threads) {
    throw Error(ErrorCode::InvalidValue, "threads",
                "must be from 1 to " + std::to_string(limits::max_threads));
  }
  return threads;
}

}  // namespace

struct ThreadPool::Shared : std::enable_shared_from_this<Shared> {
  /// The pieces that one thread takes first. It meets the same ones in loop after loop, and so
  /// finds their data in its own cache.
  struct alignas(64) WorkQueue {
    /// The first untaken piece in the low half, and the end in the high half.
    std::atomic<std::uint64_t> pieces{0};

    /// The owner takes from the front and others from the back. Gives no_index when none is left.
    Index take(bool owner) {
      std::uint64_t seen = pieces.load(std::memory_order_relaxed);
      for (;;) {
        const auto first = Index(seen), end = Index(seen >> 32);
        if (first >= end) return no_index;
        const std::uint64_t rest = owner ? seen + 1 : seen - (std::uint64_t{1} << 32);
        if (pieces.compare_exchange_weak(seen, rest, std::memory_order_acquire)) {
          return owner ? first : end - 1;
        }
      }
    }
  };

  /// A helper that the host runs as a job. Each has at most one job out, so no two threads are ever
  /// the same worker.
  struct alignas(64) HostedHelper {
    std::atomic<bool> submitted{false};
    unsigned worker = 0;
    /// It is set while the job waits to start, which may be longer than the pool lives.
    std::shared_ptr<Shared> shared;
  };

  explicit Shared(unsigned threads) : queues(threads) {}

  ~Shared() {
    stopping = true;
    announce();
    for (std::thread& helper : helpers) helper.join();
  }

  void announce() {
    ++generation;
    if (sleepers > 0) generation.notify_all();
  }

  /// Returns whether there was a piece left to take.
  bool work(unsigned worker) {
    Index done = 0;
    for (std::size_t offset = 0; offset < queues.size(); ++offset) {
      WorkQueue& queue = queues[(worker + offset) % queues.size()];
      // The loop cannot end while this thread holds a piece, so its description is safe to read.
      for (Index piece = 0; (piece = queue.take(offset == 0)) != no_index; ++done) {
        try {
          (*task)(piece* grain, min(items, (piece + 1) * grain), worker);
        } catch (...) {
          if (!failed.exchange(true)) failure = std::current_exception();
        }
      }
    }
    if (done > 0) unfinished.fetch_sub(done, std::memory_order_release);
    return done > 0;
  }

  void help(unsigned worker) {
    const StandardFloatMode mode;
    for (std::uint32_t seen = 0; !stopping;) {
      for (int tries = 0; generation == seen && tries < spins_before_sleep; ++tries) {
        spin_once(tries);
      }
      if (generation == seen) {
        ++sleepers;
        generation.wait(seen);
        --sleepers;
      }
      seen = generation;
      work(worker);
    }
  }

  /// A job stays while loops follow closely, since the host may take longer to start another than a
  /// loop lasts. It never sleeps or yields, because the host has other uses for the thread.
  void help_as_job(unsigned worker) {
    const StandardFloatMode mode;
    for (std::uint32_t seen = generation; work(worker); seen = generation) {
      // No loop can begin while its caller is in here.
      if (caller.load(std::memory_order_relaxed) == std::this_thread::get_id()) return;
      for (int tries = 0; generation == seen && tries < spins_before_yield; ++tries)
        spin_once(tries);
    }
  }

  static void run_job(void* argument) noexcept {
    HostedHelper& helper = *static_cast<HostedHelper*>(argument);
    const std::shared_ptr<Shared> shared = std::move(helper.shared);
    shared->help_as_job(helper.worker);
    helper.submitted.store(false, std::memory_order_release);
  }

  void submit_jobs(std::size_t wanted) {
    caller.store(std::this_thread::get_id(), std::memory_order_relaxed);
    for (HostedHelper& helper : std::span(hosted).first(min(wanted, hosted.size()))) {
      if (unfinished.load(std::memory_order_relaxed) == 0) return;
      if (helper.submitted.load(std::memory_order_acquire)) continue;
      helper.submitted.store(true, std::memory_order_relaxed);
      helper.shared = shared_from_this();
      const HostCallFloatMode mode;
      try {
        submit({run_job, &helper});
      } catch (...) {
        // A step cannot be given up half way, and needs no help to finish.
        helper.shared.reset();
        helper.submitted.store(false, std::memory_order_relaxed);
        return;
      }
    }
  }

  void run(Index item_count, Index piece_size, const Workers::Task& loop) {
    task = &loop;
    items = item_count;
    grain = piece_size;
    const std::uint64_t pieces = (items + grain - 1) / grain;
    unfinished.store(Index(pieces), std::memory_order_relaxed);
    for (std::uint64_t i = 0, n = queues.size(); i < n; ++i) {
      queues[i].pieces.store(pieces * i / n | (pieces * (i + 1) / n) << 32,
                             std::memory_order_release);
    }
    announce();
    if (submit) submit_jobs(std::size_t(pieces - 1));
    work(0);
    for (int tries = 0; unfinished.load(std::memory_order_acquire) > 0;) {
      spin_once(tries);
      tries = min(tries + 1, spins_before_yield);
    }
  }

  std::vector<WorkQueue> queues;
  std::vector<std::thread> helpers;
  std::function<void(Job)> submit;
  std::vector<HostedHelper> hosted;
  /// The thread that began the last loop.
  std::atomic<std::thread::id> caller{};
  std::atomic<bool> busy{false}, stopping{false}, failed{false};
  std::exception_ptr failure;

  const Workers::Task* task = nullptr;
  Index items = 0, grain = 0;
  alignas(64) std::atomic<std::uint32_t> generation{0};
  std::atomic<std::uint32_t> sleepers{0};
  alignas(64) std::atomic<Index> unfinished{0};
};

ThreadPool::ThreadPool(unsigned threads)
    : shared_(std::make_shared<Shared>(checked_thread_count(threads))) {
  for (unsigned worker = 1; worker < threads; ++worker) {
    shared_->helpers.emplace_back([shared = shared_.get(), worker] { shared->help(worker); });
  }
}

ThreadPool::ThreadPool(unsigned threads, std::function<void(Job)> submit)
    : shared_(std::make_shared<Shared>(checked_thread_count(threads))) {
  if (!submit) throw Error(ErrorCode::InvalidValue, "submit", "is empty");
  shared_->submit = std::move(submit);
  shared_->hosted = std::vector<Shared::HostedHelper>(threads - 1);
  for (unsigned worker = 1; worker < threads; ++worker) shared_->hosted[worker - 1].worker = worker;
}

// A late job may keep the rest alive, but what the host's function holds must go now.
ThreadPool::~ThreadPool() { shared_->submit = nullptr; }

unsigned ThreadPool::threads() const { return unsigned(shared_->queues.size()); }

void Workers::for_each(Index items, Index grain, Task task) const {
  if (items == 0) return;
  if (items <= grain || count() == 1 || pool_->shared_->busy.exchange(true)) {
    task(0, items, 0);
    return;
  }
  ThreadPool::Shared& shared = *pool_->shared_;
  shared.run(items, grain, task);
  std::exception_ptr failure;
  if (shared.failed) {
    failure = std::exchange(shared.failure, nullptr);
    shared.failed = false;
  }
  shared.busy = false;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace reprise
