// A run in segments reads as the same run in one file would, and each way to break it is reported.

#include <gmock/gmock.h>

#include "replay/recording/sample_run.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/recording_summary.hpp"
#include "reprise/replay/replay.hpp"

namespace reprise {
namespace {

using protocol::LinkReason;
using testing::ElementsAre;
using testing::HasSubstr;

Recording open_run(FakeDisk& disk, const std::filesystem::path& path = segment_path(1)) {
  return Recording::open(find_segments(path, disk), disk);
}

std::vector<std::uint64_t> ends_of(const std::vector<TickRange>& ranges) {
  std::vector<std::uint64_t> ends;
  for (const TickRange range : ranges) ends.insert(ends.end(), {range.first_tick, range.last_tick});
  return ends;
}

/// All that a cursor says of its tick, as text.
std::string stored_at(const RecordingCursor& cursor) {
  std::string text = std::to_string(cursor.hash()) + " " + std::to_string(cursor.digest().value());
  for (const protocol::BodyState& body : cursor.bodies()) {
    text.append(reinterpret_cast<const char*>(&body), sizeof body);
    text += cursor.body_name(body.id());
  }
  for (const protocol::Batch* batch : cursor.batches()) text += to_json(*batch);
  return text + (cursor.closing_keyframe() != nullptr ? "closed" : "");
}

/// Walks and seeks both recordings over the first one's ticks.
void expect_same_ticks(const Recording& tested, const Recording& oracle) {
  RecordingCursor walked(tested, tested.first_tick());
  Replay replay(tested, tested.first_tick());
  do {
    const std::uint64_t tick = walked.tick();
    SCOPED_TRACE(tick);
    const std::string expected = stored_at(RecordingCursor(oracle, tick));
    EXPECT_EQ(stored_at(walked), expected);
    EXPECT_EQ(stored_at(RecordingCursor(tested, tick)), expected);
    const Bytes state = Replay(oracle, tick).world().snapshot();
    EXPECT_EQ(replay.world().snapshot(), state);
    EXPECT_EQ(Replay(tested, tick).world().snapshot(), state);
    replay.next();
  } while (walked.next());
  EXPECT_EQ(walked.tick(), oracle.last_tick());
}

/// Plays the match with two more batches at one tick, and pauses before, between and after them.
template <class Pause>
void play_with_pauses(World& world, std::uint64_t tick, const Pause& pause) {
  while (world.tick() < tick) play_full_tick(world);
  pause(0);
  apply_json(world, R"({"create_body": {"id": 8, "type": "static", "name": "post"}})");
  pause(1);
  apply_json(world, R"({"set_pose": {"body": 1, "position": [0, -0.001, 0]}})");
  pause(2);
  while (world.tick() < sample_ticks) play_full_tick(world);
}

TEST(Segments, ARolloverAtAnyPointOfATickReadsCutsAndVerifiesAsOneFileDoes) {
  // These are the first tick, one between keyframes, one with a keyframe, and the last.
  for (const std::uint64_t tick : {0U, 3U, 10U, 12U}) {
    World plain = sample_world();
    const Recording oracle = Recording::open(input_of(
        record(plain, [&] { play_with_pauses(plain, tick, [](int) {}); }, full_options())));
    for (const int pauses : {0b001, 0b010, 0b100, 0b111}) {
      SCOPED_TRACE(testing::Message() << tick << " " << pauses);
      FakeDisk disk;
      World world = sample_world();
      RunRecorder recorder(disk, world);
      play_with_pauses(world, tick, [&](int pause) {
        if ((pauses >> pause & 1) != 0) recorder.roll_over();
      });
      recorder.finish();

      const Recording run = open_run(disk);
      expect_same_ticks(run, oracle);
      const Verdict verdict = verdict_on_run(disk, segment_path(2), 4);
      EXPECT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
      EXPECT_EQ(verdict.ticks_matched, sample_ticks + 1);
      for (const std::uint64_t first : {std::uint64_t{0}, tick}) {
        MemoryDisk copy;
        cut_recording(run, first, sample_ticks, output_to(copy));
        EXPECT_EQ(verdict_on(copy.bytes).outcome, Outcome::Matched);
        expect_same_ticks(Recording::scan(input_of(copy.bytes)), oracle);
        MemoryDisk start;
        cut_recording(run, first, tick, output_to(start));
        EXPECT_EQ(verdict_on(start.bytes).ticks_matched, tick - first + 1);
      }
    }
  }
}

TEST(Segments, EverySegmentFindsItsRunWhateverItsNameAndTheNumbersThatOthersTook) {
  for (const std::string& name : {std::string("w"), std::string("v1.7"), std::string(64, 'n')}) {
    FakeDisk disk;
    disk.put(segment_path(3, name), sample_recording());
    record_run(disk, {1, 2, 3, 4, 5, 6, 7, 8, 9, 12}, name);
    disk.put(segment_path(40, name), disk.content(segment_path(4, name)));
    SegmentPaths expected;
    for (const unsigned n : {1, 2, 4, 5, 6, 7, 8, 9, 10, 11})
      expected.push_back(segment_path(n, name));
    for (const auto& path : expected) EXPECT_EQ(find_segments(path, disk), expected);
    for (const auto& other : {segment_path(3, name), segment_path(40, name)}) {
      EXPECT_THAT(find_segments(other, disk), ElementsAre(other));
    }
  }
}

TEST(Segments, ALoadStartsAnotherRun) {
  FakeDisk disk;
  World world = sample_world();
  RunRecorder recorder(disk, world);
  recorder.play_to(2);
  recorder.finish();
  recorder.start(LinkReason::Load);
  recorder.play_to(4);
  recorder.roll_over();
  recorder.finish();
  EXPECT_THAT(find_segments(segment_path(1), disk), ElementsAre(segment_path(1)));
  EXPECT_THAT(find_segments(segment_path(2), disk), ElementsAre(segment_path(2), segment_path(3)));
}

TEST(Segments, ARunWhoseEarliestSegmentsAreDeletedIsSoundFromWhatRemains) {
  FakeDisk disk;
  record_run(disk, {3, 6, 9, 12});
  for (const unsigned number : {1, 2}) disk.remove(segment_path(number));
  const Verdict verdict = verdict_on_run(disk, segment_path(4));
  EXPECT_EQ(verdict.outcome, Outcome::Matched);
  EXPECT_THAT(ends_of(verdict.matched_ranges), ElementsAre(6, 12));
  EXPECT_THAT(refusal_of([&] { open_run(disk); }).value().what(), HasSubstr("start with w.3.rpl"));
}

TEST(Segments, WhatRemainsOfAnEarlierRunOfTheSameNameIsNotTakenForALaterPart) {
  FakeDisk disk;
  for (const auto& [lineage, ticks] : {std::pair("earlier", 6U), std::pair("later", 2U)}) {
    for (const unsigned number : {1, 2, 3, 4}) disk.remove(segment_path(number));
    World world = sample_world();
    RunRecorder recorder(disk, world, "w", {.metadata = {{"lineage", lineage}}});
    for (unsigned tick = 1; tick < ticks; ++tick) {
      recorder.play_to(tick);
      recorder.roll_over();
    }
    recorder.finish();
  }
  EXPECT_THAT(find_segments(segment_path(1), disk), ElementsAre(segment_path(1), segment_path(2)));
  EXPECT_THAT(find_segments(segment_path(5), disk), ElementsAre(segment_path(5), segment_path(6)));
}

TEST(Segments, AMissingSwappedOrForeignSegmentIsNamedAndTheTicksAfterItStayReachable) {
  const auto foreign = [](const char* name, const std::vector<std::uint64_t>& ends) {
    FakeDisk other;
    record_run(other, ends, name);
    return other.content(segment_path(2, name));
  };
  const std::filesystem::path second = segment_path(2), third = segment_path(3);
  const std::vector<std::pair<const char*, std::function<void(FakeDisk&)>>> changes = {
      {"missing", [&](FakeDisk& disk) { disk.remove(second); }},
      {"swapped",
       [&](FakeDisk& disk) {
         const Bytes kept = disk.content(second);
         disk.rename(third, second);
         disk.put(third, kept);
       }},
      {"replaced", [&](FakeDisk& disk) { disk.put(second, sample_recording()); }},
      {"replaced", [&](FakeDisk& disk) { disk.put(second, foreign("w", {1, 2})); }},
      {"replaced", [&](FakeDisk& disk) { disk.put(second, foreign("w", {20, 30})); }},
      {"replaced", [&](FakeDisk& disk) { disk.put(second, foreign("x", {20, 30})); }},
      {"w.2.rpl is cut short", [&](FakeDisk& disk) { disk.put(second, {}); }},
  };
  const std::vector<Bytes> states = full_snapshots();
  for (const auto& [words, change] : changes) {
    SCOPED_TRACE(&words - &changes[0].first);
    FakeDisk disk;
    record_run(disk, {3, 6, 9, 12});
    change(disk);
    const Verdict verdict = verdict_on_run(disk);
    EXPECT_THAT(verdict.cause, HasSubstr(words));
    EXPECT_FALSE(verdict.diverged_tick);
    EXPECT_EQ(verdict.matched_ranges.at(0).first_tick, 0U);
    EXPECT_EQ(verdict.matched_ranges.back().last_tick, sample_ticks);
    const Recording run = open_run(disk);
    for (const std::uint64_t tick : {0U, 3U, 6U, 7U, 12U}) {
      EXPECT_EQ(Replay(run, tick).world().snapshot(), states[tick]) << tick;
    }
    EXPECT_THROW(for (RecordingCursor cursor(run, 0); cursor.next();){}, RecordingFault);
  }
}

TEST(Segments, DamageToAnyRecordOfAnySegmentIsFoundAndHidesNoOtherSegment) {
  FakeDisk disk;
  const std::vector<std::uint64_t> bounds = {0, 2, 4, 6};
  record_run(disk, {bounds.begin() + 1, bounds.end()});
  const std::vector<Bytes> states = full_snapshots();
  for (std::size_t number = 1; number < bounds.size(); ++number) {
    const Bytes sound = disk.content(segment_path(number));
    for (const StoredRecord& stored : records_of(sound)) {
      SCOPED_TRACE(testing::Message() << number << " " << stored.place.offset());
      Bytes damaged = sound;
      damaged[stored.place.offset() + log_frame_bytes] ^= 0xff;
      disk.put(segment_path(number), damaged);
      const Verdict verdict = verdict_on_run(disk);
      EXPECT_EQ(verdict.outcome, Outcome::Damaged);
      EXPECT_EQ(verdict.segment, segment_path(number).filename());
      EXPECT_EQ(verdict.fault_offset, stored.place.offset());
      EXPECT_GE(verdict.ticks_matched, 5U);
      EXPECT_EQ(
          summarise_recording(find_segments(segment_path(2), disk), disk).fault.value().cause(),
          verdict.cause);
      for (const std::uint64_t tick : {1U, 3U, 5U}) {
        if (tick / 2 + 1 == number) continue;
        EXPECT_EQ(Replay(open_run(disk), tick).world().snapshot(), states[tick]);
      }
    }
    disk.put(segment_path(number), sound);
  }
}

TEST(Segments, ALinkWithAWrongChecksumTickOrStateIsBroken) {
  using Falsify = std::function<void(RunRecorder&, World&)>;
  const std::vector<std::pair<const char*, Falsify>> cases = {
      {"replaced", [](RunRecorder& run, World&) { ++run.link().checksum; }},
      {"from tick 4", [](RunRecorder& run, World&) { ++run.link().last_tick; }},
      {"from tick 4", [](RunRecorder&, World& world) { world.step(); }},
      {"the state",
       [](RunRecorder&, World& world) {
         apply_json(world, R"({"set_gravity": {"gravity": [0, -1, 0]}})");
       }},
  };
  for (const auto& [words, falsify] : cases) {
    // A world that is ahead of its recorder leaves no keyframe to compare, so it takes simulating.
    for (const bool ends_in_keyframe : {true, false}) {
      FakeDisk disk;
      World world = sample_world();
      RunRecorder run(disk, world, "w", {});
      run.play_to(3);
      world.set_observer(nullptr);
      const Bytes state = world.snapshot();
      if (!ends_in_keyframe) world.step();
      run.finish();
      world = World::from_snapshot(state);
      falsify(run, world);
      run.start();
      run.play_to(6);
      run.finish();
      const Verdict verdict = verdict_on_run(disk);
      EXPECT_EQ(verdict.outcome, Outcome::Damaged);
      EXPECT_THAT(verdict.cause, HasSubstr(words));
      EXPECT_EQ(verdict.segment, "w.2.rpl");
      EXPECT_EQ(verdict.matched_ranges.back().last_tick, 6U);
    }
  }
}

TEST(Segments, ARecoveryLeavesAGapUntilTheDamagedFileIsPutRight) {
  FakeDisk disk;
  World world = sample_world();
  RunRecorder recorder(disk, world);
  recorder.play_to(7);
  recorder.finish();
  recorder.start(LinkReason::Recovery);
  recorder.play_to(sample_ticks);
  recorder.finish();
  const Bytes sound = disk.content(segment_path(1));
  const std::vector<StoredRecord> records = records_of(sound);
  Bytes damaged = sound;
  damaged[records[nth_record(records, RecordKind::Tick, 2)].place.offset() + 9] ^= 1;
  damaged.pop_back();
  disk.put(segment_path(1), damaged);

  const Recording run = open_run(disk);
  EXPECT_THAT(ends_of(run.tick_ranges()), ElementsAre(0, 2, 7, 12));
  EXPECT_THAT(refusal_of([&] { run.require_tick(5); }).value().what(),
              HasSubstr("goes on at tick 7"));
  EXPECT_EQ(Replay(run, 7).world().snapshot(), full_snapshots()[7]);
  EXPECT_EQ(verdict_on_run(disk).ticks_matched, 9U);

  disk.put(segment_path(1), sound);
  EXPECT_EQ(verdict_on_run(disk).outcome, Outcome::Matched);
  EXPECT_THAT(ends_of(open_run(disk).tick_ranges()), ElementsAre(0, 12));
}

TEST(Segments, TheCheckOfRulesIsGivenEachStepOfEverySegmentOnce) {
  FakeDisk disk;
  record_run(disk, {1, 2, 4});
  std::vector<std::uint64_t> ticks;
  const TickApplier applier = [&](World& world, std::span<const protocol::Batch* const> batches) {
    ticks.push_back(world.tick());
    for (const protocol::Batch* batch : batches) world.apply(*batch);
  };
  Verification verification(find_segments(segment_path(1), disk),
                            {.make_applier = [&](World&) -> const TickApplier& { return applier; }},
                            disk);
  for (std::size_t part = 0; part < verification.part_count(); ++part)
    verification.run_part(part, {});
  EXPECT_EQ(verification.verdict().outcome, Outcome::Matched);
  EXPECT_THAT(ticks, ElementsAre(0, 1, 2, 3));
}

TEST(Segments, ADivergenceAfterAGapIsStillFound) {
  FakeDisk disk;
  record_run(disk, {1, 2, 12});
  std::vector<StoredRecord> records = records_of(disk.content(segment_path(3)));
  records[nth_record(records, RecordKind::Tick, 4)].edit<protocol::TickRecord>(
      [](auto& step) { ++step.hash; });
  disk.put(segment_path(3), file_of(records));
  disk.remove(segment_path(2));
  const Verdict verdict = verdict_on_run(disk);
  EXPECT_EQ(verdict.diverged_tick, 7U);
  EXPECT_THAT(verdict.details.back(), HasSubstr("missing"));
}

TEST(Segments, AHeaderCannotLeadOutOfTheFolderOrRoundInACircle) {
  FakeDisk disk;
  const World world = sample_world();
  const RecordingLink outside = Recorder(disk, "w.rpl", world).finish(world);
  const auto put = [&](std::size_t number, const std::string& follows) {
    const RecordingLink link = {follows, 0, outside.checksum, LinkReason::Rollover};
    Recorder(disk, segment_path(number), world, {.follows = link}).finish(world);
  };
  for (const char* name : {"../w.rpl", "/w.rpl", "w.2.rpl", ""}) {
    put(2, name);
    EXPECT_THAT(find_segments(segment_path(2), disk), ElementsAre(segment_path(2)));
  }
  put(2, "w.3.rpl");
  put(3, "w.2.rpl");
  EXPECT_THAT(find_segments(segment_path(2), disk), ElementsAre(segment_path(2)));
}

/// Counts what is asked of another disk.
struct CountingDisk final : Disk {
  using Path = std::filesystem::path;
  struct File final : InputFile {
    std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const override {
      return inner->read_at(offset, out);
    }
    std::uint64_t size() const override { return inner->size(); }
    std::unique_ptr<InputFile> inner;
    std::shared_ptr<int> held;
  };

