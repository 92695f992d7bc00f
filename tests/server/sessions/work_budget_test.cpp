// The budgets of work: for one query, for a request, for a connection and for a pass.

#include <list>

#include "server/support/local_client.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

const std::string wide_cast = R"({"cast_shape": {"translation": [0, -30, 0], "shape":
  {"position": [128, 20, 128], "box": {"half_extents": [128, 1, 128]}}}})";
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

TEST_F(WorkBudgets, LetLongReadsDelayFewTicksAndNoOtherRequest) {
  client.info(R"("set_clock": {"mode": "real_time"})");
  const std::string token = client.invite("spectator");
  std::list<LocalClient> greedy = connect(token, 1);
  LocalClient modest(host, token);
  executor.cpu_per_look = 16ms;
  executor.pass(1s);
  // Each would make one tick in 60 late.
  EXPECT_LE(answers_in(2s, greedy, R"("save_snapshot": {})").at(0), 4);
  executor.cpu_per_look = {};
  EXPECT_EQ(verdict(modest.ask(asking(short_ray, 1))), "StepResult");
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
