// The stored results of matches, and the requests and subscriptions that give them.

#include "server/support/result_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Results : testing::Test, ResultServer {
  /// Returns the worlds of a page, and "..." if more follow.
  std::vector<std::string> page(const std::string& fields = "") {
    const protocol::ReplyT reply = client->ask(R"("list_results": {)" + fields + "}", "");
    std::vector<std::string> worlds;
    for (const auto& result : reply.outcome.AsResultList()->results)
      worlds.push_back(result->world);
    if (reply.outcome.AsResultList()->has_more) worlds.emplace_back("...");
    return worlds;
  }
  static void subscribe(LocalClient& listener, const std::string& fields = "") {
    EXPECT_EQ(verdict(listener.ask(R"("subscribe_results": {)" + fields + "}", "")), "Done");
  }
  /// Reads until no more comes, and returns the worlds of the results.
  static std::vector<std::string> heard_by(LocalClient& listener) {
    std::vector<std::string> worlds;
    for (auto news = listener.take_pushes(); !news.empty(); news = listener.take_pushes()) {
      for (const protocol::ReplyT& push : news) {
        EXPECT_EQ(push.id, 7U);
        worlds.push_back(push.outcome.AsMatchEnded()->result->world);
      }
    }
    return worlds;
  }
};

TEST_F(Results, AResultSurvivesAPowerCutUntilItIsDeleted) {
  const std::string id = finish("w", R"("metadata": [{"key": "mode", "value": "duel"}])");
  kill();
  disk.power_cut(1);
  start();
  const protocol::MatchResultT result = *read_result("w").outcome.AsMatchResult();
  EXPECT_EQ(result.id, id);
  EXPECT_EQ(result.metadata.at(0)->value, "duel");
  EXPECT_EQ(verdict(delete_result("w")), "Done");
  restart();
  EXPECT_EQ(verdict(read_result("w")), "NotFound read_result.world");
  EXPECT_EQ(verdict(delete_result("w")), "NotFound delete_result.world");
  EXPECT_EQ(verdict(read_result("../w")), "InvalidValue read_result.world");
  EXPECT_NE(finish("w"), id);
}

TEST_F(Results, AMatchIsInUseUntilItsResultCanBeReadWhereverTheDiskStalls) {
  for (std::uint64_t good = 0;; ++good) {
    const std::string world = "w" + std::to_string(good);
    create_match("", world);
    EXPECT_EQ(verdict(read_result(world)), "InUse read_result.world");
    disk.fail_operations(disk.operations() + good);
    const bool has_ended = verdict(client->ask(R"("end_match": {})", world)) == "WorldInfo";
    EXPECT_EQ(verdict(read_result(world)), has_ended ? "MatchResult" : "InUse read_result.world");
    disk.heal();
    executor.pass(2s);
    EXPECT_EQ(verdict(read_result(world)), "MatchResult");
    if (has_ended) break;
  }
  EXPECT_GT(host->results().count(), 5U);
}

TEST_F(Results, AddingAResultAgainChangesNothingAndAnotherMatchCannotReplaceIt) {
  const std::string id = finish("w");
  protocol::MatchResultT result = host->results().find("w").value();
  LocalClient listener(*host);
  subscribe(listener);
  result.seed ^= 1;
  host->results().add(result);
  host->results().announce(result);
  EXPECT_THAT(heard_by(listener), ElementsAre());
  result.id = "other";
  EXPECT_THAT([&] { host->results().add(result); }, fails_with(ErrorCode::AlreadyExists));
  EXPECT_EQ(host->results().find("w")->id, id);
  EXPECT_NE(host->results().find("w")->seed, result.seed);
}

TEST_F(Results, AnEditedFileIsReportedByNameAndHarmsNoOther) {
  for (const char* world : {"edited", "flipped", "saved", "sound"}) finish(world);
  const auto text_of = [&](const std::string& world) {
    const Bytes bytes = disk.content("data/results/" + world + ".json");
    return std::string(bytes.begin(), bytes.end());
  };
  const auto put = [&](const std::string& file, const std::string& text) {
    disk.put("data/results/" + file, {text.begin(), text.end()});
  };
  std::string text = text_of("edited");
  put("edited.json", text.replace(text.find("owner"), 5, "rules"));
  put("copy.json", text_of("sound"));
  put("empty.json", "");
  put(".reprise-1-1.tmp", "{");
  text = text_of("saved");
  put("saved.json", "\xEF\xBB\xBF" + text.insert(text.size() - 1, " \r"));
  disk.flip_bits("data/results/flipped.json", 40, 4);
  EXPECT_THAT(page(), ElementsAre("flipped", "saved", "sound"));
  restart();

  EXPECT_THAT(page(), ElementsAre("flipped", "saved", "sound"));
  EXPECT_FALSE(disk.exists("data/results/.reprise-1-1.tmp"));
  for (const std::string world : {"edited", "copy", "empty"}) {
    EXPECT_THAT(log, HasSubstr("result_not_read " + world));
    EXPECT_EQ(verdict(read_result(world)), "Damaged read_result.world");
    EXPECT_THAT(message_of(read_result(world)), HasSubstr(world));
    EXPECT_EQ(verdict(delete_result(world)), "Done");
  }
  EXPECT_EQ(host->results().count(), 3U);
}

