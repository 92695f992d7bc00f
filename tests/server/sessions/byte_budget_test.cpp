// The budgets of bytes: for a pass, for a world and for the server.

#include <list>

#include "server/support/local_client.hpp"

namespace reprise {
namespace {

using ::testing::HasSubstr;

constexpr std::uint64_t mebibyte = 1 << 20;
/// What each connection may hold beyond any budget.
constexpr std::uint64_t slack_bytes = 2 * limits::max_exempt_frame_bytes;

/// Each of these limits lets a spectator hold about 3 MiB.
const std::vector<std::pair<std::string, ServerLimits>> tight_limits = {
    {"--max-pass-bytes", {.pass_bytes = 3 * mebibyte}},
    {"--max-world-bytes", {.world_bytes = 8 * mebibyte}},
    {"--max-server-bytes", {.server_bytes = 8 * mebibyte}}};

std::uint64_t budgeted(const LocalServer& server) { return server.host.metrics().budgeted->used(); }

/// Sends a request, and leaves its reply unread.
void ask_without_reading(LocalClient& client, FakeExecutor& executor, const WireBytes& frame) {
  client.session.receive(frame);
  while (client.session.run() == Session::Need::Worker && executor.run_one()) continue;
}

std::string crates(int count) {
  std::string scene = R"({"settings": {"sleep": false}, "bodies": [)";
  for (int id = 1; id <= count; ++id) {
    scene += R"({"id": )" + std::to_string(id) + R"(, "position": [)" + std::to_string(3 * id) +
             R"(, 0, 0], "shapes": [{"box": {"half_extents": [1, 1, 1]}}]},)";
  }
  return scene + "]}";
}

TEST(ByteBudgets, HoldALargeReplyOnceForAllWhoAskAndHandItOutInPieces) {
  LocalServer server;
  server.client.ask_with(rough_ground(513));
  const std::string token = server.client.invite("spectator");
  std::list<LocalClient> guests;
  std::vector<Bytes> snapshots;
  for (std::uint64_t id = 1; id <= 10; ++id) {
    ask_without_reading(guests.emplace_back(server.host, token), server.executor,
                        request_frame(id, "w", R"("save_snapshot": {})"));
    snapshots.push_back(server.client.snapshot());
    server.client.step("{}");
  }
  ASSERT_GT(snapshots[0].size(), mebibyte);
  EXPECT_LT(budgeted(server), 3 * snapshots[0].size());

  EXPECT_LT(guests.front().session.take_output().size(), mebibyte / 8);
  guests.pop_front();
  std::uint64_t id = 1;
  for (LocalClient& guest : guests) {
    const protocol::ReplyT reply = std::move(guest.take_replies().at(0));
    EXPECT_EQ(reply.outcome.AsSavedSnapshot()->bytes, snapshots.at(id));
    EXPECT_EQ(reply.id, ++id);
  }
  guests.clear();
  server.executor.run_all();
  EXPECT_LT(budgeted(server), slack_bytes);
}

TEST(ByteBudgets, RefuseByNameWhatGuestsLeaveUnreadOrUnfinishedAndLetOthersWork) {
  protocol::RequestT wide_subscription;
  wide_subscription.id = 2;
  wide_subscription.world = "w";
  protocol::SubscribeT subscribe;
  for (Id id = 1; id <= 30'000; ++id) subscribe.bodies.push_back(id);
  wide_subscription.operation.Set(std::move(subscribe));
  const std::vector<WireBytes> greeds = {request_frame(2, "w", R"("save_snapshot": {})"),
                                         request_frame(2, "w", R"("read_state": {})"),
                                         request_frame(2, "w", R"("join_match": {})"),
                                         request_frame(2, "w", R"("subscribe": {})"),
                                         frame_of(wide_subscription),
                                         size_prefix(mebibyte) + WireBytes(200'000)};
  const std::string scene = crates(2000);

  for (const auto& [flag, allowed] : tight_limits) {
    LocalServer server(allowed);
    server.client.create(scene);
    const std::string token = server.client.invite("spectator");
    for (std::size_t kind = 0; kind < greeds.size(); ++kind) {
      SCOPED_TRACE(flag + " " + std::to_string(kind));
      std::list<LocalClient> guests;
      for (int i = 0; i < 24; ++i) {
        // Each reply is of another tick, and so shares nothing.
        server.client.step(R"({"with_bodies": false})");
        if (kind == 2) server.client.info(R"("start_match": {})");
        ask_without_reading(guests.emplace_back(server.host, token), server.executor, greeds[kind]);
        if (kind == 2) server.client.info(R"("end_match": {})");
      }
      // A pass may go over by its last reply.
      EXPECT_LT(server.host.budgets().buffers->used(), 4 * mebibyte + 24 * slack_bytes);
      EXPECT_EQ(verdict(server.client.ask(R"("read_state": {})")), "WorldState");
      EXPECT_EQ(LocalClient(server.host, server.client.invite("player")).read().bodies.size(),
                2000U);

      std::string told;
      for (const auto& reply : guests.back().take_replies()) told += message_of(reply);
      for (const auto& push : guests.back().pushes) {
        if (const auto* notice = push.outcome.AsNotice()) told += notice->message;
      }
      EXPECT_THAT(told, HasSubstr(flag));
      guests.clear();
      server.executor.run_all();
      EXPECT_LT(budgeted(server), slack_bytes);
    }
  }
}

TEST(ByteBudgets, StopReadingFromAGuestWhoseRequestsPileUp) {
  LocalServer server({.pass_bytes = mebibyte / 4});
  server.client.create("{}");
  LocalClient guest(server.host, server.client.invite("spectator"));
  const WireBytes frame = request_frame(2, "w", R"("read_state": {})");
  std::size_t sent = 0;
  for (; guest.session.has_room_for_input(); ++sent) {
    guest.session.receive(frame);
    guest.session.run();
  }
  EXPECT_LT(budgeted(server), mebibyte / 4 + slack_bytes);
  std::size_t answered = 0;
  while (answered < sent && !guest.session.has_ended()) answered += guest.exchange({}).size();
  EXPECT_EQ(answered, sent);
}

TEST(ByteBudgets, ShortenAHistoryAndRefuseWhatCannotBeDropped) {
  for (const auto& [flag, allowed] : std::span(tight_limits).subspan(1)) {
    SCOPED_TRACE(flag);
    LocalServer server(allowed);
    LocalClient& owner = server.client;
    owner.create(crates(500));
    owner.info(R"("set_history": {"ticks": 600})");
    owner.step(R"({"ticks": 200})");
    const protocol::WorldInfoT info = *owner.read().info;
    EXPECT_LE(info.budgeted_bytes, 3 * mebibyte);
    EXPECT_GT(info.budgeted_bytes, 2 * mebibyte);
    EXPECT_EQ(owner.read(R"({"at_tick": )" + std::to_string(info.oldest_tick) + "}").info->tick,
              info.oldest_tick);
    EXPECT_THAT(message_of(owner.ask(R"("read_state": {"at_tick": 1})")), HasSubstr(flag));

    owner.info(R"("set_history": {"ticks": 600, "confirm_on_request": true})");
    EXPECT_THAT(message_of(owner.ask(R"("step": {"ticks": 200})")), HasSubstr(flag));
    owner.info(R"("confirm": {"tick": )" + std::to_string(owner.read().info->tick) + "}");
    owner.step(R"({"ticks": 2})");

    owner.info(R"("set_history": {"ticks": 0})");
    std::string answer = "WorldInfo";
    for (int i = 0; answer == "WorldInfo"; ++i) {
      answer = message_of(owner.ask(R"("save_state": {"name": "s)" + std::to_string(i) + R"("})"));
    }
    EXPECT_THAT(answer, HasSubstr(flag));
    EXPECT_LE(owner.read().info->budgeted_bytes, 4 * mebibyte);
    owner.info(R"("destroy_world": {})");
    server.executor.run_all();
    EXPECT_LT(budgeted(server), slack_bytes);
  }
}

TEST(ByteBudgets, MakeAMatchConfirmSoonerAndNeverFailItsTick) {
  for (const auto& [flag, allowed] : std::span(tight_limits).subspan(1)) {
    LocalServer server(allowed);
    LocalClient& owner = server.client;
    for (const auto& [name, count] : {std::pair("w", 2000), std::pair("small", 2)}) {
      owner.create(crates(count), name);
      owner.info(R"("start_match": {})", name);
      owner.ask(R"("enter_match": {"player": 1})", name);
    }
    EXPECT_GT(owner.step(R"({"ticks": 40})").confirmed_tick, 20U) << flag;
    EXPECT_LT(owner.read().info->budgeted_bytes, 6 * mebibyte) << flag;
    EXPECT_EQ(owner.step(R"({"ticks": 40})", "small").confirmed_tick, 20U) << flag;
  }
}

TEST(ByteBudgets, MakeAnIdleHistoryGiveWayToAnotherWorlds) {
  LocalServer server({.server_bytes = 16 * mebibyte});
  LocalClient& owner = server.client;
  for (const std::string name : {"idle", "w"}) {
    owner.create(crates(500), name);
    owner.info(R"("set_history": {"ticks": 600})", name);
    for (int i = 0; i < 5; ++i) {
      owner.step(R"({"ticks": 30})", name);
      server.executor.pass(std::chrono::seconds(1));
    }
  }
  for (const std::string name : {"idle", "w"}) {
    EXPECT_NEAR(static_cast<double>(owner.read("{}", name).info->budgeted_bytes) / mebibyte, 3,
                0.5);
  }
}

}  // namespace
}  // namespace reprise
