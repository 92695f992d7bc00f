// A match in a simulated fleet: its players, and the promises that no move may break.
#pragma once

#include <map>
#include <set>

#include "recording/rebuild.hpp"
#include "reprise/replay/replay.hpp"
#include "server/storage/fault_counts.hpp"
#include "server/support/simulated_fleet.hpp"
#include "sessions/world_actor.hpp"

namespace reprise {

/// A predicting player who knows one address, and changes it only when a server says so.
struct FollowingPlayer {
  FollowingPlayer(FleetServer& first, std::string pass) : server(&first), token(std::move(pass)) {}

  /// Reads what has come, and then joins or plays. Returns whether it has played.
  bool act(SimulatedFleet& fleet, std::uint8_t input) {
    if (connection) read(fleet);
    if (!connection) {
      is_joined = false;
      if (!result) connection = SimulatedFleet::connect(*server, token);
      if (connection) connection->send(request_frame(2, world(), R"("join_match": {})"));
    }
    if (!is_joined) return false;
    session->hold({&input, 1});
    session->update();
    require(!session->desync_tick(), "a player of " + world() + " has desynced");
    protocol::ExchangeT exchange;
    for (Bytes& bytes : session->take_messages())
      exchange.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes = bytes;
    protocol::RequestT request;
    request.id = 3;
    request.world = world();
    request.operation.Set(std::move(exchange));
    connection->send(frame_of(request));
    return true;
  }

  std::string world() const { return std::string(world_of_token(token)); }

  FleetServer* server;
  std::string token;
  std::shared_ptr<FleetConnection> connection;
  bool is_joined = false;
  std::uint64_t followed_moves = 0;
  GeometryCache geometry;
  std::optional<PredictingSession> session;
  std::optional<protocol::MatchResultT> result;

 private:
  void read(SimulatedFleet& fleet) {
    for (const protocol::ReplyT& reply : connection->take()) {
      const auto* notice = reply.outcome.AsNotice();
      if (const auto* welcome = reply.outcome.AsMatchWelcome()) {
        if (session) session->rejoin(*welcome, geometry);
        if (!session)
          session.emplace(*welcome, geometry, SessionOptions{.rules = versioned_rules()});
        is_joined = true;
      } else if (const auto* messages = reply.outcome.AsMatchMessages()) {
        for (const auto& message : messages->messages) session->receive(message->bytes);
      } else if (const auto* failure = reply.outcome.AsFailure()) {
        return leave(fleet, failure->moved_to);
      } else if (notice != nullptr && notice->kind == protocol::NoticeKind::Ended) {
        if (notice->result) result = *notice->result;
        return leave(fleet, notice->moved_to);
      }
    }
    if (!connection->is_open()) connection.reset();
  }

  void leave(SimulatedFleet& fleet, const std::string& moved_to) {
    connection.reset();
    if (moved_to.empty()) return;
    server = fleet.at(moved_to);
    require(server != nullptr, "a player is sent to " + moved_to);
    ++followed_moves;
  }
};

/// Returns the files of a server's worlds and recordings, whole or in part.
inline std::set<std::string> match_files_of(FleetServer& server) {
  std::set<std::string> files;
  for (const std::string folder : {"", "worlds/", "arrivals/"}) {
    for (const std::string& name : server.disk.list("data/" + folder)) {
      if (folder.empty() ? name.ends_with(".rpl") : name != ".reserve") files.insert(folder + name);
    }
  }
  return files;
}

/// Each check throws the promise that is broken.
class MovingMatch {
 public:
  MovingMatch(SimulatedFleet& fleet, std::string name) : world(std::move(name)), fleet_(fleet) {}

  /// `fields` are those of CreateMatch besides the world, the level and the seed.
  void create(FleetServer& server, const std::string& fields) {
    for (const auto& pass : server.create_match(R"("seed": 5, )" + fields, world).passes)
      players.emplace_back(server, pass->token);
  }

  void let_players_act(std::uint8_t input) {
    for (FollowingPlayer& player : players) {
      if (player.act(fleet_, input)) hear(player.session->world().confirmed());
    }
  }

