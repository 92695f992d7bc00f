// Worlds in real time, on a fake clock.

#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;

struct Clocks : EmptyHostTest {
  void run_world(const std::string& scene = "{}") {
    client.info(R"("create_world": {"clock": {"mode": "real_time"}, "scene": )" + scene + "}");
  }
  protocol::WorldInfoT info() { return *host.list().worlds.at(0); }
};

TEST_F(Clocks, DoNotDriftAlthoughEveryTimerIsLate) {
  // A period of 1/7 s is no whole number of nanoseconds.
  run_world(R"({"settings": {"tick_rate": 7}})");
  const Time end = executor.time + 10min;
  while (executor.time < end) {
    executor.run_all();
    executor.time += 100ms;
  }
  executor.run_all();
  EXPECT_NEAR(static_cast<double>(info().tick), 4200, 1);
  EXPECT_EQ(info().late_ticks + info().dropped_ticks, 0U);
}

TEST_F(Clocks, PauseStepOnceAndResumeAtAnotherSpeed) {
  run_world();
  executor.pass(1005ms);
  EXPECT_EQ(verdict(client.ask(R"("step": {})")), "InUse step.ticks");
  EXPECT_EQ(client.step(R"({"ticks": 0, "commands": [{"create_body": {"id": 1}}]})").tick, 60U);

  client.info(R"("set_clock": {"mode": "paused"})");
  executor.pass(5s);
  EXPECT_EQ(client.step("{}").tick, 61U);

  EXPECT_EQ(verdict(client.ask(R"("set_clock": {"mode": "real_time", "speed": 0})")),
            "InvalidValue set_clock.speed");
  EXPECT_EQ(info().clock, protocol::ClockMode::Paused);
  client.info(R"("set_clock": {"mode": "real_time", "speed": 0.5})");
  executor.pass(2s);
  EXPECT_EQ(info().tick, 121U);
}

TEST_F(Clocks, CatchUpAShortDelayAndSkipALongOneWithANotice) {
  run_world();
  client.info(R"("subscribe": {"every": 1000})");
  client.take_pushes();
  executor.time += 205ms;
  EXPECT_TRUE(client.take_pushes().empty());
  EXPECT_EQ(info().tick, 12U);
  EXPECT_EQ(info().late_ticks, 11U);

  executor.time += 10s;
  EXPECT_THAT(push_kinds_of(client.take_pushes()), ::testing::ElementsAre("FellBehind"));
  EXPECT_EQ(info().tick, 13U);
  EXPECT_EQ(info().dropped_ticks, 599U);
  EXPECT_EQ(host.metrics().dropped_ticks, 599U);
  EXPECT_EQ(host.metrics().late_ticks, 11U);
}

TEST_F(Clocks, PauseAndSayWhyWhenATickFails) {
  run_world(R"({"script": [{"tick": 3, "destroy_body": {"body": 9}}]})");
  client.info(R"("subscribe": {})");
  executor.pass(1s);
  const auto pushes = client.take_pushes();
  ASSERT_THAT(push_kinds_of(pushes), ::testing::ElementsAre("Update", "TickFailed"));
  EXPECT_THAT(pushes.back().outcome.AsNotice()->message, ::testing::HasSubstr("script[0]"));
  EXPECT_EQ(info().tick, 3U);
  EXPECT_EQ(info().clock, protocol::ClockMode::Paused);
}

TEST_F(Clocks, LeaveNoTimersBehindWhenChangedOrDestroyed) {
  run_world();
  for (int i = 0; i < 50; ++i) {
    client.info(R"("set_clock": {"speed": )" + std::to_string(1 + i % 2) + "e-3}");
  }
  EXPECT_LE(executor.timers.size(), 2U);
  client.info(R"("destroy_world": {})");
  executor.pass(1min);
  EXPECT_TRUE(executor.timers.empty());
  EXPECT_EQ(host.metrics().ticks, 0U);
}

}  // namespace
}  // namespace reprise
