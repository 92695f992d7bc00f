#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <tuple>

#include "replay/recording/sample_match.hpp"
#include "reprise/replay/recording_summary.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

using testing::HasSubstr;

/// Changes the body that a command makes in a way that the hash cannot see.
void lower_friction(protocol::ActionUnion& action) {
  action.AsCreateBody()->shapes[0]->friction = 0.1;
}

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

  static Verdict verdict_in_parts(const Bytes& bytes) {
    Verification verification(input_of(bytes), {.max_parts = 8});
    EXPECT_GE(verification.part_count(), 2U);
    for (std::size_t part = verification.part_count(); part-- > 0;) verification.run_part(part, {});
    return verification.verdict();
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
  for (const Bytes& intact : {file, file_of(records)}) {
    const Verdict verdict = verdict_on(intact);
    EXPECT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
    EXPECT_EQ(verdict.ticks_matched, sample_ticks + 1);
    EXPECT_EQ(verdict.keyframes_matched, 4U);
  }
}

TEST_F(VerifyRecording, AnAlteredImpulseDivergesAtTheNextTick) {
  alter_impulse(records, 500.01);
  const Verdict verdict = verdict_on(file_of(records));
  EXPECT_EQ(verdict.outcome, Outcome::Diverged);
  EXPECT_EQ(verdict.diverged_tick, sample_impulse_tick + 1);
  EXPECT_EQ(verdict.ticks_matched, sample_impulse_tick + 1);
  EXPECT_FALSE(verdict.states_compared);
  EXPECT_THAT(verdict.details, testing::Contains(HasSubstr("500.01")));
  EXPECT_THAT(verdict.details, testing::Contains(HasSubstr("at the next keyframe, tick 5, 1 of")));
  EXPECT_THAT(verdict.details, testing::Contains(HasSubstr("body 2: position.x")));
}

