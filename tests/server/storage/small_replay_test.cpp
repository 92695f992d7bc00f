// Matches that leave their recording in the form Inputs.

#include "reprise/replay/recording_cursor.hpp"
#include "reprise/replay/verify.hpp"
#include "server/support/result_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

struct SmallReplays : testing::Test, ResultServer {
  SmallReplays() {
    options.segments.age_s = 1;
    restart();
  }
  /// Makes the match `w`, whose player gives input for some ticks and leaves.
  void play_small(int ticks) {
    const auto made = create_match(R"("players": [1], "recording_form": "inputs",
                                      "metadata": [{"key": "mode", "value": "duel"}])");
    MatchPlayer player(*host, made.passes.at(0)->token, versioned_rules());
    play({&player}, ticks);
    client->ask(R"("add_marker": {"name": "goal"})");
  }
  void expect_only_a_small_replay() {
    const protocol::MatchResultT result = host->results().find("w").value();
    EXPECT_THAT(result.recordings, ElementsAre("w"));
    ASSERT_THAT(host->folder().recordings(), ElementsAre("w"));
    EXPECT_THAT(host->folder().world_names(), ElementsAre());
    const Recording small = Recording::scan(disk.open_input("data/w.rpl"));
    EXPECT_EQ(small.header().form, protocol::RecordingForm::Inputs);
    EXPECT_EQ(small.first_tick(), 0U);
    EXPECT_EQ(small.metadata().at("mode"), "duel");
    EXPECT_EQ(small.markers().size(), 1U);
    EXPECT_EQ(RecordingCursor(small, result.last_tick).hash(), result.hash);
    Verification check(disk.open_input("data/w.rpl"),
                       {.rules = {{*result.rules, versioned_rules()}}});
    for (std::size_t part = 0; part < check.part_count(); ++part) check.run_part(part, {});
    EXPECT_EQ(check.verdict().outcome, Outcome::Matched) << check.verdict().cause;
    EXPECT_GE(check.verdict().ticks_matched, result.last_tick);
  }
};

TEST_F(SmallReplays, TheSegmentsOfAMatchBecomeOneFileThatReplaysWithItsRules) {
  play_small(140);
  EXPECT_THAT(host->folder().recordings(), ElementsAre("w-full.2", "w-full.3", "w-full"));
  client->info(R"("end_match": {})");
  expect_only_a_small_replay();
}

TEST_F(SmallReplays, ACrashAtAnyPointOfTheEndLeavesTheSame) {
  bool has_crashed = true;
  for (std::uint64_t good = 0; has_crashed; ++good) {
    SCOPED_TRACE(good);
    // The segment's age is counted in whole seconds, so it rolls over a few ticks later.
    executor.pass(1900ms - executor.time.time_since_epoch() % 1s);
    play_small(20);
    executor.pass(1s);  // The marker is synced meanwhile.
    ASSERT_GT(host->folder().recordings().size(), 1U);
    const std::uint64_t first_failure = disk.operations() + good;
    disk.fail_operations(first_failure);
    client->ask(R"("end_match": {})");
    has_crashed = disk.operations() > first_failure;
    kill();
    disk.power_cut(good);
    disk.heal();
    start();
    executor.run_all();
    // The crash may have come before the end was noted.
    if (host->find("w")) client->info(R"("end_match": {})");
    expect_only_a_small_replay();
    delete_result("w");
    ASSERT_EQ(verdict(ask_for("delete_recording", "name", "w")), "Done");
  }
}

TEST_F(SmallReplays, TheFullFormStaysIfAnotherMatchsReplayHasTakenTheName) {
  play_small(12);
  client->info(R"("end_match": {})");
  const Bytes other = disk.content("data/w.rpl");
  delete_result("w");
  disk.lose("data/w.rpl");
  play_small(12);
  disk.put("data/w.rpl", other);
  client->info(R"("end_match": {})");
  EXPECT_THAT(host->results().find("w")->recordings, ElementsAre("w-full"));
  EXPECT_THAT(host->folder().recordings(), ElementsAre("w-full", "w"));
  EXPECT_THAT(log, testing::HasSubstr("recording_not_converted w"));
}

TEST_F(SmallReplays, RetentionSparesAMatchUntilItsResultIsDelivered) {
  options.segments.retained_s = 1;
  set_webhook();
  restart();
  play_small(12);
  executor.pass(5s);
  client->info(R"("end_match": {})");
  executor.pass(5s);
  expect_only_a_small_replay();
  posts.at(0).done(std::nullopt);
  executor.pass(3s);
  EXPECT_THAT(host->folder().recordings(), ElementsAre());
}

TEST_F(SmallReplays, ANameThatLeavesNoRoomForTheFullFormIsRefusedWithTheLimit) {
  const std::string small = R"("recording_form": "inputs")";
  EXPECT_THAT(message_of(try_match(small, std::string(60, 'w'))), testing::HasSubstr("at most 59"));
  EXPECT_EQ(verdict(try_match(small, std::string(59, 'w'))), "NewMatch");
}

TEST_F(SmallReplays, RetentionDeletesASmallReplayButNotACopyOfIt) {
  options.segments.retained_s = 60;
  restart();
  play_small(12);
  client->info(R"("end_match": {})");
  disk.put("data/kept.rpl", disk.content("data/w.rpl"));
  executor.pass(62s);
  EXPECT_THAT(host->folder().recordings(), ElementsAre("kept"));
}

}  // namespace
}  // namespace reprise
