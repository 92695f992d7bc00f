// The delivery of results to the webhook, on a fake clock and disk.

#include "reprise/replay/recording_cursor.hpp"
#include "server/support/result_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

struct Deliveries : testing::Test, ResultServer {
  Deliveries() {
    set_webhook();
    restart();
  }
  /// Makes the receiver accept every result but those of worlds whose names start with "bad".
  void refuse_bad() {
    receiver = [](const protocol::MatchResultT& result) {
      return result.world.starts_with("bad") ? std::optional<std::string>("500") : std::nullopt;
    };
  }
};

TEST_F(Deliveries, AnAcceptedResultIsNotPostedAgainEvenAfterARestart) {
  const std::string id = finish("w");
  EXPECT_EQ(posts.at(0).id, id);
  EXPECT_EQ(posts[0].result.world, "w");
  EXPECT_EQ(undelivered(), 1U);
  posts[0].done(std::nullopt);
  executor.run_all();
  EXPECT_EQ(undelivered(), 0U);
  restart();
  executor.pass(1h);
  EXPECT_EQ(posts.size(), 1U);
  EXPECT_EQ(verdict(read_result("w")), "MatchResult");
}

TEST_F(Deliveries, ThePauseDoublesUpToItsLimit) {
  refuse_bad();
  finish("bad");
  executor.pass(1h);
  ASSERT_GT(posts.size(), 15U);
  for (std::size_t i = 1; i < 15; ++i) {
    const Duration full = std::min(1s * (1 << (i - 1)), 1s * int{limits::max_webhook_retry_s});
    EXPECT_LE(posts[i].time - posts[i - 1].time, full);
    EXPECT_GE(posts[i].time - posts[i - 1].time, full * 3 / 4);
  }
  EXPECT_EQ(host->metrics().failed_webhooks, posts.size());
  EXPECT_THAT(log, testing::HasSubstr("webhook_failed bad 16 500"));
}

TEST_F(Deliveries, AFewArePostedAtATime) {
  for (int i = 0; i < 10; ++i) finish("w" + std::to_string(i));
  EXPECT_EQ(posts.size(), 8U);
  posts[3].done("timed out");
  executor.run_all();
  EXPECT_EQ(posts.size(), 9U);
  EXPECT_EQ(undelivered(), 10U);
}

TEST_F(Deliveries, ResultsThatAreAlwaysRefusedHoldUpNoOther) {
  refuse_bad();
  for (int i = 0; i < 10; ++i) finish("bad" + std::to_string(i));
  finish("good");
  EXPECT_EQ(posts.back().result.world, "good");
  EXPECT_EQ(undelivered(), 10U);
}

TEST_F(Deliveries, DeletingAResultEndsItsDeliveries) {
  finish("w");
  EXPECT_EQ(verdict(delete_result("w")), "Done");
  EXPECT_EQ(undelivered(), 0U);
  const std::string second = finish("w");
  posts.at(0).done(std::nullopt);
  posts.at(1).done("500");
  executor.pass(2s);
  EXPECT_EQ(undelivered(), 1U);
  EXPECT_EQ(posts.at(2).id, second);
  posts[2].done("500");
  delete_result("w");
  executor.pass(1h);
  EXPECT_EQ(posts.size(), 3U);
}

TEST_F(Deliveries, AnAnswerThatComesAfterTheServerHasStoppedIsIgnored) {
  const std::string id = finish("w");
  kill();
  posts.at(0).done(std::nullopt);
  EXPECT_TRUE(executor.ready.empty());
  start();
  executor.run_all();
  EXPECT_EQ(posts.at(1).id, id);
}

TEST_F(Deliveries, AnAcceptanceIsNotedOnceTheDiskTakesIt) {
  finish("w");
  fill_disk();
  posts.at(0).done(std::nullopt);
  executor.pass(5s);
  disk.heal();
  executor.pass(10s);
  EXPECT_EQ(undelivered(), 0U);
  EXPECT_EQ(posts.size(), 1U);
}

TEST_F(Deliveries, AServerWithoutAWebhookAwaitsNothing) {
  finish("w");
  options.webhook = nullptr;
  restart();
  EXPECT_EQ(undelivered(), 0U);
}

TEST_F(Deliveries, ACrashAtAnyPointOfAMatchsEndLeavesOneDeliveredResultAndASoundRecording) {
  refuse_bad();
  bool has_crashed = true;
  for (std::uint64_t good = 0; has_crashed; ++good) {
    SCOPED_TRACE(good);
    posts.clear();
    const std::string id = create_match(R"("time_limit_s": 0.1)").id;
    executor.pass(50ms);
    const std::uint64_t first_failure = disk.operations() + good;
    disk.fail_operations(first_failure);
    executor.pass(500ms);
    has_crashed = disk.operations() > first_failure;
    kill();
    disk.power_cut(good);
    disk.heal();
    start();
    executor.pass(2s);

    ASSERT_THAT(host->folder().note_names("results"), ElementsAre("w"));
    const protocol::MatchResultT result = host->results().find("w").value();
    EXPECT_EQ(result.id, id);
    EXPECT_EQ(undelivered(), 0U);
    ASSERT_FALSE(posts.empty());
    for (const Post& post : posts) EXPECT_EQ(frame_of(post.result), frame_of(result));
    EXPECT_THAT(host->folder().world_names(), ElementsAre());
    SegmentPaths paths;
    for (const std::string& name : result.recordings) paths.emplace_back("data/" + name + ".rpl");
    const Recording recording = Recording::scan(paths, disk);
    EXPECT_FALSE(recording.fault());
    EXPECT_EQ(recording.last_tick(), 6U);
    EXPECT_EQ(RecordingCursor(recording, 6).hash(), result.hash);
    EXPECT_THAT(host->folder().recordings(), testing::UnorderedElementsAreArray(result.recordings));
    delete_result("w");
    for (const std::string& name : result.recordings)
      EXPECT_EQ(verdict(ask_for("delete_recording", "name", name)), "Done");
  }
}

}  // namespace
}  // namespace reprise
