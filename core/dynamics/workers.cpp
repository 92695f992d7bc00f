// A step forks and joins about a hundred times, often for microseconds, so helpers spin for a while
// before they sleep. The caller can finish any loop alone and waits only for pieces that another
// thread has begun; more threads than cores therefore cost little.
#include "dynamics/workers.hpp"

#include <atomic>
#include <exception>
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

}  // namespace

struct ThreadPool::Shared {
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

  void work(unsigned worker) {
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
    work(0);
    for (int tries = 0; unfinished.load(std::memory_order_acquire) > 0;) {
      spin_once(tries);
      tries = min(tries + 1, spins_before_yield);
    }
  }

  std::vector<WorkQueue> queues;
  std::vector<std::thread> helpers;
  std::atomic<bool> busy{false}, stopping{false}, failed{false};
  std::exception_ptr failure;

  const Workers::Task* task = nullptr;
  Index items = 0, grain = 0;
  alignas(64) std::atomic<std::uint32_t> generation{0};
  std::atomic<std::uint32_t> sleepers{0};
  alignas(64) std::atomic<Index> unfinished{0};
};

ThreadPool::ThreadPool(unsigned threads) {
  if (threads < 1 || threads > limits::max_threads) {
    throw Error(ErrorCode::InvalidValue, "threads",
                "must be from 1 to " + std::to_string(limits::max_threads));
  }
  shared_ = std::make_unique<Shared>(threads);
  for (unsigned worker = 1; worker < threads; ++worker) {
    shared_->helpers.emplace_back([shared = shared_.get(), worker] { shared->help(worker); });
  }
}

ThreadPool::~ThreadPool() = default;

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
