// What is left of a recording after a cut, a wrong bit, a failing disk or a power cut.

#include <gtest/gtest.h>

#include <deque>
#include <random>

#include "replay/recording/sample_match.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/recovery.hpp"
#include "support/fake_disk.hpp"

namespace reprise {
namespace {

struct Repaired {
  Repair repair;
  std::deque<MemoryDisk> files;

  explicit Repaired(const Bytes& file) {
    try {
      repair = repair_recording(input_of(file), [&](std::size_t, std::uint64_t) {
        return output_to(files.emplace_back());
      });
    } catch (const RecordingFault& fault) {
      repair.fault = fault;
    }
  }
};

class Survival : public testing::Test {
 protected:
  /// Returns the offset of the record that holds the byte, or 0 within the magic number.
  std::uint64_t record_offset_at(std::size_t byte) const {
    std::uint64_t offset = 0;
    for (const StoredRecord& stored : records) {
      if (stored.place.offset() <= byte) offset = stored.place.offset();
    }
    return offset;
  }

  /// The starting snapshot and the Tick records that lie before the offset.
  std::uint64_t ticks_before(std::uint64_t offset) const {
    std::uint64_t ticks = place_of(RecordKind::Keyframe, 0) < offset ? 1 : 0;
    for (const StoredRecord& stored : records) {
      if (stored.kind == RecordKind::Tick && stored.place.offset() < offset) ++ticks;
    }
    return ticks;
  }

  std::size_t place_of(RecordKind kind, std::size_t n) const {
    return records[nth_record(records, kind, n)].place.offset();
  }

  /// In each record: its first byte, one in its checksum, and the first of its payload.
  std::vector<std::size_t> telling_bytes() const {
    std::vector<std::size_t> bytes;
    for (const StoredRecord& stored : records) {
      for (const std::size_t inside : {0, 9, 16}) bytes.push_back(stored.place.offset() + inside);
    }
    return bytes;
  }

  Bytes cut_at(std::size_t size) const { return {file.data(), file.data() + size}; }
  Bytes flipped_at(std::size_t byte, unsigned bit = 0) const {
    Bytes flipped = file;
    flipped[byte] ^= static_cast<std::uint8_t>(1U << bit);
    return flipped;
  }

  /// Recovers the file, plays the match to its end, and expects one whole recording of all of it.
  void expect_to_go_on(FakeDisk& disk, std::uint64_t least_tick) const {
    Recovery recovery(disk, "match");
    World world = std::move(recovery.world());
    ASSERT_GE(world.tick(), least_tick);
    ASSERT_EQ(world.snapshot(), snapshots.at(world.tick()));
    Recorder recorder(recovery, full_options());
    world.set_observer(&recorder);
    while (world.tick() < sample_ticks) play_full_tick(world);
    recorder.finish(world);

    const Verdict verdict = verdict_on(disk.content("match"));
    ASSERT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
    ASSERT_EQ(verdict.ticks_matched, sample_ticks + 1);
    RecordingCursor cursor(Recording::open(disk.open_input("match")), 0);
    do {
      const auto& state = *protocol::GetSizePrefixedSnapshot(snapshots[cursor.tick()].data());
      ASSERT_EQ(cursor.bodies().size(), state.bodies()->size());
      ASSERT_EQ(cursor.bodies()[1].position().y(), state.bodies()->Get(1)->position()->y());
    } while (cursor.next());
  }

  struct Promise {
    bool failed = false;
    /// The last tick whose step returned, and the last that was said to be synced.
    std::optional<std::uint64_t> written;
    std::optional<std::uint64_t> synced;
  };

  static Promise record_until_failure(FakeDisk& disk, std::uint64_t sync_interval_ticks) {
    Promise promise;
    World world = sample_world();
    RecorderOptions options = full_options();
    options.sync_interval_ticks = sync_interval_ticks;
    const auto code = code_thrown_by([&] {
      Recorder recorder(disk, "match", world, options);
      world.set_observer(&recorder);
      for (;; play_full_tick(world)) {
        promise = {false, world.tick(), recorder.synced_tick()};
        if (world.tick() == sample_ticks) break;
      }
      recorder.finish(world);
    });
    EXPECT_EQ(code.value_or(ErrorCode::Io), ErrorCode::Io);
    promise.failed = code.has_value();
    return promise;
  }

