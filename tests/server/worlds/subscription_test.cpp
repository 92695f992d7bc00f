// Subscriptions, and readers that do not read.

#include <list>

#include "server/support/body_mirror.hpp"
#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

using ::testing::ElementsAre;

struct TestSubscriber : LocalClient {
  TestSubscriber(Host& host, const std::string& subscription) : LocalClient(host) {
    const auto answers = exchange(request_frame(id, "w", R"("subscribe": )" + subscription));
    EXPECT_EQ(verdict(answers.at(0)), "WorldInfo");
  }

  std::vector<protocol::UpdateT> updates() {
    std::vector<protocol::UpdateT> all;
    for (protocol::ReplyT& push : take_pushes()) {
      EXPECT_EQ(push.id, id);
      if (protocol::UpdateT* update = push.outcome.AsUpdate()) {
        mirror.apply(*update);
        all.push_back(std::move(*update));
      }
    }
    return all;
  }

  static inline std::uint64_t last_id = 100;
  std::uint64_t id = ++last_id;
  BodyMirror mirror;
};

std::string ball_command(Id id) {
  return R"({"create_body": {"id": )" + std::to_string(id) +
         R"(, "position": [3, 1, 0], "shapes": [{"sphere": {"radius": 0.5}}]}})";
}

using Subscriptions = BallWorldTest;

TEST_F(Subscriptions, KeepACopyOfTheWorldThroughSpawnsRemovalsSleepAndALoad) {
  client.ask(R"("save_snapshot": {"name": "s"})");
  TestSubscriber first(host, "{}");
  TestSubscriber second(host, "{}");
  for (const std::string& request :
       {R"("step": {"ticks": 3, "commands": [)" + ball_command(3) + "]}",
        std::string(R"("step": {"ticks": 0, "commands": [{"destroy_body": {"body": 2}}]})"),
        std::string(R"("step": {"ticks": 150})"),
        std::string(R"("load_snapshot": {"stored_snapshot": {"name": "s"}})")}) {
    client.ask(request);
    for (TestSubscriber* watcher : {&first, &second}) {
      const std::uint64_t told = watcher->updates().back().hash;
      EXPECT_EQ(watcher->mirror.hash(), told) << request;
      EXPECT_EQ(told, client.read().info->hash) << request;
    }
  }
}

TEST_F(Subscriptions, MadeOnEitherSideOfACommandBothLearnOfIt) {
  client.info(R"("set_clock": {"mode": "real_time"})");
  TestSubscriber renewed(host, "{}");
  TestSubscriber early(host, "{}");
  client.step(R"({"ticks": 0, "commands": [{"destroy_body": {"body": 1}}]})");
  renewed.exchange(request_frame(renewed.id, "w", R"("subscribe": {})"));
  executor.pass(std::chrono::milliseconds(20));
  for (TestSubscriber* watcher : {&renewed, &early}) {
    watcher->updates();
    EXPECT_THAT(watcher->mirror.bodies, ElementsAre(::testing::Key(2)));
  }
}

TEST_F(Subscriptions, ToEveryNthTickHoldAllItsEventsAndHashes) {
  TestSubscriber watcher(host, R"({"every": 50, "with_tick_hashes": true})");
  const auto result = client.step(R"({"ticks": 200, "with_tick_hashes": true})");
  std::vector<std::uint64_t> ticks;
  std::vector<std::uint64_t> hashes;
  std::size_t events = 0;
  const auto updates = watcher.updates();
  for (const protocol::UpdateT& update : updates) {
    ticks.push_back(update.tick);
    hashes.insert(hashes.end(), update.tick_hashes.begin(), update.tick_hashes.end());
    events += update.events.size();
  }
  EXPECT_THAT(ticks, ElementsAre(0, 50, 100, 150, 200));
  EXPECT_EQ(hashes, result.tick_hashes);
  EXPECT_EQ(events, result.events.size());
  EXPECT_TRUE(updates.back().bodies.empty()) << "the ball is asleep";
}

TEST_F(Subscriptions, ToChosenBodiesTellOfNoOther) {
  TestSubscriber watcher(host, R"({"bodies": [3], "every": 60})");
  client.step(R"({"ticks": 60, "commands": [)" + ball_command(3) + "]}");
  const auto updates = watcher.updates();
  EXPECT_THAT(watcher.mirror.bodies, ElementsAre(::testing::Key(3)));
  ASSERT_FALSE(updates.at(1).events.empty());
  for (const auto& event : updates[1].events) EXPECT_TRUE(event->body_a == 3 || event->body_b == 3);
}

TEST_F(Subscriptions, CoalesceForAStalledReaderWhileAHealthyOneGetsEveryTick) {
  LocalServer server({.held_events = 100});
  server.client.create(never_sleeping_scene());
  TestSubscriber stalled(server.host, R"({"with_tick_hashes": true})");
  TestSubscriber healthy(server.host, R"({"with_tick_hashes": true})");
  std::size_t healthy_updates = healthy.updates().size();
  for (Id i = 0; i < 40; ++i) {
    // Ids come and go meanwhile, and so do notices.
    std::string commands = R"({"create_body": {"id": 99}}, {"destroy_body": {"body": 99}})";
    for (Id id = 100 + 10 * i; id < 110 + 10 * i; ++id) {
      commands +=
          "," + ball_command(id) + R"(, {"destroy_body": {"body": )" + std::to_string(id) + "}}";
    }
    server.client.step(R"({"ticks": 10, "commands": [)" + commands + "]}");
    server.client.info(R"("set_clock": {"speed": )" + std::to_string(2 + i) + "}");
    healthy_updates += healthy.updates().size();
  }
  EXPECT_GE(healthy_updates, 401U);

  stalled.pushes.clear();
  const Bytes unsent = stalled.session.take_output();
  EXPECT_LT(unsent.size(), limits::max_unsent_update_bytes + 4096);
  const auto pushes = stalled.take_pushes();
  ASSERT_THAT(push_kinds_of(pushes), ElementsAre("ClockChanged", "Update"));
  const protocol::UpdateT& update = *pushes.at(1).outcome.AsUpdate();
  EXPECT_EQ(pushes[0].outcome.AsNotice()->info->speed, 41);
  EXPECT_EQ(update.tick, 400U);
  EXPECT_EQ(update.tick_hashes.size(), 100U);
  EXPECT_GT(update.missed_tick_hashes, 100U);
  EXPECT_TRUE(update.complete);
  stalled.mirror.apply(update);
  EXPECT_EQ(stalled.mirror.hash(), healthy.mirror.hash());
}

