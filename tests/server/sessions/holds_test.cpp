// Worlds that are not back yet, worlds that are held, and ticks that fail.

#include "server/support/match_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// Returns the messages of the notices of that kind.
std::string notices_of(LocalClient& client, protocol::NoticeKind kind) {
  client.take_replies();
  std::string messages;
  for (const protocol::ReplyT& push : std::exchange(client.pushes, {})) {
    const auto* notice = push.outcome.AsNotice();
    if (notice != nullptr && notice->kind == kind) messages += notice->message + "\n";
  }
  return messages;
}

TEST(Starts, ServeEachWorldWhenItIsBackAndFirstThoseThatAreAskedFor) {
  RestartableServer server;
  for (const std::string name : {"a", "b", "c", "v", "w"}) {
    server.client->info(R"("create_world": {"recording": ")" + name + R"("})", name);
    server.client->step(R"({"ticks": 5})", name);
  }
  const std::string token = server.client->invite("spectator");
  server.kill();
  Host& host = server.host.emplace(server.options, server.executor);
  EXPECT_EQ(host.metrics().recovering_worlds, 5U);

  LocalClient lister(host), owner(host);
  lister.session.receive(request_frame(2, "", R"("list_worlds": {})"));
  EXPECT_TRUE(lister.take_replies().empty());
  const LocalClient guest(host, token);
  EXPECT_EQ(host.metrics().recovering_worlds, 4U);
  EXPECT_EQ(verdict(owner.ask(R"("create_world": {})", "new")), "WorldInfo");
  EXPECT_TRUE(host.is_ready());
  EXPECT_GT(lister.wake_calls, 0);
  EXPECT_EQ(lister.take_replies().at(0).outcome.AsWorldList()->worlds.size(), 6U);
}

TEST(Starts, LetNoOneTakeTheNameOfAWorldThatIsNotBackYet) {
  RestartableServer server;
  server.client->info(R"("create_world": {"recording": "r"})");
  server.kill();
  LocalClient owner(server.host.emplace(server.options, server.executor));
  EXPECT_EQ(verdict(owner.ask(R"("create_world": {})")), "AlreadyExists world");
}

TEST(Starts, PassOverFilesWhoseNamesAreNoWorlds) {
  RestartableServer server;
  server.client->info(R"("create_world": {"recording": "r"})");
  for (const std::string name : {"w (copy)", "._w", "", "-w"}) {
    server.disk.put("data/worlds/" + name + ".json", server.disk.content("data/worlds/w.json"));
  }
  server.restart();
  EXPECT_EQ(server.host->list().worlds.size(), 1U);
  EXPECT_EQ(server.client->step("{}").tick, 1U);
}