TEST_F(VerifyRecording, AChangeThatTheHashCannotSeeDivergesAtTheNextKeyframe) {
  edit_last_command(sample_spawn_tick, lower_friction);
  const Verdict verdict = verdict_on(file_of(records));
  EXPECT_EQ(verdict.diverged_tick, 2 * sample_keyframe_ticks);
  EXPECT_THAT(verdict.cause, HasSubstr("digest"));
  EXPECT_THAT(verdict.details, testing::Contains(HasSubstr("friction: 0.6 and 0.1")));
  EXPECT_THAT(verdict.details, testing::Contains(HasSubstr("at any time after tick 5")));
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

TEST_F(VerifyRecording, StoredStatesNameTheBodyTheFieldAndTheDistanceAtTheVeryTick) {
  records = records_of(full_recording());
  step_from(1).edit<protocol::TickRecord>([](auto& step) {
    protocol::BodyState& ball = step.states->bodies.at(0);
    const protocol::Vec3 at = ball.position();
    ball = {ball.id(),
            {at.x(), std::nextafter(at.y(), 9.0), at.z()},
            ball.rotation(),
            ball.linear_velocity(),
            ball.angular_velocity(),
            ball.type(),
            ball.awake()};
    step.hash ^= 1;
  });
  const Verdict verdict = verdict_on(file_of(records));
  EXPECT_EQ(verdict.diverged_tick, 2U);
  EXPECT_TRUE(verdict.states_compared);
  EXPECT_THAT(verdict.details,
              testing::Contains(testing::MatchesRegex(".*body 2: position.y.*1 ULP.*")));
}

TEST_F(VerifyRecording, StoredDigestsShowAtOnceWhatTheHashCannotSee) {
  records = records_of(full_recording());
  edit_last_command(sample_spawn_tick, lower_friction);
  const Verdict verdict = verdict_on(file_of(records));
  EXPECT_EQ(verdict.diverged_tick, sample_spawn_tick + 1);
  EXPECT_THAT(verdict.details.at(0), HasSubstr("every body moves as in the file"));
  EXPECT_THAT(verdict.details, testing::Contains(HasSubstr("create_body")));
}

TEST_F(VerifyRecording, TheVerdictIsTheSameInAnyNumberOfPartsRunInAnyOrder) {
  std::vector<Bytes> files = {file, {file.data(), file.data() + file.size() * 3 / 4}};
  for (std::uint64_t tick = 0; tick < sample_ticks; ++tick) {
    // Two divergences, of which the earlier must win.
    records = records_of(file);
    step_from(tick).edit<protocol::TickRecord>([](auto& step) { step.hash ^= 1; });
    step_from(sample_ticks - 1).edit<protocol::TickRecord>([](auto& step) { step.hash ^= 2; });
    files.push_back(file_of(records));
  }
  for (const Bytes& bytes : files) {
    const Verdict whole = verdict_on(bytes);
    const Verdict split = verdict_in_parts(bytes);
    EXPECT_EQ(std::tie(split.outcome, split.ticks_matched, split.keyframes_matched, split.cause,
                       split.details),
              std::tie(whole.outcome, whole.ticks_matched, whole.keyframes_matched, whole.cause,
                       whole.details));
  }
}

TEST_F(VerifyRecording, PartsThatEachReplayButDoNotJoinAreADivergence) {
  World other = sample_world();
  const std::vector<StoredRecord> tail = records_of(record(other, [&] {
    apply_json(other, R"({"create_geometry": {"id": 7, "name": "unused", "mesh":
      {"vertices": [[-9, 0, -9], [-9, 0, 9], [9, 0, 0]], "triangles": [[0, 1, 2]]}}})");
    while (other.tick() < sample_ticks) play_sample_tick(other);
  }));
  const std::size_t joint = nth_record(records, RecordKind::Keyframe, 1);
  std::copy(tail.begin() + static_cast<std::ptrdiff_t>(joint), tail.end(),
            records.begin() + static_cast<std::ptrdiff_t>(joint));
  const Verdict verdict = verdict_in_parts(file_of(records));
  EXPECT_EQ(verdict.diverged_tick, sample_keyframe_ticks);
  EXPECT_THAT(verdict.cause, HasSubstr("digest"));
}

TEST_F(VerifyRecording, AnApplierTakesOverEachTicksBatchesAndCanFailTheTick) {
  std::vector<std::size_t> batches_seen;
  const auto verdict_refusing = [&](std::uint64_t refused_tick) {
    TickApplier applier = [&](World& world, std::span<const protocol::Batch* const> batches) {
      if (world.tick() == refused_tick)
        throw Error(ErrorCode::InvalidValue, "", "the rules differ");
      batches_seen.push_back(batches.size());
      for (const protocol::Batch* batch : batches) world.apply(*batch);
    };
    Verification verification(input_of(file), {.make_applier = [&](World&) { return applier; }});
    verification.run_part(0, {});
    return verification.verdict();
  };
  EXPECT_EQ(verdict_refusing(99).outcome, Outcome::Matched);
  EXPECT_THAT(batches_seen, testing::ElementsAre(0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0));
  EXPECT_EQ(verdict_refusing(7).cause, "diverged at tick 7: the rules differ");
}

TEST_F(VerifyRecording, ALaterGeometryThatIsNotItsContentIsDamage) {
  records[nth_record(records, RecordKind::Geometry, 1)].edit<protocol::GeometryData>(
      [](auto& data) { data.content.AsHullData()->vertices[0] = {-1, -1, -1}; });
  expect_damage(file_of(records), "not the content of its hash");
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

TEST_F(VerifyRecording, AKeyframeWithTheSameStateInOtherBytesMatches) {
  for (std::size_t n = 0; n < 4; ++n) keyframe(n).edit<protocol::Snapshot>([](auto&) {});
  ASSERT_NE(file_of(records), file_of(records_of(file)));
  EXPECT_EQ(verdict_on(file_of(records)).outcome, Outcome::Matched);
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
