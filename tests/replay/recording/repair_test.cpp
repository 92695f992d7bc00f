// What a repair saves of a file that has lost its start, or its geometry.

#include <gmock/gmock.h>

#include <deque>

#include "replay/recording/sample_run.hpp"
#include "reprise/replay/copying.hpp"

namespace reprise {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// Repairs a file, and checks that each part verifies.
struct RepairedFile {
  Repair repair;
  std::deque<MemoryDisk> files;
  /// The first and the last tick of each part.
  std::vector<std::uint64_t> ends;

  RepairedFile(FakeDisk& disk, const std::filesystem::path& path) {
    const auto open = [&](std::size_t, std::uint64_t) { return output_to(files.emplace_back()); };
    repair = repair_file(path, open, disk);
    for (const MemoryDisk& file : files) {
      const Verdict verdict = verdict_on(file.bytes);
      EXPECT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
      ends.insert(ends.end(), {verdict.first_tick, verdict.first_tick + verdict.ticks_matched - 1});
    }
  }
};

std::size_t offset_of(const Bytes& file, RecordKind kind, std::size_t n = 0) {
  const std::vector<StoredRecord> records = records_of(file);
  return records[nth_record(records, kind, n)].place.offset();
}

/// Inverts the start of a record's payload, which is more than a search for flipped bits can undo.
Bytes with_ruined(Bytes file, RecordKind kind, std::size_t n = 0) {
  const std::size_t payload = offset_of(file, kind, n) + log_frame_bytes;
  for (std::size_t i = 0; i < 4; ++i) file[payload + i] ^= 0xff;
  return file;
}

TEST(Repair, AFileWhoseMagicAndHeaderAreOverwrittenToAnyLengthKeepsEveryTick) {
  for (const Bytes& sound : {sample_recording(), full_recording()}) {
    const std::size_t header_end = offset_of(sound, RecordKind::Geometry);
    for (const std::size_t length : std::vector<std::size_t>{2, 8, 12, 20, 30, header_end}) {
      SCOPED_TRACE(length);
      FakeDisk disk;
      Bytes damaged = sound;
      std::fill_n(damaged.begin(), length, '{');
      disk.put("data/w.rpl", damaged);
      const RepairedFile repaired(disk, "data/w.rpl");
      EXPECT_THAT(repaired.ends, ElementsAre(0, sample_ticks));
      EXPECT_EQ(repaired.repair.fault.value().offset(), 0U);
      EXPECT_EQ(testing::Value(repaired.repair.notices, Contains(HasSubstr("header is lost"))),
                length > log_magic.size());
    }
  }
}

TEST(Repair, OneFlippedBitInAnyFieldOfAnyRecordLosesNothing) {
  const Bytes sound = full_recording();
  for (const StoredRecord& stored : records_of(sound)) {
    // These are in the size, the kind, the frame's check, the checksum and the payload.
    for (const std::size_t byte : {1, 4, 6, 12, 19}) {
      FakeDisk disk;
      Bytes damaged = sound;
      damaged[stored.place.offset() + byte] ^= 0x10;
      disk.put("data/w.rpl", damaged);
      const RepairedFile repaired(disk, "data/w.rpl");
      ASSERT_EQ(repaired.files.at(0).bytes, sound) << stored.place.offset() << " " << byte;
      ASSERT_EQ(repaired.repair.fault.value().offset(), stored.place.offset());
    }
  }
}

TEST(BitSearches, FindAFlipAnywhereAndHashNoPrefixTwice) {
  for (const std::size_t size : {1, 16, 240, 241, 1024, 1025, 6000}) {
    Bytes sound(size);
    for (std::size_t i = 0; i < size; ++i) sound[i] = static_cast<std::uint8_t>(i * i);
    LogFrame frame = {static_cast<std::uint32_t>(size), RecordKind::Geometry};
    frame.checksum = record_checksum(frame, sound, 7);
    for (const std::size_t byte : {std::size_t{0}, size / 2, size - 1}) {
      Bytes stored = sound;
      stored[byte] ^= 0x80;
      std::uint64_t too_little = size;
      ASSERT_FALSE(correct_stored_bit(frame, stored, 7, too_little));
      // This is about half of what hashing all the bytes for each bit would take.
      std::uint64_t budget_bytes = 4 * size * (size + 1024);
      ASSERT_TRUE(correct_stored_bit(frame, stored, 7, budget_bytes)) << size << " " << byte;
      ASSERT_EQ(stored, sound);
    }
  }
}

TEST(Repair, GeometryThatNoChecksumVouchesForIsRefusedIfItIsWrong) {
  const Bytes sound = sample_recording();
  const std::size_t geometry = offset_of(sound, RecordKind::Geometry);
  for (std::size_t byte = geometry + log_frame_bytes; byte < offset_of(sound, RecordKind::Keyframe);
       byte += 13) {
    FakeDisk disk;
    Bytes damaged = sound;
    std::fill_n(damaged.begin(), geometry, 0);
    damaged[byte] ^= 0x55;
    disk.put("data/w.rpl", damaged);
    const RepairedFile repaired(disk, "data/w.rpl");
    if (repaired.ends.empty()) {
      EXPECT_THAT(repaired.repair.notices, Contains(HasSubstr("geometry")));
    }
  }
}

TEST(Repair, ASegmentGetsItsLostGeometryFromAnotherAndFitsItsRunAgain) {
  FakeDisk disk;
  record_run(disk, {3, 6, 12});
  const Bytes sound = disk.content(segment_path(2));
  disk.put(segment_path(2), with_ruined(sound, RecordKind::Geometry));
  EXPECT_EQ(RepairedFile(disk, segment_path(2)).files.at(0).bytes, sound);
}

TEST(Repair, ADroppedTailIsReadAfterItsRecordingAndElseSaysWhatItLacks) {
  const Bytes damaged = with_ruined(full_recording(), RecordKind::Tick, 2);
  const auto offset = static_cast<std::ptrdiff_t>(offset_of(full_recording(), RecordKind::Tick, 2));
  const std::string dropped = "data/v1.7." + std::to_string(offset) + ".dropped";
  FakeDisk disk;
  disk.put(dropped, {damaged.begin() + offset, damaged.end()});
  const RepairedFile lone(disk, dropped);
  EXPECT_THAT(lone.ends, ElementsAre());
  EXPECT_THAT(lone.repair.notices, Contains(HasSubstr("v1.7.rpl cannot be read")));
  EXPECT_THAT(lone.repair.notices, Contains(HasSubstr("ticks 5 to 12 are sound, but geometry")));

  // The server went on appending, so only the start of the file is the original's.
  Bytes appended(damaged.begin(), damaged.begin() + offset);
  appended.resize(damaged.size(), 7);
  disk.put("data/v1.7.rpl", appended);
  const RepairedFile joined(disk, dropped);
  EXPECT_THAT(joined.ends, ElementsAre(0, 2, 5, 12));
  EXPECT_EQ(Recording::open(input_of(joined.files.at(1).bytes)).header().metadata.size(), 1U);

  // Another recording of the level gives no ticks and no header, but has the geometry.
  disk.put("data/v1.7.rpl", sample_recording());
  const RepairedFile borrowed(disk, dropped);
  EXPECT_THAT(borrowed.ends, ElementsAre(5, 12));
  EXPECT_THAT(borrowed.repair.notices, Contains(HasSubstr("no longer starts with")));
}

}  // namespace
}  // namespace reprise
