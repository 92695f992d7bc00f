// Roles, passes, and the limits that a session or a world enforces.

#include <optional>
#include <set>

#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

std::string greeting_verdict(Host& host, const std::string& token, const std::string& fields = "") {
  return LocalClient(host, LocalClient::WithoutHandshake{})
      .greet(R"("token": )" + quote_json(token) + ", " + fields);
}

/// Tries every operation of the schema, so that a new one is refused until it is listed here.
std::set<std::string> allowed_operations(LocalClient& client) {
  std::set<std::string> allowed;
  for (const protocol::Operation operation : protocol::EnumValuesOperation()) {
    if (operation <= protocol::Operation::Hello) continue;
    const std::string name = enum_name(operation, protocol::EnumNameOperation);
    if (!verdict(client.ask('"' + name + R"(": {})")).starts_with("Denied")) allowed.insert(name);
  }
  return allowed;
}

using Roles = BallWorldTest;

TEST_F(Roles, APassAdmitsALimitedNumberOfClientsAndKeepsNoOneElseOut) {
  LocalServer server({.pass_connections = 2});
  server.client.create(ball_scene);
  const std::string token = server.client.invite("spectator");
  const LocalClient first(server.host, token);
  std::optional<LocalClient> second(std::in_place, server.host, token);
  // The world still holds a subscriber's outbox for a moment after it has gone.
  second->ask(R"("subscribe": {})");

  EXPECT_EQ(greeting_verdict(server.host, token), "LimitExceeded hello.token");
  EXPECT_EQ(greeting_verdict(server.host, server.client.invite("player")), "Welcome");
  EXPECT_EQ(greeting_verdict(server.host, ""), "Welcome");
  second.reset();
  EXPECT_EQ(greeting_verdict(server.host, token), "Welcome");
}

TEST_F(Roles, ASpectatorOrAPlayerChangesNothing) {
  const std::uint64_t digest = client.digest();
  LocalClient spectator(host, client.invite("spectator"));
  LocalClient player(host, client.invite("player"));
  LocalClient modest(host, LocalClient::WithoutHandshake{});
  modest.greet(R"("role": "spectator")");

  for (LocalClient* guest : {&spectator, &player, &modest}) {
    std::set<std::string> allowed = allowed_operations(*guest);
    EXPECT_EQ(allowed.erase("enter_match") + allowed.erase("send_input"), guest == &player ? 2 : 0);
    // The server's token also reads what concerns the server as a whole.
    for (const char* read : {"list_recordings", "read_recording", "list_results", "read_result",
                             "subscribe_results", "list_rules", "read_server"}) {
      EXPECT_EQ(allowed.erase(read), guest == &modest ? 1 : 0) << read;
    }
    EXPECT_THAT(allowed,
                ::testing::UnorderedElementsAre(
                    "list_worlds", "read_state", "save_snapshot", "subscribe", "unsubscribe",
                    "join_match", "exchange", "report_state", "leave_match", "read_rules_memory"));
    EXPECT_EQ(
        verdict(guest->ask(R"("step": {"ticks": 0, "queries": [{"read_body": {"body": 2}}]})")),
        "StepResult");
    EXPECT_EQ(
        verdict(guest->ask(R"("step": {"ticks": 0, "commands": [{"wake_body": {"body": 2}}]})")),
        "Denied step");
    EXPECT_EQ(verdict(guest->ask(R"("save_snapshot": {"name": "s"})")), "Denied save_snapshot");
  }
  EXPECT_EQ(client.digest(), digest);
}

TEST_F(Roles, APassReachesOneWorldAndNotItsSuccessor) {
  client.create(ball_scene, "other");
  client.ask(R"("save_snapshot": {"name": "secret"})", "other");
  const std::string token = client.invite("owner");
  LocalClient owner(host, token);
  EXPECT_EQ(owner.step("{}").tick, 1U);
  EXPECT_EQ(owner.ask(R"("list_worlds": {})").outcome.AsWorldList()->worlds.size(), 1U);
  EXPECT_EQ(verdict(owner.ask(R"("read_state": {})", "other")), "Denied world");
  for (const char* operation : {R"("create_world": {})", R"("fork_world": {"name": "f"})",
                                R"("load_snapshot": {"stored_snapshot": {"name": "secret"}})"}) {
    EXPECT_THAT(verdict(owner.ask(operation)), ::testing::StartsWith("Denied"));
  }

  owner.info(R"("destroy_world": {})");
  client.create(ball_scene);
  EXPECT_EQ(verdict(owner.ask(R"("step": {})")), "NotFound world");
  EXPECT_EQ(greeting_verdict(host, token), "Denied hello.token");
}

TEST(Passes, OutliveACrashUntilTheyAreRevokedAndAreNeverLogged) {
  RestartableServer server;
  server.client->info(R"("create_world": {"recording": "r"})");
  const std::string token = server.client->invite("player", 4);
  EXPECT_EQ(server.client->invite("player", 4), token);
  EXPECT_NE(server.client->invite("player", 5), token);
  server.kill();
  server.options.is_owner_token = [](std::string_view given) { return given == "sesame"; };
  server.start("sesame");

  std::string almost = token;
  almost.back() ^= 1;
  for (const std::string& wrong : {std::string(), std::string("w:"), almost, token + "0"}) {
    EXPECT_EQ(greeting_verdict(*server.host, wrong), "Denied hello.token");
  }
  EXPECT_EQ(greeting_verdict(*server.host, token, R"("role": "owner")"), "Denied hello.role");
  {
    LocalClient player(*server.host, token);
    server.client->ask(R"("revoke": {"role": "player", "player": 4})");
    EXPECT_EQ(verdict(player.take_replies().at(0)), "Denied");
    EXPECT_EQ(player.need, Session::Need::Nothing);
  }
  server.kill();
  server.start("sesame");
  EXPECT_EQ(greeting_verdict(*server.host, token), "Denied hello.token");
  EXPECT_THAT(server.log, ::testing::Not(::testing::HasSubstr(token.substr(2, 20))));
}

TEST(HostLimits, RefuseRequestsOverTheRateUntilTimeHasPassed) {
  LocalServer server({.guest_requests_per_s = 10});
  server.client.create("{}");
  LocalClient guest(server.host, server.client.invite("spectator"));
  const auto served_of_20 = [](LocalClient& client) {
    int served = 0;
    for (int i = 0; i < 20; ++i)
      served += verdict(client.ask(R"("read_state": {})")) != "LimitExceeded";
    return served;
  };
  EXPECT_EQ(served_of_20(guest), 10);
  EXPECT_EQ(served_of_20(server.client), 20);
  server.executor.pass(std::chrono::milliseconds(350));
  EXPECT_EQ(served_of_20(guest), 3);
}

TEST(HostLimits, GiveAGuestSmallerFramesThanAnOwner) {
  LocalServer server({.guest_frame_bytes = 1000});
  server.client.create("{}");
  LocalClient guest(server.host, server.client.invite("spectator"));
  EXPECT_TRUE(server.client.exchange(size_prefix(1000)).empty());
  EXPECT_EQ(verdict(guest.exchange(size_prefix(1000)).at(0)), "LimitExceeded");
}

TEST(HostLimits, KeepAGuestsQueriesFromBlockingTheWorld) {
  LocalServer server;
  server.client.create("{}");
  LocalClient guest(server.host, server.client.invite("spectator"));
  std::string step = R"("step": {"ticks": 0, "queries": [)";
  for (std::size_t i = 0; i <= limits::max_brief_queries; ++i)
    step += R"({"read_body": {"body": 1}},)";
  EXPECT_EQ(verdict(guest.ask(step + "]}")), "LimitExceeded step.queries");
  EXPECT_EQ(verdict(server.client.ask(step + "]}")), "StepResult");
}

TEST(HostLimits, KeepAGuestsAnswersFromBlockingTheWorld) {
  LocalServer server;
  std::string scene = R"({"bodies": [)";
  for (int id = 1; id <= 100; ++id) {
    scene += R"({"id": )" + std::to_string(id) +
             R"(, "type": "static", "shapes": [{"sphere": {"radius": 1}}]},)";
  }
  server.client.create(scene + "]}");
  LocalClient guest(server.host, server.client.invite("spectator"));
  std::string step = R"("step": {"ticks": 0, "queries": [)";
  for (int i = 0; i < 200; ++i) step += R"({"overlap": {"shape": {"sphere": {"radius": 1}}}},)";
  EXPECT_EQ(verdict(guest.ask(step + "]}")), "LimitExceeded step.queries");
  EXPECT_EQ(verdict(server.client.ask(step + "]}")), "StepResult");

  std::string read = R"("read_state": {"bodies": [)";
  for (std::size_t i = 0; i <= limits::max_brief_queries; ++i) read += "1,";
  EXPECT_THAT(verdict(guest.ask(read + "]}")), ::testing::StartsWith("LimitExceeded"));
}

TEST(HostLimits, BecomeSettingsThatASnapshotCarries) {
  LocalServer server({.bodies = 2, .joints = 3, .contacts = 4, .geometry_bytes = 5});
  LocalClient& client = server.client;
  client.create(ball_scene);
  client.info(R"("create_world": {"settings": {"max_joints": 1, "max_bodies": 9}})", "empty");
  const protocol::SettingsT settings = *client.read("{}", "empty").settings;
  EXPECT_THAT((std::vector<std::uint64_t>{settings.max_bodies, settings.max_joints,
                                          settings.max_contacts, settings.max_geometry_bytes}),
              ::testing::ElementsAre(2, 1, 4, 5));
  EXPECT_THAT(verdict(client.ask(R"("step": {"commands": [{"create_body": {"id": 3}}]})")),
              ::testing::StartsWith("LimitExceeded step.commands[0]"));
  EXPECT_EQ(World::from_snapshot(client.snapshot()).settings().max_bodies, 2U);

  EXPECT_EQ(verdict(client.ask_with(carrying<protocol::LoadSnapshotT>(World().snapshot()))),
            "LimitExceeded load_snapshot.snapshot_bytes.settings.max_bodies");
}

}  // namespace
}  // namespace reprise
