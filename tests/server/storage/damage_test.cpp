// What a restart makes of a recording with flipped bits, wrong bytes, holes and a missing end.

#include "recording/log_reader.hpp"
#include "reprise/replay/recording.hpp"
#include "server/support/stored_world.hpp"

namespace reprise {
namespace {

using protocol::RecordKind;

const std::string damaged_path = "data/r.rpl";
/// With this many ticks, a recording has a second keyframe and some ticks after it.
constexpr std::uint64_t long_run_ticks = 1220;

struct RecordExtent {
  RecordKind kind;
  std::size_t start;
  std::size_t end;
  /// The number of Tick records before this one.
  std::uint64_t ticks_before;
};

std::vector<RecordExtent> record_extents(const Bytes& file) {
  std::vector<RecordExtent> records;
  LogReader log(memory_input(file));
  for (std::uint64_t ticks = 0; const auto record = log.next();) {
    records.push_back({record->kind, record->place.offset(), log.place().offset(), ticks});
    ticks += record->kind == RecordKind::Tick;
  }
  return records;
}

/// Leaves out most of the ticks before the second keyframe, which are all alike.
std::vector<RecordExtent> telling_records(const Bytes& file) {
  std::vector<RecordExtent> records = record_extents(file);
  std::erase_if(records, [](const RecordExtent& record) {
    const std::uint64_t tick = record.ticks_before;
    return record.kind == RecordKind::Tick && tick > 1 && tick != 600 && tick != 1199 &&
           tick != 1200 && tick != 1201 && tick != 1204 && tick < long_run_ticks - 2;
  });
  return records;
}

void scramble(Bytes& file, std::size_t start, std::size_t end) {
  for (std::size_t i = start; i < end; ++i) file[i] = static_cast<std::uint8_t>(~file[i] | 1U);
}

struct FolderKind {
  bool is_closed;
  bool is_of_0_1_0;
};

class DamagedRecordings : public testing::TestWithParam<FolderKind> {
 protected:
  static FolderImage folder_of(World world, std::uint64_t ticks) {
    return folder_after(std::move(world), ticks, GetParam().is_closed, GetParam().is_of_0_1_0);
  }