  const Bytes file = full_recording();
  const std::vector<StoredRecord> records = records_of(file);
  const std::vector<Bytes> snapshots = full_snapshots();
};

TEST_F(Survival, ACutAtAnyByteReplaysToTheLastWholeTickAndNamesThePlace) {
  for (std::size_t size = 0; size < file.size(); ++size) {
    const Verdict verdict = verdict_on(cut_at(size));
    ASSERT_EQ(verdict.outcome, Outcome::CutShort) << size << " bytes: " << verdict.cause;
    ASSERT_EQ(verdict.fault_offset, record_offset_at(size)) << size;
    ASSERT_EQ(verdict.ticks_matched, ticks_before(record_offset_at(size))) << size;
  }
}

TEST_F(Survival, AFlippedBitInAnyByteIsDamageAtTheRightPlace) {
  std::mt19937_64 random(3);
  for (std::size_t byte = 0; byte < file.size(); ++byte) {
    const Verdict verdict = verdict_on(flipped_at(byte, random() % 8));
    ASSERT_EQ(verdict.outcome, Outcome::Damaged) << "byte " << byte << ": " << verdict.cause;
    ASSERT_EQ(verdict.fault_offset, record_offset_at(byte)) << byte;
    ASSERT_EQ(verdict.ticks_matched, ticks_before(record_offset_at(byte))) << byte;
  }
}

TEST_F(Survival, AReaderThatTrustsTheIndexStillFindsTheDamagedRecord) {
  for (const std::size_t byte : telling_bytes()) {
    std::optional<RecordingFault> fault;
    try {
      const Recording recording = Recording::open(input_of(flipped_at(byte)));
      fault = recording.fault();
      RecordingCursor cursor(recording, 0);
      do cursor.batches();
      while (cursor.next());
      recording.geometry_data(records[1].table<protocol::GeometryData>().content_hash());
    } catch (const RecordingFault& thrown) {
      fault = thrown;
    }
    ASSERT_TRUE(fault && !fault->cut_short()) << byte;
    ASSERT_EQ(fault->offset(), record_offset_at(byte));
  }
}

TEST_F(Survival, ADiskThatFailsAtAnyOperationGivesAnErrorAtOnceAndKeepsEveryTickBefore) {
  std::uint64_t operation = 0;
  for (;; ++operation) {
    SCOPED_TRACE(operation);
    FakeDisk disk;
    disk.fail_operations(operation, operation + 1);
    const Promise promise = record_until_failure(disk, 4);
    if (!promise.failed) break;
    if (!promise.written) {
      ASSERT_FALSE(disk.exists("match"));
      continue;
    }
    ASSERT_EQ(disk.operations(), operation + 1);
    const Verdict verdict = verdict_on(disk.content("match"));
    // Only the last sync can fail with every byte written.
    ASSERT_TRUE(verdict.outcome == Outcome::CutShort ||
                (verdict.outcome == Outcome::Matched && promise.written == sample_ticks));
    ASSERT_GT(verdict.ticks_matched, *promise.written);
    ASSERT_NO_FATAL_FAILURE(expect_to_go_on(disk, *promise.written));
  }
  FakeDisk intact;
  record_until_failure(intact, 4);
  EXPECT_EQ(operation, intact.operations());
}

TEST_F(Survival, APowerCutAtAnyOperationLosesLessThanTheSyncInterval) {
  constexpr std::uint64_t interval_ticks = 4;
  std::uint64_t ticks_lost = 0;
  for (std::uint64_t operation = 0;; ++operation) {
    SCOPED_TRACE(operation);
    FakeDisk disk;
    disk.fail_operations(operation);
    const Promise promise = record_until_failure(disk, interval_ticks);
    if (!promise.failed) break;
    if (!promise.written) continue;
    ASSERT_LT(*promise.written - promise.synced.value(), interval_ticks);
    disk.power_cut(operation);
    disk.heal();
    ticks_lost += Recovery(disk, "match").world().tick() < *promise.written ? 1 : 0;
    ASSERT_NO_FATAL_FAILURE(expect_to_go_on(disk, *promise.synced));
  }
  EXPECT_GT(ticks_lost, 0U);
}

TEST_F(Survival, RecordingGoesOnAfterACutInAnyRecord) {
  for (const std::size_t size : telling_bytes()) {
    SCOPED_TRACE(size);
    const std::uint64_t ticks = ticks_before(record_offset_at(size));
    if (ticks == 0 || size >= place_of(RecordKind::Keyframe, 3)) continue;
    FakeDisk disk;
    disk.put("match", cut_at(size));
    EXPECT_EQ(Recovery(disk, "match").world().tick(), ticks - 1);
    EXPECT_EQ(disk.operations(), 0U);
    ASSERT_NO_FATAL_FAILURE(expect_to_go_on(disk, ticks - 1));
  }
}

TEST_F(Survival, AClosedRecordingGoesOnWithItsLastCommandsAndItsMarkers) {
  FakeDisk disk;
  disk.put("match", file);
  Recovery recovery(disk, "match");
  EXPECT_FALSE(recovery.recording().fault());
  EXPECT_EQ(recovery.dropped_bytes(), file.size() - place_of(RecordKind::Keyframe, 3));
  World& world = recovery.world();
  EXPECT_FALSE(world.body(2));
  Recorder(recovery).finish(world);
  EXPECT_EQ(disk.content("match"), file);

  Recorder recorder(recovery);
  world.set_observer(&recorder);
  world.step();
  recorder.finish(world);
  EXPECT_EQ(verdict_on(disk.content("match")).ticks_matched, sample_ticks + 2);
  EXPECT_EQ(Recording::open(disk.open_input("match")).markers().size(), 2U);
}

TEST_F(Survival, AnEndingThatIsTakenBackLeavesNoTraceWhereverItFailed) {
  bool has_failed = true;
  for (std::uint64_t allowed = 0; has_failed; ++allowed) {
    FakeDisk disk;
    World world = sample_world();
    Recorder recorder(disk, "match", world, full_options());
    world.set_observer(&recorder);
    while (world.tick() < 7) play_full_tick(world);
    disk.fail_operations(disk.operations() + allowed);
    has_failed = code_thrown_by([&] { recorder.finish(world); }).has_value();
    disk.heal();
    recorder.reopen(disk, "match");
    while (world.tick() < sample_ticks) play_full_tick(world);
    recorder.finish(world);
    const Verdict verdict = verdict_on(disk.content("match"));
    ASSERT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
    ASSERT_EQ(verdict.ticks_matched, sample_ticks + 1);
  }
}

TEST_F(Survival, HalfATickOfTheRulesIsDroppedAndTheOwnersFlushedBatchesAreKept) {
  FakeDisk disk;
  World world = sample_world();
  Recorder recorder(disk, "match", world);
  world.set_observer(&recorder);
  apply_json(world, R"({"create_body": {"id": 5}})");
  recorder.flush();
  world.apply(parse_json<protocol::BatchT>(
      R"({"source": "rules", "commands": [{"create_body": {"id": 6}}]})"));
  recorder.flush();
  const Recovery recovery(disk, "match");
  EXPECT_TRUE(recovery.world().body(5));
  EXPECT_FALSE(recovery.world().body(6));
}

TEST_F(Survival, ARepairOfAnIntactFileIsTheSameFile) {
  const Repaired repaired(file);
  EXPECT_FALSE(repaired.repair.fault);
  ASSERT_EQ(repaired.files.size(), 1U);
  EXPECT_EQ(repaired.files[0].bytes, file);
}

TEST_F(Survival, ARepairAfterACutOrAFlipInAnyRecordWritesOnlyCleanFilesWithEveryTickBefore) {
  for (const std::size_t byte : telling_bytes()) {
    for (const Bytes& broken : {cut_at(byte), flipped_at(byte)}) {
      SCOPED_TRACE(byte);
      const Repaired repaired(broken);
      ASSERT_EQ(repaired.repair.fault.value().offset(), record_offset_at(byte));
      for (std::size_t i = 0; i < repaired.files.size(); ++i) {
        const Verdict verdict = verdict_on(repaired.files[i].bytes);
        const TickRange range = repaired.repair.parts.at(i);
        ASSERT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
        ASSERT_EQ(verdict.first_tick, range.first_tick);
        ASSERT_EQ(verdict.ticks_matched, range.last_tick - range.first_tick + 1);
      }
      if (const std::uint64_t ticks = ticks_before(record_offset_at(byte))) {
        ASSERT_EQ(repaired.repair.parts.at(0).last_tick, ticks - 1);
      }
    }
  }
}

TEST_F(Survival, ARepairSavesWhatFollowsEachHoleFromTheNextKeyframe) {
  Bytes holed = flipped_at(place_of(RecordKind::Tick, 7) + 20);
  std::fill(holed.data() + place_of(RecordKind::Tick, 1) + 3,
            holed.data() + place_of(RecordKind::Tick, 3), 0);
  const Repaired repaired(holed);
  std::vector<std::uint64_t> ends;
  for (const TickRange part : repaired.repair.parts) {
    ends.insert(ends.end(), {part.first_tick, part.last_tick});
  }
  EXPECT_EQ(ends, (std::vector<std::uint64_t>{0, 1, 5, 7, 10, 12}));
}

TEST_F(Survival, ARepairGivesUpOnAFileOfValidFramesWithInvalidRecords) {
  Bytes forged = cut_at(place_of(RecordKind::Tick, 0));
  constexpr std::uint32_t pairs = 2000;
  for (std::uint32_t i = 0; i < pairs; ++i) {
    for (const std::uint32_t claimed : {0U, (pairs - i - 1) * 32}) {
      const LogFrameBytes frame = encode_frame({claimed, RecordKind::Tick});
      forged.insert(forged.end(), frame.begin(), frame.end());
    }
  }
  const Repaired repaired(forged);
  EXPECT_EQ(repaired.repair.parts.size(), 1U);
  EXPECT_FALSE(repaired.repair.searched_all);
}

}  // namespace
}  // namespace reprise