  /// Returns the server that is able to confirm ticks, of which there must be no second one.
  FleetServer* runner() const {
    FleetServer* found = nullptr;
    for (FleetServer& server : fleet_.servers) {
      const std::shared_ptr<WorldActor> actor = server.host ? server.host->find(world) : nullptr;
      if (!actor || actor->hosted.is_held()) continue;
      if (!actor->match.is_running() && !actor->hosted.clock().is_ticking()) continue;
      if (found != nullptr) require(false, "two servers can confirm ticks of " + world);
      found = &server;
    }
    return found;
  }

  /// Call it after every step of the fleet.
  void check() {
    FleetServer* server = runner();
    if (server == nullptr) return;
    const HostedWorld& hosted = server->host->find(world)->hosted;
    const std::uint64_t tick = hosted.confirmed_tick();
    if (std::exchange(last_runner, server) != server) {
      synced_tick = tick;
    } else if (may_have_lost_ticks_ && tick >= synced_tick) {
      hashes_.erase(hashes_.upper_bound(tick), hashes_.end());
      confirmed_tick = tick;
    }
    may_have_lost_ticks_ = false;
    require_kept(tick);
    if (tick == checked_tick_ && server->epoch == checked_epoch_) return;
    checked_tick_ = confirmed_tick = tick;
    checked_epoch_ = server->epoch;
    if (tick == hosted.world().confirmed_tick()) hear(hosted.confirmed_world());
  }

  /// Lets a server that has lost power go back as far as `synced_tick`.
  void allow_loss(const FleetServer& server) { may_have_lost_ticks_ |= &server == last_runner; }

  /// Checks that the recordings on a server are one run from tick 0, with every confirmed tick.
  void check_run(FleetServer& server, const std::vector<std::string>& recordings) {
    const SegmentPaths paths = find_segments("data/" + recordings.back() + ".rpl", server.disk);
    require(paths.size() == recordings.size(), "the run of " + world + " has other segments");
    const Recording run = Recording::scan(paths, server.disk);
    // A power cut may leave a hole past the last sync. Recovery keeps that file and starts another.
    std::uint64_t holes = 0;
    for (const FleetServer& each : fleet_.servers)
      holes += occurrences(("recording_damaged " + world + " ").c_str(), each.log);
    if (run.gaps().size() > holes) require(false, run.gaps().front().fault.what());
    if (run.fault()) require(false, run.fault()->what());
    std::uint64_t next_tick = 0;
    for (const TickRange& range : run.tick_ranges()) {
      require(range.first_tick == next_tick, "the run of " + world + " lacks a tick");
      Replay replay(run, range.first_tick);
      while (replay.world().tick() < range.last_tick && replay.next()) hear(replay.world());
      next_tick = replay.world().tick() + 1;
    }
    require_kept(next_tick - 1);
  }

  /// Returns the servers that have a result of the match.
  std::vector<FleetServer*> result_holders() const {
    std::vector<FleetServer*> holders;
    for (FleetServer& server : fleet_.servers) {
      if (server.host && server.host->results().has(world)) holders.push_back(&server);
    }
    return holders;
  }

  /// Checks the one result and its recordings, and adds their files to those that belong on its
  /// server.
  void check_result(std::map<const FleetServer*, std::set<std::string>>& files) {
    const std::vector<FleetServer*> holders = result_holders();
    require(holders.size() == 1, world + " has " + std::to_string(holders.size()) + " results");
    const protocol::MatchResultT result = holders[0]->host->results().find(world).value();
    require_kept(result.last_tick);
    if (!result.recordings.empty()) check_run(*holders[0], result.recordings);
    for (const std::string& name : result.recordings) files[holders[0]].insert(name + ".rpl");
    for (const FollowingPlayer& player : players) {
      require(!player.result || player.result->last_tick == result.last_tick,
              "a player of " + world + " has heard of another end");
    }
  }

  const std::string world;
  std::list<FollowingPlayer> players;
  FleetServer* last_runner = nullptr;
  /// The last tick that a server or a player has confirmed, and one that a power cut may not take.
  std::uint64_t confirmed_tick = 0;
  std::uint64_t synced_tick = 0;