  /// Expects the whole world in a new segment, which a second restart goes on with.
  static void expect_whole(const FolderImage& files, std::uint64_t digest) {
    StoredWorld stored(files);
    stored.restart();
    ASSERT_FALSE(stored.store->lost_ticks()) << stored.store->lost_ticks()->reason;
    ASSERT_EQ(stored.world->digest(), digest);
    const Recording next = Recording::scan(stored.disk.open_input("data/r.2.rpl"));
    ASSERT_EQ(next.header().follows->name, "r.rpl");
    ASSERT_EQ(next.header().follows->reason, protocol::LinkReason::Recovery);
    stored.run(1);
    stored.restart();
    ASSERT_EQ(stored.world->tick(), next.first_tick() + 1);
    ASSERT_EQ(stored.disk.content(damaged_path), files.at(damaged_path));
  }
};

TEST_P(DamagedRecordings, LoseNothingToAFlippedBitInAnyPartOfAnyRecord) {
  const FolderImage sound = folder_of(hilly_world(), long_run_ticks);
  const std::uint64_t digest = digest_after(long_run_ticks);
  std::vector<std::size_t> places = {0, 7};
  for (const auto [kind, start, end, ticks] : telling_records(sound.at(damaged_path))) {
    places.insert(places.end(), {start, start + 2, start + 4, start + 7, start + 12,
                                 (start + log_frame_bytes + end) / 2, end - 1});
  }
  for (const std::size_t place : places) {
    SCOPED_TRACE(place);
    FolderImage files = sound;
    files[damaged_path][place] ^= 1U << place % 8;
    ASSERT_NO_FATAL_FAILURE(expect_whole(files, digest));
  }
}

TEST_P(DamagedRecordings, AreHeldForWrongBytesOnlyIfTheLatestTicksCannotBeHad) {
  const FolderImage sound = folder_of(hilly_world(), long_run_ticks);
  const std::uint64_t digest = digest_after(long_run_ticks);
  for (const auto [kind, start, end, ticks] : telling_records(sound.at(damaged_path))) {
    SCOPED_TRACE(start);
    FolderImage files = sound;
    scramble(files[damaged_path], start + log_frame_bytes, end);
    StoredWorld stored(files);
    if (kind == RecordKind::Geometry && GetParam().is_of_0_1_0) {
      ASSERT_THAT([&] { stored.restart(); }, fails_with(ErrorCode::Damaged, "no state"));
    } else if (kind == RecordKind::Tick && ticks >= 1200 && !GetParam().is_closed) {
      // The second start must find the same hold.
      for (int start_count = 0; start_count < 2; ++start_count) {
        stored.restart();
        ASSERT_EQ(stored.store->lost_ticks().value().last_tick, long_run_ticks);
        ASSERT_EQ(stored.world->tick(), ticks);
        stored.close();
      }
    } else {
      ASSERT_NO_FATAL_FAILURE(expect_whole(files, digest));
    }
    ASSERT_EQ(stored.image(), files);
  }
}

TEST_P(DamagedRecordings, GoOnFromALaterKeyframeAfterAHoleOrLostFraming) {
  const FolderImage sound = folder_of(hilly_world(), long_run_ticks);
  const auto middle = static_cast<std::ptrdiff_t>(sound.at(damaged_path).size() / 2);
  for (const std::uint8_t filling : {0, 0xa5}) {
    FolderImage files = sound;
    std::fill_n(files[damaged_path].begin() + middle, 4096, filling);
    expect_whole(files, digest_after(long_run_ticks));
  }
}

TEST_P(DamagedRecordings, KeepTheTicksBehindAHoleAndAreHeldIfTheyCannotBeHad) {
  const FolderImage sound = folder_of(hilly_world(), 100);
  const std::vector<RecordExtent> records = record_extents(sound.at(damaged_path));
  for (const std::size_t first : {10, 50, 70}) {
    for (const std::size_t zeros : {16, 40, 512}) {
      SCOPED_TRACE(testing::Message() << zeros << " at record " << first);
      FolderImage files = sound;
      std::fill_n(files[damaged_path].data() + records.at(first).start + zeros % 7, zeros, 0);
      if (GetParam().is_closed) {
        ASSERT_NO_FATAL_FAILURE(expect_whole(files, digest_after(100)));
        continue;
      }
      StoredWorld stored(files);
      stored.restart();
      ASSERT_GE(stored.store->lost_ticks().value().last_tick, 100U);
      ASSERT_EQ(stored.world->tick(), records[first].ticks_before);
      ASSERT_EQ(stored.image(), files);
    }
  }
}

TEST(ClosedRecordings, LoseNothingToZerosOrJunkInTheirLastKeyframeAndIndex) {
  for (const bool is_of_0_1_0 : {false, true}) {
    const FolderImage sound = folder_after(hilly_world(), 10, true, is_of_0_1_0);
    const std::vector<RecordExtent> records = record_extents(sound.at(damaged_path));
    const RecordExtent& keyframe = records.at(records.size() - 3);
    for (std::size_t at = keyframe.start + log_frame_bytes; at < keyframe.end; at += 7) {
      for (const std::uint8_t filling : {0, 0xff}) {
        SCOPED_TRACE(testing::Message() << int{filling} << " at " << keyframe.end - at);
        FolderImage files = sound;
        std::fill_n(files[damaged_path].data() + at, 40, filling);
        StoredWorld stored(files);
        stored.restart();
        ASSERT_FALSE(stored.store->lost_ticks());
        ASSERT_EQ(stored.world->digest(), digest_after(10));
        ASSERT_EQ(stored.disk.content(damaged_path), files[damaged_path]);
      }
    }
  }
}

TEST(HolesInTheUnsyncedTail, HoldNoWorldAndLeaveTheTicksBehindThemInTheFile) {
  for (const SyncMode sync : {SyncMode::Interval, SyncMode::Never}) {
    StoredWorld first({}, sync);
    first.create();
    first.run(40);
    FolderImage files = first.image();
    const RecordExtent record = record_extents(files[damaged_path]).at(20);
    std::fill_n(files[damaged_path].data() + record.start, 40, 0);
    StoredWorld stored(files, sync);
    stored.restart();
    ASSERT_FALSE(stored.store->lost_ticks());
    EXPECT_EQ(stored.world->tick(), record.ticks_before);
    EXPECT_EQ(stored.store->file().recording, "r.2");
    EXPECT_EQ(stored.disk.content(damaged_path), files[damaged_path]);
    EXPECT_THAT(stored.log, testing::HasSubstr("recording_damaged"));
  }
}

TEST(SyncMarks, OutliveAPowerCutFromTheStartOfARecording) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    StoredWorld stored;
    stored.create();
    stored.disk.power_cut(seed);
    ASSERT_TRUE(stored.folder->read_sync_mark("w"));
  }
}

