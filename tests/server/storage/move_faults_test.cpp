// Moves under faults: one fault at each point of a move, and the seeded simulation of many.
// REPRISE_SEEDS and REPRISE_FIRST_SEED choose the seeds. Only with REPRISE_FULL_GRID is every disk
// operation and task tried, and otherwise every fourth.

#include "server/storage/move_simulation.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;

/// A match that is stepped by request, and so costs nothing while time passes.
struct FaultyMove : MoveScene {
  FaultyMove() : MoveScene(2, [](ServerOptions& options) { options.sync = SyncMode::EveryTick; }) {
    match.create(a, R"("players": [1], "clock": {"mode": "by_request"}, "max_empty_s": 0,
                       "settings": {"deadline_ticks": 2})");
    play(1);
    fleet.ask(a, R"("step": {"ticks": 5})");
  }

  void try_move() {
    const auto asked = SimulatedFleet::send(a, move_to(b));
    fleet.pass(0s);
  }

  /// Ends the fault, and checks that the match is on one server, from which it can still move.
  void check_recovery(FaultCounts& counts) {
    fleet.after_step = [this] { match.check(); };
    mend_network();
    for (FleetServer& server : fleet.servers) {
      server.disk.heal();
      if (!server.host) fleet.start(server);
    }
    fleet.pass(12s);
    require(match.runner() != nullptr, "no server runs the match");
    ++counts[match.runner() == &a ? "stayed" : "moved"];
    if (match.runner() == &a) require(verdict(fleet.ask(a, move_to(b))) == "MatchMoved", a.log);
    play(4);
    require(match.players.front().is_joined && match.players.front().server == &b,
            "the player has not followed");
    end_cleanly();
  }
};

std::uint64_t usual_stride() { return std::getenv("REPRISE_FULL_GRID") != nullptr ? 1 : 4; }

/// Calls `harm` with the points from 0 until it returns that the move had no such point.
void check_points(std::uint64_t stride,
                  const std::function<bool(FaultyMove&, std::uint64_t point)>& harm) {
  FaultCounts counts;
  for (std::uint64_t point = 0;; point += stride) {
    FaultyMove move;
    bool is_reached = false;
    ASSERT_NO_THROW(is_reached = harm(move, point)) << "at " << point;
    if (!is_reached) break;
    ASSERT_NO_THROW(move.check_recovery(counts)) << "at " << point << "\n"
                                                 << move.a.log << "\n"
                                                 << move.b.log;
  }
  if (stride == 1) std::cout << counts["stayed"] << " stayed, " << counts["moved"] << " moved\n";
  EXPECT_GT(counts["stayed"], 0U);
  EXPECT_GT(counts["moved"], 0U);
}

struct MoveFaults : testing::TestWithParam<std::size_t> {
  static FleetServer& side(FaultyMove& move) { return move.fleet.servers[GetParam()]; }
};

TEST_P(MoveFaults, APowerCutAtAnyDiskOperationLeavesTheMatchOnOneServer) {
  check_points(usual_stride(), [](FaultyMove& move, std::uint64_t point) {
    move.fleet.choose = [point] { return point; };
    side(move).crash_after(point, true);
    move.try_move();
    return !side(move).host;
  });
}

TEST_P(MoveFaults, ADiskThatFailsAtAnyOperationLeavesTheMatchOnOneServer) {
  for (const bool stays_failed : {false, true}) {
    check_points(usual_stride(), [&](FaultyMove& move, std::uint64_t point) {
      FakeDisk& disk = side(move).disk;
      const std::uint64_t first = disk.operations() + point;
      side(move).fail_disk_after(point, stays_failed ? 1'000'000 : 1);
      move.try_move();
      return disk.operations() > first;
    });
  }
}

TEST_P(MoveFaults, AKillAfterAnyTaskOrMessageLeavesTheMatchOnOneServer) {
  check_points(usual_stride(), [](FaultyMove& move, std::uint64_t point) {
    move.fleet.after_step = [&move, left = point]() mutable {
      move.match.check();
      if (left-- == 0) move.fleet.crash(side(move), false);
    };
    move.try_move();
    return !side(move).host;
  });
}

TEST_P(MoveFaults, AnyMessageThatItSendsMayBeLostOrLate) {
  for (const std::optional<Duration> delay : {std::optional<Duration>(), {Duration(6s)}}) {
    check_points(1, [&](FaultyMove& move, std::uint64_t point) {
      std::uint64_t sent = 0;
      move.fleet.fate = [&](auto&&...) {
        MessageFate fate;
        if (sent++ == point) (GetParam() == 0 ? fate.request_delay : fate.reply_delay) = delay;
        return fate;
      };
      move.try_move();
      return sent > point;
    });
  }
}

INSTANTIATE_TEST_SUITE_P(OnEachSide, MoveFaults, testing::Values(0, 1), [](const auto& side) {
  return std::string(side.param == 0 ? "Source" : "Target");
});

TEST(MatchEnds, LeaveAWholeRecordingWhereverTheDiskFillsUp) {
  for (std::uint64_t room = 0; room < 1500; room += 300) {
    FaultyMove move;
    move.a.disk.set_capacity(move.a.disk.used_bytes() + room);
    move.fleet.ask(move.a, R"("end_match": {})");
    move.a.disk.set_capacity(FakeDisk::never);
    move.fleet.pass(3s);
    EXPECT_NO_THROW(check_clean_ends(move.fleet, {&move.match})) << room;
  }
}

TEST(MoveSimulations, NeverLetTwoServersConfirmAndLoseNoConfirmedTick) {
  const std::uint64_t first = number_from_environment("REPRISE_FIRST_SEED", 1);
  const std::uint64_t seeds = number_from_environment("REPRISE_SEEDS", 6);
  FaultCounts counts;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    MoveSimulation simulation(seed, counts);
    EXPECT_NO_THROW(simulation.run())
        << simulation.ends_of_logs() << "to repeat it: REPRISE_FIRST_SEED=" << seed
        << " REPRISE_SEEDS=1";
    if (HasFailure()) return;
  }
  print_counts(seeds, counts);
  if (seeds < 6) return;
  for (const char* what : {"match_arrived", "move_failed", "moves followed", "drains"})
    EXPECT_GE(counts[what], seeds) << "the simulation no longer meets " << what;
  for (const char* what :
       {"kills", "power cuts", "failing disks", "full disks", "lost messages", "delayed messages",
        "late requests", "world_held", "crashes before the decision", "crashes after the decision",
        "crashes with a match arriving"}) {
    EXPECT_GE(counts[what], seeds / 6) << "the simulation no longer meets " << what;
  }
}

TEST(MoveSimulations, RepeatFromTheirSeed) {
  FaultCounts counts;
  EXPECT_EQ(MoveSimulation(1, counts).run(), MoveSimulation(1, counts).run());
}

TEST(MoveSimulations, CatchAnUnsafeReleaseAndAServerThatDoesNotSync) {
  const auto expect_caught = [](MoveSabotage sabotage, const char* claim) {
    const auto run_seeds = [&] {
      FaultCounts counts;
      // Every second seed promises to sync each tick.
      for (std::uint64_t seed = 2; seed <= 100; seed += 2)
        MoveSimulation(seed, counts, sabotage).run();
    };
    EXPECT_THAT(run_seeds,
                ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr(claim)));
  };
  expect_caught(MoveSabotage::UnsafeReleases, "two servers can confirm");
  expect_caught(MoveSabotage::NoSyncs, "lost confirmed tick");
}

}  // namespace
}  // namespace reprise
