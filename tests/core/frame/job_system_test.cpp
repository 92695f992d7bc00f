// A world must finish its step, with the same bits, on any job system that runs each job once.
#include <gtest/gtest.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/rollback/allocations.hpp"
#include "dynamics/workers.hpp"
#include "support/host_mode.hpp"
#include "support/objects.hpp"
#include "support/random.hpp"

namespace reprise::support {
namespace {

using Job = ThreadPool::Job;

/// Runs the newest job first, on threads that have another floating-point mode. The jobs that no
/// thread has taken run when it is destroyed.
class HostJobs {
 public:
  explicit HostJobs(std::size_t threads) {
    for (std::size_t i = 0; i < threads; ++i)
      threads_.emplace_back([this, i] { serve(host_modes[i % std::size(host_modes)]); });
  }
  ~HostJobs() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    woken_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    for (const Job job : waiting_) job();
  }

  std::shared_ptr<ThreadPool> pool(unsigned threads) {
    return std::make_shared<ThreadPool>(threads, [this](Job job) {
      {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back(job);
        ++submitted;
      }
      woken_.notify_one();
      // Even on one processor, the job then has its chance.
      std::this_thread::yield();
    });
  }

  std::size_t submitted = 0;

 private:
  void serve(HostMode mode) {
    const HostModeScope scope(mode);
    for (std::unique_lock lock(mutex_);;) {
      woken_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
      if (stopping_) return;
      const Job job = waiting_.back();
      waiting_.pop_back();
      lock.unlock();
      job();
      EXPECT_TRUE(scope.is_in_force());
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable woken_;
  std::vector<Job> waiting_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

/// One island that is large enough for threads to share, beside many small ones.
const protocol::SceneT& crowded_scene() {
  static const protocol::SceneT scene = [] {
    using Type = protocol::BodyType;
    protocol::SceneT made;
    Random random(1);
    made.bodies.push_back(boxed(body_with(1, Type::Static, {0, -1, 0}, box_shape({50, 1, 50}))));
    for (int i = 0; i < 900; ++i) {
      const int column = i % 12, row = i / 12 % 12, layer = i / 144;
      const protocol::Vec3 place =
          layer < 5 ? protocol::Vec3(0.5 * column, 0.25 + 0.5 * layer, 0.5 * row)
                    : protocol::Vec3(-2.0 - column, 0.25, row + 12.0 * (layer - 5));
      auto body = body_with(Id(i) + 2, Type::Dynamic, random.vector(0.003, place),
                            box_shape({0.25, 0.25, 0.25}));
      body.linear_velocity = boxed(random.vector(1));
      made.bodies.push_back(boxed(std::move(body)));
    }
    return made;
  }();
  return scene;
}

std::uint64_t digest_on(std::shared_ptr<ThreadPool> pool) {
  World world = world_of(crowded_scene(), {std::move(pool)});
  for (int tick = 0; tick < 2; ++tick) world.step();
  return world.digest();
}

TEST(JobSystem, EveryConformingOneGivesTheBitsOfOneThread) {
  const std::uint64_t expected = digest_on(nullptr);
  const auto expect_same = [&](const char* kind, const std::function<void(Job)>& submit) {
    std::size_t jobs = 0;
    const auto counted = [&](Job job) {
      ++jobs;
      submit(job);
    };
    EXPECT_EQ(digest_on(std::make_shared<ThreadPool>(4, counted)), expected) << kind;
    EXPECT_GT(jobs, 10U) << kind;
  };
  expect_same("at once", [](Job job) { job(); });
  expect_same("at once, on a thread in another mode", [](Job job) {
    std::thread([job] {
      const HostModeScope scope(host_modes[0]);
      job();
      EXPECT_TRUE(scope.is_in_force());
    }).join();
  });
  expect_same("refusing, and changing the caller's mode", [](Job) {
    std::fesetround(FE_UPWARD);
    throw std::length_error("the queue is full");
  });
  std::fesetround(FE_TONEAREST);
  std::optional<Job> held;
  expect_same("each when the next comes", [&](Job job) {
    if (const auto late = std::exchange(held, job)) (*late)();
  });
  (*held)();

  // A host may have fewer threads than it said, or more.
  for (const std::size_t threads : {1, 5}) {
    HostJobs jobs(threads);
    EXPECT_EQ(digest_on(jobs.pool(4)), expected) << threads << " threads";
  }
}

TEST(JobSystem, JobsThatStartOnlyAfterThePoolHasGoneAreFewAndHarmless) {
  HostJobs stalled(0);
  EXPECT_EQ(digest_on(stalled.pool(4)), digest_on(nullptr));
  EXPECT_EQ(stalled.submitted, 3U);
}

TEST(JobSystem, ThePoolLetsGoOfTheHostsFunctionThoughAJobIsOut) {
  const auto held = std::make_shared<Job>();
  Workers(std::make_shared<ThreadPool>(2, [held](Job job) {
    *held = job;
  })).for_each(2, 1, [](Index, Index, unsigned) {});
  EXPECT_EQ(held.use_count(), 1);
  (*held)();
}

TEST(JobSystem, AJobWorksBesideTheCallerAndItsExceptionReachesTheCaller) {
  HostJobs jobs(1);
  const Workers workers(jobs.pool(2));
  std::atomic<bool> thrown = false;
  const auto task = [&](Index, Index, unsigned worker) {
    if (worker == 0) return thrown.wait(false);
    thrown = true;
    thrown.notify_all();
    throw std::range_error("from a job");
  };
  EXPECT_THROW(workers.for_each(2, 1, task), std::range_error);
}

TEST(JobSystem, TwoCallersMayShareAPoolAndEachItemIsTakenOnceByAWorkerOfItsOwn) {
  HostJobs jobs(3);
  const Workers workers(jobs.pool(3));
  const auto loop_often = [&] {
    for (Index items = 0; items < 300; ++items) {
      // These are not atomic, so that the thread sanitizer sees any two threads that meet.
      std::vector<int> visits(items);
      std::vector<Index> by_worker(workers.count());
      workers.for_each(items, 3, [&](Index begin, Index end, unsigned worker) {
        for (Index i = begin; i < end; ++i) ++visits[i];
        by_worker.at(worker) += end - begin;
      });
      EXPECT_EQ(std::ranges::count(visits, 1), items);
      EXPECT_EQ(by_worker[0] + by_worker[1] + by_worker[2], items);
    }
  };
  std::thread other(loop_often);
  loop_often();
  other.join();
}

TEST(JobSystem, ALoopAllocatesNothing) {
  const Workers workers(std::make_shared<ThreadPool>(3, [](Job job) { job(); }));
  EXPECT_EQ(count_allocations([&] { workers.for_each(9, 1, [](Index, Index, unsigned) {}); }), 0U);
}

TEST(JobSystem, ABadCountOrAMissingFunctionIsRefused) {
  EXPECT_EQ(refused_field([] { ThreadPool(0, [](Job) {}); }), "threads");
  EXPECT_EQ(refused_field([] { ThreadPool(2, nullptr); }), "submit");
}

}  // namespace
}  // namespace reprise::support
