// The budgets of work: for one query, for a request, for a connection and for a pass.

#include <list>

#include "server/support/local_client.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

const std::string wide_cast = R"({"cast_shape": {"translation": [0, -30, 0], "shape":
  {"position": [128, 0, 128], "box": {"half_extents": [128, 9, 128]}}}})";
const std::string short_ray = R"({"cast_ray": {"origin": [9, 9, 9], "translation": [3, -20, 2]}})";

std::string asking(const std::string& query, std::size_t count, const std::string& first = "") {
  std::string step = R"("step": {"ticks": 0, "queries": [)" + first;
  for (std::size_t i = 0; i < count; ++i) step += query + ",";
  return step + "]}";
}

using Queries = EmptyHostTest;

TEST_F(Queries, OfAGuestAreLimitedByTheirWorkAndNotByTheirNumber) {
  client.ask_with(rough_ground(257));
  LocalClient guest(host, client.invite("spectator"));
  EXPECT_EQ(verdict(guest.ask(asking(short_ray, limits::max_brief_queries))), "StepResult");

  const auto reply = guest.ask(asking(wide_cast, 1000, short_ray + ","));
  EXPECT_EQ(verdict(reply), "LimitExceeded step.queries[1]");
  EXPECT_THAT(message_of(reply), HasSubstr("--max-guest-query-work"));
  EXPECT_EQ(reply.outcome.AsFailure()->partial->query_results.size(), 1U);
  EXPECT_EQ(verdict(client.ask(asking(wide_cast, 1))), "StepResult");
}

TEST_F(Queries, OfAnOwnerAreEachLimited) {
  LocalServer server({.query_work = 1000});
  server.client.ask_with(rough_ground(257));
  EXPECT_EQ(verdict(server.client.ask(asking(short_ray, 2000))), "StepResult");
  EXPECT_THAT(message_of(server.client.ask(asking(wide_cast, 1))), HasSubstr("--max-query-work"));
}

TEST_F(Queries, EndWhenTheirClientHasGone) {
  client.create(ball_scene);
  LocalClient leaver(host);
  leaver.session.receive(request_frame(2, "w", asking(short_ray, 3000)));
  for (int slice = 0; slice < 4; ++slice) leaver.run_one_slice();
  leaver.session.end_of_input();
  EXPECT_LT(leaver.exchange({}).at(0).outcome.AsFailure()->partial->query_results.size(), 10U);
}

/// A world in which each piece of work for a guest costs a millisecond.
struct WorkBudgets : BallWorldTest {
  /// Has all the clients ask again as soon as they are answered, and returns how often each was.
  std::vector<int> answers_in(Duration time, std::list<LocalClient>& clients,
                              const std::string& operation = R"("read_state": {})") {
    std::vector<int> answers(clients.size());
    for (const Time end = executor.time + time; executor.time < end; executor.pass(1ms)) {
      auto count = answers.begin();
      for (LocalClient& guest : clients) {
        *count++ += static_cast<int>(guest.take_replies().size());
        if (guest.need != Session::Need::Input) continue;
        guest.session.receive(request_frame(2, "w", operation));
        guest.session.run();
      }
    }
    return answers;
  }

  std::list<LocalClient> connect(const std::string& token, int count) {
    std::list<LocalClient> clients;
    for (int i = 0; i < count; ++i) clients.emplace_back(host, token);
    return clients;
  }
};

TEST_F(WorkBudgets, HoldAConnectionAndAPassToTheirShareAndNoOneElse) {
  for (const int connections : {1, 8}) {
    std::list<LocalClient> clients =
        connect(client.invite("spectator", Id(connections)), connections);
    const std::string other_pass = client.invite("player", Id(connections));
    executor.cpu_per_look = 1ms;
    const Duration before = executor.used_time;
    const std::vector<int> answers = answers_in(2s, clients);
    // A second's worth is saved up at the start. Measuring takes two looks, of which one is
    // charged.
    const auto share = connections == 1 ? limits::max_guest_work_ms : limits::max_pass_work_ms;
    EXPECT_NEAR(static_cast<double>((executor.used_time - before) / 2ms), 3.0 * share, 0.2 * share);
    EXPECT_GT(*std::ranges::min_element(answers), 0);

    const Time asked = executor.time;
    LocalClient(host, other_pass).read();
    client.read();
    EXPECT_EQ(executor.time, asked);
    executor.cpu_per_look = {};
  }
  EXPECT_GT(host.metrics().throttled_requests, 0U);
}

