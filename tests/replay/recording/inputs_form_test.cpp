#include <gmock/gmock.h>

#include <random>

#include "replay/recording/sample_game.hpp"
#include "reprise/replay/recovery.hpp"
#include "reprise/replay/replay.hpp"

namespace reprise {
namespace {

using testing::HasSubstr;

Bytes as_inputs(const Recording& recording) {
  MemoryDisk output;
  write_inputs_form(recording, output_to(output));
  EXPECT_TRUE(output.committed);
  return output.bytes;
}

Recording as_full(const Bytes& inputs, std::vector<NamedRules> rules = both_rules(),
                  std::optional<TickRange> range = std::nullopt) {
  const Recording recording = Recording::open(input_of(inputs));
  MemoryDisk output;
  write_full_form(recording, range.value_or(all_ticks_of(recording)), output_to(output),
                  {.rules = std::move(rules)});
  return Recording::scan(input_of(output.bytes));
}

/// Returns each tick's hash and batches.
std::vector<std::string> history_of(const Recording& recording) {
  std::vector<std::string> lines;
  RecordingCursor cursor(recording, recording.first_tick());
  do {
    lines.push_back(std::to_string(cursor.tick()) + " " + std::to_string(cursor.hash()));
    for (const protocol::Batch* batch : cursor.batches()) lines.push_back(to_json(*batch));
  } while (cursor.next());
  return lines;
}

Bytes sample_inputs(const std::string& ticks = ".aaaa.bb") {
  FakeDisk disk;
  return as_inputs(record_game(disk, {.ticks = ticks, .has_late_batches = true}));
}

TEST(InputsForm, ConvertingBackGivesTheOriginalsCommandsAndHashes) {
  for (const std::string& ticks : game_plans) {
    for (const bool is_late : {false, true}) {
      SCOPED_TRACE(ticks + (is_late ? " late" : ""));
      FakeDisk disk;
      const Recording original = record_game(disk, {.ticks = ticks, .has_late_batches = is_late});
      const Bytes inputs = as_inputs(original);
      EXPECT_THAT(history_of(Recording::open(input_of(inputs))),
                  testing::Each(testing::Not(HasSubstr("apply_impulse"))));
      EXPECT_EQ(verdict_with(inputs, both_rules()).outcome, Outcome::Matched);
      const Recording full = as_full(inputs);
      EXPECT_EQ(history_of(full), history_of(original));
      EXPECT_EQ(shown_spans(full), shown_spans(original));
      EXPECT_EQ(full.metadata(), original.metadata());
    }
  }
}

TEST(InputsForm, ARecordingWithoutRulesKeepsItsMarkersAndNeedsNoRules) {
  const Recording original = Recording::open(input_of(full_recording()));
  const Bytes inputs = as_inputs(original);
  EXPECT_EQ(verdict_on(inputs).outcome, Outcome::Matched);
  const Recording small = Recording::open(input_of(inputs));
  EXPECT_EQ(Replay(small, 9).world().snapshot(), full_snapshots()[9]);
  EXPECT_EQ(small.header().metadata.at(0)->value, "yard");
  const Recording full = as_full(inputs, {});
  EXPECT_EQ(history_of(full), history_of(original));
  EXPECT_EQ(full.markers().size(), 2);
}

TEST(InputsForm, RulesThatARecordingDoesNotNameAreNamedOnceTheyHaveBeenChecked) {
  for (const std::string& ticks : game_plans) {
    SCOPED_TRACE(ticks);
    FakeDisk disk;
    const Recording original = record_game(disk, {ticks, false, false});
    MemoryDisk output;
    write_checked_inputs_form(original, output_to(output), {.rules = both_rules()});
    EXPECT_EQ(verdict_with(output.bytes, both_rules()).outcome, Outcome::Matched);
    EXPECT_EQ(history_of(as_full(output.bytes)), history_of(original));
  }
  FakeDisk disk;
  const Recording unnamed = record_game(disk, {".aa", false});
  MemoryDisk output;
  EXPECT_THROW(write_inputs_form(unnamed, output_to(output)), MissingRules);
  EXPECT_THROW(
      write_checked_inputs_form(unnamed, output_to(output), {.rules = {pushing_rules("a", 4)}}),
      Divergence);
  EXPECT_FALSE(output.committed);
}

TEST(InputsForm, MissingRulesAreNamedAndAreNoDivergence) {
  const Bytes inputs = sample_inputs();
  const auto expect_named = [](const auto& work) {
    EXPECT_THAT(work, testing::Throws<MissingRules>(
                          testing::Property(&MissingRules::what, HasSubstr(R"("b" version "1")"))));
  };
  expect_named([&] { verdict_on(inputs); });
  expect_named([&] { verdict_with(inputs, {pushing_rules("a", 3)}); });
  expect_named([&] { as_full(inputs, {pushing_rules("a", 3)}); });
  expect_named([&] { Replay(Recording::open(input_of(inputs)), 4).world(); });
}

TEST(InputsForm, ChangedRulesDiverge) {
  const Bytes inputs = sample_inputs();
  const std::vector<NamedRules> changed = {pushing_rules("a", 3), pushing_rules("b", 6)};
  EXPECT_EQ(verdict_with(inputs, changed).diverged_tick, 9);
  EXPECT_THROW(as_full(inputs, changed), Divergence);
}

TEST(InputsForm, ARunThatIsNotWholeIsNotConvertedAndTheFormIsNotContinued) {
  Bytes file = sample_recording();
  file.pop_back();
  EXPECT_THROW(as_inputs(Recording::open(input_of(file))), RecordingFault);
  FakeDisk disk;
  disk.open_output("small.rpl", WriteMode::Overwrite)->write(sample_inputs("..."));
  EXPECT_EQ(code_thrown_by([&] { Recovery(disk, "small.rpl").world(); }), ErrorCode::InvalidValue);
}

TEST(InputsForm, ACutOrDamagedFileIsReportedAsSuchWithOrWithoutItsRules) {
  const Bytes inputs = sample_inputs();
  for (std::size_t at = 0; at < inputs.size(); at += 41) {
    Bytes damaged = inputs;
    damaged[at] ^= 0x10;
    const std::vector<NamedRules> rules = at % 2 == 0 ? both_rules() : std::vector<NamedRules>();
    EXPECT_EQ(verdict_with(damaged, rules).outcome, Outcome::Damaged) << at;
    EXPECT_EQ(verdict_with({inputs.data(), inputs.data() + at}, rules).outcome, Outcome::CutShort)
        << at;
  }
}

TEST(InputsForm, MalformedBatchesUnderFreshChecksumsAreDamage) {
  const std::vector<StoredRecord> sound = records_of(sample_inputs("."));
  const std::vector<Bytes> malformed = {{},
                                        {9, 0},
                                        {1, 0, 7},
                                        {2, 0, 0},
                                        {2, 4, 0},
                                        {1, 5},
                                        {5, 5, 1, 9, 0, 0},
                                        {4, 5, 0, 2, 0, 1, 2},
                                        Bytes(12, 0xff),
                                        {9, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f}};
  for (const Bytes& packed : malformed) {
    std::vector<StoredRecord> records = sound;
    records[nth_record(records, RecordKind::InputTicks)].edit<protocol::InputTicksRecord>(
        [&](auto& ticks) { ticks.packed_batches = packed; });
    const Verdict verdict = verdict_on(file_of(records));
    EXPECT_EQ(verdict.outcome, Outcome::Damaged);
    EXPECT_THAT(verdict.cause, HasSubstr("the InputTicks record"));
  }
}

TEST(InputsForm, ARepairKeepsTheFormEvenIfTheHeaderIsLost) {
  Bytes inputs = sample_inputs();
  std::fill_n(inputs.begin(), 40, 0);
  MemoryDisk output;
  repair_recording(input_of(inputs), [&](std::size_t, std::uint64_t) { return output_to(output); });
  EXPECT_EQ(history_of(as_full(output.bytes)), history_of(as_full(sample_inputs())));
}

TEST(InputsForm, ALongRunKeepsSparseKeyframesAndTicksTooLargeToPack) {
  World world;
  const Bytes file = record(world,
                            [&] {
                              protocol::BatchT large;
                              for (int i = 0; i < 5; ++i) {
                                protocol::WriteMemoryT write;
                                write.size = 60'000;
                                write.bytes.assign(60'000, std::uint8_t(i));
                                large.commands.emplace_back(std::make_unique<protocol::CommandT>())
                                    ->action.Set(std::move(write));
                              }
                              while (world.tick() < 18'010) {
                                if (world.tick() == 18'003) world.apply(large);
                                world.step();
                              }
                            },
                            {});
  const Bytes inputs = as_inputs(Recording::open(input_of(file)));
  EXPECT_THAT(Recording::open(input_of(inputs)).keyframe_ticks(),
              testing::ElementsAre(0, 18'000, 18'010));
  const Recording end = as_full(inputs, {}, TickRange{18'002, 18'010});
  EXPECT_EQ(end.first_tick(), 18'002);
  EXPECT_EQ(Replay(end, 18'010).world().digest(), world.digest());
}

TEST(InputsForm, SixPlayersWithRandomInputsOnEveryTickTakeUnder15MegabytesAnHour) {
  constexpr std::uint64_t ticks = 600, ticks_per_hour = 216'000, keyframes_per_hour = 13;
  World world = sample_world();
  for (int player = 1; player <= 6; ++player)
    apply_json(world, R"({"add_player": {"player": )" + std::to_string(player) + "}}");
  const NamedRules game = pushing_rules("a", 3);
  std::mt19937 random(1);
  const Bytes file =
      record(world,
             [&] {
               while (world.tick() < ticks) {
                 for (Id player = 1; player <= 6; ++player) {
                   protocol::SetInputT input;
                   input.player = player;
                   while (input.held.size() < 8) input.held.push_back(std::uint8_t(random()));
                   protocol::BatchT batch;
                   batch.source = protocol::BatchSource::Timeline;
                   batch.commands.emplace_back(std::make_unique<protocol::CommandT>())
                       ->action.Set(std::move(input));
                   world.apply(batch);
                 }
                 run_rules(world, game.rules);
                 world.step();
               }
             },
             {});
  MemoryDisk output;
  write_checked_inputs_form(Recording::open(input_of(file)), output_to(output), {.rules = {game}});
  const std::vector<StoredRecord> records = records_of(output.bytes);
  const std::uint64_t tick_bytes =
      records[nth_record(records, RecordKind::Keyframe, 1)].place.offset() -
      records[nth_record(records, RecordKind::InputTicks)].place.offset();
  // A keyframe of the benchmark's scene `match`, with some 200 awake bodies, is about this large.
  constexpr std::uint64_t keyframe_bytes = 100'000;
  EXPECT_LE(tick_bytes * ticks_per_hour / ticks + keyframes_per_hour * keyframe_bytes, 15'000'000);
}

}  // namespace
}  // namespace reprise
