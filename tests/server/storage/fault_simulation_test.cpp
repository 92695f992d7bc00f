// The server's own logic on a fake clock, network and disk, all driven by one seed.
//
// Two owners step one recorded world by request, and set the clock of another that runs in real
// time, which a spectator follows with a pass. REPRISE_SEEDS and REPRISE_FIRST_SEED choose the
// seeds.

#include <array>
#include <cstdlib>
#include <random>
#include <stdexcept>

#include "reprise/replay/replay.hpp"
#include "server/support/body_mirror.hpp"
#include "server/support/kicked_world.hpp"
#include "server/support/restartable_server.hpp"

namespace reprise {
namespace {

constexpr std::uint64_t scripted_ticks = 100;

void require(bool holds, const std::string& claim) {
  if (!holds) throw std::runtime_error(claim);
}

/// What the clients have been told of one world.
struct Guarantees {
  std::string name;
  KickedWorld truth;
  bool exists = false;
  std::uint64_t confirmed_tick = 0;
  /// The sync policy has had time to cover this one.
  std::uint64_t synced_tick = 0;

  void hear(std::uint64_t tick, std::uint64_t hash, std::uint64_t confirmed) {
    require(hash == truth.hash_at(tick), name + " has a wrong hash at " + std::to_string(tick));
    exists = true;
    confirmed_tick = std::max(confirmed_tick, confirmed);
  }
  void hear(const protocol::WorldInfoT& info) { hear(info.tick, info.hash, info.confirmed_tick); }
};

/// A client, and the bytes that are under way in each direction.
struct FakeConnection {
  std::optional<Session> session;
  WireBytes upstream;
  WireBytes downstream;
  FrameReader reader;
  int unanswered = 0;
  bool is_subscribed = false;
  BodyMirror mirror;
};

struct FaultCounts {
  std::uint64_t crashes = 0;
  std::uint64_t power_cuts = 0;
  std::uint64_t stalls = 0;
  std::uint64_t repeated_steps = 0;
  std::uint64_t updates = 0;
  /// Updates of which a worker could write only a part.
  std::uint64_t split_updates = 0;
};

class FaultSimulation {
 public:
  /// The simulation checks the server against the sync policy `promised`, and runs it with
  /// `actual`.
  FaultSimulation(std::uint64_t seed, SyncMode promised, SyncMode actual, FaultCounts& counts)
      : random_(seed), promised_(promised), server_(actual), counts_(counts) {}
  ~FaultSimulation() { drop_connections(); }

  /// Throws the first broken promise. Returns the server's log and the worlds' last hashes.
  std::string run() {
    for (int event = 0; event < 3000; ++event) happen(true);
    server_.disk.heal();
    crash_at_ = FakeDisk::never;
    const std::uint64_t before = stepped_.confirmed_tick;
    for (int event = 0; event < 600; ++event) happen(false);
    require(stepped_.confirmed_tick > before, "the world did not go on once the faults had ended");

    drop_connections();
    server_.executor.run_all();
    server_.host->finish();
    std::string transcript = server_.log;
    for (const auto& info : server_.host->list().worlds) {
      transcript += check_recording(info->recording, promises_of(info->name));
    }
    return transcript;
  }

 private:
  static constexpr std::size_t spectator = 2;

  bool chance(std::uint64_t one_in) { return random_() % one_in == 0; }
  Guarantees& promises_of(const std::string& name) {
    return name == "stepped" ? stepped_ : running_;
  }

  void happen(bool with_faults) {
    const std::size_t index = random_() % connections_.size();
    switch (random_() % 8) {
      case 0:
        ask(index);
        break;
      case 1:
      case 2:
        carry_up(connections_[index]);
        break;
      case 3:
      case 4:
        carry_down(connections_[index]);
        break;
      case 5:
        server_.executor.time += std::chrono::milliseconds(random_() % (chance(100) ? 600 : 12));
        break;
      default:
        server_.executor.time_per_look = std::chrono::microseconds(chance(2) ? 0 : 400);
        server_.executor.run_one(random_());
        server_.executor.time_per_look = {};
    }
    // From that operation on the disk has refused all, as if the process had died there.
    if (server_.disk.operations() > crash_at_) return crash();
    if (with_faults) misbehave(connections_[index]);
  }

  void misbehave(FakeConnection& connection) {
    if (chance(150)) disconnect(connection);
    if (crash_at_ != FakeDisk::never) return;
    const std::uint64_t soon = server_.disk.operations() + random_() % 12;
    if (chance(500)) {
      server_.disk.fail_operations(crash_at_ = soon);
    } else if (chance(1000)) {
      crash();
    } else if (chance(400)) {
      server_.disk.fail_operations(soon, soon + 1 + random_() % 6);
    } else if (chance(1000)) {
      calm_down();
    }
  }

