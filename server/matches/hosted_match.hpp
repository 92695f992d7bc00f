#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "matches/desync_files.hpp"
#include "reprise/match.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {

/// Stores a desync report unless all reports would pass `max_bytes`, or throws Error. It is called
/// on the blocking thread, possibly after the world has been destroyed.
using DesyncFileWriter = std::function<void(const DesyncFiles&, std::uint64_t max_bytes)>;

/// Returns the settings that a server runs a match with. Throws Error, with a field of StartMatch.
protocol::MatchSettingsT hosted_match_settings(const protocol::StartMatchT& request,
                                               const ServerLimits& allowed);

/// What the peers of a match hear when it finishes.
enum class Farewell : std::uint8_t {
  /// They are told that it has ended, with the result if there is one.
  TellPeers,
  /// They go on getting the world's notices, of which the last tells them.
  LeaveToWorld,
};

/// A Match on the server. It maps connections to peers, sends them their messages and reports their
/// desyncs. It is used on the world's strand.
class HostedMatch {
 public:
  /// `hosted` must outlive the match. Throws Error, with a field of StartMatch. The request's
  /// parameters and seed count only if it `starts_game`.
  HostedMatch(HostedWorld& hosted, const protocol::StartMatchT& request, bool starts_game,
              Rules rules, DesyncFileWriter write_file);

  Match& match() { return match_; }
  protocol::MatchInfoT info() const;

  /// Makes the client a peer, in place of its own earlier peer and the player's. Its pushes carry
  /// `id`.
  protocol::MatchWelcomeT connect(const std::shared_ptr<Outbox>& client, std::uint64_t id,
                                  Id player, std::span<const std::uint64_t> known_geometry);
  void disconnect(const Outbox& client);
  /// Disconnects every peer, with a last notice that gives the reason.
  void dismiss_peers(const char* reason);
  /// Returns the client's peer number. Throws Error unless the client has joined.
  std::uint64_t peer_of(const Outbox& client) const;
  /// Returns the player whose peer the client is, or 0.
  Id player_of(const Outbox& client) const;
  /// Returns the players who have a peer.
  std::set<Id> connected_players() const;

  /// Notes the budget of the pass that a player's inputs come with.
  void watch_budget(Id player, std::shared_ptr<PassBudget> budget) {
    player_budgets_[player] = std::move(budget);
  }
  /// Makes the missing inputs idle at once for each player whose pass has spent its budget of work.
  /// The server is holding those up, and each would cost a rollback that no budget counts.
  void stop_waiting_for_throttled_players();

  /// Advances the match. Returns whether it has stepped, which it does not while it waits for
  /// inputs.
  bool advance(std::uint32_t ticks);
  /// Confirms the present if it can, and disconnects the peers.
  void finish(Farewell farewell);
  void report_desyncs();

  // What these three give out names confirmed ticks, so call them only once those are written. A
  // client that is congested or over its budget is sent no messages, and later ones repeat what it
  // lacks.
  void send_messages();
  void send_messages(const Outbox& client);
  /// Returns what has happened since the last call.
  protocol::MatchNewsT take_news();

 private:
  struct Peer {
    std::shared_ptr<Outbox> client;
    std::uint64_t request_id;
    std::uint64_t number;
    Id player;
  };

  void add_to_news(const MatchUpdate& update);
  void send_to(const Peer& peer);
  void notify_removed(const Peer& peer, const char* reason,
                      const protocol::WorldInfoT* info = nullptr);
  void remove_dropped_peers();
  void write_report(DesyncReport report);

  HostedWorld& hosted_;
  const HostContext& context_;
  DesyncFileWriter write_file_;
  Match match_;
  std::vector<Peer> peers_;
  std::map<Id, std::shared_ptr<PassBudget>> player_budgets_;
  protocol::MatchNewsT news_;
  std::uint64_t counted_desyncs_ = 0;
  /// The reports are counted by player, so that one cannot use up another's limit.
  std::map<Id, std::uint32_t> reports_written_;
};

}  // namespace reprise
