// The server's own logic on a fake clock, network and disk, all driven by one seed.
//
// Two owners step one recorded world by request, and set the clock of another that runs in real
// time, which a spectator follows with a pass. Greedy guests crowd a third, and stored files are
// harmed between restarts.
#pragma once

#include <array>

#include "reprise/replay/replay.hpp"
#include "server/storage/file_mishaps.hpp"
#include "server/storage/greedy_guests.hpp"
#include "server/support/body_mirror.hpp"
#include "server/support/kicked_world.hpp"

namespace reprise {

inline constexpr std::uint64_t scripted_ticks = 100;

/// A way to break the server's promises, which the simulation must notice.
enum class Sabotage : std::uint8_t { None, NoSyncs, NoSyncMarks, NoSpareCopies, NoBudgets };

/// What the clients have been told of one world.
struct Guarantees {
  std::string name;
  KickedWorld truth;
  bool exists = false;
  /// The tick at which the world waits to be released, if it does.
  std::optional<std::uint64_t> held_tick;
  /// Whether a release has failed on a disk that may have kept its segment all the same.
  bool may_be_released = false;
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

class FaultSimulation {
 public:
  FaultSimulation(std::uint64_t seed, FaultCounts& counts, Sabotage sabotage = Sabotage::None)
      : random_(seed),
        promised_(seed % 2 == 0 ? SyncMode::EveryTick : SyncMode::Interval),
        sabotage_(sabotage),
        server_(sabotage == Sabotage::NoSyncs ? SyncMode::Never : promised_),
        counts_(counts) {
    server_.kill();
    if (sabotage != Sabotage::NoBudgets) server_.options.limits = GreedyGuests::tight_limits();
    server_.executor.cpu_per_look = std::chrono::microseconds(200);
    SegmentOptions& segments = server_.options.segments;
    if (!chance(5)) segments.bytes = 2000 + random_() % 6000;
    if (chance(3)) segments.age_s = 2;
    if (chance(4)) segments.retained_bytes = 10'000;
    start();
  }
  ~FaultSimulation() { drop_connections(); }

  /// Throws the first broken promise. Returns the server's log and the worlds' last hashes.
  std::string run() {
    for (int event = 0; event < 3000; ++event) happen(true);
    server_.disk.heal();
    crash_at_ = FakeDisk::never;
    for (Guarantees* world : {&stepped_, &running_}) release(*world);
    const std::uint64_t before = stepped_.confirmed_tick;
    for (int event = 0; event < 1000; ++event) happen(false);
    require(stepped_.confirmed_tick > before, "the world did not go on once the faults had ended");

    drop_connections();
    guests_.leave_and_check();
    server_.host->finish();
    mishaps_.check_untouched();
    std::string transcript = server_.log;
    for (const auto& info : server_.host->list().worlds) {
      if (info->name == GreedyGuests::world) continue;
      transcript += check_recording(info->recording, promises_of(info->name));
    }
    for (const char* event : {"rollover_failed", "recording_deleted", "recording_damaged"}) {
      counts_[event] += occurrences(event, transcript);
    }
    return transcript;
  }

  std::string end_of_log() const {
    return server_.log.substr(server_.log.size() - std::min<std::size_t>(server_.log.size(), 2000));
  }

 private:
  static constexpr std::size_t spectator = 2;

  bool chance(std::uint64_t one_in) { return random_() % one_in == 0; }
  Guarantees& promises_of(const std::string& name) {
    require(name == "stepped" || name == "running", "the copy " + name + " has come to life");
    return name == "stepped" ? stepped_ : running_;
  }

  void happen(bool with_faults) {
    const std::size_t index = random_() % connections_.size();
    switch (random_() % 10) {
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
      case 6:
        guests_.act();
        break;
      default:
        server_.executor.time_per_look = std::chrono::microseconds(chance(2) ? 0 : 400);
        server_.executor.run_one(random_());
        server_.executor.time_per_look = {};
    }
    guests_.check_budgets();
    if (with_faults && chance(60)) release(chance(2) ? stepped_ : running_);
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
    } else if (chance(1000)) {
      stop_cleanly();
    } else if (chance(100)) {
      mishaps_.back_up();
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
    guests_.leave();
  }

