// Worlds in real time, on a fake clock.

#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;

struct RunningWorld : LocalServer {
  explicit RunningWorld(const std::string& scene = "{}") {
    client.info(R"("create_world": {"clock": {"mode": "real_time"}, "scene": )" + scene + "}");
  }
  protocol::WorldInfoT info() { return *host.list().worlds.at(0); }
};

TEST(Clocks, DoNotDriftAlthoughEveryTimerIsLate) {
  // A period of 1/7 s is no whole number of nanoseconds.
  RunningWorld server(R"({"settings": {"tick_rate": 7}})");
  const Time end = server.executor.time + 10min;
  while (server.executor.time < end) {
    server.executor.run_all();
    server.executor.time += 100ms;
  }
  server.executor.run_all();
  EXPECT_NEAR(static_cast<double>(server.info().tick), 4200, 1);
  EXPECT_EQ(server.info().late_ticks + server.info().dropped_ticks, 0U);
}

TEST(Clocks, PauseStepOnceAndResumeAtAnotherSpeed) {
  RunningWorld server;
  LocalClient& client = server.client;
  server.executor.pass(1005ms);
  EXPECT_EQ(verdict(client.ask(R"("step": {})")), "InUse step.ticks");
  EXPECT_EQ(client.step(R"({"ticks": 0, "commands": [{"create_body": {"id": 1}}]})").tick, 60U);

  client.info(R"("set_clock": {"mode": "paused"})");
  server.executor.pass(5s);
  EXPECT_EQ(client.step("{}").tick, 61U);

  EXPECT_EQ(verdict(client.ask(R"("set_clock": {"mode": "real_time", "speed": 0})")),
            "InvalidValue set_clock.speed");
  EXPECT_EQ(server.info().clock, protocol::ClockMode::Paused);
  client.info(R"("set_clock": {"mode": "real_time", "speed": 0.5})");
  server.executor.pass(2s);
  EXPECT_EQ(server.info().tick, 121U);
}

TEST(Clocks, CatchUpAShortDelayAndSkipALongOneWithANotice) {
  RunningWorld server;
  server.client.info(R"("subscribe": {"every": 1000})");
  server.client.take_pushes();
  server.executor.time += 205ms;
  EXPECT_TRUE(server.client.take_pushes().empty());
  EXPECT_EQ(server.info().tick, 12U);
  EXPECT_EQ(server.info().late_ticks, 11U);

  server.executor.time += 10s;
  EXPECT_THAT(push_kinds_of(server.client.take_pushes()), ::testing::ElementsAre("FellBehind"));
  EXPECT_EQ(server.info().tick, 13U);
  EXPECT_EQ(server.info().dropped_ticks, 599U);
  EXPECT_EQ(server.host.metrics().dropped_ticks, 599U);
  EXPECT_EQ(server.host.metrics().late_ticks, 11U);
}

TEST(Clocks, PauseAndSayWhyWhenATickFails) {
  RunningWorld server(R"({"script": [{"tick": 3, "destroy_body": {"body": 9}}]})");
  server.client.info(R"("subscribe": {})");
  server.executor.pass(1s);
  const auto pushes = server.client.take_pushes();
  ASSERT_THAT(push_kinds_of(pushes), ::testing::ElementsAre("Update", "TickFailed"));
  EXPECT_THAT(pushes.back().outcome.AsNotice()->message, ::testing::HasSubstr("script[0]"));
  EXPECT_EQ(server.info().tick, 3U);
  EXPECT_EQ(server.info().clock, protocol::ClockMode::Paused);
}

TEST(Clocks, LeaveNoTimersBehindWhenChangedOrDestroyed) {
  RunningWorld server;
  for (int i = 0; i < 50; ++i) {
    server.client.info(R"("set_clock": {"speed": )" + std::to_string(1 + i % 2) + "e-3}");
  }
  EXPECT_LE(server.executor.timers.size(), 2U);
  server.client.info(R"("destroy_world": {})");
  server.executor.pass(1min);
  EXPECT_TRUE(server.executor.timers.empty());
  EXPECT_EQ(server.host.metrics().ticks, 0U);
}

}  // namespace
}  // namespace reprise