/// A subscriber whose socket takes a set number of bytes from a worker's direct writes.
struct DirectWriteSubscriber : TestSubscriber {
  explicit DirectWriteSubscriber(Host& host) : TestSubscriber(host, "{}") {
    updates();
    session.set_direct_writer([this](Frame frame) {
      const std::size_t taken = std::min(room, frame.size());
      room -= taken;
      written += taken;
      return taken;
    });
    wake_calls = 0;
  }

  std::size_t room = 1 << 20;
  std::size_t written = 0;
};

TEST_F(Subscriptions, AreWrittenByTheWorkerOnlyWhileNothingEarlierWaits) {
  DirectWriteSubscriber watcher(host);
  client.step("{}");
  const std::size_t update_bytes = std::exchange(watcher.written, 0);
  EXPECT_GT(update_bytes, 10U);
  EXPECT_EQ(watcher.wake_calls, 0);

  watcher.room = 10;
  client.step("{}");
  EXPECT_EQ(watcher.wake_calls, 1);
  watcher.room = 1 << 20;
  client.step("{}");
  EXPECT_EQ(watcher.session.take_output().size(), 2 * update_bytes - 10);
  // What was taken may still be on its way.
  client.step("{}");
  EXPECT_EQ(watcher.written, 10U);
}

TEST_F(Subscriptions, AreNotWrittenOnceTheSessionHasEndedBeforeTheWorldIsTold) {
  std::size_t written = 0;
  Outbox outbox([] {}, host.shared_blocks(), host.budgets().buffers);
  const Bytes frame(8);
  outbox.add(frame);
  outbox.take();
  outbox.set_direct_writer([&](Frame bytes) { return written = bytes.size(); });
  outbox.push_direct(frame);
  EXPECT_EQ(std::exchange(written, 0), frame.size());
  outbox.close();
  outbox.push_direct(frame);
  EXPECT_EQ(written, 0U);
}

TEST_F(Subscriptions, ListTheSameForAFewChosenBodiesInASmallWorldAsInALargeOne) {
  for (const Id last : {Id{6}, Id{60}}) {
    LocalServer server;
    server.client.create(ball_scene);
    std::string spawns = ball_command(3);
    for (Id id = 4; id <= last; ++id) spawns += "," + ball_command(id);
    server.client.step(R"({"ticks": 0, "commands": [)" + spawns + "]}");
    TestSubscriber watcher(server.host, R"({"bodies": [2, 3, 5, )" + std::to_string(last) + "]}");
    watcher.updates();
    server.client.step(
        R"({"commands": [{"destroy_body": {"body": 3}}, {"destroy_body": {"body": )" +
        std::to_string(last) + "}}]}");
    const protocol::UpdateT update = std::move(watcher.updates().at(0));
    ASSERT_EQ(update.bodies.size(), 2U);
    EXPECT_EQ(update.bodies[0].id(), 2U);
    EXPECT_EQ(update.bodies[1].id(), 5U);
    EXPECT_THAT(update.destroyed, ElementsAre(3, last));
  }
}

TEST_F(Subscriptions, OfManyClientsAreWrittenByTheNetworkThread) {
  std::list<DirectWriteSubscriber> crowd;
  for (int i = 0; i < 50; ++i) crowd.emplace_back(host);
  for (DirectWriteSubscriber& watcher : crowd) watcher.written = 0;
  client.step("{}");
  for (DirectWriteSubscriber& watcher : crowd) {
    EXPECT_EQ(watcher.written, 0U);
    EXPECT_EQ(watcher.updates().size(), 1U);
  }
}

TEST_F(Subscriptions, EndOnRequestWithTheClientOrWithTheWorld) {
  EXPECT_EQ(verdict(client.ask(R"("subscribe": {"every": 0})")), "InvalidValue subscribe.every");
  TestSubscriber quitter(host, "{}");
  TestSubscriber leaver(host, "{}");
  TestSubscriber stayer(host, "{}");
  EXPECT_EQ(host.metrics().subscriptions, 3U);
  EXPECT_EQ(verdict(quitter.ask(R"("unsubscribe": {})")), "Done");
  quitter.updates();
  leaver.session.end_of_input();
  client.step("{}");
  EXPECT_EQ(client.read().info->subscribers, 1U);
  client.info(R"("destroy_world": {})");
  EXPECT_TRUE(quitter.take_pushes().empty());
  EXPECT_THAT(push_kinds_of(stayer.take_pushes()), ElementsAre("Update", "Ended"));
  EXPECT_EQ(host.metrics().subscriptions, 0U);
}

TEST_F(Subscriptions, EndWithANoticeIfAnUpdateCannotFitAFrame) {
  LocalServer server({.frame_bytes = 4000});
  server.client.create(never_sleeping_scene());
  EXPECT_THAT(push_kinds_of(TestSubscriber(server.host, "{}").take_pushes()), ElementsAre("Ended"));
}

}  // namespace
}  // namespace reprise
