// Reaching a tick of a recording, with and without simulating, and copying a range.

#include <gmock/gmock.h>

#include <cstring>
#include <tuple>

#include "replay/recording/sample_match.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/replay.hpp"

namespace reprise {
namespace {

class Reading : public testing::Test {
 protected:
  void expect_state_of_its_tick(const RecordingCursor& cursor) const {
    const World world = World::from_snapshot(snapshots.at(cursor.tick()));
    EXPECT_EQ(cursor.hash(), world.hash());
    EXPECT_EQ(cursor.digest(), world.digest());
    EXPECT_EQ(cursor.events().size(), world.events().size());
    const std::vector<protocol::BodyState> stored = cursor.bodies();
    const std::vector<protocol::BodyState> expected = world.bodies();
    ASSERT_EQ(stored.size(), expected.size());
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what must be the same.
    EXPECT_EQ(std::memcmp(stored.data(), expected.data(), std::span(stored).size_bytes()), 0);
    for (const protocol::BodyState& body : stored) {
      EXPECT_EQ(cursor.body_name(body.id()), world.body_name(body.id()));
    }
  }

  static Recording open_bytes(const Bytes& bytes) { return Recording::open(input_of(bytes)); }

  static Bytes cut_of(const Recording& source, std::uint64_t first, std::uint64_t last) {
    MemoryDisk disk;
    cut_recording(source, first, last, output_to(disk));
    return disk.bytes;
  }

  Recording with_altered_impulse() {
    alter_impulse(records, 9);
    return open_bytes(file_of(records));
  }

