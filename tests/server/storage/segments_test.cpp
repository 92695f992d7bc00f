// Rolling over into linked segments, and deleting the finished ones.

#include "recording/recording_outline.hpp"
#include "reprise/replay/replay.hpp"
#include "server/support/match_server.hpp"
#include "server/support/stored_world.hpp"
#include "storage/retention.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

/// Expects that the folder's recordings are one closed, linked run up to the world's present.
void expect_one_run(StoredWorld& stored) {
  stored.close();
  const std::size_t count = stored.folder->recordings().size();
  ASSERT_EQ(stored.store->file().series_part, count);
  RecordingLink link;
  Bytes last_state = hilly_world().snapshot();
  for (std::size_t part = 1; part <= count; ++part) {
    const std::string name = part == 1 ? "r.rpl" : "r." + std::to_string(part) + ".rpl";
    const Recording recording = Recording::scan(stored.disk.open_input("data/" + name));
    ASSERT_FALSE(recording.fault()) << name;
    if (part > 1) {
      const protocol::PreviousRecordingT& follows = *recording.header().follows;
      ASSERT_EQ(std::tie(follows.name, follows.last_tick, follows.checksum),
                std::tie(link.name, link.last_tick, link.checksum));
      ASSERT_EQ(follows.reason, protocol::LinkReason::Rollover);
    }
    Replay replay(recording, recording.first_tick());
    ASSERT_EQ(replay.world().snapshot(), last_state);
    while (replay.next()) continue;
    last_state = replay.world().snapshot();
    link = {name, recording.last_tick(), recording.outline().checksum};
  }
  ASSERT_EQ(last_state, stored.world->snapshot());
}

TEST(Rollovers, KeepSegmentsNearTheirSizeAndLinkThemIntoOneRun) {
  StoredWorld stored;
  stored.options.segments.bytes = 5000;
  stored.create();
  while (stored.store->file().segment < 3) {
    stored.run(1);
    ASSERT_LT(stored.disk.content("data/" + stored.store->file().recording + ".rpl").size(), 5000U);
  }
  EXPECT_GE(stored.disk.content("data/r.2.rpl").size(), 5000U);
  expect_one_run(stored);
}

TEST(Rollovers, ComeWithAgeWhichARestartDoesNotReset) {
  StoredWorld stored;
  stored.options.segments.age_s = 100;
  stored.create();
  for (const char* expected : {"r", "r.2", "r.2", "r.3"}) {
    stored.restart();
    stored.executor.time += 60s;
    stored.run(2);
    EXPECT_EQ(stored.store->file().recording, expected);
  }
  expect_one_run(stored);
}

TEST(Rollovers, LoseNoTickWhereverTheDiskFailsOrThePowerIsCut) {
  enum Mishap : std::uint8_t { OneFailure, FullDisk, Crash, PowerCut };
  int refused = 0;
  for (const Mishap mishap : {OneFailure, FullDisk, Crash, PowerCut}) {
    for (std::uint64_t allowed = 0, used = 0; used >= allowed; ++allowed) {
      SCOPED_TRACE(testing::Message() << int{mishap} << " after " << allowed);
      StoredWorld stored;
      stored.options.segments.age_s = 100;
      stored.create();
      stored.run(9);
      stored.executor.pass(100s);
      const std::uint64_t first = stored.disk.operations() + allowed;
      stored.disk.fail_operations(first, mishap == OneFailure ? first + 1 : FakeDisk::never);
      stored.run(1);
      used = stored.disk.operations() + allowed - first;
      const std::uint64_t confirmed = stored.store->written_tick();
      refused += stored.log.find("rollover_failed") != std::string::npos;
      stored.disk.heal();
      if (mishap == PowerCut) stored.disk.power_cut(allowed);
      mishap >= Crash ? stored.restart() : stored.store->retry();
      ASSERT_FALSE(stored.store->lost_ticks() || stored.store->fault());
      ASSERT_GE(stored.world->tick(), mishap == PowerCut ? 9 : confirmed);

      stored.run(2);
      stored.executor.pass(20s);
      stored.run(15 - stored.world->tick());
      ASSERT_EQ(stored.store->written_tick(), 15U);
      ASSERT_EQ(stored.store->file().segment, 1U);
      ASSERT_NO_FATAL_FAILURE(expect_one_run(stored));
    }
  }
  EXPECT_GT(refused, 20);
}

