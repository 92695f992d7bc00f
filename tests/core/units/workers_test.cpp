#include "dynamics/workers.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <latch>
#include <thread>
#include <vector>

#include "reprise/error.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Whether a loop took each item once, and never ran two pieces at once as one worker.
bool covers_once(const Workers& workers, Index items, Index grain) {
  std::vector<std::atomic<int>> visits(items), running(workers.count());
  std::atomic<bool> clashed = false;
  workers.for_each(items, grain, [&](Index begin, Index end, unsigned worker) {
    if (++running.at(worker) != 1) clashed = true;
    for (Index i = begin; i < end; ++i) ++visits.at(i);
    --running[worker];
  });
  return !clashed && std::ranges::all_of(visits, [](const auto& count) { return count == 1; });
}

TEST(Workers, TakeEveryItemOnce) {
  EXPECT_TRUE(covers_once(Workers(), 100, 7));
  for (const unsigned threads : {1U, 2U, 5U}) {
    const Workers workers(std::make_shared<ThreadPool>(threads));
    for (const Index items : {0U, 1U, 2U, 63U, 64U, 65U, 20'000U}) {
      for (const Index grain : {1U, 7U, 64U}) {
        EXPECT_TRUE(covers_once(workers, items, grain)) << threads << " " << items << " " << grain;
      }
    }
  }
}

TEST(Workers, AnExceptionOnAnotherThreadReachesTheCallerAndSpoilsNothing) {
  const Workers workers(std::make_shared<ThreadPool>(2));
  std::atomic<bool> thrown = false;
  const auto task = [&](Index, Index, unsigned worker) {
    if (worker == 0) {
      thrown.wait(false);
      return;
    }
    thrown = true;
    thrown.notify_all();
    throw std::range_error("from a piece");
  };
  EXPECT_THROW(workers.for_each(8, 1, task), std::range_error);
  EXPECT_TRUE(covers_once(workers, 1000, 3));
}

TEST(Workers, TwoCallersShareAPool) {
  const auto pool = std::make_shared<ThreadPool>(3);
  std::atomic<int> covered = 0;
  const auto call = [&] {
    for (int loop = 0; loop < 200; ++loop) covered += covers_once(Workers(pool), 500, 9) ? 1 : 0;
  };
  std::thread other(call);
  call();
  other.join();
  EXPECT_EQ(covered, 400);
}

TEST(Workers, ALoopThatHoldsEveryThreadOfAPoolMakesNoOtherCallerWait) {
  constexpr unsigned threads = 3;
  const auto pool = std::make_shared<ThreadPool>(threads);
  std::latch all_held(threads), released(1);
  std::thread slow([&] {
    Workers(pool).for_each(threads, 1, [&](Index, Index, unsigned) {
      all_held.count_down();
      released.wait();
    });
  });
  all_held.wait();
  EXPECT_TRUE(covers_once(Workers(pool), 500, 9));
  released.count_down();
  slow.join();
}

TEST(Workers, ALoopInsideALoopFindsThePoolBusyAndStillEnds) {
  const Workers workers(std::make_shared<ThreadPool>(3));
  std::atomic<int> covered = 0;
  workers.for_each(
      20, 1, [&](Index, Index, unsigned) { covered += covers_once(workers, 100, 3) ? 1 : 0; });
  EXPECT_EQ(covered, 20);
}

TEST(Workers, APoolOfNoThreadsOrTooManyIsRefused) {
  EXPECT_THROW(ThreadPool{0}, Error);
  EXPECT_THROW(ThreadPool{limits::max_threads + 1}, Error);
}

}  // namespace
}  // namespace reprise