 private:
  void hear(const World& confirmed) {
    confirmed_tick = std::max(confirmed_tick, confirmed.tick());
    if (confirmed.after_commands()) return;
    if (hashes_.emplace(confirmed.tick(), confirmed.hash()).first->second != confirmed.hash())
      require(false, world + " has two hashes for tick " + std::to_string(confirmed.tick()));
  }

  void require_kept(std::uint64_t tick) const {
    const std::uint64_t promised = may_have_lost_ticks_ ? synced_tick : confirmed_tick;
    if (tick < promised) require(false, world + " lost confirmed tick " + std::to_string(promised));
  }

  SimulatedFleet& fleet_;
  std::map<std::uint64_t, std::uint64_t> hashes_;
  bool may_have_lost_ticks_ = false;
  std::uint64_t checked_tick_ = 0;
  std::uint64_t checked_epoch_ = 0;
};

/// Returns whether a power cut has zeroed the header of a segment that never got a tick. Recovery
/// cannot tell whose such a file is, and so leaves it for any world.
inline bool is_nameless_stub(FleetServer& server, const std::string& file) {
  const std::string path = "data/" + file;
  return file.ends_with(".rpl") && server.disk.exists(path) &&
         server.log.find("power cut") != std::string::npos &&
         !corrected_header(server.disk.open_input(path)) &&
         writing_progress(server.disk.open_input(path)) == WritingProgress::BrokenStart;
}

/// Checks that each of the matches has ended once, and that the fleet has nothing else of them.
inline void check_clean_ends(SimulatedFleet& fleet, const std::vector<MovingMatch*>& matches) {
  std::map<const FleetServer*, std::set<std::string>> files;
  for (MovingMatch* match : matches) match->check_result(files);
  for (FleetServer& server : fleet.servers) {
    require(server.host->worlds().empty(), server.address + " has a world left");
    require(server.host->describe().matches == 0, server.address + " has a place taken");
    for (const std::string& file : match_files_of(server)) {
      // As for any world, a side file that the disk would not remove stays until the next start.
      if (server.has_had_disk_fault && (file.ends_with(".spare") || file.ends_with(".synced")))
        fleet.restart(server);
      if (is_nameless_stub(server, file)) continue;
      require(files[&server].contains(file) || !server.disk.exists("data/" + file),
              server.address + " has left " + file);
    }
    require(server.log.find("internal_error") == std::string::npos,
            server.address + " has logged an internal error");
  }
}

inline std::string move_to(const FleetServer& server) {
  return R"("move_match": {"to": ")" + server.address + R"("})";
}

/// A fleet with one match in the world `w`, whose promises are checked after every step.
struct MoveScene {
  explicit MoveScene(std::size_t servers = 2,
                     const std::function<void(ServerOptions&)>& configure = {})
      : fleet(servers, configure) {
    fleet.after_step = [this] { match.check(); };
  }

  /// Lets the players play at 60 Hz.
  void play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      match.let_players_act(static_cast<std::uint8_t>(++inputs));
      fleet.pass(std::chrono::microseconds(16'667));
    }
  }

  /// Ends the match where it runs, and checks all that is left once an idle offer has had its time.
  void end_cleanly() {
    require(match.runner() != nullptr, "no server runs the match");
    fleet.ask(*match.runner(), R"("end_match": {})");
    fleet.pass(std::chrono::milliseconds(2 * limits::max_move_offer_ms));
    check_clean_ends(fleet, {&match});
  }

  /// Gives this fate to each request of that kind, and carries the others at once.
  void set_fate(protocol::Operation operation, MessageFate fate) {
    fleet.fate = [=](FleetServer&, FleetServer*, const protocol::RequestT& request) {
      return request.operation.type == operation ? fate : MessageFate();
    };
  }
  void mend_network() { set_fate(protocol::Operation::NONE, {}); }

  SimulatedFleet fleet;
  FleetServer& a = fleet.servers[0];
  FleetServer& b = fleet.servers[1];
  MovingMatch match{fleet, "w"};
  unsigned inputs = 0;
};

}  // namespace reprise
