#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "reprise/replay/recording_summary.hpp"
#include "reprise/version.hpp"
#include "sample_match.hpp"

namespace reprise {
namespace {

using testing::HasSubstr;

class VerifyRecording : public testing::Test {
 protected:
  /// The record that holds the commands for `tick`, and the hash of the tick after.
  StoredRecord& step_from(std::uint64_t tick) {
    return records[nth_record(records, RecordKind::Tick, tick)];
  }
  StoredRecord& keyframe(std::size_t n) {
    return records[nth_record(records, RecordKind::Keyframe, n)];
  }

  template <class Change>
  void edit_last_command(std::uint64_t tick, const Change& change) {
    step_from(tick).edit<protocol::TickRecord>(
        [&](auto& step) { change(step.batches.back()->commands.back()->action); });
  }

  /// Of the record that holds the byte, or 0 within the magic.
  std::uint64_t record_offset_at(std::size_t byte) const {
    std::uint64_t offset = 0;
    for (const StoredRecord& stored : records) {
      if (stored.place.offset() <= byte) offset = stored.place.offset();
    }
    return offset;
  }

  /// The starting snapshot and the Tick records that lie before the offset.
  std::uint64_t ticks_before(std::uint64_t offset) {
    std::uint64_t ticks = keyframe(0).place.offset() < offset ? 1 : 0;
    for (const StoredRecord& stored : records) {
      if (stored.kind == RecordKind::Tick && stored.place.offset() < offset) ++ticks;
    }
    return ticks;
  }

  static void expect_damage(const Bytes& forged, const char* cause) {
    const Verdict verdict = verdict_on(forged);
    EXPECT_EQ(verdict.outcome, Outcome::Damaged);
    EXPECT_THAT(verdict.cause, HasSubstr(cause));
  }