TEST_P(DamagedRecordings, LoseNothingToAFlipInAGeometryThatIsTooLargeForAQuickSearch) {
  FolderImage files = folder_of(hilly_world(40), 10);
  const RecordExtent geometry = record_extents(files[damaged_path]).at(1);
  ASSERT_GT(geometry.end - geometry.start, 5000U);
  files[damaged_path][geometry.start + 1000] ^= 4;
  expect_whole(files, digest_after(10, hilly_world(40)));
}

TEST_P(DamagedRecordings, TakeALostGeometryFromAnotherRecording) {
  FolderImage files = folder_of(hilly_world(), 10);
  files.erase("data/worlds/w.spare");
  files["data/other.rpl"] = files[damaged_path];
  const RecordExtent geometry = record_extents(files[damaged_path]).at(1);
  scramble(files[damaged_path], geometry.start + log_frame_bytes, geometry.end);
  expect_whole(files, digest_after(10));
}

INSTANTIATE_TEST_SUITE_P(Of, DamagedRecordings,
                         testing::Values(FolderKind{false, false}, FolderKind{true, false},
                                         FolderKind{false, true}, FolderKind{true, true}),
                         [](const auto& kind) {
                           return std::string(kind.param.is_closed ? "Closed" : "Killed") +
                                  (kind.param.is_of_0_1_0 ? "FirstRelease" : "ThisBuild");
                         });

TEST(DamagedGeometry, ThatACommandMadeComesBackBySimulation) {
  StoredWorld stored;
  stored.create();
  stored.world->apply(parse_json<protocol::BatchT>(R"({"commands": [{"create_geometry": {"id": 9,
    "height_field": {"columns": 2, "rows": 2, "heights": [1, 2, 3, 4]}}}]})"));
  stored.run(long_run_ticks);
  const std::uint64_t digest = stored.world->digest();
  Bytes file = stored.disk.content(damaged_path);
  int scrambled = 0;
  for (const RecordExtent& record : record_extents(file)) {
    const bool is_later_geometry = record.kind == RecordKind::Geometry && record.ticks_before > 0;
    if (!is_later_geometry && record.ticks_before != 600) continue;
    scramble(file, record.start + log_frame_bytes, record.end);
    ++scrambled;
  }
  ASSERT_EQ(scrambled, 2);
  stored.disk.put(damaged_path, file);
  stored.restart();
  EXPECT_FALSE(stored.store->lost_ticks());
  EXPECT_EQ(stored.world->digest(), digest);
}

