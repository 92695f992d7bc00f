#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "replay/recording/sample_match.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/recording_summary.hpp"
#include "reprise/version.hpp"
#include "support/fake_disk.hpp"

namespace reprise {
namespace {

std::string record_initials(const Bytes& file) {
  std::string initials;
  for (const StoredRecord& stored : records_of(file)) {
    initials += protocol::EnumNameRecordKind(stored.kind)[0];
  }
  return initials;
}

struct RecorderOfSample : testing::Test {
  World world = sample_world();
};

TEST_F(RecorderOfSample, StoresEachGeometryOnceBeforeTheFirstKeyframeThatUsesIt) {
  EXPECT_EQ(record_initials(sample_recording()), "HGKTTTTTKTTTTTGKTTKIE");
}

TEST_F(RecorderOfSample, WritesNoSecondKeyframeForTheSameState) {
  EXPECT_EQ(record_initials(record(world, [] {})), "HGKIE");
  const Bytes file = record(world, [&] {
    while (world.tick() < sample_keyframe_ticks) world.step();
  });
  EXPECT_EQ(record_initials(file), "HGKTTTTTKIE");
}

TEST_F(RecorderOfSample, ATickWithoutCommandsAfterAnotherTakes32Bytes) {
  const std::vector<StoredRecord> records = records_of(sample_recording());
  const std::size_t second = nth_record(records, RecordKind::Tick, 1);
  EXPECT_EQ(records[second + 1].place.offset() - records[second].place.offset(), 32U);
}

TEST_F(RecorderOfSample, FourPlayersChangingTheirInputOnEveryTickTakeUnder100BytesATick) {
  constexpr std::size_t ticks = 500;
  world = World();
  for (int player = 1; player <= 4; ++player) {
    apply_json(world, R"({"add_player": {"player": )" + std::to_string(player) + "}}");
  }
  const Bytes file =
      record(world,
             [&] {
               for (std::size_t tick = 0; tick < ticks; ++tick, world.step()) {
                 for (std::size_t player = 1; player <= 4; ++player) {
                   apply_json(world, R"({"set_input": {"player": )" + std::to_string(player) +
                                         R"(, "held": [1, 0, )" +
                                         std::to_string(tick * tick * player % 251) + ", 0]}}");
                 }
               }
             },
             {});
  EXPECT_LT(file.size(), 100 * ticks);
  EXPECT_EQ(verdict_on(file).outcome, Outcome::Matched);
}

TEST_F(RecorderOfSample, BadMetadataTouchesNoFileAndABadMarkerDoesNotEndTheRecording) {
  FakeDisk disk;
  const auto code_for = [&](const std::string& key, const std::string& value) {
    return code_thrown_by([&] { Recorder(disk, "match", world, {.metadata = {{key, value}}}); });
  };
  EXPECT_EQ(code_for("", "x"), ErrorCode::InvalidValue);
  EXPECT_EQ(code_for("map", "\xff"), ErrorCode::InvalidValue);
  EXPECT_EQ(code_for("map", std::string(limits::max_metadata_bytes, 'x')),
            ErrorCode::LimitExceeded);
  EXPECT_EQ(disk.operations(), 0U);

  Recorder recorder(disk, "match", world);
  EXPECT_EQ(code_thrown_by([&] { recorder.mark(0, "\xff"); }), ErrorCode::InvalidValue);
  const std::string too_long(limits::max_marker_text_bytes + 1, 'x');
  EXPECT_EQ(code_thrown_by([&] { recorder.mark(0, "goal", too_long); }), ErrorCode::LimitExceeded);
  recorder.finish(world);
  EXPECT_EQ(verdict_on(disk.content("match")).outcome, Outcome::Matched);
}

TEST_F(RecorderOfSample, EveryKeyframeLoadsFromTheFileAloneAndReachesTheSameEnd) {
  World original = sample_world();
  while (original.tick() < sample_ticks) play_sample_tick(original);

  std::map<std::uint64_t, Bytes> geometry;
  std::vector<std::uint64_t> keyframe_ticks;
  for (const StoredRecord& stored : records_of(sample_recording())) {
    if (stored.kind == RecordKind::Geometry) {
      geometry[stored.table<protocol::GeometryData>().content_hash()] = stored.payload;
    }
    if (stored.kind != RecordKind::Keyframe) continue;
    world = World::from_snapshot(stored.payload, {}, [&](std::uint64_t content_hash) {
      return std::span<const std::uint8_t>(geometry.at(content_hash));
    });
    keyframe_ticks.push_back(world.tick());
    while (world.tick() < sample_ticks) play_sample_tick(world);
    EXPECT_EQ(world.snapshot(), original.snapshot());
  }
  EXPECT_EQ(keyframe_ticks, (std::vector<std::uint64_t>{0, 5, 10, 12}));
}

TEST_F(RecorderOfSample, TheFileHoldsEachTickWhenItsStepReturns) {
  MemoryDisk disk;
  Recorder recorder(output_to(disk), world);
  world.set_observer(&recorder);
  while (world.tick() < sample_ticks) {
    play_sample_tick(world);
    const RecordingSummary summary = summarise_recording(input_of(disk.bytes));
    EXPECT_EQ(summary.last_tick, world.tick());
    EXPECT_EQ(summary.last_hash, world.hash());
    EXPECT_TRUE(summary.fault && summary.fault->cut_short());
  }
  EXPECT_FALSE(disk.committed);
  recorder.finish(world);
  EXPECT_TRUE(disk.committed);
  EXPECT_EQ(recorder.bytes_written(), disk.bytes.size());
}

TEST_F(RecorderOfSample, StartsAtAnyTickEvenWithAForceWaiting) {
  while (world.tick() < 7) play_sample_tick(world);
  apply_json(world, R"({"apply_force": {"body": 2, "force": [0, 90000, 0]}})");
  const Verdict verdict = verdict_on(record(world, [&] {
    for (int i = 0; i < 4; ++i) world.step();
  }));
  EXPECT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
  EXPECT_EQ(verdict.first_tick, 7U);
  EXPECT_EQ(verdict.ticks_matched, 5U);
}

TEST_F(RecorderOfSample, KeepsCommandsAppliedAfterTheLastStep) {
  const Bytes file = record(world, [&] {
    world.step();
    apply_json(world, R"({"destroy_body": {"body": 2}})");
  });
  EXPECT_EQ(record_initials(file), "HGKTCKIE");
  EXPECT_EQ(verdict_on(file).outcome, Outcome::Matched);

  std::vector<StoredRecord> records = records_of(file);
  records[nth_record(records, RecordKind::Commands)].edit<protocol::CommandsRecord>(
      [](auto& commands) { commands.batches.clear(); });
  EXPECT_EQ(verdict_on(file_of(records)).diverged_tick, 1U);
}

TEST_F(RecorderOfSample, LeavesOutARefusedBatch) {
  const Bytes file = record(world, [&] {
    EXPECT_THROW(
        apply_json(world, R"({"destroy_body": {"body": 2}}, {"destroy_body": {"body": 9}})"),
        Error);
    world.step();
  });
  EXPECT_EQ(summarise_recording(input_of(file)).commands, 0U);
  EXPECT_EQ(verdict_on(file).outcome, Outcome::Matched);
}

TEST_F(RecorderOfSample, KeepsTheSignOfAZero) {
  const Bytes batch = from_json<protocol::Batch>(
      R"({"commands": [{"create_body": {"id": 7, "linear_damping": -0.0}}]})");
  const std::vector<StoredRecord> records = records_of(record(world, [&] {
    world.apply(*flatbuffers::GetSizePrefixedRoot<protocol::Batch>(batch.data()));
  }));
  const auto& stored =
      records[nth_record(records, RecordKind::Commands)].table<protocol::CommandsRecord>();
  const protocol::Command* command = stored.batches()->Get(0)->commands()->Get(0);
  EXPECT_TRUE(std::signbit(command->action_as_CreateBody()->linear_damping()));
}

TEST_F(RecorderOfSample, WritesAFloodOfCommandsWithoutWaitingForTheStep) {
  protocol::BatchT batch;
  for (std::size_t i = 0; i < limits::max_held_command_bytes / 40; ++i) {
    protocol::ApplyForceT push;
    push.body = 2;
    push.force = std::make_unique<protocol::Vec3>(static_cast<double>(i % 101), 0, 0);
    batch.commands.emplace_back(std::make_unique<protocol::CommandT>())
        ->action.Set(std::move(push));
  }
  const Bytes file = record(world, [&] {
    world.apply(batch);
    world.step();
  });
  EXPECT_EQ(record_initials(file), "HGKCTKIE");
  EXPECT_EQ(verdict_on(file).outcome, Outcome::Matched);
}

TEST_F(RecorderOfSample, TheHeaderStatesTheVersionsAndTheRecordingBefore) {
  world.step();
  MemoryDisk first;
  RecordingLink link = Recorder(output_to(first), world).finish(world);
  link.name = "first.rpl";

  const RecordingSummary second =
      summarise_recording(input_of(record(world, [] {}, {.follows = link})));
  ASSERT_TRUE(second.header && second.header->follows);
  EXPECT_EQ(second.header->format_version, format_version);
  EXPECT_EQ(second.header->protocol_version, protocol_version);
  EXPECT_EQ(second.header->simulation_revision, simulation_revision);
  EXPECT_EQ(second.header->precision, precision());
  EXPECT_EQ(second.header->follows->name, "first.rpl");
  EXPECT_EQ(second.header->follows->last_tick, 1U);
  EXPECT_EQ(second.header->follows->checksum, summarise_recording(input_of(first.bytes)).checksum);
}

TEST_F(RecorderOfSample, AFullDiskFailsTheStepThatMeetsItAndKeepsEveryTickBefore) {
  const std::size_t whole = sample_recording().size();
  for (std::size_t capacity = 0; capacity < whole; capacity += 37) {
    SCOPED_TRACE(capacity);
    world = sample_world();
    MemoryDisk disk = {.capacity = capacity};
    std::optional<Recorder> recorder;
    std::uint64_t ticks_promised = 0;
    const auto play = [&] {
      recorder.emplace(output_to(disk), world,
                       RecorderOptions{.keyframe_interval_ticks = sample_keyframe_ticks});
      world.set_observer(&*recorder);
      for (ticks_promised = 1; world.tick() < sample_ticks; ++ticks_promised)
        play_sample_tick(world);
      recorder->finish(world);
    };
    ASSERT_EQ(code_thrown_by(play), ErrorCode::Io);
    const Verdict verdict = verdict_on(disk.bytes);
    EXPECT_EQ(verdict.outcome, Outcome::CutShort);
    EXPECT_GE(verdict.ticks_matched, ticks_promised);
  }
}

TEST_F(RecorderOfSample, WritesNothingAfterATornRecordEvenIfTheDiskRecovers) {
  MemoryDisk disk;
  Recorder recorder(output_to(disk), world);
  world.set_observer(&recorder);
  const std::size_t torn_size = disk.bytes.size() + 5;
  disk.capacity = torn_size;
  EXPECT_EQ(code_thrown_by([&] { world.step(); }), ErrorCode::Io);
  disk.capacity = 1'000'000;
  EXPECT_EQ(code_thrown_by([&] { world.step(); }), ErrorCode::Io);
  EXPECT_EQ(code_thrown_by([&] { recorder.finish(world); }), ErrorCode::Io);
  EXPECT_EQ(disk.bytes.size(), torn_size);
}

TEST_F(RecorderOfSample, AFailedSyncIsAnError) {
  MemoryDisk disk = {.sync_fails = true};
  Recorder recorder(output_to(disk), world);
  EXPECT_EQ(code_thrown_by([&] { recorder.finish(world); }), ErrorCode::Io);
}

}  // namespace
}  // namespace reprise
