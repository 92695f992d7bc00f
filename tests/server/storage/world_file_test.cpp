// A world's file when it is copied, renamed, stale, damaged or edited, and its neighbours.

#include "recording/log_survey.hpp"
#include "server/support/stored_world.hpp"
#include "storage/folder_census.hpp"

namespace reprise {
namespace {

const std::string original_path = "data/worlds/w.json";

/// Runs the world on in further segments, and closes it at tick 100.
FolderImage after_rollovers(const FolderImage& files) {
  StoredWorld stored(files);
  stored.options.segments.bytes = 1;
  stored.restart();
  stored.run(100 - stored.world->tick());
  EXPECT_GE(stored.store->file().segment, 2U);
  stored.close();
  return stored.image();
}

TEST(CopiesOfAWorldsFile, NeverWriteWhetherFreshOrStaleAndWhateverTheirName) {
  for (const bool is_of_0_1_0 : {false, true}) {
    const FolderImage early = folder_after(hilly_world(), 10, false, is_of_0_1_0);
    const FolderImage late = after_rollovers(early);
    FolderImage retained = late;
    retained.erase("data/r.rpl");
    FolderImage unreadable = early;
    unreadable[original_path] = {'{'};
    for (FolderImage files : {early, late, retained, unreadable}) {
      files["data/worlds/a.json"] = files["data/worlds/w.bak.json"] = early.at(original_path);
      if (files[original_path].size() > 1) files["data/worlds/z.json"] = files[original_path];
      StoredWorld stored(files);
      for (const std::string& name : stored.folder->world_names()) {
        if (name == "w") continue;
        const auto restart = [&] { stored.restart(name); };
        if (is_of_0_1_0 && !files.contains("data/r.rpl") && name != "z") {
          // Nothing is left that says whose copy this is, or that it could write to.
          EXPECT_THROW(restart(), Error);
        } else {
          EXPECT_THAT(restart, fails_with(ErrorCode::InUse, "belongs to the world \"w\"")) << name;
        }
      }
      EXPECT_EQ(stored.image(), files);
      if (files[original_path].size() == 1) continue;
      stored.restart();
      EXPECT_EQ(stored.world->tick(), files.contains("data/r.2.rpl") ? 100U : 10U);
    }
  }
}

TEST(RenamedWorldFiles, GoOnInASegmentOfTheirOwnAndKeepItWhenTheOldNameComesBack) {
  for (const bool is_of_0_1_0 : {false, true}) {
    FolderImage files = folder_after(hilly_world(), 10, true, is_of_0_1_0);
    const Bytes original = files.extract(original_path).mapped();
    files["data/worlds/x.json"] = files["data/worlds/y.json"] = original;
    StoredWorld stored(files);
    EXPECT_THAT([&] { stored.restart("y"); }, fails_with(ErrorCode::InUse));
    stored.restart("x");
    stored.run(5);
    EXPECT_EQ(stored.disk.content("data/r.rpl"), files["data/r.rpl"]);

    stored.disk.put(original_path, original);
    EXPECT_THAT([&] { stored.restart("w"); }, fails_with(ErrorCode::InUse, "\"x\""));
    stored.restart("x");
    EXPECT_EQ(stored.world->digest(), digest_after(15));
  }
}

TEST(RenamedWorldFiles, KeepTheirHoldsThroughAnyNumberOfNamesAndACrash) {
  FolderImage files = folder_after(hilly_world(), 10, false, false);
  files.erase("data/r.rpl");
  files["data/worlds/w.held"] = bytes_from("its rules crashed");
  for (std::uint64_t allowed = 0; allowed <= 3; ++allowed) {
    StoredWorld stored(files);
    std::string former = "w";
    for (const std::string name : {"v", "w (copy)", "u", "w"}) {
      stored.disk.rename("data/worlds/" + former + ".json", "data/worlds/" + name + ".json");
      former = name;
      stored.disk.fail_operations(stored.disk.operations() + allowed);
      try {
        stored.folder->worlds();
      } catch (const Error& error) {
        ASSERT_EQ(error.code(), ErrorCode::Io);
      }
      stored.disk.heal();
      if (!is_hosted_name(name)) continue;
      stored.restart(name);
      ASSERT_THAT(stored.store->lost_ticks().value().reason, testing::HasSubstr("at least 10"));
      ASSERT_EQ(stored.folder->read_hold(name), "its rules crashed");
    }
    EXPECT_EQ(stored.image(), files);
  }
}

TEST(RenamedWorldFiles, TakeTheirOwnMarkToANameThatAnotherHasGivenUp) {
  StoredWorld stored(folder_after(hilly_world(), 10, true, false));
  stored.create(hilly_world(), "a", "q");
  stored.run(4);
  stored.close();
  stored.disk.rename(original_path, "data/worlds/z.json");
  stored.disk.rename("data/worlds/a.json", original_path);
  stored.folder->worlds();
  EXPECT_EQ(stored.folder->read_sync_mark("z").value().tick, 10U);
  EXPECT_EQ(stored.folder->read_sync_mark("w").value().tick, 4U);
}

TEST(FilesWithNamesThatNoWorldCanHave, DisturbNeitherRecoveryNorNewRecordings) {
  FolderImage files = folder_after(hilly_world(), 10, true, false);
  for (const std::string name : {"w (copy)", "._w", "", "\xff"}) {
    files["data/worlds/" + name + ".json"] = files.at(original_path);
    files["data/worlds/" + name + "~.synced"] = files.at("data/worlds/w.synced");
    files["data/" + name + ".rpl"] = files.at("data/r.rpl");
  }
  StoredWorld stored(files);
  stored.restart();
  EXPECT_EQ(stored.world->digest(), digest_after(10));
  EXPECT_EQ(stored.folder->census()->worlds().size(), 1U);
  EXPECT_NO_THROW(stored.create(hilly_world(), "x", "q"));
}

TEST(NewRecordings, DoNotTakeTheNameOfOneThatAWorldHasLost) {
  for (const bool is_of_0_1_0 : {false, true}) {
    StoredWorld stored(folder_after(hilly_world(), 10, true, is_of_0_1_0));
    stored.create(hilly_world(), "v", "q.2");
    for (const std::string lost : {"r", "q.2"}) {
      stored.disk.lose("data/" + lost + ".rpl");
      EXPECT_THAT([&] { stored.create(hilly_world(), "x", lost); },
                  fails_with(ErrorCode::AlreadyExists, "belongs to the world"));
    }
    stored.create(hilly_world(), "y", "q");
    stored.store->replace_world(*stored.world, hilly_world(), "");
    EXPECT_EQ(stored.store->file().recording, "q.3");
    stored.disk.lose(original_path);
    EXPECT_NO_THROW(stored.create(hilly_world(), "x", "r"));
  }
}

TEST(NewRecordings, DoNotStartARunWhoseLaterSegmentsRemainButIgnoreUnrelatedFiles) {
  const FolderImage run = after_rollovers(folder_after(hilly_world(), 10, true, false));
  for (const std::string left : {"data/r.2.rpl", "data/r.3.rpl"}) {
    StoredWorld stored({{left, run.at(left)}});
    EXPECT_THAT([&] { stored.create(); }, fails_with(ErrorCode::AlreadyExists, "left its segment"));
  }
  StoredWorld stored({{"data/r.3.rpl", {1, 2, 3}}, {"data/r.4.rpl", run.at("data/r.rpl")}});
  stored.create(hilly_world(), "v", "r.2");
  EXPECT_NO_THROW(stored.create());
}

TEST(RecordingsThatTwoWorldsClaim, BelongToTheOneThatTheirHeaderNames) {
  for (const bool is_of_0_1_0 : {false, true}) {
    for (const std::string writer : {"a", "x"}) {
      StoredWorld stored;
      stored.executor.time += std::chrono::seconds(1);
      stored.create(hilly_world(), writer);
      stored.run(3);
      for (const auto& [path, bytes] : folder_after(hilly_world(), 10, true, is_of_0_1_0)) {
        if (!stored.disk.exists(path)) stored.disk.put(path, bytes);
      }
      EXPECT_THAT([&] { stored.restart(); }, fails_with(ErrorCode::InUse, '"' + writer + '"'));
      stored.restart(writer);
      EXPECT_EQ(stored.world->tick(), 3U);
    }
  }
}

TEST(StaleWorldFolders, GoOnFromALaterSegmentWithADamagedStartOrAreHeld) {
  for (const bool is_of_0_1_0 : {false, true}) {
    const FolderImage early = folder_after(hilly_world(), 10, true, is_of_0_1_0);
    FolderImage late = after_rollovers(early);
    const std::string latest =
        "data/" + StoredWorld(late).folder->read_world_file("w").recording + ".rpl";
    const auto is_of_worlds = [](const auto& file) {
      return file.first.starts_with("data/worlds");
    };
    std::erase_if(late, is_of_worlds);
    std::ranges::copy_if(early, std::inserter(late, late.end()), is_of_worlds);
    const std::size_t start_bytes = recording_start_bytes(*memory_input(late.at(latest)));
    for (const auto& [start, end] : std::vector<std::pair<std::size_t, std::size_t>>{
             {8, 12}, {16, 20}, {40, 44}, {0, 100}, {0, start_bytes - 1}}) {
      SCOPED_TRACE(end);
      FolderImage files = late;
      std::fill(files[latest].data() + start, files[latest].data() + end, '?');
      StoredWorld stored(files);
      stored.restart();
      ASSERT_EQ(stored.store->lost_ticks().has_value(), end > 100);
      if (stored.store->lost_ticks()) {
        ASSERT_EQ(stored.image(), files);
        World later = hilly_world();
        later.skip_to_tick(200);
        stored.store->resume_after_loss(later);
      }
      stored.restart();
      ASSERT_FALSE(stored.store->lost_ticks());
      ASSERT_EQ(stored.world->tick(), end > 100 ? 200U : 100U);
      ASSERT_EQ(stored.disk.content(latest), files[latest]);
    }
  }
}

TEST(StaleWorldFiles, GoOnFromTheLatestSegmentOrAreHeld) {
  for (const bool is_of_0_1_0 : {false, true}) {
    const FolderImage early = folder_after(hilly_world(), 10, true, is_of_0_1_0);
    FolderImage late = after_rollovers(early);
    const std::string latest = StoredWorld(late).folder->read_world_file("w").recording;
    late[original_path] = early.at(original_path);
    for (const auto& [lost, bytes] : late) {
      if (lost == original_path) continue;
      StoredWorld stored(late);
      stored.disk.lose(lost);
      stored.restart();
      ASSERT_EQ(stored.store->lost_ticks().has_value(), lost == "data/" + latest + ".rpl") << lost;
      ASSERT_EQ(stored.store->file().recording, latest) << lost;
      if (stored.store->lost_ticks()) continue;
      ASSERT_EQ(stored.world->digest(), digest_after(100)) << lost;
    }
  }
}

TEST(StaleWorldFiles, FollowALoadUnderAnotherNameAndEndTheirScript) {
  StoredWorld stored;
  stored.create();
  stored.store->update_file([](auto& file) { file.script = std::make_unique<protocol::SceneT>(); });
  const Bytes stale = stored.disk.content(original_path);
  stored.run(10);
  stored.store->replace_world(*stored.world, hilly_world(), "q");
  stored.observe(hilly_world());
  stored.run(3);
  stored.disk.put(original_path, stale);
  stored.restart();
  EXPECT_EQ(stored.world->tick(), 3U);
  EXPECT_EQ(stored.store->file().series, "q");
  EXPECT_FALSE(stored.store->file().script);
}

TEST(WorldFiles, DoNotTakeTheSegmentsOfAnEarlierWorldWithTheSameNames) {
  StoredWorld stored(after_rollovers(folder_after(hilly_world(), 10, true, false)));
  stored.folder->remove_world_file("w");
  const FolderImage earlier = stored.image();
  for (const auto& [path, bytes] : earlier) stored.disk.lose(path);
  stored.executor.time += std::chrono::seconds(1);
  stored.create();
  stored.run(3);
  for (const auto& [path, bytes] : earlier) {
    if (!stored.disk.exists(path)) stored.disk.put(path, bytes);
  }
  stored.restart();
  EXPECT_EQ(stored.world->tick(), 3U);
}

TEST(WorldFiles, ThatNameACopyOfTheRecordingAreWorldsOfTheirOwn) {
  FolderImage files = folder_after(hilly_world(), 10, true, true);
  files["data/c.rpl"] = files["data/r.rpl"];
  files["data/worlds/c.json"] = bytes_from(R"({"format_version":1,"recording":"c","series":"r"})");
  StoredWorld stored(files);
  for (const char* name : {"c", "w", "c", "w"}) {
    stored.restart(name);
    stored.run(1);
  }
  EXPECT_EQ(stored.world->tick(), 12U);
}

TEST(WorldFiles, ReadAsTheyWereWrittenWhicheverBitHasFlipped) {
  StoredWorld stored(folder_after(hilly_world(), 1, true, false));
  const Bytes text = stored.disk.content(original_path);
  const WireBytes written = frame_of(stored.folder->read_world_file("w"));
  for (std::size_t bit = 0; bit < 8 * text.size(); bit += 3) {
    stored.disk.put(original_path, text);
    stored.disk.flip_bits(original_path, bit / 8, static_cast<std::uint8_t>(1U << bit % 8));
    ASSERT_EQ(frame_of(stored.folder->read_world_file("w")), written) << bit;
  }
  stored.restart();
  EXPECT_THAT(stored.log, testing::HasSubstr(
                              "world_file_corrected w if you edited it, delete the key checksum"));
  EXPECT_EQ(stored.disk.content(original_path), text);
}

TEST(WorldFiles, ReadAsTheyWereWrittenHoweverAnEditorHasSavedThem) {
  StoredWorld stored(folder_after(hilly_world(), 1, true, false));
  const WireBytes written = frame_of(stored.folder->read_world_file("w"));
  const Bytes bytes = stored.disk.content(original_path);
  const std::string line(bytes.begin(), bytes.end() - 1);
  std::string indented;
  std::string utf16 = "\xff\xfe";
  for (const char c : line) {
    indented += c == ',' ? std::string(",\r\n  ") : std::string(1, c);
    utf16 += {c, '\0'};
  }
  for (const std::string& text : {"\xef\xbb\xbf" + line + "\n", line + "\r\n", line + " \t\n\n",
                                  line, "\n" + line, indented, utf16}) {
    stored.disk.put(original_path, bytes_from(text));
    bool is_corrected = false;
    EXPECT_EQ(frame_of(stored.folder->read_world_file("w", is_corrected)), written) << text;
    EXPECT_FALSE(is_corrected);
  }
}

TEST(WorldFiles, TakeAnEditOnlyWithoutTheirChecksumAndThenGetANewOne) {
  StoredWorld stored(folder_after(hilly_world(), 1, true, false));
  const Bytes bytes = stored.disk.content(original_path);
  std::string text(bytes.begin(), bytes.end());
  text.replace(text.find("by_request"), 10, "paused");
  stored.disk.put(original_path, bytes_from(text));
  EXPECT_THAT([&] { stored.restart(); }, fails_with(ErrorCode::Damaged, "delete the key"));
  stored.disk.put(original_path, bytes_from(text.substr(0, text.find("\"checksum\"")) + "}"));
  stored.restart();
  EXPECT_EQ(stored.store->file().clock, protocol::ClockMode::Paused);
  EXPECT_NE(stored.folder->read_world_file("w").checksum, "");
}

TEST(WorldFiles, TakeUrgentChangesOnAFullDiskAndWriteTheRestWhenThereIsRoom) {
  StoredWorld stored;
  stored.create();
  stored.disk.set_capacity(stored.disk.used_bytes());
  EXPECT_THAT([&] { stored.store->update_file([](auto& file) { file.speed = 9; }); },
              fails_with(ErrorCode::Io));
  for (const double speed : {2, 3}) {
    stored.store->update_file_or_warn([&](auto& file) { file.speed = speed; });
    EXPECT_EQ(stored.folder->read_world_file("w").speed, speed);
  }
  for (const bool closes : {false, true}) {
    stored.disk.fail_operations(stored.disk.operations());
    stored.store->update_file_or_warn([](auto& file) { ++file.speed; });
    stored.store->retry();
    EXPECT_TRUE(stored.store->has_unwritten_file());
    stored.disk.heal();
    closes ? stored.close() : stored.store->retry();
    EXPECT_FALSE(stored.store->has_unwritten_file());
    EXPECT_EQ(stored.folder->read_world_file("w").speed, closes ? 5 : 4);
  }
}

TEST(Holds, LastUntilTheWorldsFileIsRemovedOrANewWorldIsRecorded) {
  StoredWorld stored;
  stored.folder->write_hold("w", "of an earlier world");
  stored.create();
  EXPECT_EQ(stored.folder->read_hold("w"), std::nullopt);
  stored.folder->write_hold("w", "its rules crashed");
  stored.restart();
  EXPECT_EQ(stored.folder->read_hold("w"), "its rules crashed");
  stored.store->stop_recording(*stored.world);
  EXPECT_THAT(stored.disk.list("data/worlds"), testing::ElementsAre(".reserve"));
}

TEST(DesyncReports, AreLimitedByPlayerWorldAndServerAcrossRestarts) {
  StoredWorld stored;
  int tick = 0;
  const auto write = [&](const std::string& world, Id player, std::size_t bytes) {
    const std::string stem =
        world + ".tick" + std::to_string(++tick) + ".player" + std::to_string(player) + ".peer1";
    DataFolder("data", &stored.disk)
        .write_desync_report({world, player, stem, {1}, Bytes(bytes - 2), "t"}, 1600);
  };
  const auto refusal = [](const char* text) { return fails_with(ErrorCode::LimitExceeded, text); };
  for (std::uint32_t i = 0; i < limits::max_desync_reports; ++i) write("a.tick1.player1", 0, 3);
  EXPECT_THAT([&] { write("a.tick1.player1", 0, 3); }, refusal("max_desync_reports"));
  write("a", 1, 100);
  EXPECT_THAT([&] { write("a", 1, 3); }, refusal("a sixteenth of --max-desync-bytes"));
  for (const Id player : {0, 2, 3}) write("a", player, 100);
  EXPECT_THAT([&] { write("a", 4, 3); }, refusal("a quarter of --max-desync-bytes"));
  for (int world = 0; world < 11; ++world) write(std::to_string(world), 1, 100);
  EXPECT_THAT([&] { write("b", 1, 100); }, refusal("all worlds"));
  EXPECT_LE(stored.disk.used_bytes(), 1600U);
}

}  // namespace
}  // namespace reprise