TEST(TornTails, AreCutAtAnyByteAndHoldNoWorld) {
  StoredWorld first;
  first.create();
  first.run(10);
  first.settle();
  const std::size_t synced = first.disk.content(damaged_path).size();
  first.run(8);
  FolderImage sound = first.image();
  sound["data/r.100.dropped"] = {1, 2, 3};
  const std::vector<RecordExtent> records = record_extents(sound[damaged_path]);
  for (std::size_t at = synced; at + 16 < sound[damaged_path].size(); at += 3) {
    for (const bool is_hole : {false, true}) {
      SCOPED_TRACE(at);
      FolderImage files = sound;
      Bytes& file = files[damaged_path];
      is_hole ? void(std::fill_n(file.data() + at, 16, 0)) : file.resize(at);
      const std::size_t first_change = static_cast<std::size_t>(
          std::ranges::mismatch(file, sound[damaged_path]).in1 - file.begin());
      StoredWorld stored(files);
      stored.restart();
      ASSERT_FALSE(stored.store->lost_ticks());
      ASSERT_GE(
          stored.world->tick(),
          std::ranges::upper_bound(records, first_change, {}, &RecordExtent::end)->ticks_before);
      const std::size_t kept = stored.disk.content(damaged_path).size();
      if (kept < file.size()) {
        ASSERT_THAT(stored.log, testing::HasSubstr("torn_tail_cut w r " +
                                                   std::to_string(file.size() - kept) + " "));
      }
      stored.run(18 - stored.world->tick());
      ASSERT_EQ(stored.world->digest(), first.world->digest());
      if (!is_hole) {
        ASSERT_EQ(stored.store->file().recording, "r");
      }
      ASSERT_EQ(stored.disk.content("data/r.100.dropped").size(), 3U);
    }
  }
}

TEST(LostTicks, AreReportedForARecordingThatIsMissingOlderOrZeroedWhereItWasSynced) {
  for (const SyncMode sync : {SyncMode::Interval, SyncMode::EveryTick, SyncMode::Never}) {
    StoredWorld first({}, sync);
    first.create();
    first.run(10);
    const Bytes older = first.disk.content(damaged_path);
    first.run(10);
    if (sync == SyncMode::Interval) first.settle();
    Bytes zeroed = first.disk.content(damaged_path);
    if (sync == SyncMode::Never) first.close();
    zeroed.resize(first.disk.content(damaged_path).size());
    std::fill(zeroed.data() + older.size(), zeroed.data() + zeroed.size(), 0);

    for (const Bytes& left : {older, zeroed, Bytes(older.data(), older.data() + 30), Bytes()}) {
      FolderImage files = first.image();
      files[damaged_path] = left;
      if (left.empty()) files.erase(damaged_path);
      StoredWorld stored(files);
      stored.restart();
      const LostTicks lost = stored.store->lost_ticks().value();
      EXPECT_EQ(stored.world->tick(), left.size() >= older.size() ? 10U : 0U);
      EXPECT_THAT(lost.reason, testing::HasSubstr("had reached at least 20"));
      EXPECT_EQ(lost.last_tick.has_value(), left == zeroed);
      EXPECT_GE(lost.last_tick.value_or(20), 20U);
      EXPECT_EQ(stored.image(), files);
    }
  }
}

TEST(LostTicks, StayOrEndAsAWholeWhereverTheDiskFails) {
  FolderImage files = folder_after(hilly_world(), 10, false, false);
  files.erase(damaged_path);
  World later = hilly_world();
  later.skip_to_tick(50);
  for (const bool crashes : {false, true}) {
    for (std::uint64_t allowed = 0, used = 0; used >= allowed; ++allowed) {
      StoredWorld stored(files);
      stored.restart();
      const std::uint64_t first = stored.disk.operations() + allowed;
      stored.disk.fail_operations(first, crashes ? FakeDisk::never : first + 1);
      try {
        stored.store->resume_after_loss(later);
      } catch (const Error& error) {
        ASSERT_EQ(error.code(), ErrorCode::Io);
      }
      used = stored.disk.operations() + allowed - first;
      const bool has_failed = stored.store->lost_ticks().has_value();
      stored.disk.heal();
      stored.restart();
      const bool is_held = stored.store->lost_ticks().has_value();
      // A crash may come after the segment is whole and before the answer.
      ASSERT_TRUE(is_held == has_failed || (crashes && has_failed)) << allowed;
      ASSERT_EQ(stored.world->tick(), is_held ? 0U : 50U);
      ASSERT_EQ(stored.disk.exists("data/r.2.rpl"), !is_held);
    }
  }
}