  void crash() {
    // What had left the machine still arrives.
    for (FakeConnection& connection : connections_)
      deliver(connection, connection.downstream.size());
    drop_connections();
    server_.kill();
    ++counts_["crashes"];
    if (chance(2)) {
      ++counts_["power cuts"];
      server_.disk.power_cut(random_());
      mishaps_.note_holes();
      for (Guarantees* world : {&stepped_, &running_}) {
        if (promised_ != SyncMode::EveryTick) world->confirmed_tick = world->synced_tick;
      }
    }
    restart(false);
  }

  void stop_cleanly() {
    calm_down();
    drop_connections();
    server_.executor.run_all();
    server_.host->finish();
    server_.kill();
    restart(true);
  }

  void start() { server_.start(); }

  void restart(bool is_clean) {
    server_.log += is_clean ? "stop\n" : "crash\n";
    crash_at_ = FakeDisk::never;
    server_.disk.heal();
    const bool is_any_held = stepped_.held_tick || running_.held_tick;
    const Mishap mishap =
        is_any_held || sabotage_ == Sabotage::NoSyncs ? Mishap() : mishaps_.cause_one(is_clean);
    // An older file may lack the pass.
    if (mishap.is_stale) pass_.clear();
    for (const std::string name : {"stepped", "running"}) {
      if (sabotage_ == Sabotage::NoSyncMarks) server_.disk.lose("data/worlds/" + name + ".synced");
      if (sabotage_ == Sabotage::NoSpareCopies) server_.disk.lose("data/worlds/" + name + ".spare");
    }
    start();
    if (!has_every_state(mishap)) {
      mishaps_.check_untouched();
      ++counts_["restores from a backup"];
      server_.kill();
      mishaps_.undo();
      start();
      require(has_every_state({}), "a restored world has no state");
    }
    for (Guarantees* world : {&stepped_, &running_}) check_recovery(*world, mishap);
    mishaps_.check_untouched();
    known_tick_ = 0;
  }

  bool has_every_state(const Mishap& mishap) {
    for (const auto& info : server_.host->list().worlds) {
      const Guarantees& world = promises_of(info->name);
      if (info->held.find("could not be recovered") == std::string::npos) continue;
      require(mishap.world == world.name && mishap.may_leave_no_state,
              world.name + " is held needlessly: " + info->held);
      return false;
    }
    return true;
  }

  void check_recovery(Guarantees& world, const Mishap& mishap) {
    for (const auto& info : server_.host->list().worlds) {
      if (info->name != world.name) continue;
      if (info->held.empty()) {
        require(!world.held_tick || world.may_be_released, world.name + " has lost its hold");
        if (world.held_tick) note_release(world, *info);
        require(info->tick >= world.confirmed_tick,
                world.name + " lost confirmed tick " + std::to_string(world.confirmed_tick));
      } else {
        require(world.held_tick || (mishap.world == world.name && mishap.may_lose_ticks),
                world.name + " is held needlessly: " + info->held);
        counts_["holds"] += !world.held_tick;
        world.held_tick = info->tick;
      }
      return world.hear(*info);
    }
    require(!world.exists, world.name + " is gone");
  }

  /// Acts as the operator, who names a tick only if the server cannot.
  void release(Guarantees& world) {
    if (!world.held_tick) return;
    protocol::ReplyT reply = server_.client->ask(R"("release_world": {})", world.name);
    if (verdict(reply) == "InvalidValue release_world.tick") {
      const std::string unseen = std::to_string(world.confirmed_tick + 1 + random_() % 20);
      reply = server_.client->ask(R"("release_world": {"tick": )" + unseen + "}", world.name);
    }
    if (verdict(reply).starts_with("Io")) return void(world.may_be_released = true);
    const protocol::WorldInfoT* info = reply.outcome.AsWorldInfo();
    require(info != nullptr, world.name + " is not released: " + message_of(reply));
    note_release(world, *info);
  }