  const Bytes file = sample_recording();
  std::vector<StoredRecord> records = records_of(file);
};

TEST_F(VerifyRecording, ComparesEveryTickTheFirstIncludedAndEveryKeyframe) {
  for (const Bytes& sound : {file, file_of(records)}) {
    const Verdict verdict = verdict_on(sound);
    EXPECT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
    EXPECT_EQ(verdict.ticks_matched, sample_ticks + 1);
    EXPECT_EQ(verdict.keyframes_matched, 4U);
  }
}

TEST_F(VerifyRecording, AnAlteredImpulseDivergesAtTheNextTick) {
  edit_last_command(sample_impulse_tick, [](protocol::ActionUnion& action) {
    *action.AsApplyImpulse()->impulse = {500.01, 0, 0};
  });
  const Verdict verdict = verdict_on(file_of(records));
  EXPECT_EQ(verdict.outcome, Outcome::Diverged);
  EXPECT_EQ(verdict.diverged_tick, sample_impulse_tick + 1);
  EXPECT_EQ(verdict.ticks_matched, sample_impulse_tick + 1);
}

TEST_F(VerifyRecording, AChangeThatTheHashCannotSeeDivergesAtTheNextKeyframe) {
  edit_last_command(sample_spawn_tick, [](protocol::ActionUnion& action) {
    action.AsCreateBody()->shapes[0]->friction = 0.1;
  });
  const Verdict verdict = verdict_on(file_of(records));
  EXPECT_EQ(verdict.diverged_tick, 2 * sample_keyframe_ticks);
  EXPECT_THAT(verdict.cause, HasSubstr("digest"));
}

TEST_F(VerifyRecording, ARefusedCommandDivergesAtItsOwnTick) {
  edit_last_command(sample_impulse_tick,
                    [](protocol::ActionUnion& action) { action.AsApplyImpulse()->body = 77; });
  const Verdict verdict = verdict_on(file_of(records));
  EXPECT_EQ(verdict.outcome, Outcome::Diverged);
  EXPECT_EQ(verdict.diverged_tick, sample_impulse_tick);
  EXPECT_THAT(verdict.cause, HasSubstr("refused"));
}

TEST_F(VerifyRecording, AnAlteredHashDivergesAtItsTickWhicheverItIs) {
  for (std::uint64_t tick = 1; tick <= sample_ticks; ++tick) {
    records = records_of(file);
    step_from(tick - 1).edit<protocol::TickRecord>([](auto& step) { step.hash ^= 1; });
    EXPECT_EQ(verdict_on(file_of(records)).diverged_tick, tick);
  }
}

TEST_F(VerifyRecording, EveryTruncationIsCutShortAtTheRightPlace) {
  for (std::size_t size = 0; size < file.size(); ++size) {
    const Verdict verdict = verdict_on({file.data(), file.data() + size});
    ASSERT_EQ(verdict.outcome, Outcome::CutShort) << size << " bytes: " << verdict.cause;
    ASSERT_EQ(verdict.fault_offset, record_offset_at(size)) << size;
    ASSERT_EQ(verdict.ticks_matched, ticks_before(record_offset_at(size))) << size;
  }
}

TEST_F(VerifyRecording, AFlippedBitInAnyByteIsDamageAtTheRightPlace) {
  std::mt19937_64 random(3);
  for (std::size_t byte = 0; byte < file.size(); ++byte) {
    Bytes flipped = file;
    flipped[byte] ^= static_cast<std::uint8_t>(1U << random() % 8);
    const Verdict verdict = verdict_on(flipped);
    ASSERT_EQ(verdict.outcome, Outcome::Damaged) << "byte " << byte << ": " << verdict.cause;
    ASSERT_EQ(verdict.fault_offset, record_offset_at(byte)) << byte;
    ASSERT_EQ(verdict.ticks_matched, ticks_before(record_offset_at(byte))) << byte;
  }
}

TEST_F(VerifyRecording, NoRecordCanBeDroppedOrRepeatedUnderFreshChecksums) {
  for (std::size_t i = 0; i < records.size(); ++i) {
    std::vector<StoredRecord> dropped = records;
    dropped.erase(dropped.begin() + static_cast<std::ptrdiff_t>(i));
    EXPECT_TRUE(verdict_on(file_of(dropped, false)).fault_offset) << "without record " << i;
    std::vector<StoredRecord> repeated = records;
    repeated.insert(repeated.begin() + static_cast<std::ptrdiff_t>(i), records[i]);
    EXPECT_EQ(verdict_on(file_of(repeated, false)).outcome, Outcome::Damaged) << "record " << i;
  }
}

TEST_F(VerifyRecording, AScrambledPayloadUnderFreshChecksumsNeverPasses) {
  std::mt19937_64 random(4);
  for (int round = 0; round < 500; ++round) {
    // The index vouches for the checksums of all that comes before the last keyframe.
    std::vector<StoredRecord> forged = records;
    Bytes& payload = forged[1 + random() % (forged.size() - 3)].payload;
    payload[random() % payload.size()] ^= static_cast<std::uint8_t>(1 + random() % 255);
    Outcome outcome = Outcome::Damaged;
    const auto code = code_thrown_by([&] { outcome = verdict_on(file_of(forged, false)).outcome; });
    ASSERT_NE(outcome, Outcome::Matched) << "round " << round;
    ASSERT_EQ(code.value_or(ErrorCode::VersionMismatch), ErrorCode::VersionMismatch);
  }
}

TEST_F(VerifyRecording, BytesAfterTheEndAreDamage) {
  Bytes longer = file;
  longer.push_back(0);
  expect_damage(longer, "bytes follow the end record");
}

TEST_F(VerifyRecording, AFileWithNoStateIsNoPass) {
  expect_damage(file_of({records[0], records[records.size() - 2], records.back()}), "keyframe");
}

TEST_F(VerifyRecording, AStartingSnapshotWithAWrongHashIsDamage) {
  keyframe(0).edit<protocol::Snapshot>([](auto& snapshot) { snapshot.hash ^= 1; });
  expect_damage(file_of(records), "the starting snapshot does not load");
}

TEST_F(VerifyRecording, AKeyframeThatIsNotTheStateOfItsDigestIsDamage) {
  keyframe(1).edit<protocol::Snapshot>(
      [](auto& snapshot) { snapshot.shapes[0]->material->friction = 2; });
  expect_damage(file_of(records), "not the state of its digest");
}

TEST_F(VerifyRecording, AFailingReadIsAnErrorAndNotAVerdict) {
  EXPECT_EQ(code_thrown_by([&] { verify_recording(input_of(file, file.size() / 2)); }),
            ErrorCode::Io);
}

TEST_F(VerifyRecording, AnotherRevisionIsAnnouncedBeforeAnyTickAndStillOpens) {
  raise_revision(records);
  std::vector<std::string> heard;
  verify_recording(input_of(file_of(records)), {},
                   {[&](const std::string& notice) { heard.push_back(notice); },
                    [&](std::uint64_t, double) { heard.emplace_back("a tick"); }});
  ASSERT_EQ(heard.size(), 1 + sample_ticks);
  EXPECT_THAT(heard[0], HasSubstr("revisions differ"));

  const RecordingSummary summary = summarise_recording(input_of(file_of(records)));
  EXPECT_FALSE(summary.fault);
  EXPECT_EQ(summary.last_tick, sample_ticks);
  EXPECT_EQ(summary.commands, 3U);
}

TEST_F(VerifyRecording, AnotherPrecisionOrFormatIsRefusedUncompared) {
  const auto code = [&] { return code_thrown_by([&] { verdict_on(file_of(records)); }); };
  records[0].edit<protocol::RecordingHeader>([](auto& header) { ++header.format_version; });
  EXPECT_EQ(code(), ErrorCode::VersionMismatch);

  records = records_of(file);
  records[0].edit<protocol::RecordingHeader>([](auto& header) {
    using protocol::Precision;
    header.precision = precision() == Precision::Single ? Precision::Double : Precision::Single;
  });
  EXPECT_EQ(code(), ErrorCode::VersionMismatch);
}

}  // namespace
}  // namespace reprise