  /// Lets the background sync complete, on a working disk.
  void calm_down() {
    server_.disk.heal();
    // One interval for a stalled world's retry, and one for the sync.
    server_.executor.pass(2 * server_.options.sync_interval);
    for (Guarantees* world : {&stepped_, &running_}) world->synced_tick = world->confirmed_tick;
  }

  void disconnect(FakeConnection& connection) {
    connection.session.reset();
    connection.upstream.clear();
    connection.downstream.clear();
    connection.reader = FrameReader();
    connection.unanswered = 0;
    connection.is_subscribed = false;
  }

  void drop_connections() {
    for (FakeConnection& connection : connections_) disconnect(connection);
  }

  void crash() {
    // What had left the machine still arrives.
    for (FakeConnection& connection : connections_)
      deliver(connection, connection.downstream.size());
    drop_connections();
    server_.kill();
    ++counts_.crashes;
    if (chance(2)) {
      ++counts_.power_cuts;
      server_.disk.power_cut(random_());
      for (Guarantees* world : {&stepped_, &running_}) {
        if (promised_ != SyncMode::EveryTick) world->confirmed_tick = world->synced_tick;
      }
    }
    crash_at_ = FakeDisk::never;
    server_.disk.heal();
    server_.start();
    for (Guarantees* world : {&stepped_, &running_}) check_recovery(*world);
    known_tick_ = 0;
  }

  void check_recovery(Guarantees& world) {
    for (const auto& info : server_.host->list().worlds) {
      if (info->name != world.name) continue;
      require(info->tick >= world.confirmed_tick,
              world.name + " lost confirmed tick " + std::to_string(world.confirmed_tick));
      return world.hear(*info);
    }
    require(!world.exists, world.name + " is gone");
  }

  std::string check_recording(const std::string& name, Guarantees& world) {
    const Recording recording = Recording::scan(server_.disk.open_input("data/" + name + ".rpl"));
    require(!recording.fault(), name + " does not end cleanly");
    require(recording.last_tick() >= world.confirmed_tick, name + " is too short");
    Replay replay(recording, 0);
    while (replay.next()) world.hear(replay.world().tick(), replay.world().hash(), 0);
    return format_hash(replay.world().hash());
  }

  void send(FakeConnection& connection, const std::string& world, const std::string& operation) {
    connection.upstream = connection.upstream + request_frame(++last_id_, world, operation);
    ++connection.unanswered;
  }

  void ask(std::size_t index) {
    FakeConnection& connection = connections_[index];
    if (connection.unanswered >= 2 || (index == spectator && pass_.empty())) return;
    const std::string recording = R"("recording": "r)" + std::to_string(last_id_) + '"';
    if (!connection.session) {
      connection.session.emplace(*server_.host, [] {});
      connection.upstream = magic_bytes();
      send(connection, "",
           hello_with(R"("token": )" + quote_json(index == spectator ? pass_ : "")));
    } else if (index == spectator) {
      if (std::exchange(connection.is_subscribed, true)) return;
      send(connection, "running", R"("subscribe": {})");
    } else if (!stepped_.exists && chance(2)) {
      send(connection, "stepped",
           R"("create_world": {)" + recording + R"(, "scene": )" + ball_scene + "}");
    } else if (!running_.exists && chance(2)) {
      send(connection, "running",
           R"("create_world": {"clock": {"mode": "real_time"}, )" + recording + R"(, "scene": )" +
               KickedWorld::scripted_scene(scripted_ticks) + "}");
    } else if (pass_.empty() && chance(3)) {
      send(connection, "running", R"("invite": {})");
    } else if (chance(12)) {
      send(connection, "running",
           chance(4) ? R"("set_clock": {"mode": "paused"})"
                     : R"("set_clock": {"mode": "real_time"})");
    } else if (chance(8)) {
      send(connection, "", R"("list_worlds": {})");
    } else if (chance(10)) {
      send(connection, "", R"("cancel": {"request": )" + std::to_string(last_id_) + "}");
    } else {
      send(connection, "stepped", R"("step": )" + KickedWorld::step_from(known_tick_));
    }
  }

  /// Returns a random length: either all of the bytes or a part.
  std::size_t piece_of(Frame bytes) {
    return chance(3) ? random_() % (bytes.size() + 1) : bytes.size();
  }

  static WireBytes take_front(WireBytes& bytes, std::size_t count) {
    const auto end = bytes.begin() + static_cast<std::ptrdiff_t>(count);
    WireBytes front(bytes.begin(), end);
    bytes.erase(bytes.begin(), end);
    return front;
  }

  void carry_up(FakeConnection& connection) {
    if (!connection.session) return;
    connection.session->receive(take_front(connection.upstream, piece_of(connection.upstream)));
    connection.session->run();
  }

