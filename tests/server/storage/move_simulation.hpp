// Three servers that move matches among them while their players play, all driven by one seed.
//
// Most faults are aimed at the moment at which one server sends another a request, since a move is
// short.
#pragma once

#include <random>

#include "server/support/moving_match.hpp"

namespace reprise {

/// A way to break the promises of a move, which the simulation must notice.
enum class MoveSabotage : std::uint8_t { None, UnsafeReleases, NoSyncs };

class MoveSimulation {
 public:
  MoveSimulation(std::uint64_t seed, FaultCounts& counts,
                 MoveSabotage sabotage = MoveSabotage::None)
      : random_(seed),
        counts_(counts),
        sabotage_(sabotage),
        promised_(seed % 2 == 0 ? SyncMode::EveryTick : SyncMode::Interval),
        fleet_(3, [&](ServerOptions& options) {
          options.sync = sabotage == MoveSabotage::NoSyncs ? SyncMode::Never : promised_;
          if (chance(3)) options.segments.age_s = 5;
          if (chance(6)) options.limits.matches = 1;
        }) {
    const std::string common = R"("clock": {"speed": 0.1}, "settings": {"deadline_ticks": 6},
                                  "wait_for_players_s": 1, "max_empty_s": 0, )";
    matches_[0].create(fleet_.servers[0], common + R"("players": [1, 2])");
    matches_[1].create(fleet_.servers[1], common + R"("players": [1], "parameters": ")" +
                                              std::to_string(20 + random_() % 200) + '"');
    fleet_.choose = [this] { return static_cast<std::size_t>(random_()); };
    fleet_.fate = std::bind_front(&MoveSimulation::fate_of, this);
    fleet_.before_crash = std::bind_front(&MoveSimulation::note_crash, this);
    fleet_.after_step = [this] { after_step(); };
  }

  /// Throws the first broken promise. Returns the last confirmed ticks and the number of moves.
  std::string run() {
    for (int round = 0; round < 180; ++round) {
      operate();
      misbehave();
      play_round(round);
    }
    end_faults();
    check_matches_run();
    for (MovingMatch& match : matches_) {
      if (FleetServer* server = match.runner())
        fleet_.ask(*server, R"("end_match": {})", match.world);
    }
    // This covers the longest wait that a repeated abort can have reached.
    fleet_.pass(std::chrono::minutes(2));
    destroy_forgotten_arrivals();
    check_clean_ends(fleet_, {&matches_[0], &matches_[1]});
    return count_events();
  }

  std::string ends_of_logs() const {
    std::string text;
    for (const FleetServer& server : fleet_.servers) {
      text += server.address + "\n" +
              server.log.substr(server.log.size() - std::min<std::size_t>(server.log.size(), 1500));
    }
    return text;
  }

 private:
  /// The time of one tick.
  static constexpr std::chrono::microseconds round_time{166'667};
  /// This covers a stalled world's retry and then a sync.
  static constexpr int rounds_to_sync = 13;

  /// What the simulation has done to a server, and when it undoes that.
  struct Trouble {
    Time starts_at;
    Time has_room_at = Time::max();
    std::uint64_t failures_end = 0;
    /// The number of the fleet's steps after which the server dies.
    std::optional<std::uint64_t> steps_left;
    int calm_rounds = 0;
  };
  /// A move that has got as far as its PrepareMove.
  struct Attempt {
    const FleetServer* from;
    /// Whether that server has restarted with no record of the move.
    bool is_forgotten = false;
  };

  bool chance(std::uint64_t one_in) { return random_() % one_in == 0; }
  Duration up_to(int milliseconds) {
    return std::chrono::milliseconds(random_() % static_cast<unsigned>(milliseconds));
  }
  FleetServer& any_server() { return fleet_.servers[random_() % fleet_.servers.size()]; }

  void play_round(int round) {
    for (MovingMatch& match : matches_) {
      // Inputs that come late leave ticks unconfirmed.
      if (!has_faults_ || !chance(4)) match.let_players_act(static_cast<std::uint8_t>(random_()));
    }
    fleet_.pass(round_time);
    std::erase_if(requests_, [](const auto& asked) {
      return !asked || !asked->take().empty() || !asked->is_open();
    });
    if (round % rounds_to_sync != 0) return;
    for (MovingMatch& match : matches_) {
      if (troubles_[match.last_runner].calm_rounds > rounds_to_sync)
        match.synced_tick = std::max(match.synced_tick, earlier_ticks_[match.world]);
      earlier_ticks_[match.world] = match.runner() != nullptr ? match.confirmed_tick : 0;
    }
  }

  /// Acts as the operator and the matches' owner.
  void operate() {
    const MovingMatch& match = matches_[random_() % matches_.size()];
    FleetServer& server = match.last_runner != nullptr ? *match.last_runner : any_server();
    const auto send = [&](FleetServer& to, const std::string& operation) {
      requests_.push_back(SimulatedFleet::send(to, operation, match.world));
    };
    const std::string kick = R"("commands": [{"set_velocity": {"body": 2, "linear": [0, )" +
                             std::to_string(random_() % 9) + ", 0]}}]";
    if (chance(5)) send(server, move_to(any_server()));
    if (chance(8)) send(server, R"("step": {"ticks": 0, )" + kick + "}");
    if (chance(8)) {
      send(server, R"("schedule": {"tick": )" + std::to_string(match.confirmed_tick + 9) + ", " +
                       kick + "}");
    }
    if (chance(600)) send(any_server(), R"("end_match": {})");
    if (chance(50)) {
      send(server, R"("drain": {"to": ")" + any_server().address + R"("})");
      ++counts_["drains"];
    }
    if (chance(5)) send(any_server(), R"("drain": {"cancel": true})");
    if (sabotage_ != MoveSabotage::UnsafeReleases || match.runner() == nullptr) return;
    for (FleetServer& each : fleet_.servers) send(each, R"("release_world": {})");
  }

  void misbehave() {
    if (chance(60)) harm(any_server());
    for (FleetServer& server : fleet_.servers) {
      Trouble& trouble = troubles_[&server];
      if (!server.host && trouble.starts_at <= fleet_.now()) start(server);
      if (trouble.has_room_at <= fleet_.now()) make_room(server);
      const bool is_calm = server.host && server.crash_at == FakeDisk::never &&
                           trouble.has_room_at == Time::max() &&
                           server.disk.operations() >= trouble.failures_end;
      trouble.calm_rounds = is_calm ? trouble.calm_rounds + 1 : 0;
    }
  }

  void harm(FleetServer& server) {
    Trouble& trouble = troubles_[&server];
    if (!server.host || server.crash_at != FakeDisk::never) return;
    trouble.calm_rounds = 0;
    const std::uint64_t soon = random_() % (chance(2) ? 6 : 30);
    if (chance(4)) {
      server.crash_after(soon, chance(2));
    } else if (chance(3)) {
      trouble.steps_left = random_() % 12;
    } else if (chance(4)) {
      server.disk.set_capacity(server.disk.used_bytes() + random_() % 3000);
      trouble.has_room_at = fleet_.now() + up_to(3000);
      ++counts_["full disks"];
    } else {
      const std::uint64_t count = 1 + random_() % 8;
      trouble.failures_end = server.disk.operations() + soon + count;
      server.fail_disk_after(soon, count);
      ++counts_["failing disks"];
    }
  }

  void make_room(FleetServer& server) {
    server.disk.set_capacity(FakeDisk::never);
    troubles_[&server].has_room_at = Time::max();
  }

  MessageFate fate_of(FleetServer& from, FleetServer* to, const protocol::RequestT& request) {
    const auto* rest = request.operation.AsPrepareMove();
    if (rest != nullptr) attempts_[{rest->move->world, rest->move->number}] = {&from};
    MessageFate fate = {.request_delay = up_to(40), .reply_delay = up_to(40)};
    if (!has_faults_) return fate;
    const bool decides = rest != nullptr || request.operation.AsSettleMove() != nullptr;
    if (chance(decides ? 5 : 20)) harm(chance(2) ? from : *to);
    if (!chance(decides ? 7 : 25)) return fate;
    // A connection that is reset fails sooner than one that is silent.
    if (!chance(5)) fate.timeout = up_to(300);
    std::optional<Duration>& delay = chance(2) ? fate.request_delay : fate.reply_delay;
    delay = chance(2) ? std::optional(fate.timeout + up_to(2000)) : std::nullopt;
    ++counts_[delay ? "delayed messages" : "lost messages"];
    return fate;
  }

  void after_step() {
    for (MovingMatch& match : matches_) match.check();
    for (FleetServer& server : fleet_.servers) {
      std::optional<std::uint64_t>& left = troubles_[&server].steps_left;
      if (left && (*left)-- == 0) fleet_.crash(server, chance(2));
    }
  }

  void note_crash(FleetServer& server, bool cuts_power) {
    ++counts_[cuts_power ? "power cuts" : "kills"];
    server.log += cuts_power ? "power cut\n" : "kill\n";
    Trouble& trouble = troubles_[&server];
    trouble = {.starts_at = fleet_.now() + up_to(1500), .has_room_at = trouble.has_room_at};
    for (MovingMatch& match : matches_) {
      if (cuts_power && promised_ != SyncMode::EveryTick) match.allow_loss(server);
      if (match.last_runner == &server) earlier_ticks_[match.world] = 0;
    }
    for (const std::shared_ptr<WorldActor>& world : server.host->worlds()) {
      const Departure& departure = world->departure;
      counts_["crashes before the decision"] += departure.is_under_way() && !departure.has_left();
      counts_["crashes after the decision"] += departure.has_left();
      counts_["crashes with a match arriving"] += world->arrival.is_pending();
    }
  }

  void start(FleetServer& server) {
    fleet_.start(server);
    if (!server.host) return;
    for (auto& [move, attempt] : attempts_) {
      if (attempt.from != &server) continue;
      const std::shared_ptr<WorldActor> world = server.host->find(move.first);
      attempt.is_forgotten |= !world || world->store.file().move->number != move.second;
    }
  }

  void end_faults() {
    has_faults_ = false;
    for (FleetServer& server : fleet_.servers) {
      troubles_[&server].steps_left.reset();
      server.crash_at = FakeDisk::never;
      server.disk.heal();
      make_room(server);
    }
    for (FleetServer& server : fleet_.servers) {
      if (!server.host) start(server);
    }
    fleet_.pass(round_time);
    for (FleetServer& server : fleet_.servers) fleet_.ask(server, R"("drain": {"cancel": true})");
  }

  bool is_settled(const MovingMatch& match, std::uint64_t earlier_tick) const {
    FleetServer* server = match.runner();
    if (server == nullptr) return !match.result_holders().empty();
    const auto plays_there = [&](const FollowingPlayer& player) {
      return player.is_joined && player.server == server;
    };
    return match.confirmed_tick > earlier_tick + 8 &&
           !server->host->find(match.world)->departure.is_under_way() &&
           std::ranges::all_of(match.players, plays_there);
  }

  void check_matches_run() {
    const std::array earlier = {matches_[0].confirmed_tick, matches_[1].confirmed_tick};
    for (int round = 1;
         !is_settled(matches_[0], earlier[0]) || !is_settled(matches_[1], earlier[1]); ++round) {
      require(round < 120, "a match or a player did not go on once the faults had ended");
      play_round(round);
    }
  }

  /// A server cannot tell another to drop a match once a restart has made it forget the attempt.
  void destroy_forgotten_arrivals() {
    for (FleetServer& server : fleet_.servers) {
      for (const std::shared_ptr<WorldActor>& world : server.host->worlds()) {
        const std::string& name = world->hosted.name();
        if (!world->arrival.is_pending() ||
            !attempts_.at({name, world->store.file().move->number}).is_forgotten) {
          continue;
        }
        fleet_.ask(server, R"("destroy_world": {})", name);
        ++counts_["arrivals left to the operator"];
      }
    }
  }

  std::string count_events() {
    std::string summary;
    counts_["late requests"] += fleet_.late_requests;
    for (const FleetServer& server : fleet_.servers) {
      for (const char* event :
           {"match_arrived", "move_failed", "world_held", "world_stalled", "recording_damaged"}) {
        const std::uint64_t count = occurrences(event, server.log);
        counts_[event] += count;
        summary += std::to_string(count) + " ";
      }
    }
    for (const MovingMatch& match : matches_) {
      for (const FollowingPlayer& player : match.players)
        counts_["moves followed"] += player.followed_moves;
      summary += std::to_string(match.confirmed_tick) + " ";
    }
    return summary;
  }

  std::mt19937_64 random_;
  FaultCounts& counts_;
  MoveSabotage sabotage_;
  SyncMode promised_;
  SimulatedFleet fleet_;
  std::array<MovingMatch, 2> matches_ = {MovingMatch(fleet_, "v"), MovingMatch(fleet_, "w")};
  bool has_faults_ = true;
  std::map<const FleetServer*, Trouble> troubles_;
  std::map<std::pair<std::string, std::uint64_t>, Attempt> attempts_;
  /// Each match's confirmed tick when the synced ones were last noted.
  std::map<std::string, std::uint64_t> earlier_ticks_;
  std::vector<std::shared_ptr<FleetConnection>> requests_;
};

}  // namespace reprise
