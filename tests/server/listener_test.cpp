// Limits of time and number, on loopback sockets, with the limits made small.

#include "listener.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "raw_socket.hpp"
#include "reprise/client.hpp"
#include "scratch_folder.hpp"
#include "worker_pool.hpp"

namespace reprise {
namespace {

constexpr std::chrono::milliseconds short_time{30};

class ListeningThread {
 public:
  explicit ListeningThread(const ServerLimits& allowed)
      : host_({.data_folder = scratch_ / "data", .limits = allowed}, pool_) {}
  ~ListeningThread() {
    listener_.stop();
    thread_.join();
    pool_.stop();
  }

  std::string address() const { return format_address(listener_.address()); }

 private:
  ScratchFolder scratch_;
  WorkerPool pool_{2};
  Host host_;
  Listener listener_{host_, {"127.0.0.1", 0}};
  std::thread thread_{[this] { listener_.run(); }};
};

TEST(Listeners, CloseAConnectionThatDoesNotShakeHands) {
  const ListeningThread server({.handshake_time = short_time});
  RawSocket silent(server.address());
  EXPECT_EQ(silent.next_verdict(), "LimitExceeded");
  EXPECT_EQ(silent.next_verdict(), "closed");
}

TEST(Listeners, CloseAHalfSentFrameButNotAnIdleConnection) {
  const ListeningThread server({.frame_time = short_time});
  Client idle(server.address());
  RawSocket halting(server.address());
  halting.send(opening_bytes() + size_prefix(200'000'000) + WireBytes(10));
  EXPECT_EQ(halting.next_verdict(), "Welcome");
  EXPECT_EQ(halting.next_verdict(), "LimitExceeded");
  EXPECT_EQ(halting.next_verdict(), "closed");
  EXPECT_TRUE(idle.list_worlds().worlds.empty());
}

TEST(Listeners, TellAClientOverTheLimitWhyAndFreeThePlaceOfOneThatLingers) {
  const ListeningThread server({.connections = 1, .closing_time = short_time});
  RawSocket first(server.address());
  first.send(opening_bytes());
  ASSERT_EQ(first.next_verdict(), "Welcome");
  RawSocket second(server.address());
  EXPECT_EQ(second.next_verdict(), "LimitExceeded");

  // Neither hangs up, so only the time limit can free the place.
  first.send(size_prefix(0));
  std::string outcome;
  for (int attempt = 0; attempt < 1000 && outcome != "Welcome"; ++attempt) {
    std::this_thread::sleep_for(short_time);
    RawSocket next(server.address());
    next.send(opening_bytes());
    outcome = next.next_verdict();
  }
  EXPECT_EQ(outcome, "Welcome");
}

TEST(Listeners, SeeAClientLeaveBehindMoreRequestsThanTheSocketsHold) {
  const ListeningThread server({});
  Client other(server.address());
  other.create_world("w", restless_scene());
  {
    RawSocket leaving(server.address());
    leaving.send(opening_bytes() + request_frame(2, "w", R"("step": {"ticks": 1000000})"));
    ASSERT_EQ(leaving.next_verdict(), "Welcome");
    protocol::RequestT request;
    request.id = 3;
    request.world = std::string(limits::max_backlog_bytes, 'w');
    const WireBytes waiting = frame_of(request);
    for (int i = 0; i < 16; ++i) leaving.send(waiting);
  }
  EXPECT_LT(other.step("w", 0).tick, 1'000'000U);
}

TEST(Listeners, HoldBackAClientThatDoesNotReadAndServeOthers) {
  const ListeningThread server({});
  Client other(server.address());
  other.create_world("w", ball_scene);

  // Each pair's replies are about 0.5 MB: in all, far more than the sockets' buffers hold.
  std::string ids = "2";
  for (int i = 0; i < 4000; ++i) ids += ",2";
  const WireBytes pair = request_frame(2, "w", R"("read_state": {"bodies": [)" + ids + "]}") +
                         request_frame(3, "w", R"("step": {})");
  constexpr std::uint64_t pairs = 100;
  RawSocket stalled(server.address());
  std::thread sender([&] {
    stalled.send(opening_bytes());
    for (std::uint64_t i = 0; i < pairs; ++i) stalled.send(pair);
  });

  // Each of these round trips gives the stalled client a slice, if it may have one.
  while (other.step("w", 0).tick == 0) std::this_thread::yield();
  for (std::uint64_t i = 0; i < 10 * pairs; ++i) other.step("w", 0);
  EXPECT_LT(other.step("w", 0).tick, pairs);

  for (std::uint64_t i = 0; i < 1 + 2 * pairs; ++i) EXPECT_TRUE(stalled.next_frame());
  sender.join();
  EXPECT_EQ(other.step("w", 0).tick, pairs);
}

}  // namespace
}  // namespace reprise