TEST(Rollovers, GoUnnoticedByAMatchAndItsPlayers) {
  MatchServer server("real_time");
  server.kill();
  server.options.segments.bytes = 1;
  server.start();
  {
    MatchPlayer first(*server.host, server.pass_for(1));
    MatchPlayer second(*server.host, server.pass_for(2));
    play(server, {&first, &second}, 200);
    EXPECT_GT(server.info().match->checks_compared, 0U);
    EXPECT_EQ(server.info().match->desyncs, 0U);
  }
  const std::uint64_t confirmed = server.info().confirmed_tick;
  server.restart();
  EXPECT_EQ(server.info().tick, confirmed);
  EXPECT_THAT(server.info().match->players, ElementsAre(1, 2));

  const SegmentPaths segments = find_segments("data/r.rpl", server.disk);
  EXPECT_GE(segments.size(), 4U);
  Replay replay(Recording::scan(segments, server.disk), 0);
  while (replay.next()) continue;
  EXPECT_EQ(replay.world().tick(), confirmed);
}

/// A world whose recordings `r` to `r.4` were finished 400, 300, 200 and 100 seconds ago.
class RetainedSegments : public testing::Test {
 protected:
  explicit RetainedSegments(const FolderImage& files = {}) : stored(files) {
    stored.options.segments.age_s = 100;
    files.empty() ? stored.create() : stored.restart();
    for (int i = 0; i < 4; ++i) {
      stored.executor.pass(100s);
      stored.run(1);
    }
    stored.executor.pass(100s);
  }

  std::vector<std::string> left_after(Duration time) {
    start_retention(stored.context, *stored.folder, [](std::string_view) { return false; });
    stored.executor.pass(time);
    return stored.folder->recordings();
  }

  StoredWorld stored;
};

TEST_F(RetainedSegments, AreAllKeptUnlessTheOperatorSetsALimit) {
  EXPECT_EQ(left_after(1000h).size(), 5U);
}

TEST_F(RetainedSegments, AreDeletedByAgeOnAnIdleServerButNotTheRunningOne) {
  stored.options.segments.retained_s = 250;
  EXPECT_THAT(left_after(2s), ElementsAre("r.3", "r.4", "r.5"));
  EXPECT_THAT(stored.log, testing::ContainsRegex("recording_deleted r.2 [0-9]+ retain-seconds"));
  stored.executor.pass(300s);
  EXPECT_THAT(stored.folder->recordings(), ElementsAre("r.5"));
  stored.restart();
  EXPECT_EQ(stored.world->digest(), digest_after(4));
}

TEST_F(RetainedSegments, AreDeletedOldestFirstUntilTheyFitTheirSize) {
  stored.options.segments.retained_bytes =
      stored.disk.content("data/r.3.rpl").size() + stored.disk.content("data/r.4.rpl").size();
  EXPECT_THAT(left_after(2s), ElementsAre("r.3", "r.4", "r.5"));
}

TEST_F(RetainedSegments, AreKeptIfTheyAreDamagedOrNotTheServersOwn) {
  stored.options.segments.retained_bytes = 1;
  stored.disk.put("data/copy.rpl", stored.disk.content("data/r.rpl"));
  stored.disk.put("data/junk.rpl", {1, 2, 3});
  stored.disk.flip_bits("data/r.2.rpl", 400, 1);
  const World world = hilly_world();
  Recorder(stored.disk, "data/by-hand.rpl", world, {.metadata = {{"world", "w"}}}).finish(world);
  EXPECT_THAT(left_after(5s), ElementsAre("by-hand", "copy", "junk", "r.2", "r.5"));
}

TEST_F(RetainedSegments, AreKeptWhileTheirWorldIsHeld) {
  stored.options.segments.retained_bytes = 1;
  stored.folder->write_hold("w", "its rules crashed");
  EXPECT_EQ(left_after(2s).size(), 5U);
  stored.folder->remove_hold("w");
  stored.disk.lose("data/r.5.rpl");
  stored.restart();
  EXPECT_EQ(left_after(2s).size(), 4U);
  stored.disk.put("data/worlds/w.json", {'{'});
  EXPECT_EQ(left_after(2s).size(), 4U);
  stored.store->stop_recording(*stored.world);
  EXPECT_THAT(left_after(2s), ElementsAre());
}

struct RetainedSegmentsOfTheFirstRelease : RetainedSegments {
  RetainedSegmentsOfTheFirstRelease()
      : RetainedSegments(folder_after(hilly_world(), 3, true, true)) {}
};

TEST_F(RetainedSegmentsOfTheFirstRelease, AreDeletedOnceTheServerHasLinkedToThem) {
  stored.options.segments.retained_bytes = 1;
  EXPECT_THAT(left_after(2s), ElementsAre("r.5"));
}

}  // namespace
}  // namespace reprise
