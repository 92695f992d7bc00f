// MatchClient against scripted servers that send it on, or refuse it.

#include <gmock/gmock.h>

#include <list>

#include "clients/cpp/match_joining.hpp"
#include "clients/scripted_server.hpp"
#include "reprise/limits.hpp"
#include "reprise/match.hpp"
#include "support/refusal.hpp"

namespace reprise {
namespace {

using testing::HasSubstr;

template <class Outcome>
WireBytes packed_reply(std::uint64_t id, Outcome outcome) {
  protocol::ReplyT reply;
  reply.id = id;
  reply.outcome.Set(std::move(outcome));
  const flatbuffers::DetachedBuffer frame = pack_frame(reply);
  return {frame.data(), frame.data() + frame.size()};
}

WireBytes moved_failure(std::uint64_t id, const std::string& address) {
  return reply_frame(id, R"("failure": {"code": "not_found", "moved_to": ")" + address + "\"}");
}

/// Gives the welcomes, and plays no part otherwise.
struct ScriptedMatch {
  World world;
  Match match{world};
};

MatchClientOptions with_version(const std::string& version) {
  return {.session = {.rules = declare_rules([](RulesTick&) {}, {"game", version})}};
}

/// Returns the first error that `update` throws before the condition holds, or else "accepted".
std::string update_client_until(MatchClient& client, const std::function<bool()>& condition) {
  return refusal_text([&] {
    for (int tries = 0; tries < 60'000 && !condition(); ++tries) {
      client.update();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });
}

TEST(Following, AMoveKeepsTheEncryptionAndNeverLeadsToALocalSocket) {
  using detail::address_after_move;
  EXPECT_EQ(address_after_move("a:1", "b:2"), "b:2");
  EXPECT_EQ(address_after_move("tls://a:1", "b:2"), "tls://b:2");
  EXPECT_EQ(address_after_move("tls://a:1", "ws://[::1]:2/"), "tls://[::1]:2");
  EXPECT_EQ(address_after_move("a:1", "wss://b"), "tls://b:443");
  EXPECT_EQ(address_after_move("unix:/a", "unix:/b"), "unix:/b");
  for (const char* address : {"unix:b", "wss://b/game/7", "http://b:2", "://b:2"})
    EXPECT_EQ(refused_field([&] { address_after_move("a:1", address); }), "moved_to") << address;
}

TEST(Following, AClientIsSentOnOnlySoManyTimes) {
  for (const std::uint32_t moves : {limits::max_followed_moves, limits::max_followed_moves + 1}) {
    const bool is_found = moves == limits::max_followed_moves;
    std::list<ScriptedServer> servers;
    // The last address of the longer chain is never tried.
    std::string address = "127.0.0.1:0";
    if (is_found) {
      const WireBytes welcome = packed_reply(2, ScriptedMatch().match.connect(1));
      address = servers.emplace_back(answering({welcome})).address;
    }
    for (std::uint32_t move = 0; move < moves; ++move)
      address = servers.emplace_back(answering({moved_failure(2, address)})).address;
    const std::string outcome = refusal_text(
        [&] { EXPECT_EQ(MatchClient(address, "m", {}).address(), servers.front().address); });
    EXPECT_THAT(outcome, HasSubstr(is_found ? "accepted" : "not found after 8 moves"));
  }
}

TEST(Following, AClientKeepsTryingWhileTheOtherServerHoldsTheMatch) {
  ScriptedMatch host;
  const WireBytes welcome = packed_reply(2, host.match.connect(1));
  const WireBytes held = reply_frame(2, R"("failure": {"code": "in_use", "message": "held"})");
  const ScriptedServer second({[](RawSocket&) {}, answering({held}), answering({welcome})});
  const ScriptedServer first(answering({welcome, moved_failure(3, second.address)}));
  MatchClient client(first.address, "m", {});
  EXPECT_EQ(update_client_until(client, [&] { return client.is_moving(); }), "accepted");
  EXPECT_EQ(client.interruption(), "the match is moving to " + second.address);
  EXPECT_EQ(update_client_until(client, [&] { return !client.is_moving(); }), "accepted");
  EXPECT_EQ(client.address(), second.address);
  EXPECT_FALSE(client.interruption() || client.ending());
}

TEST(Following, AClientGivesUpOnAServerThatStaysAwayAndSaysSoFromThenOn) {
  // The socket is bound but does not listen, so the port stays this test's and refuses.
  const int absent = socket(AF_INET, SOCK_STREAM, 0);
  const RawSocket closer(absent);
  const WireBytes welcome = packed_reply(2, ScriptedMatch().match.connect(1));
  const ScriptedServer first(answering({welcome, moved_failure(3, bind_to_free_port(absent))}));
  MatchClient client(first.address, "m", {.connection = {.timeout = std::chrono::seconds(1)}});
  for (int calls = 0; calls < 2; ++calls)
    EXPECT_THAT(update_client_until(client, [] { return false; }), HasSubstr("cannot connect"));
}

TEST(Following, OtherRulesInTheWelcomeOfARejoinAreRefusedOnceAndEndTheClient) {
  ScriptedMatch host;
  host.match.schedule(5, 1, 1, protocol::BatchT{});
  protocol::MatchWelcomeT welcome = host.match.connect(1);
  const WireBytes first_welcome = packed_reply(2, welcome);
  host.match.unschedule(5, 1, 1);
  protocol::MatchMessagesT call_to_rejoin;
  call_to_rejoin.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes =
      host.match.messages_for(welcome.peer).at(0);
  welcome.rules = std::make_unique<protocol::RulesIdentityT>();
  welcome.rules->name = "game";
  welcome.rules->version = "2";
  int joins = 0;
  {
    const ScriptedServer server([&](RawSocket& peer) {
      reprise::welcome(peer);
      while (const auto frame = peer.next_frame()) {
        const auto& request = check_message<protocol::Request>(*frame);
        if (request.operation_as_JoinMatch() == nullptr) {
          peer.send(packed_reply(request.id(), protocol::DoneT{}));
        } else if (++joins == 1) {
          peer.send(first_welcome + packed_reply(2, call_to_rejoin));
        } else {
          peer.send(packed_reply(request.id(), welcome));
        }
      }
    });
    MatchClient client(server.address, "m", with_version("1"));
    const auto names_both = testing::AllOf(HasSubstr("version \"1\""), HasSubstr("version \"2\""));
    EXPECT_THAT(update_client_until(client, [] { return false; }), names_both);
    EXPECT_THAT(client.ending().value_or(""), names_both);
    int frames = 0;
    EXPECT_EQ(update_client_until(client, [&] { return ++frames > 20; }), "accepted");
  }
  EXPECT_EQ(joins, 2);
}

}  // namespace
}  // namespace reprise
