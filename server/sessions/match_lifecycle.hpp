#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "reprise/protocol/hosting_generated.h"
#include "reprise/world.hpp"
#include "worlds/alarm.hpp"

namespace reprise {

struct WorldActor;

/// Takes a match that CreateMatch made from its wait for players to its result. It is used on the
/// world's strand.
///
/// The end has these steps, and a restart takes up the rest from any of them: the world's file
/// notes the reason, the present is confirmed, the recording is closed, the clients are told, the
/// result is stored, the world's file is removed, and the result is announced.
class MatchLifecycle {
 public:
  explicit MatchLifecycle(WorldActor& actor);

  /// Returns whether CreateMatch made the world.
  bool exists() const;
  /// Returns whether the end has been decided.
  bool has_ended() const;
  /// Returns whether the clients have been told of the end. Any thread may call this.
  bool has_told_end() const { return has_told_end_; }

  /// Is called when any match has started or resumed. One that CreateMatch made waits for its
  /// players, and one that had ended goes on ending.
  void start();
  /// Does the same for a match that has arrived from another server, where these were connected.
  void start_after_move(std::set<Id> connected_players);
  /// Notes that a player has joined, entered or sent an input. It ignores the player 0.
  void note_player(Id player);
  /// Notes that the match has not stood empty until now.
  void note_presence();
  /// Ends the match and frees its world. If the game is finished, the reason is Rules. Returns
  /// false if the disk has failed, in which case the world is held until a later attempt succeeds.
  bool end(protocol::EndReason reason);

 private:
  const protocol::MatchLifeT& life() const;
  void start_with_wait(std::set<Id> players, Duration longest);
  void on_alarm();
  void end_if_empty();
  bool go_on_ending();
  void close_world();
  protocol::MatchResultT make_result() const;
  void store_result();

  WorldActor& actor_;
  Alarm alarm_;
  Time last_presence_;
  bool stood_still_ = false;
  /// It is set once the recording is closed and the clients are told.
  std::optional<protocol::MatchResultT> result_;
  std::atomic<bool> has_told_end_ = false;
  bool is_freed_ = false;
};

}  // namespace reprise
