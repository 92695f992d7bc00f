#include <gmock/gmock.h>

#include "replay/recording/sample_game.hpp"
#include "reprise/replay/recording_summary.hpp"
#include "reprise/replay/rules_check.hpp"

namespace reprise {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Verdict verdict_on_game(const GamePlan& plan, std::vector<NamedRules> rules,
                        std::size_t max_parts = 1, std::string* notice = nullptr) {
  FakeDisk disk;
  record_game(disk, plan);
  Verification verification(find_segments(segment_path(1), disk),
                            {.max_parts = max_parts, .rules = std::move(rules)}, disk);
  if (notice != nullptr) *notice = verification.notice();
  return verdict_of_parts(verification);
}

Bytes cut_of_game(const Recording& recording, std::uint64_t first, std::uint64_t last) {
  MemoryDisk output;
  cut_recording(recording, first, last, output_to(output));
  return output.bytes;
}

TEST(VerifyRules, ASoundRecordingMatchesWhereverItsMatchesStartAndEnd) {
  for (const std::string& ticks : game_plans) {
    for (unsigned kind = 0; kind < 8; ++kind) {
      const GamePlan plan = {ticks, (kind & 1U) != 0, (kind & 2U) != 0, (kind & 4U) != 0};
      const Verdict verdict = verdict_on_game(plan, both_rules(), kind % 3 == 0 ? 1 : 9);
      EXPECT_EQ(verdict.outcome, Outcome::Matched) << ticks << kind << verdict.cause;
    }
  }
}

TEST(VerifyRules, ChangedRulesDivergeAtTheFirstTickOfTheirMatch) {
  for (const bool notes_rules : {true, false}) {
    for (const std::size_t parts : {1U, 9U}) {
      const Verdict verdict = verdict_on_game(
          {".aa|.bb.", notes_rules}, {pushing_rules("a", 3), pushing_rules("b", 6)}, parts);
      EXPECT_EQ(verdict.diverged_tick, 5);
      EXPECT_THAT(verdict.cause, HasSubstr("the rules differ"));
    }
  }
}

TEST(VerifyRules, RulesThatActWhereTheRecordedOnesDidNotDiverge) {
  const std::vector<NamedRules> restless = {pushing_rules("a", 3, true)};
  for (const char* ticks : {"aaaa", "..a.", ".a|a|."}) {
    EXPECT_EQ(verdict_on_game({ticks, true, false}, restless).diverged_tick, 3) << ticks;
    EXPECT_EQ(verdict_on_game({ticks, false, true}, restless).diverged_tick, 3) << ticks;
  }
}

TEST(VerifyRules, ANoticeCountsTheTicksThatCouldBeCheckedWithoutMarkers) {
  std::string notice;
  verdict_on_game({".aaaa.", false, false}, both_rules(), 1, &notice);
  EXPECT_THAT(notice, HasSubstr("only in the 3 of its 6 ticks"));
  verdict_on_game({"..."}, both_rules(), 1, &notice);
  EXPECT_THAT(notice, HasSubstr("none are checked"));
  verdict_on_game({".aaaa."}, both_rules(), 1, &notice);
  EXPECT_EQ(notice, "");
}

TEST(VerifyRules, OtherRulesAreRefusedWithBothNamed) {
  NamedRules later = pushing_rules("b", 5);
  later.identity.version = "2";
  for (const bool notes_rules : {true, false}) {
    const auto error =
        refusal_of([&] { verdict_on_game({"aabb", notes_rules}, {pushing_rules("a", 3), later}); });
    ASSERT_TRUE(error);
    EXPECT_THAT(error->what(),
                AllOf(HasSubstr(R"(the rules "b" version "1",)"), HasSubstr(R"("b" version "2")")));
  }
}

TEST(VerifyRules, TheApplierForEveryTickKeepsTheOrderOfTheBatches) {
  FakeDisk disk;
  record_game(disk, {.ticks = "aaaaa", .has_late_batches = true});
  for (const double strength : {3.0, 4.0}) {
    Verification verification(disk.open_input(segment_path(1)), {.make_applier = [&](World&) {
                                return check_rules(pushing_rules("a", strength).rules);
                              }});
    EXPECT_EQ(verdict_of_parts(verification).outcome == Outcome::Matched, strength == 3.0);
  }
}

TEST(RulesMarkers, RepeatedMarkersGiveOneSpanAndAreNotAmongTheUsers) {
  FakeDisk disk;
  const Recording recording = record_game(disk, {".a|a|a.|bba"});
  EXPECT_EQ(shown_spans(recording), "a 2-5, b 6-8, a 8-9");
  EXPECT_TRUE(recording.markers().empty());
  const RecordingSummary summary = summarise_recording(find_segments(segment_path(1), disk), disk);
  EXPECT_EQ(summary.rules_spans.size(), 3);
  EXPECT_TRUE(summary.markers.empty());
}

TEST(RulesMarkers, EveryCutHasTheRulesOfItsOwnTicks) {
  FakeDisk disk;
  const Recording recording = record_game(disk, {".aa|a.bb."});
  EXPECT_EQ(shown_spans(Recording::open(input_of(cut_of_game(recording, 4, 7)))), "a 4-5, b 6-7");
  for (std::uint64_t first = 1; first <= 9; ++first) {
    for (std::uint64_t last = first; last <= 9; last += 2) {
      EXPECT_EQ(verdict_with(cut_of_game(recording, first, last), both_rules()).outcome,
                Outcome::Matched)
          << first << " to " << last;
    }
  }
}

TEST(RulesMarkers, AfterARecoveryTheRulesAreOnlyInferredUntilTheyAreNotedAgain) {
  FakeDisk disk;
  World world = sample_world();
  RunRecorder run(disk, world);
  const NamedRules game = pushing_rules("a", 3);
  run.recorder().note_rules(0, nullptr);
  for (int segment = 0; segment < 3; ++segment) {
    if (segment > 0) run.start(protocol::LinkReason::Recovery);
    if (segment != 1) run.recorder().note_rules(world.tick(), &game.identity);
    if (segment != 1) run_rules(world, game.rules);
    world.step();
    run.finish();
  }
  const SegmentPaths segments = find_segments(segment_path(1), disk);
  EXPECT_EQ(shown_spans(Recording::open(segments, disk)), "a 0-1, a 1-2?, a 2-3");
  Verification verification(segments, {.rules = {game}}, disk);
  EXPECT_EQ(verdict_of_parts(verification).outcome, Outcome::Matched);
}

TEST(RulesMarkers, ACutAndEachPartOfARepairKeepTheRulesAndMetadataThatHoldAtTheirStart) {
  using Metadata = std::map<std::string, std::string>;
  World world = sample_world();
  MemoryDisk file;
  Recorder recorder(output_to(file), world,
                    {.keyframe_interval_ticks = 4, .metadata = {{"map", "yard"}, {"old", "x"}}});
  world.set_observer(&recorder);
  const NamedRules game = pushing_rules("a", 3);
  recorder.note_rules(0, &game.identity);
  while (world.tick() < 8) {
    if (world.tick() == 1) recorder.set_metadata("old", "");
    recorder.set_metadata("half", world.tick() < 6 ? "1" : "2");
    run_rules(world, game.rules);
    world.step();
  }
  world.set_observer(nullptr);
  recorder.finish(world);
  const Recording whole = Recording::open(input_of(file.bytes));
  EXPECT_EQ(whole.metadata(), (Metadata{{"half", "2"}, {"map", "yard"}}));
  EXPECT_EQ(Recording::open(input_of(cut_of_game(whole, 3, 5))).metadata(),
            (Metadata{{"half", "1"}, {"map", "yard"}}));

  const std::vector<StoredRecord> records = records_of(file.bytes);
  file.bytes[records[nth_record(records, RecordKind::Tick, 2)].place.offset() + 20] ^= 0xff;
  std::array<MemoryDisk, 2> parts;
  repair_recording(input_of(file.bytes),
                   [&](std::size_t part, std::uint64_t) { return output_to(parts.at(part)); });
  EXPECT_EQ(shown_spans(Recording::open(input_of(parts[0].bytes))), "a 0-2");
  const Recording rest = Recording::open(input_of(parts[1].bytes));
  EXPECT_EQ(shown_spans(rest), "a 4-8?");
  EXPECT_EQ(rest.metadata(), whole.metadata());
}

}  // namespace
}  // namespace reprise
