// This header holds a client's side of a match. match.hpp holds the host's.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "reprise/match_types.hpp"
#include "reprise/rules.hpp"

namespace reprise {

/// A cache of the geometry that a client has, so that a host need not send it.
class GeometryCache {
 public:
  /// Adds all of a world's geometry, such as that of a level which the client has loaded by itself.
  void add(const World& world);
  /// Adds one geometry, as the bytes that `World::geometry_data` returns.
  void add(std::uint64_t content_hash, Bytes data);
  /// Returns the content hashes of all cached geometry, in ascending order.
  std::vector<std::uint64_t> hashes() const;
  /// Returns the geometry with this content hash, or no bytes if the cache lacks it.
  std::span<const std::uint8_t> find(std::uint64_t content_hash) const;

 private:
  std::map<std::uint64_t, Bytes> data_;
};

/// The options of a PredictingSession.
struct SessionOptions {
  /// The game's rules, which must be the same as the host's. The session takes the host's
  /// declaration, whichever these carry.
  Rules rules;
  /// The options of the session's own world.
  WorldOptions world;
  /// The input delay of this player, if it should differ from the match's setting.
  std::optional<std::uint32_t> input_delay_ticks;
};

/// A snapshot of a confirmed tick that the host has asked for after a desync.
struct WantedState {
  std::uint64_t tick = 0;
  Bytes snapshot;
};

/// PredictingSession is a client's side of a match. It runs the same simulation ahead of the host,
/// which corrects it. It has no clock and no socket: messages go in and come out as bytes.
///
/// On each tick of the client's clock, `receive` the messages that have arrived, `hold` the input,
/// call `update`, and send what `take_messages` returns. A spectator predicts nothing, and follows
/// the confirmed ticks.
class PredictingSession {
 public:
  /// Joins a match from the host's welcome. `geometry` must hold the geometry that the welcome left
  /// out, and the geometry in the welcome is added to it.
  PredictingSession(const protocol::MatchWelcomeT& welcome, GeometryCache& geometry,
                    SessionOptions options = {});
  PredictingSession(PredictingSession&&) noexcept;
  PredictingSession& operator=(PredictingSession&&) noexcept;
  ~PredictingSession();

  /// Restarts the session from a new welcome, to reconnect or to resynchronise. The session keeps
  /// the held input, and the one-off inputs that the host has not yet taken. It skips the ticks up
  /// to the welcome's: their events are not reported, and those that were predicted end with the
  /// status Unknown.
  void rejoin(const protocol::MatchWelcomeT& welcome, GeometryCache& geometry);

  /// Returns the world as predicted. `world().confirmed()` gives the state that is final. The
  /// reference is valid until `rejoin`.
  const World& world() const;
  /// Returns the id of this session's player, or 0 for a spectator.
  Id player() const;
  /// Returns whether this session gives inputs. It is false for a spectator, and after the player
  /// has left.
  bool is_playing() const;
  /// Returns the number by which the host knows this session.
  std::uint64_t peer() const;
  /// Returns the match's settings, as the host sent them.
  const protocol::MatchSettingsT& settings() const;
  /// Returns the session's counters.
  MatchStatistics statistics() const;
  /// Returns the game's result once its finish is confirmed. The session's world has then gone back
  /// to the tick after the finish, and stays there. Keep sending messages, so that the host learns
  /// that this peer has the last tick.
  const std::optional<GameResult>& result() const;

  /// Sets the held input for the ticks to come. Like `send_once`, it throws Error for more bytes
  /// than the rules have declared.
  void hold(std::span<const std::uint8_t> held);
  /// Queues a one-off input for the next tick that is taken and has none. The input is lost if it
  /// misses that tick's deadline.
  void send_once(std::span<const std::uint8_t> once);

  /// Returns how many ticks the session runs ahead of the tick at which its inputs would reach the
  /// host just in time.
  std::int64_t ticks_ahead() const;
  /// Returns how many ticks to take now to keep pace with the host. That is usually 1, but 0 to
  /// slow down and more to catch up.
  std::uint32_t ticks_due() const;
  /// Rolls back once for everything that has arrived, takes up to `ticks` steps, and confirms the
  /// ticks that it can. It stops before a predicted tick that exceeds `max_contacts`, and waits
  /// there for the host to correct it.
  const MatchUpdate& advance(std::uint32_t ticks = 1);
  /// Advances by as many ticks as keep pace with the host.
  const MatchUpdate& update() { return advance(ticks_due()); }

  /// Takes one message that the host's Match::messages_for returned. Messages may be lost, repeated
  /// and reordered.
  void receive(std::span<const std::uint8_t> message);
  /// Returns the messages to send to the host. Call it once on each tick of the client's clock,
  /// because the session measures time by these calls. There is usually one message, which holds
  /// all unacknowledged inputs, and none is over 1,200 bytes.
  std::vector<Bytes> take_messages();

  /// Returns the first tick at which the host found this session's state to differ, if there is
  /// one. After a desync, send the result of `take_wanted_state`, and then `rejoin`.
  std::optional<std::uint64_t> desync_tick() const;
  /// Returns the state that the host has asked for, once for each request. Send it to
  /// Match::receive_state over a reliable channel.
  std::optional<WantedState> take_wanted_state();
  /// Returns whether it is time to `rejoin`. That is so once the host has what it needs for its
  /// desync report, and when it has taken back an input or a batch that this session was sent.
  bool should_resynchronise() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
