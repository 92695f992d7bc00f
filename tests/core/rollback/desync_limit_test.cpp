// What peers that claim to differ can make the host hold.
#include <gmock/gmock.h>

#include "core/rollback/pit_game.hpp"
#include "reprise/match.hpp"
#include "rollback/messages.hpp"

namespace reprise::support {
namespace {

using testing::HasSubstr;

class FalseChecks : public testing::Test {
 protected:
  /// Connects a peer that reports a wrong state for the next confirmed tick.
  std::uint64_t add_liar(Id player) {
    const std::uint64_t peer = match.connect(player).peer, tick = world.confirmed_tick() + 1;
    while (world.confirmed_tick() < tick) match.advance();
    match.receive(peer, encode_message(PeerMessage{.peer = peer, .checks = {{tick, 1, 2}}}));
    return peer;
  }
  HostMessage message_for(std::uint64_t peer) const {
    return decode_host_message(match.messages_for(peer).front());
  }
  /// Returns how many of the new peers the host holds a state for. It lets the others rejoin.
  int add_liars(Id first_player, Id count) {
    int waiting = 0;
    for (Id i = 0; i < count; ++i)
      waiting +=
          message_for(add_liar(first_player == 0 ? 0 : first_player + i)).reported == 0 ? 1 : 0;
    return waiting;
  }

  World world = pit_world();
  Match match{world};
};

TEST_F(FalseChecks, FreezeFewStatesAndThoseOfSpectatorsLeaveThePlayersTheirs) {
  const std::uint64_t first = add_liar(0);
  EXPECT_EQ(add_liars(0, 100), 1);
  EXPECT_EQ(add_liars(1, 12), 8);
  EXPECT_EQ(match.statistics().desyncs, 113U);
  const auto reports = match.take_desync_reports();
  ASSERT_EQ(reports.size(), 16U + 4U);
  EXPECT_EQ(reports.back().player, 12U);
  for (const DesyncReport& report : reports) EXPECT_TRUE(report.host_state.empty());
  EXPECT_THAT(describe(reports.back()), HasSubstr("waiting for too many others"));
  match.disconnect(first);
  EXPECT_EQ(add_liars(0, 5), 1);
}

TEST_F(FalseChecks, AStateFarLargerThanTheHostsIsLeftOutOfTheReportAndThePeerMayRejoin) {
  for (const std::uint32_t memory_bytes : {1000U, 30'000U, 1'000'000U}) {
    const std::uint64_t peer = add_liar(0), tick = message_for(peer).wanted_tick;
    World other = World::from_snapshot(world.at(tick).snapshot());
    run_rules(other, [&](RulesTick& rules) { rules.resize_memory(memory_bytes); });
    const Bytes state = other.snapshot_without_geometry();
    match.receive_state(peer, tick, state);
    EXPECT_EQ(message_for(peer).reported, 1U);
    const auto reports = match.take_desync_reports();
    ASSERT_EQ(reports.size(), 1U);
    EXPECT_FALSE(reports[0].host_state.empty());
    EXPECT_EQ(reports[0].peer_state, memory_bytes == 1000 ? state : Bytes{});
    EXPECT_THAT(describe(reports[0]),
                HasSubstr(memory_bytes == 1000 ? "as A" : "limit is 4 times"));
  }
}

}  // namespace
}  // namespace reprise::support