  const Bytes file = full_recording();
  std::vector<StoredRecord> records = records_of(file);
  const Recording recording = open_bytes(file);
  const std::vector<Bytes> snapshots = full_snapshots();
};

TEST_F(Reading, TheIndexAndAScanGiveTheSameTicksAndKeyframes) {
  for (const Recording& opened :
       {recording, Recording::scan(input_of(file)), open_bytes({file.begin(), file.end() - 1})}) {
    EXPECT_EQ(opened.last_tick(), sample_ticks);
    EXPECT_THAT(opened.keyframe_ticks(), testing::ElementsAre(0, 5, 10));
    EXPECT_EQ(opened.header().metadata.at(0)->value, "yard");
    const std::vector<protocol::MarkerT> markers = opened.markers();
    ASSERT_EQ(markers.size(), 2U);
    EXPECT_EQ(std::tie(markers[0].tick, markers[0].name), std::tuple(3U, "kick"));
    EXPECT_EQ(std::tie(markers[1].tick, markers[1].text), std::tuple(11U, "written ahead"));
  }
}

TEST_F(Reading, ASeekFromAnyTickToAnyOtherGivesThatTicksStateStoredAndSimulated) {
  for (std::uint64_t from = 0; from <= sample_ticks; ++from) {
    for (std::uint64_t to = 0; to <= sample_ticks; ++to) {
      RecordingCursor cursor(recording, from);
      cursor.seek(to);
      ASSERT_EQ(cursor.tick(), to);
      expect_state_of_its_tick(cursor);
      Replay replay(recording, from);
      replay.seek(to);
      ASSERT_EQ(replay.world().snapshot(), snapshots[to]) << from << " to " << to;
    }
  }
  EXPECT_EQ(code_thrown_by([&] { RecordingCursor(recording, sample_ticks + 1); }),
            ErrorCode::InvalidValue);
}

TEST_F(Reading, EachTickHasTheBatchesAcceptedAtIt) {
  std::vector<std::size_t> counts;
  RecordingCursor cursor(recording, 0);
  do counts.push_back(cursor.batches().size());
  while (cursor.next());
  EXPECT_THAT(counts, testing::ElementsAre(0, 0, 0, 1, 0, 0, 2, 0, 1, 1, 0, 0, 1));
  EXPECT_EQ(cursor.closing_keyframe()->table().bodies()->size(), 2U);
}

TEST_F(Reading, WithoutStoredStatesOnlyAKeyframeHasThem) {
  RecordingCursor cursor(open_bytes(sample_recording()), 4);
  EXPECT_FALSE(cursor.has_states() || cursor.digest() || !cursor.bodies().empty());
  cursor.next();
  expect_state_of_its_tick(cursor);
}

TEST_F(Reading, ReachingATickNeedsNothingBetweenTheHeaderAndItsKeyframeButGeometry) {
  Bytes holed = file;
  std::fill(holed.data() + records[nth_record(records, RecordKind::Keyframe)].place.offset(),
            holed.data() + records[nth_record(records, RecordKind::Geometry, 1)].place.offset(), 0);
  const Replay replay(open_bytes(holed), 11);
  EXPECT_EQ(replay.world().snapshot(), snapshots[11]);
}

TEST_F(Reading, AReplayStopsAtADivergenceUnlessAskedToResimulate) {
  const Recording altered = with_altered_impulse();
  EXPECT_THROW(Replay(altered, sample_impulse_tick + 1), Divergence);
  Replay replay(altered, sample_impulse_tick, {.resimulate = true});
  EXPECT_TRUE(replay.faithful());
  replay.next();
  EXPECT_FALSE(replay.faithful());
}

TEST_F(Reading, AFileOfAnotherRevisionOpensWholeAndIsSimulatedOnlyOnRequest) {
  raise_revision(records);
  const Recording other = open_bytes(file_of(records));
  RecordingCursor cursor(other, 0);
  do expect_state_of_its_tick(cursor);
  while (cursor.next());

  const Bytes snapshot = whole_snapshot(other, *RecordingCursor(other, 10).keyframe());
  EXPECT_EQ(code_thrown_by([&] { World::from_snapshot(snapshot); }), ErrorCode::VersionMismatch);
  EXPECT_EQ(World::from_snapshot_of_any_revision(snapshot).snapshot(), snapshots[10]);
  EXPECT_EQ(open_bytes(cut_of(other, 5, 7)).last_tick(), 7U);

  EXPECT_EQ(code_thrown_by([&] { Replay(other, 2); }), ErrorCode::VersionMismatch);
  EXPECT_EQ(code_thrown_by([&] { cut_of(other, 6, 7); }), ErrorCode::VersionMismatch);
  EXPECT_FALSE(Replay(other, 2, {.resimulate = true}).faithful());
}

TEST_F(Reading, AnyRangeIsCutIntoARecordingThatVerifiesAndHoldsTheSameStates) {
  for (std::uint64_t first = 0; first <= sample_ticks; ++first) {
    for (std::uint64_t last = first; last <= sample_ticks; ++last) {
      SCOPED_TRACE(testing::Message() << first << " to " << last);
      const Bytes part = cut_of(recording, first, last);
      const Verdict verdict = verdict_on(part);
      ASSERT_EQ(verdict.outcome, Outcome::Matched) << verdict.cause;
      ASSERT_EQ(std::pair(verdict.first_tick, verdict.ticks_matched),
                std::pair(first, last - first + 1));
      const Recording opened = open_bytes(part);
      const auto inside = [&](std::uint64_t tick) {
        return first <= tick && tick <= last ? 1U : 0U;
      };
      EXPECT_EQ(opened.markers().size(), inside(3) + inside(11));
      const RecordingCursor end(opened, last);
      expect_state_of_its_tick(end);
      EXPECT_EQ(end.batches().size(), last == sample_ticks ? 1U : 0U);
      EXPECT_EQ(end.keyframe() != nullptr, last == first || last % sample_keyframe_ticks == 0);
    }
  }
}

TEST_F(Reading, ACutKeepsADivergenceThatLiesInIt) {
  EXPECT_EQ(verdict_on(cut_of(with_altered_impulse(), 2, 6)).diverged_tick,
            sample_impulse_tick + 1);
}

TEST_F(Reading, AForgedIndexCannotPromiseTicksOrShareBytesBetweenRecords) {
  const auto forge = [&](const auto& change_index, std::uint64_t last_tick) {
    std::vector<StoredRecord> forged = records;
    forged[forged.size() - 2].template edit<protocol::RecordingIndex>(change_index);
    forged.back().edit<protocol::RecordingEnd>([&](auto& end) { end.last_tick = last_tick; });
    return open_bytes(file_of(forged, false));
  };
  const auto unchanged = [](auto&) {};
  EXPECT_FALSE(forge(unchanged, sample_ticks).fault());
  EXPECT_EQ(forge(unchanged, limits::max_tick).last_tick(), sample_ticks);
  EXPECT_THROW(Replay(forge(unchanged, sample_ticks + 1), sample_ticks + 1), RecordingFault);
  const auto repeat_a_marker = [](auto& index) { index.markers.resize(1000, index.markers[0]); };
  EXPECT_EQ(forge(repeat_a_marker, sample_ticks).markers().size(), 2U);
  const auto misname = [](auto& index) { index.keyframes[1] = {4, index.keyframes[1].place()}; };
  EXPECT_THROW(RecordingCursor(forge(misname, sample_ticks), 4), RecordingFault);
}

TEST_F(Reading, RepeatedMetadataAndEmptyEventsAreRefusedBeforeTheyAreUnpacked) {
  std::vector<StoredRecord> forged = records;
  forged[0].edit<protocol::RecordingHeader>([](auto& header) {
    header.metadata.push_back(std::make_unique<protocol::MetadataEntryT>(*header.metadata[0]));
  });
  EXPECT_THAT(verdict_on(file_of(forged)).cause, testing::HasSubstr("metadata out of order"));
  records[nth_record(records, RecordKind::Tick)].edit<protocol::TickRecord>(
      [](auto& step) { step.states->events.push_back(std::make_unique<protocol::EventT>()); });
  EXPECT_THAT(verdict_on(file_of(records)).cause, testing::HasSubstr("an event of another tick"));
}

}  // namespace
}  // namespace reprise