  void note_release(Guarantees& world, const protocol::WorldInfoT& info) {
    require(info.tick > world.confirmed_tick,
            world.name + " hands out tick " + std::to_string(info.tick) + " again");
    world.truth.skip(*std::exchange(world.held_tick, std::nullopt), info.tick);
    world.hear(info);
    world.synced_tick = info.tick;
    world.may_be_released = false;
    if (&world == &stepped_) known_tick_ = info.tick;
  }

  std::string check_recording(const std::string& name, Guarantees& world) {
    const std::string path = "data/" + name + ".rpl";
    const Recording recording = Recording::scan(server_.disk.open_input(path));
    require(!recording.fault(), name + " does not end cleanly");
    require(recording.last_tick() >= world.confirmed_tick, name + " is too short");
    counts_["linked segments"] += server_.host->folder().read_world_file(world.name).segment;

    // Unless a recording was harmed, the tools must read all the segments as one run.
    const bool is_whole = !mishaps_.has_harmed_recordings();
    const Recording run =
        is_whole ? Recording::scan(find_segments(path, server_.disk), server_.disk) : recording;
    if (!run.gaps().empty() && server_.options.segments.retained_bytes == 0) {
      require(false, name + " follows a gap: " + run.gaps().front().fault.what());
    }
    Replay replay(run, run.tick_ranges().back().first_tick);
    while (replay.next()) world.hear(replay.world().tick(), replay.world().hash(), 0);
    require(replay.world().tick() == recording.last_tick(), name + " does not end its run");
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
      counts_["split updates"] += taken.size() < frame.size();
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
      ++counts_["updates"];
      connection.mirror.apply(*update);
      return running_.hear(update->tick, connection.mirror.hash(), update->tick);
    }
    if (const auto* notice = outcome.AsNotice()) {
      counts_["stalls seen"] += notice->kind == protocol::NoticeKind::Stalled;
      return running_.hear(*notice->info);
    }
    --connection.unanswered;
    const protocol::StepResultT* result = outcome.AsStepResult();
    if (const auto* failure = outcome.AsFailure()) {
      require(failure->code != ErrorCode::Internal && failure->code != ErrorCode::Denied &&
                  failure->code != ErrorCode::LimitExceeded,
              failure->message);
      result = failure->partial.get();
    }
    if (result != nullptr) {
      counts_["repeated steps"] += result->repeated;
      stepped_.hear(result->tick, result->hash, result->confirmed_tick);
      known_tick_ = result->tick;
    }
    if (const auto* info = outcome.AsWorldInfo()) promises_of(info->name).hear(*info);
    if (const auto* pass = outcome.AsPass()) pass_ = pass->token;
    if (const auto* list = outcome.AsWorldList()) {
      for (const auto& info : list->worlds) {
        if (info->name != GreedyGuests::world) promises_of(info->name).hear(*info);
      }
    }
  }

  std::mt19937_64 random_;
  SyncMode promised_;
  Sabotage sabotage_;
  RestartableServer server_;
  FaultCounts& counts_;
  FileMishaps mishaps_{server_.disk, random_, counts_, server_.log};
  GreedyGuests guests_{server_, random_, counts_};
  std::uint64_t crash_at_ = FakeDisk::never;

  std::array<FakeConnection, 3> connections_;
  std::uint64_t last_id_ = 0;
  std::uint64_t known_tick_ = 0;
  std::string pass_;
  Guarantees stepped_{"stepped", KickedWorld()};
  Guarantees running_{"running", KickedWorld(scripted_ticks)};
};

}  // namespace reprise
