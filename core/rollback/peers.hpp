// The host's end of the message exchange. It resends its log of timeline entries to each peer until
// that is acknowledged, and compares each peer's confirmed states with its own.
#pragma once

#include <deque>

#include "reprise/match.hpp"
#include "rollback/messages.hpp"

namespace reprise {

class Peers {
 public:
  struct Peer {
    Id player = 0;
    /// The position in the log that the peer has acknowledged.
    std::uint64_t log_position = 0;
    std::uint64_t checked_tick = 0;
    std::uint64_t frame = 0, frame_arrival_tick = 0;
    /// The peer's first mismatch, if it has had one. The states are moved out once it is reported.
    std::optional<DesyncReport> desync;
    bool reported = false;
    /// The size of the host's frozen state without its geometry.
    std::size_t own_state_bytes = 0;
    /// The first tick for which the peer has been sent an entry that was later withdrawn.
    std::uint64_t invalid_from = no_tick;
  };

  bool empty() const { return peers_.empty(); }
  bool has(std::uint64_t peer) const { return peers_.contains(peer); }
  /// Whether every peer has checked this tick, and none has a desync that waits for its report.
  bool all_checked(std::uint64_t tick) const;
  /// Throws if it is not connected.
  const Peer& at(std::uint64_t peer) const;
  /// Throws if there would be too many.
  void check_room(Id player) const;
  /// Adds a peer that has the whole log so far and the state at `tick`. Returns the peer's number.
  std::uint64_t add(Id player, std::uint64_t tick);
  void remove(std::uint64_t peer);
  void remove_player(Id player);

  std::uint64_t log_end() const { return log_start_ + log_.size(); }
  void publish(const TimelineEntry& entry);
  /// Tells every peer to rejoin, and lets none confirm what follows `tick` until it has.
  void invalidate_from(std::uint64_t tick);
  void add_check(const StateCheck& check);

  /// Handles everything in a message but its inputs.
  void receive(const PeerMessage& message, const World& world, MatchStatistics& statistics);
  std::vector<Bytes> messages_for(std::uint64_t peer, const World& world,
                                  std::uint64_t next_input_tick) const;
  void receive_state(std::uint64_t peer, std::uint64_t tick, std::span<const std::uint8_t> state,
                     const World& world);
  std::vector<DesyncReport> take_reports() { return std::exchange(reports_, {}); }

 private:
  void compare(const PeerMessage& message, const World& world, MatchStatistics& statistics);
  bool may_freeze_for(const Peer& peer) const;
  void report(Peer& peer);
  void trim_log();

  std::map<std::uint64_t, Peer> peers_;
  std::uint64_t last_peer_ = 0;
  /// The log from `log_start_` on.
  Bytes log_;
  std::uint64_t log_start_ = 0;
  /// Trimming looks at every peer, so it waits until the log has this size.
  std::size_t trim_at_bytes_ = 0;
  std::deque<StateCheck> checks_;
  std::vector<DesyncReport> reports_;
};

}  // namespace reprise
