// The life of a pass: its share of the connections, its end, and how it is stored.

#include <list>

#include "platform/secrets/secrets.hpp"
#include "server/support/match_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::Not;

bool admits(Host& host, const std::string& token) {
  return LocalClient(host, LocalClient::WithoutHandshake{})
             .greet(R"("token": )" + quote_json(token)) == "Welcome";
}

std::string revoking(const std::string& role, Id player) {
  return R"("revoke": {"role": ")" + role + R"(", "player": )" + std::to_string(player) + "}";
}

protocol::PassT invite_for(LocalClient& client, const std::string& role, int lifetime_s) {
  return *client
              .ask(R"("invite": {"player": 1, "role": ")" + role + R"(", "lifetime_s": )" +
                   std::to_string(lifetime_s) + "}")
              .outcome.AsPass();
}

struct RecordedWorld : testing::Test, RestartableServer {
  RecordedWorld() { client->info(R"("create_world": {"recording": "r"})"); }

  std::string stored_text() {
    const Bytes bytes = disk.content("data/worlds/w.json");
    return {bytes.begin(), bytes.end()};
  }
  void restart_with_key(const std::string& key) {
    options.sealing_key = key;
    restart();
  }
};

using PassLives = RecordedWorld;
using StoredPasses = RecordedWorld;

TEST(FullServers, AdmitTheirTokenAndAPassThatHasLessThanItsShare) {
  LocalServer server({.connections = 9, .pass_connections = 4});
  server.client.create("{}");
  const std::string greedy = server.client.invite("spectator", 1);
  const std::string other = server.client.invite("spectator", 2);
  std::list<LocalClient> guests;
  for (int i = 0; i < 8; ++i) guests.emplace_back(server.host, i < 4 ? greedy : other);

  LocalClient backend(server.host);
  const LocalClient player(server.host, backend.invite("player"));
  int evicted = 0;
  for (LocalClient& guest : guests) {
    for (const auto& reply : guest.take_replies()) {
      EXPECT_THAT(message_of(reply), HasSubstr("--max-connections"));
      ++evicted;
    }
  }
  EXPECT_EQ(evicted, 1);
  EXPECT_FALSE(admits(server.host, greedy) || admits(server.host, other));

  backend.ask(revoking("spectator", 1));
  EXPECT_TRUE(admits(server.host, backend.invite("spectator", 3)));
}

TEST_F(PassLives, EndWithEveryOwnersPassThatHasSeenThem) {
  const std::string first = client->invite("owner", 1);
  const std::string unseen = client->invite("player", 7);
  const std::string seen = client->invite("player", 8);
  const std::string second = LocalClient(*host, first).invite("owner", 2);
  const std::string grandchild = LocalClient(*host, second).invite("spectator", 3);
  EXPECT_EQ(LocalClient(*host, second).invite("player", 8), seen);
  restart();

  {
    // This request is on its way to the world when the pass is revoked.
    LocalClient owner(*host, first);
    client->session.receive(request_frame(2, "w", revoking("owner", 1)));
    client->session.run();
    owner.session.receive(request_frame(2, "w", R"("invite": {"role": "owner", "player": 9})"));
    owner.session.run();
    executor.run_all();
    EXPECT_EQ(verdict(owner.take_replies().at(0)), "Denied");
  }
  for (int run = 0; run < 2; ++run, restart()) {
    for (const std::string& token : {first, second, grandchild, seen}) {
      EXPECT_FALSE(admits(*host, token));
    }
    EXPECT_TRUE(admits(*host, unseen));
  }
}

TEST_F(PassLives, EndAtTheirExpiryWhichOnlySomeoneElseCanPutOff) {
  const protocol::PassT pass = invite_for(*client, "owner", 100);
  executor.pass(90s);
  EXPECT_EQ(invite_for(*client, "owner", 100).token, pass.token);
  restart();
  LocalClient owner(*host, pass.token);
  EXPECT_EQ(verdict(owner.ask(R"("invite": {"role": "owner", "player": 1, "lifetime_s": 999})")),
            "Denied invite.lifetime_s");
  EXPECT_EQ(invite_for(owner, "player", 999).expires_at, pass.expires_at.value() + 90);
  const std::string child = owner.invite("owner", 2);
  {
    LocalClient helper(*host, child);
    EXPECT_EQ(invite_for(helper, "owner", 999).expires_at, pass.expires_at.value() + 90);
  }

  executor.pass(100s);
  EXPECT_TRUE(admits(*host, child));
  executor.pass(1001ms);
  EXPECT_THAT(message_of(owner.take_replies().at(0)), HasSubstr("expired"));
  EXPECT_FALSE(admits(*host, pass.token) || admits(*host, child));
}