TEST_F(Results, PagesAreInOrderOfNameAndBoundedInItemsAndBytes) {
  for (const char* world : {"b", "a.2", "c", "a"}) finish(world, bulky_metadata);
  EXPECT_THAT(page(R"("limit": 2)"), ElementsAre("a", "a.2", "..."));
  EXPECT_THAT(page(R"("limit": 2, "after": "a.2")"), ElementsAre("b", "c"));
  EXPECT_EQ(verdict(client->ask(R"("list_results": {"limit": 0})", "")),
            "InvalidValue list_results.limit");
  options.limits.frame_bytes = 200'000;
  restart();
  EXPECT_THAT(page(), ElementsAre("a", "a.2", "b", "..."));
}

TEST_F(Results, OldResultsExpireUnlessTheWebhookAwaitsThem) {
  options.segments.retained_s = 60;
  restart();
  finish("old");
  set_webhook();
  restart();
  finish("awaited");
  executor.pass(30s);
  finish("young");
  posts.at(1).done(std::nullopt);
  executor.pass(40s);
  EXPECT_THAT(page(), ElementsAre("awaited", "young"));
  posts.at(0).done(std::nullopt);
  executor.pass(2s);
  EXPECT_THAT(page(), ElementsAre("young"));
}

TEST_F(Results, BeyondTheLimitTheOldestResultsAreDeleted) {
  for (const char* world : {"d", "a", "c", "b"}) {
    finish(world);
    executor.pass(1s);
  }
  MatchResults limited(host->context(), host->folder(), 2);
  limited.start();
  executor.run_all();
  EXPECT_THAT(host->folder().note_names("results"), ElementsAre("b", "c"));
  protocol::MatchResultT another;
  another.world = "e";
  limited.add(another);
  limited.announce(another);
  executor.run_all();
  EXPECT_THAT(host->folder().note_names("results"), ElementsAre("b", "e"));
}

TEST_F(Results, ASubscriberHearsEachResultOnceWheneverTheMatchEnds) {
  std::vector<std::string> all;
  for (int i = 0; i < 20; ++i) finish(all.emplace_back("stored" + std::to_string(i)));
  for (int tasks = 0; tasks < 5; ++tasks) {
    protocol::MatchResultT result;
    result.world = all.emplace_back("new" + std::to_string(tasks));
    LocalClient listener(*host);
    listener.session.receive(request_frame(7, "", R"("subscribe_results": {"with_stored": true})"));
    listener.session.run();
    for (int i = 0; i < tasks; ++i) executor.run_one();
    host->results().add(result);
    host->results().announce(result);
    EXPECT_EQ(heard_by(listener), all);
  }
  LocalClient listener(*host);
  subscribe(listener);
  subscribe(listener);
  finish("last");
  EXPECT_THAT(heard_by(listener), ElementsAre("last"));
}

TEST_F(Results, ASlowSubscriberCostsBoundedMemoryAndMissesNothing) {
  LocalClient listener(*host);
  subscribe(listener);
  std::vector<std::string> all;
  for (int i = 0; i < 12; ++i) finish(all.emplace_back("w" + std::to_string(i)), bulky_metadata);
  EXPECT_LT(host->budgets().buffers->used(), limits::max_unsent_update_bytes + 200'000);
  EXPECT_EQ(heard_by(listener), all);
}

TEST_F(Results, ASlowSubscriberIsToldWhenItWouldMissADeletedResult) {
  LocalClient listener(*host);
  subscribe(listener);
  for (int i = 0; i < 7; ++i) finish("w" + std::to_string(i), bulky_metadata);
  delete_result("w6");
  EXPECT_THAT(heard_by(listener), ElementsAre("w0", "w1", "w2", "w3", "w4", "w5"));
  ASSERT_TRUE(listener.session.end_reason());
  EXPECT_THAT(listener.session.end_reason()->cause(), HasSubstr("was deleted"));
}

TEST_F(Results, ASubscriptionThatIsServedAfterItsSessionHasEndedLeavesNothing) {
  const auto outbox =
      std::make_shared<Outbox>([] {}, host->shared_blocks(), host->budgets().buffers);
  {
    Call call(request_frame(7, "", R"("subscribe_results": {})"), outbox, {}, host->metrics());
    call.check();
    call.cancel(Error(ErrorCode::Io, "", "gone"));
    host->results().unsubscribe(*outbox);
    EXPECT_THAT([&] { host->results().subscribe(call, false); }, fails_with(ErrorCode::Io));
  }
  EXPECT_EQ(outbox.use_count(), 1);
}

}  // namespace
}  // namespace reprise
