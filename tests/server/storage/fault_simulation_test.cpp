// REPRISE_SEEDS and REPRISE_FIRST_SEED choose the seeds of the fault simulation.

#include "server/storage/fault_simulation.hpp"

namespace reprise {
namespace {

TEST(FaultSimulations, LoseNoConfirmedTick) {
  const std::uint64_t first = number_from_environment("REPRISE_FIRST_SEED", 1);
  const std::uint64_t seeds = number_from_environment("REPRISE_SEEDS", 20);
  FaultCounts counts;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    FaultSimulation simulation(seed, counts);
    ASSERT_NO_THROW(simulation.run())
        << simulation.end_of_log() << "to repeat it: REPRISE_FIRST_SEED=" << seed
        << " REPRISE_SEEDS=1";
  }
  print_counts(seeds, counts);
  if (seeds < 20) return;
  EXPECT_GE(counts["crashes"] - counts["power cuts"], seeds / 2);
  for (const char* what : {"power cuts", "stalls seen", "repeated steps", "updates",
                           "split updates", "linked segments", "flipped bits", "recording_damaged",
                           "refusals of bytes", "refusals of work", "refusals of connections"}) {
    EXPECT_GE(counts[what], seeds / 2) << "the simulation no longer meets " << what;
  }
  for (const char* what : {"holds", "scrambled ranges", "lost files", "copied files", "stale files",
                           "shortened files", "rollover_failed", "recording_deleted"}) {
    EXPECT_GE(counts[what], seeds / 10) << "the simulation no longer meets " << what;
  }
}

TEST(FaultSimulations, RepeatFromTheirSeed) {
  FaultCounts counts;
  const std::string first = FaultSimulation(1, counts).run();
  EXPECT_EQ(FaultSimulation(1, counts).run(), first);
  EXPECT_NE(FaultSimulation(3, counts).run(), first);
}

TEST(FaultSimulations, CatchAServerThatLacksOneOfItsSafeguards) {
  const auto expect_caught = [](Sabotage sabotage, std::uint64_t first_seed, const char* claim) {
    const auto run_seeds = [&] {
      FaultCounts counts;
      // Every second seed has the same sync policy.
      for (std::uint64_t seed = first_seed; seed <= 200; seed += 2) {
        FaultSimulation(seed, counts, sabotage).run();
      }
    };
    EXPECT_THAT(run_seeds,
                ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr(claim)));
  };
  expect_caught(Sabotage::NoSyncs, 1, "lost confirmed tick");
  expect_caught(Sabotage::NoSyncs, 2, "lost confirmed tick");
  expect_caught(Sabotage::NoSyncMarks, 1, "lost confirmed tick");
  expect_caught(Sabotage::NoSpareCopies, 1, "is held needlessly");
  expect_caught(Sabotage::NoBudgets, 1, "over the budget");
}

}  // namespace
}  // namespace reprise
