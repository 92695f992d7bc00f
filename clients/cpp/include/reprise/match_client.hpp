#pragma once

#include <optional>
#include <string>

#include "reprise/client.hpp"
#include "reprise/predicting_session.hpp"

namespace reprise {

struct MatchClientOptions {
  /// Its token says which player this is.
  ClientOptions connection;
  SessionOptions session;
  /// For an owner's connection: the player to be. 0 only follows the match.
  std::optional<Id> player;
  /// What the server need not send.
  GeometryCache geometry;
};

/// A PredictingSession, connected to a match on reprise-server. After a desync it sends its state
/// for the server's report, and joins again by itself.
class MatchClient {
 public:
  /// Connects and joins, late or not.
  MatchClient(std::string address, std::string world, MatchClientOptions options);

  /// Give it the inputs, and read the predicted world from it.
  PredictingSession& session() { return session_; }
  const World& world() const { return session_.world(); }
  /// For other requests. Its `poll` is this class's to call.
  Client& connection() { return client_; }

  /// Call it on each tick of the game's clock. It receives, rolls back, steps and sends, and waits
  /// for nothing. Once the connection is lost it throws, until `reconnect` has succeeded.
  const MatchUpdate& update();
  /// On a new connection, as the same player. It is sent no geometry that it has.
  void reconnect();
  /// Takes the player out of the match. One who only disconnects stays in.
  void leave();

  /// Why the server has stopped sending, if it has: the match is over, say.
  const std::optional<std::string>& ending() const { return ending_; }
  /// How often it has joined again after a desync.
  std::uint64_t resynchronisations() const { return resynchronisations_; }

 private:
  Pending<protocol::MatchWelcomeT> ask_to_join(Client& client, std::optional<Id> player);
  void take_pushes();
  void send_news();

  std::string address_, world_;
  MatchClientOptions options_;
  Client client_;
  /// The server's pushes bear its id.
  Pending<protocol::MatchWelcomeT> join_;
  PredictingSession session_;
  bool awaits_welcome_ = false;
  std::optional<std::string> ending_;
  std::uint64_t resynchronisations_ = 0;
};

}  // namespace reprise
