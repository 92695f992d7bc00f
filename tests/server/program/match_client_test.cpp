// MatchClient against the real server, which the test steps.
#include "reprise/match_client.hpp"

#include <sys/resource.h>

#include "reprise/protocol/json.hpp"
#include "reprise/replay/rules_library.hpp"
#include "server/support/child_process.hpp"
#include "support/refusal.hpp"

namespace reprise {
namespace {

/// The `commands` that make twelve balls in one place, and so 66 pairs, or that destroy them.
std::string crowd_commands(bool create) {
  std::string commands;
  for (int id = 500; id < 512; ++id) {
    commands += create ? R"({"create_body": {"position": [0, 50, 0],
                             "shapes": [{"sphere": {"radius": 1}}], "id": )"
                       : R"({"destroy_body": {"body": )";
    commands += std::to_string(id) + "}},";
  }
  return R"("commands": [)" + commands + "]";
}

class MatchClients : public testing::Test {
 protected:
  MatchClients() {
    owner.create_world("m", R"({"settings": {"max_contacts": 50}, "geometry": [{"id": 1, "hull":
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

  void set_clock(protocol::ClockMode mode) {
    protocol::SetClockT clock;
    clock.mode = mode;
    owner.call("m", clock);
  }

  /// Updates a client, with no step by the test, until the condition holds.
  static bool update_until(MatchClient& client, const std::function<bool()>& condition) {
    for (int tries = 0; tries < 10'000 && !condition(); ++tries) {
      client.connection().list_worlds();
      client.update();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return condition();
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

TEST_F(MatchClients, ADelayedSpectatorFollowsAMatchInRealTimeToItsLastTick) {
  const protocol::NewMatchT made = owner.call("", parse_json<protocol::CreateMatchT>(R"(
      {"world": "late", "players": [1], "clock": {"speed": 4}, "time_limit_s": 1.5,
       "spectator_delay_s": 0.5})"));
  const auto follow = [&](const std::string& token) {
    return MatchClient(server.address, "late",
                       {.connection = {.token = token}, .session = {rules}});
  };
  MatchClient spectator = follow(made.spectator_pass->token);
  MatchClient player = follow(made.passes[0]->token);
  player.session().hold(Bytes{90, 20});
  ASSERT_TRUE(update_until(spectator, [&] {
    player.update();
    return player.match_result() && spectator.match_result() && spectator.world().tick() == 90;
  }));
  EXPECT_EQ(spectator.world().hash(), player.match_result()->hash);
  EXPECT_EQ(spectator.resynchronisations(), 0U);
}

TEST_F(MatchClients, AClientConfirmsTheResultOrIsSentItWithTheEnding) {
  MatchClient player = join(protocol::Role::Player, 1, rules);
  MatchClient absent = join(protocol::Role::Spectator, 0, rules);
  play({&player}, 5);
  owner.step("m", R"({"ticks": 0, "commands": [{"finish_game": {"result": "draw"}}]})");
  for (int frame = 0; frame < 30 && !player.result(); ++frame) play({&player}, 1);
  EXPECT_EQ(player.session().result().value().text(), "draw");
  absent.connection().call("m", protocol::LeaveMatchT{});
  ASSERT_TRUE(update_until(player, [&] { return player.ending().has_value(); }));
  EXPECT_EQ(player.ending(), "the game is finished");

  owner.call("m", protocol::StartMatchT{});
  player.reconnect();
  EXPECT_FALSE(player.result());
  owner.step("m", R"({"ticks": 0, "commands": [{"finish_game": {"result": "forfeit"}}]})");
  owner.call("m", protocol::EndMatchT{});
  ASSERT_TRUE(update_until(player, [&] { return player.ending().has_value(); }));
  EXPECT_EQ(player.result().value().text(), "forfeit");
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
  EXPECT_THAT(content_of(report), testing::HasSubstr("score[0]: 0 and 1"));
}

TEST_F(MatchClients, AClientWithAnotherVersionOfTheRulesIsRefusedWithBothNamed) {
  RulesInfo older = *rules_info(rules);
  older.version = "0.9";
  const auto error =
      refusal_of([&] { join(protocol::Role::Player, 1, declare_rules(rules, older)); });
  ASSERT_TRUE(error);
  EXPECT_EQ(error->code(), ErrorCode::VersionMismatch);
  EXPECT_THAT(error->cause(), testing::AllOf(testing::HasSubstr('"' + rules_info(rules)->version),
                                             testing::HasSubstr("0.9")));
  owner.step("m");
  EXPECT_THAT(owner.read_state("m").info->match->players, testing::IsEmpty());
}

TEST_F(MatchClients, AClientThatDesyncsAtOnceAfterEveryJoinGivesUp) {
  MatchClient player = join(protocol::Role::Player, 1, [&](RulesTick& tick) {
    rules(tick);
    ++tick.memory()[0];
  });
  for (int frame = 0; frame < 1000 && !player.ending(); ++frame) play({&player}, 1);
  EXPECT_THAT(player.ending().value_or(""), testing::HasSubstr("after each of 32 joins"));
  play({&player}, 10);
  EXPECT_EQ(player.resynchronisations(), 31U);
}

TEST_F(MatchClients, AClientIsGivenTheResultOfAMatchThatItsOwnerEnds) {
  const protocol::NewMatchT match = owner.create_match(parse_json<protocol::CreateMatchT>(
      R"({"world": "n", "players": [1, 2], "clock": {"mode": "by_request"}})"));
  MatchClient player(server.address, "n", {{.token = match.passes.at(0)->token}, {rules}});
  MatchClient leaver(server.address, "n", {{.token = match.passes.at(1)->token}, {rules}});
  owner.step("n", 3);
  owner.call("n", protocol::EndMatchT{});
  leaver.leave();
  ASSERT_TRUE(update_until(player, [&] { return player.ending().has_value(); }));
  for (MatchClient* client : {&player, &leaver}) {
    client->update();
    EXPECT_EQ(client->match_result().value().reason, protocol::EndReason::Owner);
    EXPECT_EQ(client->match_result().value().last_tick, 3U);
    EXPECT_FALSE(client->result());
  }
}

TEST_F(MatchClients, AClientIsToldWhyATickFailsAndGoesOnOnceTheOwnerHasMendedIt) {
  MatchClient player = join(protocol::Role::Player, 1, rules);
  play({&player}, 20);
  EXPECT_FALSE(player.interruption());
  owner.step("m", R"({"ticks": 0, )" + crowd_commands(true) + "}");
  set_clock(protocol::ClockMode::RealTime);
  ASSERT_TRUE(update_until(player, [&] { return player.interruption().has_value(); }));
  EXPECT_THAT(
      player.interruption().value_or(""),
      testing::AllOf(testing::HasSubstr("max_contacts"), testing::HasSubstr("destroy bodies")));
  int frames = 0;
  update_until(player, [&] { return ++frames > 10; });
  EXPECT_TRUE(player.interruption());

  owner.step("m", R"({"ticks": 0, )" + crowd_commands(false) + "}");
  set_clock(protocol::ClockMode::ByRequest);
  play({&player}, 30);
  EXPECT_FALSE(player.interruption());
  expect_agreement(player);
  EXPECT_EQ(owner.read_state("m").info->match->desyncs, 0U);

  set_clock(protocol::ClockMode::Paused);
  ASSERT_TRUE(update_until(player, [&] { return player.interruption().has_value(); }));
  EXPECT_EQ(player.interruption(), "the world's clock is paused");
}

TEST_F(MatchClients, ClientsFollowTheServerPastAScheduledBatchThatExceedsALimit) {
  MatchClient player = join(protocol::Role::Player, 1, rules);
  MatchClient spectator = join(protocol::Role::Spectator, 0, rules);
  owner.call("m", parse_json<protocol::ScheduleT>(R"({"tick": 15, )" + crowd_commands(true) + "}"));
  play({&player, &spectator}, 50);
  for (const MatchClient* client : {&player, &spectator}) {
    expect_agreement(*client);
    EXPECT_EQ(client->resynchronisations(), 1U);
  }
  EXPECT_EQ(owner.read_state("m").info->match->desyncs, 0U);
}

TEST_F(MatchClients, AClientWhoseRejoinIsRefusedWhileTheDiskIsFullTriesAgain) {
  const auto limit_files = [&](rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    ASSERT_EQ(prlimit(server.process.id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  owner.call("m", protocol::EndMatchT{});
  owner.call("m", parse_json<protocol::StartRecordingT>(R"({"name": "m"})"));
  owner.call("m", protocol::StartMatchT{});
  MatchClient spectator = join(protocol::Role::Spectator, 0, rules);
  // The refusal of this batch makes the client rejoin, but it learns that only after the stall.
  owner.call("m", parse_json<protocol::ScheduleT>(R"({"tick": 1, )" + crowd_commands(true) + "}"));
  play({}, 3);
  limit_files(1);
  EXPECT_THROW(play({}, 3), Error);
  int frames = 0;
  update_until(spectator, [&] { return ++frames > 10; });
  EXPECT_THAT(spectator.interruption().value_or(""), testing::HasSubstr("can be written"));
  EXPECT_EQ(spectator.resynchronisations(), 0U);

  limit_files(RLIM_INFINITY);
  play({&spectator}, 20);
  EXPECT_FALSE(spectator.interruption());
  EXPECT_EQ(spectator.resynchronisations(), 1U);
  expect_agreement(spectator);
}

TEST_F(MatchClients, AClientFollowsTheServerWhenARevokedPlayersInputsAreWithdrawn) {
  MatchClient player = join(protocol::Role::Player, 1, rules);
  Client revoked(server.address, {.token = owner.invite("m", protocol::Role::Player, 2)});
  revoked.call("m", protocol::EnterMatchT{});
  protocol::SendInputT input;
  for (std::uint8_t tick = 0; tick < 100; ++tick) {
    input.held = {tick, 90};
    revoked.call("m", input);
  }
  play({&player}, 10);
  owner.call("m", parse_json<protocol::RevokeT>(R"({"role": "player", "player": 2})"));
  play({&player}, 10);
  MatchClient successor = join(protocol::Role::Player, 2, rules);
  play({&player, &successor}, 20);
  expect_agreement(player);
  EXPECT_THAT(player.world().confirmed().players().back().held, testing::IsEmpty());
  EXPECT_EQ(player.resynchronisations(), 1U);
  EXPECT_EQ(owner.read_state("m").info->match->desyncs, 0U);
}

}  // namespace
}  // namespace reprise