  std::unique_ptr<InputFile> open_input(const std::filesystem::path& path) override {
    auto file = std::make_unique<File>();
    file->inner = inner.open_input(path);
    file->held = held;
    ++opened;
    most_open = std::max(most_open, held.use_count() - 1);
    return file;
  }
  std::vector<std::string> list(const std::filesystem::path& folder) override {
    ++listed;
    return inner.list(folder);
  }
  std::unique_ptr<OutputFile> open_output(const Path& path, WriteMode mode) override {
    return inner.open_output(path, mode);
  }
  std::unique_ptr<OutputFile> open_append(const Path& path, std::uint64_t kept) override {
    return inner.open_append(path, kept);
  }
  bool remove(const Path& path) override { return inner.remove(path); }
  void rename(const Path& from, const Path& to) override { inner.rename(from, to); }
  void create_folder(const Path& path) override { inner.create_folder(path); }

  FakeDisk inner;
  std::shared_ptr<int> held = std::make_shared<int>();
  long most_open = 0;
  std::size_t opened = 0, listed = 0;
};

TEST(Segments, ManyFilesAreFoundInLinearWorkAndReadWithFewOpen) {
  constexpr std::size_t count = 100;
  CountingDisk disk;
  std::vector<std::uint64_t> ends;
  const Bytes single = sample_recording();
  for (std::size_t number = 1; number <= count; ++number) {
    ends.push_back(number);
    disk.inner.put(segment_path(number, "single"), single);
  }
  record_run(disk.inner, ends);

  EXPECT_EQ(find_segments(segment_path(7, "single"), disk).size(), 1U);
  EXPECT_EQ(disk.opened, 1U);
  disk.listed = 0;
  SegmentFinder finder(disk);
  for (std::size_t number = 1; number <= count; ++number) {
    EXPECT_EQ(finder.segments_of(segment_path(number)).size(), count);
    EXPECT_EQ(finder.segments_of(segment_path(number, "single")).size(), 1U);
  }
  EXPECT_EQ(disk.listed, 1U);
  EXPECT_LE(disk.opened, 4 * count);

  RecordingCursor cursor(Recording::open(finder.segments_of(segment_path(1)), disk), 0);
  while (cursor.next()) {
  }
  EXPECT_EQ(cursor.tick(), count);
  EXPECT_LT(disk.most_open, 20);
}

}  // namespace
}  // namespace reprise
