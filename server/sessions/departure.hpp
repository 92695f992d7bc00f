#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "storage/run_copy.hpp"
#include "worlds/alarm.hpp"
#include "worlds/server_link.hpp"

namespace reprise {

struct WorldActor;

/// Hands a world's match to another server. It is used on the world's strand.
///
/// The move is a two-phase commit that this server decides. It offers the match, copies the
/// recordings while the match runs, stops the match, and sends the rest, which the other server
/// stores but does not run. Up to here any failure lets the match go on. Then the world's file says
/// Leaving, and from that moment this server never confirms a tick of the match again, restarted or
/// not. Only once the file is on the disk does it tell the other server to run the match, and it
/// repeats that until it is answered.
class Departure {
 public:
  /// Is called once, with the error unless the other server runs the match.
  using Done = std::function<void(const protocol::MatchMovedT&, const std::optional<Error>&)>;

  explicit Departure(WorldActor& actor);

  /// Takes up a move that a restart has interrupted.
  void start();
  /// Begins a move. Throws Error, with a field of MoveMatch, if the match cannot move now.
  void begin(const protocol::MoveMatchT& request, Done done);
  /// Gives up a move that is not yet decided, or stops repeating one that is.
  void cancel();
  /// Makes a match that has left this server's again, on its operator's word. Throws Error.
  void take_back();

  bool is_under_way() const { return link_ != nullptr; }
  /// Returns whether the other server accepted the offer of the latest move.
  bool was_accepted() const { return !server_address_.empty(); }
  bool has_stopped_match() const { return has_stopped_match_; }
  /// Returns whether this server has given the match up.
  bool has_left() const;
  std::string reason_to_hold() const;
  /// Throws WorldMoved, or that the world is held, if the match has been given up. The operator's
  /// remedies for a move that cannot be completed pass.
  void check_still_here(const protocol::Request& request) const;

 private:
  using Step = void (Departure::*)(const protocol::ReplyT&);

  void read_move_from_file();
  void require_movable();
  /// Throws Error if the match that was offered has ended, and its world has stayed.
  void require_same_match() const;
  /// Sends a request, and has `next` take its reply on the strand.
  void send(protocol::RequestT request, Step next);
  void take_reply(const protocol::ReplyT& reply, Step next);
  void report(const std::optional<Error>& error);
  void close_link();

  // The steps before the decision.
  void on_accepted(const protocol::ReplyT& reply);
  void copy_next(const protocol::ReplyT& reply);
  /// Sends the next part of a recording, and returns false if there is none.
  bool send_part();
  void stop_match();
  void prepare();
  void abort(const Error& cause);

  // The steps from the decision on.
  void give_up_match(const protocol::ReplyT& reply);
  void commit();
  void commit_later(const Error& cause);
  void on_committed(const protocol::ReplyT& reply);
  void send_clients_on();
  /// Removes the world and its files. If the disk fails, the world is held until a later attempt.
  void remove_world();
  void hold_and_retry(const std::string& reason);
  void retry();

  WorldActor& actor_;
  Alarm retry_alarm_;
  std::shared_ptr<ServerLink> link_;
  /// It counts the links that have been closed, whose late replies are ignored.
  std::uint64_t closed_links_ = 0;
  protocol::MoveMatchT request_;
  Done done_;
  /// These two outlast the world's file's own, which the end of a match clears. The address is
  /// empty until the offer is accepted.
  protocol::MoveIdT id_;
  std::string server_address_;
  std::optional<RunCopy> copy_;
  bool has_stopped_match_ = false;
  bool has_sent_clients_on_ = false;
  /// Whether the other server has said that it runs the match.
  bool is_committed_ = false;
  Time stopped_at_;
};

}  // namespace reprise