TEST_F(WorkBudgets, LetReadsOfTheWholeWorldDelayFewTicksAndNoOtherRequest) {
  client.info(R"("start_match": {})");
  client.info(R"("set_clock": {"mode": "real_time"})");
  Id number = 0;
  for (const std::string read : {"save_snapshot", "read_state", "join_match", "subscribe"}) {
    const std::string token = client.invite("spectator", ++number);
    LocalClient greedy(host, token), modest(host, token);
    int reads = 0;
    for (int i = 0; i < 20; ++i) {
      greedy.session.receive(request_frame(2, "w", '"' + read + R"(": {})"));
      greedy.session.run();
      executor.cpu_per_look = 45ms;
      executor.run_all();
      executor.cpu_per_look = {};
      executor.pass(900ms);
      const std::size_t replies = greedy.take_replies().size();
      const auto is_complete = [](const protocol::ReplyT& push) {
        return push.outcome.AsUpdate() != nullptr && push.outcome.AsUpdate()->complete;
      };
      const bool has_update = std::ranges::any_of(std::exchange(greedy.pushes, {}), is_complete);
      reads += read == "subscribe" ? has_update : replies > 0;
    }
    // A read that had to wait costs nothing here, so about every other one is charged.
    EXPECT_LT(reads, 16) << read;
    const Time asked = executor.time;
    EXPECT_EQ(verdict(modest.ask(asking(short_ray, 1))), "StepResult");
    EXPECT_EQ(executor.time, asked);
  }
}

TEST_F(WorkBudgets, LetOneSnapshotAnswerAllThatWaitAndLeaveNoneUnansweredByAWorldThatEnds) {
  std::list<LocalClient> clients = connect(client.invite("spectator"), 5);
  const auto ask_all = [&] {
    std::uint64_t id = 1;
    for (LocalClient& guest : clients) {
      guest.session.receive(request_frame(++id, "w", R"("save_snapshot": {})"));
      guest.session.run();
    }
    executor.cpu_per_look = 1h;
    executor.run_all();
  };
  ask_all();
  executor.pass(31s);
  std::uint64_t id = 1;
  for (LocalClient& guest : clients) {
    const protocol::ReplyT reply = std::move(guest.take_replies().at(0));
    EXPECT_EQ(reply.id, ++id);
    EXPECT_EQ(reply.outcome.AsSavedSnapshot()->bytes, client.snapshot());
  }

  executor.cpu_per_look = {};
  ask_all();
  client.info(R"("destroy_world": {})");
  for (LocalClient& guest : clients)
    EXPECT_EQ(verdict(guest.take_replies().at(0)), "NotFound world");
}

TEST_F(WorkBudgets, CoverSubscriptionsWhichAreCoalescedAndStillEndUpToDate) {
  LocalClient watcher(host, client.invite("spectator"));
  watcher.info(R"("subscribe": {"with_tick_hashes": true})");
  executor.cpu_per_look = 1ms;
  const std::uint64_t hash = client.step(R"({"ticks": 600})").hash;
  EXPECT_LT(watcher.take_pushes().size(), 60U);
  executor.pass(10s);
  const auto pushes = watcher.take_pushes();
  ASSERT_EQ(pushes.size(), 1U);
  EXPECT_EQ(pushes[0].outcome.AsUpdate()->hash, hash);
  EXPECT_GT(pushes[0].outcome.AsUpdate()->missed_tick_hashes, 0U);
}

TEST_F(WorkBudgets, KeepAThrottledPlayersLateInputsFromCausingRollbacks) {
  client.info(R"("start_match": {})");
  client.info(R"("set_clock": {"mode": "real_time"})");
  LocalClient player(host, client.invite("player"));
  player.ask(R"("enter_match": {})");
  const auto open_ticks_after = [&](Duration cost) {
    player.session.receive(request_frame(2, "w", R"("send_input": {"held": [1]})"));
    player.session.run();
    executor.cpu_per_look = cost;
    player.exchange({});
    executor.cpu_per_look = {};
    executor.pass(1s);
    const protocol::WorldInfoT info = *client.read().info;
    return info.tick - info.confirmed_tick;
  };
  EXPECT_EQ(open_ticks_after(1ms), 20U);
  EXPECT_EQ(open_ticks_after(600ms), 0U);
}

TEST_F(WorkBudgets, DropARequestThatWaitsOnceItsClientHasGone) {
  std::list<LocalClient> clients = connect(client.invite("spectator"), 2);
  for (LocalClient& guest : clients) {
    guest.session.receive(request_frame(2, "w", R"("read_state": {})"));
    guest.session.run();
  }
  executor.cpu_per_look = 1h;
  executor.run_all();
  executor.cpu_per_look = {};
  EXPECT_TRUE(clients.back().take_replies().empty());
  clients.back().session.end_of_input();
  executor.pass(100ms);
  EXPECT_EQ(verdict(clients.back().take_replies().at(0)), "Io");
}

}  // namespace
}  // namespace reprise