TEST(DamageOnAFullDisk, StallsTheWorldUntilItsNewSegmentCanBeWritten) {
  FolderImage files = folder_after(hilly_world(), 10, false, false);
  files[damaged_path].back() ^= 1;
  StoredWorld stored(files);
  stored.disk.set_capacity(stored.disk.used_bytes());
  for (int start = 0; start < 2; ++start) {
    stored.restart();
    stored.store->retry();
    EXPECT_TRUE(stored.store->fault());
    EXPECT_EQ(stored.world->tick(), 10U);
  }
  stored.disk.set_capacity(FakeDisk::never);
  stored.store->retry();
  EXPECT_FALSE(stored.store->fault());
  stored.run(5);
  stored.restart();
  EXPECT_EQ(stored.world->digest(), digest_after(15));
  EXPECT_EQ(stored.store->file().recording, "r.2");
}

TEST(FailedSyncs, AreMadeGoodByWritingAgainEvenAfterACrash) {
  for (const SyncMode sync : {SyncMode::Interval, SyncMode::EveryTick, SyncMode::Never}) {
    for (const bool crashes : {false, true}) {
      StoredWorld stored({}, sync);
      stored.create();
      stored.run(19);
      const std::uint64_t tick_write = stored.disk.operations();
      const std::uint64_t first_sync = tick_write + (sync == SyncMode::Never ? 4 : 1);
      stored.disk.fail_operations(first_sync, crashes ? FakeDisk::never : first_sync + 1);
      stored.run(1);
      sync == SyncMode::Never ? stored.close() : stored.settle();
      stored.disk.heal();
      crashes ? stored.restart() : stored.store->retry();
      ASSERT_FALSE(stored.store->fault());
      stored.kill();
      stored.disk.power_cut(1);
      stored.restart();
      EXPECT_EQ(stored.world->digest(), digest_after(20));
      EXPECT_THAT(stored.log, testing::Not(testing::HasSubstr("recording_damaged")));
    }
  }
}

TEST(FailedSyncs, AreMadeGoodWhileTheWorldIsIdle) {
  StoredWorld stored;
  stored.create();
  stored.run(20);
  stored.disk.fail_operations(stored.disk.operations());
  stored.settle();
  stored.disk.heal();
  stored.settle();
  stored.kill();
  stored.disk.power_cut(1);
  stored.restart();
  EXPECT_EQ(stored.world->tick(), 20U);
}

TEST(FailedSyncs, AreMadeGoodFromMemoryIfTheSystemHasForgottenTheBytes) {
  StoredWorld stored({}, SyncMode::Never);
  const auto log = std::make_shared<RetryingLogFile>(stored.context, stored.disk);
  const std::unique_ptr<OutputFile> file = log->open_output("log", WriteMode::CreateNew);
  Bytes all;
  for (std::uint8_t value = 1; all.size() < 2 * limits::max_unsynced_bytes; ++value) {
    const Bytes record(value == 3 ? limits::max_unsynced_bytes + 1 : 300'000, value);
    file->write(record);
    all = std::move(all) + record;
  }
  stored.disk.fail_operations(stored.disk.operations());
  EXPECT_FALSE(log->sync());
  stored.disk.flip_bits("log", all.size() - limits::max_unsynced_bytes / 2, 0xff);
  stored.disk.heal();
  EXPECT_TRUE(log->retry());
  stored.disk.power_cut(1);
  EXPECT_TRUE(stored.disk.content("log") == all);
}

}  // namespace
}  // namespace reprise