  void carry_down(FakeConnection& connection) {
    if (!connection.session) return;
    require(connection.session->run() != Session::Need::Nothing, "the server ended a session");
    if (connection.downstream.empty()) connection.downstream = connection.session->take_output();
    deliver(connection, piece_of(connection.downstream));
    if (!connection.downstream.empty()) return;
    // This acts as a socket with some room, or none, when a worker writes to it.
    connection.session->set_direct_writer([this, &connection](Frame frame) {
      const Frame taken = frame.first(piece_of(frame));
      connection.downstream.insert(connection.downstream.end(), taken.begin(), taken.end());
      counts_.split_updates += taken.size() < frame.size();
      return taken.size();
    });
  }

  void deliver(FakeConnection& connection, std::size_t count) {
    connection.reader.append(take_front(connection.downstream, count));
    while (const auto frame = connection.reader.next(limits::max_frame_bytes)) {
      hear(connection, unpack_reply(*frame).outcome);
    }
  }

  void hear(FakeConnection& connection, const protocol::OutcomeUnion& outcome) {
    if (const auto* update = outcome.AsUpdate()) {
      ++counts_.updates;
      connection.mirror.apply(*update);
      return running_.hear(update->tick, connection.mirror.hash(), update->tick);
    }
    if (const auto* notice = outcome.AsNotice()) {
      counts_.stalls += notice->kind == protocol::NoticeKind::Stalled;
      return running_.hear(*notice->info);
    }
    --connection.unanswered;
    const protocol::StepResultT* result = outcome.AsStepResult();
    if (const auto* failure = outcome.AsFailure()) {
      require(failure->code != ErrorCode::Internal && failure->code != ErrorCode::Denied,
              failure->message);
      result = failure->partial.get();
    }
    if (result != nullptr) {
      counts_.repeated_steps += result->repeated;
      stepped_.hear(result->tick, result->hash, result->confirmed_tick);
      known_tick_ = result->tick;
    }
    if (const auto* info = outcome.AsWorldInfo()) promises_of(info->name).hear(*info);
    if (const auto* pass = outcome.AsPass()) pass_ = pass->token;
    if (const auto* list = outcome.AsWorldList()) {
      for (const auto& info : list->worlds) promises_of(info->name).hear(*info);
    }
  }

  std::mt19937_64 random_;
  SyncMode promised_;
  RestartableServer server_;
  FaultCounts& counts_;
  std::uint64_t crash_at_ = FakeDisk::never;

  std::array<FakeConnection, 3> connections_;
  std::uint64_t last_id_ = 0;
  std::uint64_t known_tick_ = 0;
  std::string pass_;
  Guarantees stepped_{"stepped", KickedWorld()};
  Guarantees running_{"running", KickedWorld(scripted_ticks)};
};

std::uint64_t number_from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : otherwise;
}

std::string simulate_faults(std::uint64_t seed, FaultCounts& counts) {
  const SyncMode sync = seed % 2 == 0 ? SyncMode::EveryTick : SyncMode::Interval;
  return FaultSimulation(seed, sync, sync, counts).run();
}

TEST(FaultSimulations, LoseNoConfirmedTick) {
  const std::uint64_t first = number_from_environment("REPRISE_FIRST_SEED", 1);
  const std::uint64_t seeds = number_from_environment("REPRISE_SEEDS", 20);
  FaultCounts counts;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    ASSERT_NO_THROW(simulate_faults(seed, counts))
        << "to repeat it: REPRISE_FIRST_SEED=" << seed << " REPRISE_SEEDS=1";
  }
  std::cout << seeds << " seeds: " << counts.crashes << " crashes, of which " << counts.power_cuts
            << " power cuts; " << counts.stalls << " stalls seen, " << counts.repeated_steps
            << " repeated steps, " << counts.updates << " updates\n";
  if (seeds < 20) return;
  for (const std::uint64_t count :
       {counts.crashes - counts.power_cuts, counts.power_cuts, counts.stalls, counts.repeated_steps,
        counts.updates, counts.split_updates}) {
    EXPECT_GE(count, seeds / 2) << "the simulation no longer meets one of its cases";
  }
}

TEST(FaultSimulations, RepeatFromTheirSeed) {
  FaultCounts counts;
  const std::string first = simulate_faults(1, counts);
  EXPECT_EQ(simulate_faults(1, counts), first);
  EXPECT_NE(simulate_faults(3, counts), first);
}

TEST(FaultSimulations, CatchAServerThatDoesNotSyncAsPromised) {
  for (const SyncMode promised : {SyncMode::EveryTick, SyncMode::Interval}) {
    const auto run_seeds = [&] {
      FaultCounts counts;
      for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        FaultSimulation(seed, promised, SyncMode::Never, counts).run();
      }
    };
    EXPECT_THAT(run_seeds, ::testing::ThrowsMessage<std::runtime_error>(
                               ::testing::HasSubstr("lost confirmed tick")));
  }
}

}  // namespace
}  // namespace reprise