TEST(HeldWorlds, WithoutAStateKeepTheirNameUntilTheyAreDestroyed) {
  RestartableServer server;
  server.client->info(R"("create_world": {"recording": "r"})");
  server.disk.put("data/r.rpl", {1, 2, 3});
  server.disk.lose("data/worlds/w.spare");
  server.restart();
  LocalClient& owner = *server.client;
  EXPECT_THAT(server.host->list().worlds.at(0)->held, HasSubstr("destroy it"));
  for (const std::string operation : {"read_state", "step", "save_snapshot", "release_world"}) {
    EXPECT_EQ(verdict(owner.ask('"' + operation + R"(": {})")), "InUse");
  }
  EXPECT_EQ(verdict(owner.ask(R"("create_world": {})")), "AlreadyExists world");
  owner.info(R"("destroy_world": {})");
  server.restart();
  EXPECT_TRUE(server.host->list().worlds.empty());
  EXPECT_EQ(server.disk.content("data/r.rpl").size(), 3U);
}

TEST(HeldWorlds, DoNotChangeWhateverIsAskedUntilTheServersTokenReleasesThem) {
  MatchServer server("real_time");
  const std::string token = server.client->invite("owner");
  server.executor.pass(1s);
  server.host->folder().write_hold("w", "the rules crashed");
  server.restart();
  const std::uint64_t digest = server.client->digest();
  {
    LocalClient owner(*server.host, token);
    for (const std::string operation :
         {R"("step": {"ticks": 0, "commands": [{"create_body": {"id": 9}}]})",
          R"("join_match": {})", R"("enter_match": {"player": 1})", R"("start_match": {})",
          R"("set_history": {"ticks": 3})", R"("stop_recording": {})", R"("rewind": {})"}) {
      EXPECT_THAT(message_of(owner.ask(operation)), HasSubstr("the rules crashed")) << operation;
    }
    EXPECT_EQ(verdict(owner.ask(R"("release_world": {})")), "Denied release_world");
  }
  server.executor.pass(1s);
  EXPECT_EQ(server.client->digest(), digest);
  EXPECT_EQ(server.host->metrics().held_worlds, 1U);

  const protocol::WorldInfoT released = server.client->info(R"("release_world": {})");
  EXPECT_TRUE(released.match && released.held.empty());
  server.executor.pass(1s);
  server.restart();
  EXPECT_GT(server.info().tick, released.tick + 50);
  EXPECT_EQ(server.info().held, "");
}

TEST(Rules, ThatHangAreReportedToEveryoneAndHoldTheirWorldAtTheNextStart) {
  std::function<void()> while_hung;
  MatchServer server("by_request", "{}", [&](RulesTick& tick) {
    if (tick.world().tick() == 3) std::exchange(while_hung, [] {})();
  });
  LocalClient& owner = *server.client;
  owner.create(ball_scene, "other");
  LocalClient peer(*server.host, server.pass_for(1));
  peer.ask(R"("join_match": {})");

  // This stands for what other threads do while the rules keep their own.
  while_hung = [&] {
    peer.session.receive(request_frame(2, "w", R"("exchange": {})"));
    peer.session.run();
    server.executor.pass(1900ms);
    EXPECT_THAT(server.log, Not(HasSubstr("rules_hung")));
    server.executor.pass(200ms);
    EXPECT_THAT(server.log, HasSubstr("rules_hung w 3"));
    EXPECT_EQ(verdict(peer.take_replies().at(0)), "InUse");
    EXPECT_THAT(notices_of(peer, protocol::NoticeKind::TickFailed), HasSubstr("hung at tick 3"));
    LocalClient tool(*server.host);
    EXPECT_EQ(verdict(tool.ask(R"("read_state": {})")), "InUse");
    EXPECT_EQ(tool.step("{}", "other").tick, 1U);
    EXPECT_THAT(server.host->list().worlds.at(1)->held, HasSubstr("--max-rules-ms"));
    EXPECT_TRUE(server.host->folder().read_hold("w"));
  };
  EXPECT_THAT(message_of(owner.ask(R"("step": {"ticks": 9})")), HasSubstr("hung"));

  EXPECT_FALSE(server.host->folder().read_hold("w"));
  EXPECT_EQ(owner.step("{}").tick, 5U);
  EXPECT_EQ(server.info().held, "");
  EXPECT_NE(notices_of(peer, protocol::NoticeKind::Resumed), "");
}

TEST(FailedTicks, AreExplainedToThePeersInEveryModeAndToThoseWhoJoinLater) {
  for (const std::string mode : {"real_time", "by_request"}) {
    bool fails = true;
    MatchServer server(mode, "{}", [&](RulesTick& tick) {
      if (fails && tick.world().tick() == 3) throw 42;
    });
    LocalClient early(*server.host, server.pass_for(1)), late(*server.host, server.pass_for(2));
    early.ask(R"("join_match": {})");
    server.client->ask(R"("step": {"ticks": 9})");
    server.executor.pass(1s);
    late.ask(R"("join_match": {})");
    for (LocalClient* peer : {&early, &late}) {
      EXPECT_THAT(notices_of(*peer, protocol::NoticeKind::TickFailed),
                  AllOf(HasSubstr("rules: threw"), Not(HasSubstr("\nrules"))));
    }
    fails = false;
    EXPECT_EQ(server.client->step("{}").tick, 4U);
    EXPECT_NE(notices_of(late, protocol::NoticeKind::Resumed), "");
  }
}

}  // namespace
}  // namespace reprise
