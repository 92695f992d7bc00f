// Going back to a snapshot, in the ways in which engines are known to get it wrong.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "core/gates/future.hpp"
#include "reprise/replay/file.hpp"

namespace reprise::mechanics {
namespace {

/// Block 99 is in the middle of pushing crates 1 to 30.
Lab crates_being_pushed() {
  Lab lab({.sleep = true});
  lab.add_ground();
  lab.add(99, {-1.2, 1, 0}, box({0.5, 1, 2}), R"("type": "kinematic",)" + moving({1.5, 0, 0}));
  for (int i = 0; i < 30; ++i) {
    const int column = i / 3 % 5, layer = i / 15;
    lab.add(Id(1) + i, {1.2 * column, 0.4 + 0.8 * layer, i % 3 - 1.0},
            box({0.4, 0.4, 0.4}, R"("hit_events": true)"), turned(turn({0, 1, 0}, 0.01 * i)));
  }
  lab.step(40);
  return lab;
}

/// The snapshot that the `reprise` program reaches from this one.
Bytes run_in_a_new_process(const Bytes& snapshot, int ticks) {
  const std::string stem = testing::TempDir() + fill("reprise_restore_$", int(getpid()));
  const std::string from = stem + "_from.snap", to = stem + "_to.snap";
  std::ofstream(from, std::ios::binary) << std::string(snapshot.begin(), snapshot.end());
  std::vector<std::string> words = {std::string(REPRISE_BIN_DIR) + "/reprise",
                                    "run",
                                    from,
                                    "--ticks",
                                    std::to_string(ticks),
                                    "--save",
                                    to};
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0) {
    waitpid(child, &status, 0);
  }
  EXPECT_EQ(status, 0);
  std::filesystem::remove(from);
  Bytes result = read_file(to, 1 << 24);
  std::filesystem::remove(to);
  return result;
}

TEST(Restore, PushedCratesHaveOneFutureHoweverLateTheyAreRestored) {
  Lab lab = crates_being_pushed();
  ASSERT_FALSE(lab.world.contacts(99).empty());
  const Bytes saved = lab.world.snapshot();
  const Future future = future_of(lab.world, 300);
  EXPECT_GT(ticks_with(future, "ContactBegin"), 5U);
  EXPECT_EQ(ticks_with(future, "ray"), 300U);
  for (const int ticks : {1, 7, 300}) {
    lab.world = World::from_snapshot(saved);
    expect_same(future_of(lab.world, ticks), {future.begin(), future.begin() + ticks});
  }
  lab.world = World::from_snapshot(saved);
  expect_same(future_of(lab.world, 300), future);
}

TEST(Restore, PushedCratesHaveTheSameFutureInANewProcess) {
  Lab lab = crates_being_pushed();
  const Bytes theirs = run_in_a_new_process(lab.world.snapshot(), 60);
  lab.step(60);
  EXPECT_TRUE(theirs == lab.world.snapshot());
  World continued = World::from_snapshot(theirs);
  expect_same(future_of(continued, 60), future_of(lab.world, 60));
}

TEST(Restore, UndoesEditsADestructionAndACreation) {
  const auto start = [] {
    Lab lab;
    lab.add_ground();
    lab.add(1, {0, 3, 0}, box());
    lab.add(2, {0, 0.5, 5}, box(), moving({9, 0, 0}));
    lab.add(3, {2, 0.5, 5}, ball());
    lab.add_joint(1, ground, 1, R"("frame_a": {"position": [0, 4, 0]},
                                   "revolute": {"motor": {"speed": 1, "max_torque": 500}})");
    lab.add_joint(2, 2, 3, R"("distance": {"length": 2})");
    lab.step(10);
    return lab;
  };
  Lab lab = start(), untouched = start();
  const Bytes saved = lab.world.snapshot();
  lab.apply(R"({"set_joint": {"joint": 1, "revolute": {"motor": {"speed": -4}}}},
               {"set_material": {"body": 2, "material": {"friction": 0}}},
               {"set_gravity": {"gravity": [1, -3, 0]}})");
  lab.destroy(3);
  lab.add(4, {0, 5, -5}, ball());
  lab.step(10);
  ASSERT_FALSE(lab.world.joint(2));

  lab.world = World::from_snapshot(saved);
  EXPECT_TRUE(lab.world.snapshot() == untouched.world.snapshot());
  EXPECT_TRUE(lab.world.joint(2));
  EXPECT_THROW(lab.set_velocity(4, {0, 1, 0}), Error);
  for (Lab* each : {&lab, &untouched}) each->set_velocity(3, {0, 1, 0});
  EXPECT_EQ(lab[3].velocity, (V{0, 1, 0}));
  expect_same(future_of(lab.world, 60), future_of(untouched.world, 60));
}

TEST(Restore, ABallThatWasRewoundAwayLeavesNoTrace) {
  Lab lab = crates_being_pushed(), never = crates_being_pushed();
  const Bytes saved = lab.world.snapshot();
  lab.add(50, {2.4, 3, 0}, ball(), moving({0, -10, 0}));
  ASSERT_GT(ticks_with(future_of(lab.world, 30), " 50.1"), 0U);
  lab.world = World::from_snapshot(saved);
  expect_same(future_of(lab.world, 60), future_of(never.world, 60));
  EXPECT_TRUE(lab.world.snapshot() == never.world.snapshot());
}

TEST(Restore, ASleeperWakesOnTheSameTickTenTimes) {
  Lab lab({.sleep = true});
  lab.add_ground(surface(0));
  lab.add(1, {0, 0.5, 0}, box());
  lab.add(2, {-6, 0.5, 0}, box(), moving({3, 0, 0}));
  lab.step(60);
  ASSERT_FALSE(lab[1].awake);
  const Bytes saved = lab.world.snapshot();
  const auto waking_tick = [&] {
    while (!lab[1].awake && lab.world.tick() < 200) lab.step();
    return lab.world.tick();
  };
  const std::uint64_t first = waking_tick();
  // 5 m at 3 m/s. A contact is made a little before the faces meet.
  expect_between("wakes at tick", double(first), 97, 101);
  for (int i = 0; i < 10; ++i) {
    lab.world = World::from_snapshot(saved);
    EXPECT_EQ(waking_tick(), first);
  }
}

}  // namespace
}  // namespace reprise::mechanics
