#pragma once

#include <memory>
#include <set>
#include <string>

#include "reprise/protocol/fleet_generated.h"
#include "reprise/world.hpp"
#include "worlds/alarm.hpp"

namespace reprise {

struct WorldActor;

/// Keeps a match that another server has sent from running until that server commits the move.
/// Departure describes the whole move. It is used on the world's strand.
class Arrival {
 public:
  explicit Arrival(WorldActor& actor);

  /// Returns whether the world's match may still be another server's.
  bool is_pending() const;
  /// Returns whether it is pending, and was sent by this move or an earlier one of the same match.
  bool is_pending_by(const protocol::MoveIdT& move) const;
  static std::string reason_to_hold();

  /// Puts the world's requests off until the commit, and holds the world if that takes long.
  void await_commit(std::unique_ptr<protocol::UnconfirmedTicksT> unconfirmed,
                    std::set<Id> connected_players);
  /// Makes the match this server's, and runs it. If this throws Error, it is still pending.
  void commit();
  /// Makes the match this server's, and leaves it to the caller to run it. Throws Error.
  void settle();
  /// Does the same at a restart, if the commit was noted before the world's file said so.
  void settle_if_committed();
  /// Removes the world and the recordings that came with it. Throws Error if the disk fails.
  void discard();

 private:
  protocol::MoveIdT move_id() const;
  void mark_settled();
  void run_match();
  void hold_if_pending();

  WorldActor& actor_;
  Alarm alarm_;
  /// These two are lost at a restart, as they would be for any match.
  std::unique_ptr<protocol::UnconfirmedTicksT> unconfirmed_;
  std::set<Id> connected_players_;
  bool has_suspended_clock_ = false;
};

}  // namespace reprise
