// MatchClient against the real server, which the test steps.
#include "reprise/match_client.hpp"

#include "reprise/replay/rules_library.hpp"
#include "server/support/child_process.hpp"

namespace reprise {
namespace {

class MatchClients : public testing::Test {
 protected:
  MatchClients() {
    owner.create_world("m", R"({"geometry": [{"id": 1, "hull":
      {"points": [[-9, 0, -9], [9, 0, -9], [0, 0, 9], [0, -1, 0]]}}],
      "bodies": [{"id": 9, "type": "static", "shapes": [{"geometry": 1}]}]})");
    owner.call("m", protocol::StartMatchT{});
  }

  MatchClient join(protocol::Role role, Id player, Rules own) {
    return {
        server.address,
        "m",
        {.connection = {.token = owner.invite("m", role, player)}, .session = {std::move(own)}}};
  }

  /// Each request that is answered shows that those before it have been served.
  void play(std::initializer_list<MatchClient*> clients, int frames) {
    for (; frames > 0; --frames) {
      for (MatchClient* client : clients) {
        client->connection().read_state("m");
        client->update();
        client->connection().read_state("m");
      }
      owner.step("m");
    }
  }

  void expect_agreement(const MatchClient& client) {
    const World& confirmed = client.world().confirmed();
    protocol::ReadStateT read;
    read.with_digest = true;
    read.at_tick = confirmed.tick();
    const protocol::WorldStateT state = owner.call("m", read);
    EXPECT_EQ(*state.digest, confirmed.digest());
    EXPECT_GT(confirmed.tick() + 10, owner.read_state("m").info->tick);
  }

  const std::string library = program_path("ball-game-rules.so");
  const Rules rules = load_rules(library);
  ServerProgram server{{"--rules", library}};
  Client owner{server.address};
};

TEST_F(MatchClients, APlayerALateSpectatorAndAReconnectAgreeWithTheServer) {
  MatchClient player = join(protocol::Role::Player, 1, rules);
  player.session().hold(Bytes{90, 20});
  play({&player}, 30);
  MatchClient spectator = join(protocol::Role::Spectator, 0, rules);
  play({&spectator}, 30);
  player.reconnect();
  play({&player, &spectator}, 30);
  expect_agreement(player);
  expect_agreement(spectator);
  EXPECT_GT(spectator.world().body(101)->linear_velocity().x(), 0);

  player.leave();
  play({&spectator}, 15);
  EXPECT_FALSE(spectator.world().body(101));
  owner.call("m", protocol::EndMatchT{});
  play({&spectator}, 1);
  EXPECT_TRUE(spectator.ending());
}

TEST_F(MatchClients, AClientThatGoesWrongIsReportedAndResynchronisesByItself) {
  MatchClient player = join(protocol::Role::Player, 1, [&](RulesTick& tick) {
    rules(tick);
    if (tick.world().tick() == 10) ++tick.memory()[0];
  });
  play({&player}, 50);
  EXPECT_EQ(player.resynchronisations(), 1U);
  expect_agreement(player);
  // The server writes the report on another thread.
  const std::string report = server.scratch / "data/desyncs/m.tick11.player1.peer1.txt";
  for (int tries = 0; tries < 3000 && !std::filesystem::exists(report); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_THAT(content_of(report), testing::HasSubstr("memory[0]: 0 and 1"));
}

}  // namespace
}  // namespace reprise
