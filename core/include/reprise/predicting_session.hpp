// A client's side of a match: it runs the same core ahead of the host, and is corrected by it. It
// has no clock and no socket; messages go in and come out as bytes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "reprise/match_types.hpp"
#include "reprise/rules.hpp"

namespace reprise {

/// The geometry that a client has, so that a host need not send it.
class GeometryCache {
 public:
  /// All of a world's, such as that of a level which the client has loaded by itself.
  void add(const World& world);
  void add(std::uint64_t content_hash, Bytes data);
  std::vector<std::uint64_t> hashes() const;
  /// Empty if there is none.
  std::span<const std::uint8_t> find(std::uint64_t content_hash) const;

 private:
  std::map<std::uint64_t, Bytes> data_;
};

struct SessionOptions {
  /// The same as the host's.
  Rules rules;
  WorldOptions world;
  /// In place of the match's own, for this player.
  std::optional<std::uint32_t> input_delay_ticks;
};

/// A confirmed state that the host has asked for.
struct WantedState {
  std::uint64_t tick = 0;
  Bytes snapshot;
};

/// On each tick of the client's clock: `receive` what has come, `hold` the input, `update`, and
/// send what `take_messages` gives. A spectator predicts nothing, and follows the confirmed ticks.
class PredictingSession {
 public:
  /// `geometry` has what the welcome left out, and takes what it brings.
  PredictingSession(const protocol::MatchWelcomeT& welcome, GeometryCache& geometry,
                    SessionOptions options = {});
  PredictingSession(PredictingSession&&) noexcept;
  PredictingSession& operator=(PredictingSession&&) noexcept;
  ~PredictingSession();

  /// Starts again from a new welcome, to reconnect or to resynchronise. The held input stays, as do
  /// the one-off inputs that the host has yet to take. The ticks up to the welcome's are skipped:
  /// their events are not told, and those that were predicted end as unknown.
  void rejoin(const protocol::MatchWelcomeT& welcome, GeometryCache& geometry);

  /// As predicted. `world().confirmed()` is what is final. It lasts until `rejoin`.
  const World& world() const;
  /// 0 for a spectator.
  Id player() const;
  /// False for a spectator, and once the player has left.
  bool is_playing() const;
  std::uint64_t peer() const;
  const protocol::MatchSettingsT& settings() const;
  MatchStatistics statistics() const;

  /// The held input of the ticks to come.
  void hold(std::span<const std::uint8_t> held);
  /// For the next tick that is taken and has none. It is lost if it misses that tick's deadline.
  void send_once(std::span<const std::uint8_t> once);

  /// How far the session runs ahead of where its inputs would arrive just in time.
  std::int64_t ticks_ahead() const;
  /// How many ticks to take now to keep pace: mostly 1, 0 to slow down, more to catch up.
  std::uint32_t ticks_due() const;
  /// Rolls back once for all that has arrived, takes up to `ticks` steps, and confirms what it can.
  const MatchUpdate& advance(std::uint32_t ticks = 1);
  const MatchUpdate& update() { return advance(ticks_due()); }

  /// One of Match::messages_for. They may be lost, repeated and reordered.
  void receive(std::span<const std::uint8_t> message);
  /// Call it once on each tick of the clock, which it counts. Usually it gives one message, with
  /// all the unacknowledged inputs, and none is over 1,200 bytes.
  std::vector<Bytes> take_messages();

  /// The first tick at which the host found this session's state to differ. Send the wanted state,
  /// and then `rejoin`.
  std::optional<std::uint64_t> desync_tick() const;
  /// For Match::receive_state, by a channel that loses nothing. Given once for each request.
  std::optional<WantedState> take_wanted_state();
  /// Whether the host has what it needs for its report, so that it is time to `rejoin`.
  bool should_resynchronise() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
