// What runs first, and that nothing which runs long keeps the rest waiting. The tests with real
// threads measure no time: where the pool is wrong, they never end.

#include <future>
#include <latch>

#include "server/support/local_client.hpp"
#include "worlds/strand.hpp"
#include "worlds/worker_pool.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;

/// Holds every task that waits for it, until it is destroyed.
struct Gate {
  ~Gate() { opener.set_value(); }
  Task task(std::latch* entered = nullptr) const {
    return [entered, is_open = opened] {
      if (entered != nullptr) entered->count_down();
      is_open.wait();
    };
  }

  std::promise<void> opener;
  std::shared_future<void> opened = opener.get_future().share();
};

TEST(WorkerPools, RunTimersAndTasksWhileEveryWorkerOfEveryKindIsStuck) {
  std::promise<Time> rung;
  std::latch entered(3 * 3 + 1);
  WorkerPool pool(2);
  const Gate gate;
  for (const auto post : {&Executor::post, &Executor::post_long, &Executor::post_overrunning}) {
    for (int i = 0; i < 3; ++i) (pool.*post)(gate.task(&entered));
  }
  pool.post_blocking(gate.task(&entered));
  entered.wait();

  const Time due = pool.now() + 5ms;
  pool.post_at(due + 1h, [] { ADD_FAILURE(); });
  pool.post_at(due, [&] { pool.post([&] { rung.set_value(pool.now()); }); });
  EXPECT_GE(rung.get_future().get(), due);
  EXPECT_FALSE(pool.stop(pool.now()));
}

TEST(TaskLanes, GoOnWhenMoreTasksAreStuckThanThereAreSpareThreads) {
  std::latch entered(4);
  TaskLane lane({.slots = 1, .spare_threads = 2, .patience = 1ms});
  const Gate gate;
  for (int i = 0; i < 4; ++i) lane.post(gate.task(&entered));
  entered.wait();
  lane.stop();
  EXPECT_FALSE(lane.join_by(std::chrono::steady_clock::now()));
}

TEST(TaskLanes, RunADueTimerBeforeEarlierTasksButNotBeforeThoseThatHaveWaitedLong) {
  std::string order;
  std::latch entered(1), done(3);
  const auto note = [&](char name) {
    return [&, name] {
      order += name;
      done.count_down();
    };
  };
  TaskLane lane({});
  {
    const Gate gate;
    lane.post(gate.task(&entered));
    entered.wait();
    const Time before = std::chrono::steady_clock::now();
    lane.post(note('p'));
    lane.post_at(before, note('t'));
    const Time late = std::chrono::steady_clock::now() + 60ms;
    lane.post_at(late, note('l'));
    std::this_thread::sleep_until(late);
  }
  done.wait();
  EXPECT_EQ(order, "tpl");
}

struct OpenStrand final : Strand {
  using Strand::Strand;
};

TEST(Strands, RunADueTickFirstAndLeaveTheirOtherTasksToTheirTurn) {
  FakeExecutor executor;
  std::string order;
  const auto strand = std::make_shared<OpenStrand>(executor);
  strand->open();
  strand->post([&] { order += 'a'; });
  strand->post([&] { order += 'b'; });
  strand->post_tick_at(executor.time, [&] { order += 't'; });
  executor.run_one(1);
  EXPECT_EQ(order, "t");
  executor.run_all();
  EXPECT_EQ(order, "tab");
}

using SlowWorlds = BallWorldTest;

TEST_F(SlowWorlds, YieldToAllOthersWhileTheirTicksCostMoreThanTheirPeriod) {
  client.info(R"("set_clock": {"mode": "real_time"})");
  executor.cpu_per_look = 16ms;
  executor.pass(1s);
  EXPECT_EQ(executor.overrunning_tasks, 0);

  executor.cpu_per_look = 17ms;
  executor.pass(1s);
  EXPECT_GT(executor.overrunning_tasks, 50);
  executor.cpu_per_look = 1ms;
  executor.pass(20ms);
  executor.overrunning_tasks = 0;
  executor.pass(1s);
  EXPECT_EQ(executor.overrunning_tasks, 0);
}

TEST_F(SlowWorlds, CanBePausedAlthoughATickIsAlwaysDue) {
  client.info(R"("set_clock": {"mode": "real_time", "speed": 1000})");
  executor.time_per_look = executor.cpu_per_look = 1ms;
  executor.pass(100ms);
  EXPECT_GT(executor.overrunning_tasks, 0);
  EXPECT_EQ(client.info(R"("set_clock": {"mode": "paused"})").clock, protocol::ClockMode::Paused);
}

}  // namespace
}  // namespace reprise
