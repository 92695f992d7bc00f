#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "storage/disk_world_store.hpp"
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
  bool has_stopped_match() const { return has_stopped_match_; }
  /// Returns whether this server has given the match up.
  bool has_left() const;
  std::string reason_to_hold() const;
  /// Throws WorldMoved if the clients have been sent on, unless the request is the operator's
  /// remedy for a move that cannot be completed.
  void check_still_here(const protocol::Request& request) const;

 private:
  using Step = void (Departure::*)(const protocol::ReplyT&);

  protocol::MoveIdT move_id() const;
  void require_movable();
  /// Sends a request about this move, and has `next` take its reply on the strand.
  template <class Operation>
  void send(Operation operation, Step next);
  void take_reply(const protocol::ReplyT& reply, Step next);

  void on_accepted(const protocol::ReplyT& reply);
  void copy_next(const protocol::ReplyT& reply);
  /// Sends the next part of a recording, and returns false if there is none.
  bool send_part();
  void stop_match();
  void prepare();
  void give_up_match(const protocol::ReplyT& reply);
  void commit();
  void on_committed(const protocol::ReplyT& reply);
  void commit_later(const Error& cause);
  void send_clients_on();
  void abort(const Error& cause);
  void report(const std::optional<Error>& error);
  void close_link();

  WorldActor& actor_;
  Alarm retry_alarm_;
  std::shared_ptr<ServerLink> link_;
  /// It counts the links that have been closed, whose late replies are ignored.
  std::uint64_t closed_links_ = 0;
  protocol::MoveMatchT request_;
  Done done_;
  /// The recordings of the run, and how many bytes of each have been sent.
  std::vector<std::string> recordings_;
  std::map<std::string, std::uint64_t> sent_bytes_;
  /// Whether the copy has once reached the end of the running recording.
  bool has_caught_up_ = false;
  /// The rest of the running recording, from `ending_offset_` on, once the match is stopped.
  std::optional<DiskWorldStore::Ending> ending_;
  std::uint64_t ending_offset_ = 0;
  bool has_stopped_match_ = false;
  bool has_sent_clients_on_ = false;
  Time stopped_at_;
};

}  // namespace reprise