TEST_F(PassLives, EndInTheMiddleOfTheirOwnLongStep) {
  LocalClient owner(*host, client->invite("owner"));
  owner.session.receive(request_frame(2, "w", R"("step": {"ticks": 1000})"));
  owner.run_one_slice();
  executor.time_per_look = 1ms;
  client->ask(revoking("owner", 1));
  EXPECT_LT(owner.exchange({}).at(0).outcome.AsFailure()->partial->tick, 10U);
}

TEST_F(PassLives, EndWhileTheServerIsDown) {
  const std::string token = invite_for(*client, "player", 10).token;
  kill();
  executor.time += 1min;
  start();
  EXPECT_FALSE(admits(*host, token));
}

TEST_F(StoredPasses, AreNotInTheClearAndStillComeBackTheSame) {
  if (!hash_secret("")) GTEST_SKIP() << "this build has no OpenSSL";
  const std::string old_token = "w:0123456789abcdef0123456789abcdef";
  const std::string old_file = R"({"format_version": 1, "recording": "r", "series": "r", "passes":
    [{"role": "player", "player": 4, "token": ")" +
                               old_token + R"("}]})";
  kill();
  disk.put("data/worlds/w.json", Bytes(old_file.begin(), old_file.end()));
  start();
  const std::string token = client->invite("player", 5);
  const std::string without_key = stored_text();

  restart_with_key("first key");
  EXPECT_NE(stored_text(), without_key);
  restart_with_key("first key");
  for (const auto& [player, given] : {std::pair(Id{4}, old_token), std::pair(Id{5}, token)}) {
    EXPECT_THAT(stored_text() + without_key, Not(HasSubstr(given.substr(2, 12))));
    EXPECT_TRUE(admits(*host, given));
    EXPECT_EQ(client->invite("player", player), given);
  }

  // Without the key the file does not give the token, so the pass gets a second.
  restart_with_key("second key");
  const std::string renewed = client->invite("player", 5);
  EXPECT_NE(renewed, token);
  EXPECT_TRUE(admits(*host, token) && admits(*host, renewed));
  client->ask(revoking("player", 5));
  EXPECT_FALSE(admits(*host, token) || admits(*host, renewed));
}

TEST(FullDisks, LetTheOwnerRevokePauseAndEndAMatchAndWriteThatLater) {
  MatchServer server("real_time");
  const std::string token = server.pass_for(1);
  server.fill_disk();
  server.executor.pass(100ms);
  EXPECT_EQ(verdict(server.client->ask(revoking("player", 1))), "Done");
  EXPECT_FALSE(admits(*server.host, token));
  server.client->info(R"("set_clock": {"mode": "paused"})");
  EXPECT_FALSE(server.client->info(R"("end_match": {})").match);

  server.disk.heal();
  server.executor.pass(2s);
  server.restart();
  EXPECT_FALSE(admits(*server.host, token));
  EXPECT_EQ(server.info().clock, protocol::ClockMode::Paused);
  EXPECT_FALSE(server.info().match);
}

TEST(RevokedPasses, LeaveNothingThatTheySentAhead) {
  const auto digest_after = [](const std::string& role, int inputs, bool revokes) {
    MatchServer server("by_request");
    server.client->ask(R"("enter_match": {"player": 1})");
    LocalClient sender(*server.host, server.client->invite(role));
    for (int i = 0; i < inputs; ++i) {
      EXPECT_EQ(verdict(sender.ask(R"("send_input": {"player": 1, "held": [)" +
                                   std::to_string(1 + i % 9) + "]}")),
                "InputReceipt");
      sender.ask(R"("schedule": {"tick": )" + std::to_string(i) +
                 R"(, "commands": [{"apply_impulse": {"body": 2, "impulse": [0, 0, 9]}}]})");
    }
    if (revokes) server.client->ask(revoking(role, 1));
    server.client->step(R"({"ticks": 150})");
    server.client->info(R"("end_match": {})");
    return server.client->digest();
  };
  for (const std::string role : {"player", "owner"}) {
    const std::uint64_t idle = digest_after(role, 0, true);
    EXPECT_EQ(digest_after(role, 100, true), idle) << role;
    EXPECT_NE(digest_after(role, 100, false), idle) << role;
  }
}

}  // namespace
}  // namespace reprise
