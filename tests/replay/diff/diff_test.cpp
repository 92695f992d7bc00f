// What `diff_files` says about recordings that only the library can make.
#include "reprise/replay/diff.hpp"

#include <gmock/gmock.h>

#include "platform/scratch_folder.hpp"
#include "replay/recording/sample_match.hpp"

namespace reprise {
namespace {

constexpr std::string_view sideways_push =
    R"({"apply_impulse": {"body": 2, "impulse": [0, 0, 9]}})";

class DiffOfFiles : public testing::Test {
 protected:
  Diff diff(const Bytes& a, const Bytes& b, const DiffOptions& options = {}) const {
    return diff_files(folder.write("a", {a.begin(), a.end()}),
                      folder.write("b", {b.begin(), b.end()}), options);
  }

  /// Stands for a machine that simulates differently: the recording does not see the command.
  static Bytes match_with_unseen(std::string_view command, bool store_states) {
    constexpr std::uint64_t unseen_tick = 6;
    World world = sample_world();
    MemoryDisk disk;
    Recorder recorder(
        output_to(disk), world,
        {.keyframe_interval_ticks = sample_keyframe_ticks, .store_states = store_states});
    while (world.tick() < sample_ticks) {
      world.set_observer(nullptr);
      if (world.tick() == unseen_tick) apply_json(world, command);
      world.set_observer(&recorder);
      play_sample_tick(world);
    }
    world.set_observer(nullptr);
    recorder.finish(world);
    return disk.bytes;
  }

  const ScratchFolder folder;
};

TEST_F(DiffOfFiles, AnotherResultOfTheSameCommandsIsAttributedToTheSimulation) {
  const Diff found = diff(sample_recording(), match_with_unseen(sideways_push, true));
  EXPECT_EQ(found.cause, DiffCause::Simulation);
  EXPECT_EQ(found.tick, 7U);
  EXPECT_EQ(found.files[0].reproduced, true);
  EXPECT_EQ(found.files[1].reproduced, false);
  ASSERT_TRUE(found.states);
  EXPECT_EQ(found.states->tick, 7U);
  EXPECT_FALSE(found.states->whole);
  EXPECT_THAT(found.states->comparison.bodies, testing::ElementsAre(2));
  // The spawn of another body is left out.
  ASSERT_EQ(found.recent_commands.size(), 1U);
  EXPECT_EQ(found.recent_commands[0].tick, sample_impulse_tick);
  EXPECT_EQ(found.recent_commands[0].found_in, FoundIn::Both);
  EXPECT_EQ(found.recent_touches.back().kind, "contact");
}

TEST_F(DiffOfFiles, WithoutStoredStatesTheNextKeyframeIsComparedAndNoReplayStandsInForIt) {
  const Bytes other = match_with_unseen(sideways_push, false);
  const Diff found = diff(sample_recording(), other);
  EXPECT_EQ(found.tick, 7U);
  ASSERT_TRUE(found.states);
  EXPECT_EQ(found.states->tick, 10U);
  EXPECT_TRUE(found.states->whole);

  const Diff loosely = diff(sample_recording(), other, {.tolerance = Tolerance{1, 1}});
  EXPECT_EQ(loosely.outcome, DiffOutcome::Close);
  EXPECT_THAT(loosely.notices, testing::ElementsAre(testing::StartsWith("3 of the ticks cannot")));
}

TEST_F(DiffOfFiles, WhatMovesNoBodyIsFoundAtTheNextKeyframeAndSaidToBeNoEarlierThanTheLast) {
  const Diff found =
      diff(sample_recording(),
           match_with_unseen(R"({"set_body": {"body": 2, "user_value": 5}})", false));
  EXPECT_EQ(found.cause, DiffCause::Simulation);
  EXPECT_EQ(found.tick, 10U);
  EXPECT_EQ(found.last_same_tick, 5U);
  EXPECT_EQ(found.hash_tick, std::nullopt);
  ASSERT_TRUE(found.states);
  EXPECT_EQ(describe(found.states->comparison.differences[0]), "body 2: user_value: 0 and 5");
}

TEST_F(DiffOfFiles, AnotherRevisionIsNamedFirstAndIsNoDifferenceByItself) {
  std::vector<StoredRecord> records = records_of(sample_recording());
  raise_revision(records);
  const Diff same = diff(sample_recording(), file_of(records));
  EXPECT_EQ(same.outcome, DiffOutcome::Same);
  EXPECT_THAT(same.notices, testing::ElementsAre(testing::HasSubstr("revisions differ")));

  records = records_of(match_with_unseen(sideways_push, true));
  raise_revision(records);
  const Diff found = diff(sample_recording(), file_of(records));
  EXPECT_EQ(found.files[1].reproduced, std::nullopt);
  ASSERT_TRUE(found.states);
  EXPECT_EQ(found.states->tick, 7U);
}

TEST_F(DiffOfFiles, ASnapshotFromBetweenTwoBatchesMeetsTheRecordingThere) {
  World world = sample_world();
  Bytes between;
  const Bytes recording = record(world, [&] {
    world.step();
    apply_json(world, sideways_push);
    between = world.snapshot();
    apply_json(world, sideways_push);
    world.step();
  });
  EXPECT_EQ(diff(between, recording).outcome, DiffOutcome::Same);
  EXPECT_EQ(diff(sample_recording(), between).outcome, DiffOutcome::Different);
}

TEST_F(DiffOfFiles, CommandsAfterTheLastStepCount) {
  const auto ending_with = [](std::string_view command) {
    World world = sample_world();
    return record(world, [&] {
      world.step();
      apply_json(world, command);
    });
  };
  const Diff found =
      diff(ending_with(sideways_push), ending_with(R"({"destroy_body": {"body": 2}})"));
  EXPECT_EQ(found.cause, DiffCause::Commands);
  ASSERT_TRUE(found.states);
  EXPECT_EQ(describe(found.states->comparison.differences[0]), "body 2: only in A");
}

TEST_F(DiffOfFiles, ACutOrAWrongByteAnywhereIsNeitherADifferenceNorAPass) {
  const Bytes whole = sample_recording();
  for (std::size_t place = 8; place < whole.size(); place += 29) {
    Bytes damaged = whole;
    damaged[place] ^= 4;
    EXPECT_EQ(diff(whole, damaged).outcome, DiffOutcome::Damaged) << place;
    EXPECT_EQ(diff({whole.begin(), whole.begin() + std::ptrdiff_t(place)}, whole).outcome,
              DiffOutcome::CutShort)
        << place;
  }
}

}  // namespace
}  // namespace reprise
