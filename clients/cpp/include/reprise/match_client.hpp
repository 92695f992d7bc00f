#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "reprise/client.hpp"
#include "reprise/predicting_session.hpp"

namespace reprise {

namespace detail {
struct JoinedMatch;
class BackgroundJoin;
}  // namespace detail

/// The options of a MatchClient.
struct MatchClientOptions {
  /// The options of the connection. Its token says which player this client is.
  ClientOptions connection;
  /// The options of the predicting session, including the game's rules.
  SessionOptions session;
  /// The player to act as, if the connection has the owner's role. With 0, the client only follows
  /// the match.
  std::optional<Id> player;
  /// The geometry that the client already has, which the server need not send.
  GeometryCache geometry;
};

/// MatchClient connects a PredictingSession to a match on reprise-server. After a desync, it sends
/// its state for the server's report and rejoins by itself. It also follows a match that moves to
/// another server, and starts a thread to connect there.
class MatchClient {
 public:
  /// Connects to the server and joins the match in `world`, even if it is already under way. If
  /// the session's rules declare another name or version than the match's, it throws Error with the
  /// code VersionMismatch.
  MatchClient(std::string address, std::string world, MatchClientOptions options);
  MatchClient(MatchClient&&) noexcept;
  MatchClient& operator=(MatchClient&&) noexcept;
  ~MatchClient();

  /// Returns the session, which takes the player's inputs and holds the predicted world.
  PredictingSession& session() { return session_; }
  /// Returns the predicted world.
  const World& world() const { return session_.world(); }
  /// Returns the connection, for other requests. Do not call its `poll`, because this class does.
  /// After a move it is a new connection, which lacks the old one's subscriptions.
  Client& connection() { return client_; }
  /// Returns the address of the server that has the match, which changes when the match moves.
  const std::string& address() const { return address_; }

  /// Receives, rolls back, steps and sends, without waiting for anything. Call it on each tick of
  /// the game's clock. Once the connection is lost, it throws until `reconnect` has succeeded.
  const MatchUpdate& update();
  /// Rejoins the match as the same player on a new connection. The server sends no geometry that
  /// the client already has.
  void reconnect();
  /// Takes the player out of the match. A player who only disconnects stays in it.
  void leave();

  /// Returns the game's result, once the session has confirmed its finish or the server has sent
  /// it. Keep calling `update` until `ending` has a reason, so that the server need not wait.
  const std::optional<GameResult>& result() const { return result_ ? result_ : session_.result(); }
  /// Returns how a match that CreateMatch made has ended, once the server has said so. There is
  /// such a result even if the game was not finished, as when the time ran out.
  const std::optional<protocol::MatchResultT>& match_result() const { return match_result_; }
  /// Returns the reason why this client no longer takes part, such as the end of the match, or
  /// nothing if it still does.
  const std::optional<std::string>& ending() const { return ending_; }
  /// Returns the reason why the match is not advancing for now, such as a failed tick, a full disk
  /// or a paused clock, or nothing if it is advancing. Keep calling `update` meanwhile.
  const std::optional<std::string>& interruption() const { return interruption_; }
  /// Returns whether the interruption is that the match waits for other players to join.
  bool is_waiting() const;
  /// Returns whether the interruption is that the client is following the match to another server.
  bool is_moving() const { return move_ != nullptr; }
  /// Returns the number of times that the client has rejoined by itself, after a desync or because
  /// the server took back an input or a batch.
  std::uint64_t resynchronisations() const { return resynchronisations_; }

 private:
  MatchClient(detail::JoinedMatch joined, std::string& world, MatchClientOptions& options);

  /// Goes on with a new connection, and forgets what the old one has said.
  void take_over(detail::JoinedMatch joined);
  void note_welcome(const protocol::MatchWelcomeT& welcome);
  protocol::JoinMatchT request_to_rejoin();
  void begin_move(const std::string& moved_to);
  /// Waits for the move's outcome.
  void finish_move();
  void take_welcome();
  void take_pushes();
  void take_notice(std::uint64_t id, const protocol::NoticeT& notice);
  /// Returns whether a refusal is one that passes, and if so notes it as an interruption.
  bool outlasts(const Error& refusal);
  /// Ends the client's part in the match if the refusal is one of its rules.
  void end_if_mismatched(const Error& refusal);
  void send_news();
  bool has_desynced_at_once() const;
  /// Returns whether the connection may have more to say about the match.
  bool is_listening() const { return !move_ && !match_result_; }

  std::string address_, world_;
  MatchClientOptions options_;
  Client client_;
  /// The request that joined the match. The server's pushes carry its id.
  Pending<protocol::MatchWelcomeT> join_;
  PredictingSession session_;
  /// The request to rejoin, until it is answered.
  std::optional<Pending<protocol::MatchWelcomeT>> rejoin_;
  /// The ending that came for the old peer meanwhile, which counts only if the rejoin is refused.
  std::optional<std::string> old_ending_;
  /// The ids of the latest exchanges, in ascending order, and of the last report of a state.
  std::deque<std::uint64_t> exchange_ids_;
  std::uint64_t report_id_ = 0;
  bool report_refused_ = false;
  std::optional<std::string> ending_, interruption_;
  /// The result that came with the server's last notice.
  std::optional<GameResult> result_;
  /// The interruption is over once a later tick than this is confirmed.
  std::uint64_t interrupted_tick_ = 0;
  std::uint64_t resynchronisations_ = 0;
  std::optional<protocol::MatchResultT> match_result_;
  /// The host's tick at the last welcome, and how many joins in a row a desync has followed at
  /// once.
  std::uint64_t joined_tick_ = 0;
  std::uint32_t quick_desyncs_ = 0;
  std::unique_ptr<detail::BackgroundJoin> move_;
  /// The reason why the client could not follow a move, which `update` throws until `reconnect`.
  std::optional<Error> failed_move_;
};

}  // namespace reprise
