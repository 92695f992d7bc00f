// What outlives a crash, a power cut and a full disk.

#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

const std::string scripted_world = R"("create_world": {"recording": "r", "scene": {
  "bodies": [{"id": 1, "shapes": [{"sphere": {"radius": 1}}]}],
  "script": [{"tick": 40, "create_body": {"id": 2}}]}})";

TEST(Restarts, BringBackTheStateScriptAndClockOfRecordedWorldsOnly) {
  for (const bool is_clean : {false, true}) {
    RestartableServer server;
    server.client->info(scripted_world);
    server.client->create("{}", "unrecorded");
    for (const std::string name : {"stopped", "destroyed"}) {
      server.client->info(R"("create_world": {"recording": ")" + name + R"("})", name);
    }
    server.client->info(R"("stop_recording": {})", "stopped");
    server.client->info(R"("destroy_world": {})", "destroyed");
    server.client->step(R"({"ticks": 30})");
    server.client->step(R"({"ticks": 0, "commands": [{"create_body": {"id": 3}}]})");
    server.client->info(R"("set_clock": {"mode": "real_time", "speed": 2})");
    const std::uint64_t digest = server.client->digest();
    if (is_clean) server.host->finish();

    server.restart();
    EXPECT_EQ(server.host->list().worlds.size(), 1U);
    EXPECT_EQ(server.client->digest(), digest);
    server.executor.pass(1005ms);
    server.restart();
    const protocol::WorldInfoT info = *server.client->read().info;
    EXPECT_EQ(info.tick, 150U);
    EXPECT_EQ(info.body_count, 3U);
    EXPECT_EQ(info.recording, "r");
  }
}

TEST(Restarts, FindTheOldWorldOrTheNewWhereverALoadIsCutOff) {
  std::set<std::uint64_t> ticks;
  for (std::uint64_t allowed = 0, used = 0; used >= allowed; ++allowed) {
    RestartableServer server;
    server.client->info(scripted_world);
    server.client->ask(R"("save_snapshot": {"name": "s"})");
    server.client->step(R"({"ticks": 5})");
    const std::uint64_t before = server.disk.operations();
    server.disk.fail_operations(before + allowed);
    const auto reply = server.client->ask(R"("load_snapshot": {"stored_snapshot": {"name": "s"}})");
    used = server.disk.operations() - before;
    server.disk.heal();
    server.restart();
    const std::uint64_t tick = server.client->read().info->tick;
    EXPECT_EQ(tick, reply.outcome.AsFailure() ? 5U : 0U) << allowed;
    ticks.insert(tick);
  }
  EXPECT_THAT(ticks, ElementsAre(0, 5));
}

TEST(FullDisks, PauseAWorldTellItsClientsAndLetItGoOnWithoutAGap) {
  RestartableServer server;
  LocalClient& client = *server.client;
  client.info(scripted_world);
  client.info(R"("create_world": {"clock": {"mode": "real_time"}})", "unrecorded");
  client.info(R"("set_clock": {"mode": "real_time"})");
  client.info(R"("subscribe": {})");
  server.executor.pass(505ms);
  client.take_pushes();

  server.fill_disk();
  server.executor.pass(5s);
  EXPECT_THAT(push_kinds_of(client.take_pushes()), ElementsAre("Stalled"));
  const protocol::WorldInfoT stalled = *client.read().info;
  EXPECT_EQ(stalled.confirmed_tick, 30U);
  EXPECT_THAT(stalled.stalled, ::testing::HasSubstr("No space"));
  EXPECT_EQ(
      verdict(client.ask(R"("step": {"ticks": 0, "commands": [{"create_body": {"id": 9}}]})")),
      "Io");
  EXPECT_EQ(client.read("{}", "unrecorded").info->tick, 330U);
  EXPECT_EQ(server.host->metrics().stalled_worlds, 1U);

  server.disk.heal();
  server.executor.pass(2s);
  EXPECT_THAT(push_kinds_of(client.take_pushes()), ElementsAre("Resumed", "Update"));
  const protocol::WorldInfoT last = *client.read().info;
  EXPECT_GT(last.tick, 60U);
  EXPECT_EQ(last.dropped_ticks, 0U);
  server.restart();
  EXPECT_EQ(server.client->read().info->hash, last.hash);
}

TEST(FullDisks, StopAStepWhichReportsTheTickThatIsWritten) {
  RestartableServer server;
  server.client->info(scripted_world);
  server.disk.fail_operations(server.disk.operations() + 7);
  const auto reply = server.client->ask(R"("step": {"ticks": 100})");
  ASSERT_EQ(verdict(reply), "Io");
  EXPECT_EQ(reply.outcome.AsFailure()->partial->confirmed_tick, 7U);
  server.kill();
  // The server starts on the disk that is still full.
  server.disk.fail_operations(server.disk.operations() + 2);
  server.start();
  EXPECT_EQ(verdict(server.client->ask(R"("step": {})")), "Io");
  EXPECT_EQ(server.client->read().info->tick, 7U);
  server.disk.heal();
  EXPECT_EQ(server.client->step("{}").confirmed_tick, 8U);
}

using DataFolders = EmptyHostTest;
using Forks = EmptyHostTest;

TEST_F(DataFolders, ServeOneServerAtATimeAndKeepTheirPassesPrivate) {
  const ServerOptions same{.data_folder = scratch / "data/../data"};
  EXPECT_THAT([&] { Host(same, executor); }, fails_with(ErrorCode::InUse, "another server"));
  client.info(scripted_world);
  EXPECT_EQ(std::filesystem::status(scratch / "data/worlds").permissions(),
            std::filesystem::perms::owner_all);
}

TEST_F(Forks, HaveTheSameFutureAndThenGoTheirOwnWay) {
  client.info(scripted_world);
  client.step(R"({"ticks": 30})");
  EXPECT_EQ(client.info(R"("fork_world": {"name": "f", "recording": "f"})").name, "f");
  EXPECT_EQ(verdict(client.ask(R"("fork_world": {"name": "f"})")), "AlreadyExists fork_world.name");
  client.step(R"({"ticks": 30})");
  EXPECT_EQ(client.step(R"({"ticks": 30})", "f").tick, 60U);
  EXPECT_EQ(client.digest("f"), client.digest());
}

}  // namespace
}  // namespace reprise
