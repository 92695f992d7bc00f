// The side of a match that decides: it takes inputs, steps, rolls back and confirms, and tells its
// peers. It has no clock and no socket; messages go in and come out as bytes.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reprise/compare.hpp"
#include "reprise/match_types.hpp"
#include "reprise/rules.hpp"

namespace reprise {

/// A peer's confirmed state has differed from the host's.
struct DesyncReport {
  std::uint64_t peer = 0;
  /// 0 for a spectator.
  Id player = 0;
  /// The first checked tick that differs, and what each side had there.
  std::uint64_t tick = 0;
  std::uint64_t host_hash = 0, host_digest = 0, peer_hash = 0, peer_digest = 0;
  /// Of the two snapshots: `tick`, unless that had left either side's ring.
  std::uint64_t state_tick = 0;
  /// The peer's has no geometry, and is empty if the peer went without sending it.
  Bytes host_state, peer_state;
  /// The host's is A and the peer's B.
  StateComparison comparison;
};

/// Names the peer, the tick, and the first record and field that differ.
std::string describe(const DesyncReport& report);

/// Bad input throws Error and changes nothing.
class Match {
 public:
  /// Holds the world, which must outlive it, must not be moved, and meanwhile refuses to be changed
  /// by anyone else. All so far is confirmed. Players that the world has are in the match.
  explicit Match(World& world, const protocol::MatchSettingsT& settings = {}, Rules rules = {});
  /// Without `finish`, the world keeps its unconfirmed ticks and goes on confirming on request.
  ~Match();
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  /// At the present tick, as predicted. `world().confirmed()` is what is final.
  const World& world() const;
  const protocol::MatchSettingsT& settings() const;
  MatchStatistics statistics() const;

  // A tick may be any from the confirmed one to `max_lead_ticks` past the present, which is the
  // default. One in the past is simulated again by the next `advance`.

  /// The player's inputs are awaited from that tick. A peer from an earlier stay is dropped.
  void join(Id player, std::optional<std::uint64_t> tick = {});
  /// The rules see the player as leaving in that tick. Its peer, if any, goes on as a spectator.
  void leave(Id player, std::optional<std::uint64_t> tick = {});
  /// Whether the player has joined and has not been told to leave.
  bool has_player(Id player) const;
  /// In any order. Gives false, and does nothing, if that tick's input is already known or has been
  /// substituted. An input counts once all of the player's earlier ones do.
  bool add_input(Id player, std::uint64_t tick, const PlayerInput& input);
  /// The first tick that lacks the player's input.
  std::uint64_t next_input_tick(Id player) const;
  /// By how much its inputs are early. Above a few ticks it should slow down; below 0 it is late.
  std::int64_t ticks_ahead(Id player) const;

  /// The owner's commands: applied now, all or none, and again whenever this tick is redone.
  void apply(const protocol::BatchT& batch);
  /// For that tick, after its inputs, in the order of sender and sequence. Gives false if the three
  /// are known already. If the world refuses the batch, the update that confirms the tick says so.
  bool schedule(std::uint64_t tick, Id sender, std::uint64_t sequence,
                const protocol::BatchT& batch);
  /// The same two for any bytes that should be a size-prefixed protocol::Batch.
  void apply(std::span<const std::uint8_t> batch);
  bool schedule(std::uint64_t tick, Id sender, std::uint64_t sequence,
                std::span<const std::uint8_t> batch);

  /// Rolls back once for all that has arrived, takes up to `ticks` steps, and confirms what it can.
  /// If the rules or a step throw, the world is left at the start of that tick.
  const MatchUpdate& advance(std::uint32_t ticks = 1);
  /// Substitutes every missing input, confirms the present, and gives the world back with the
  /// history that it had. Only the reads may be called afterwards.
  const MatchUpdate& finish();

  /// Admits a predicting client, or for player 0 a spectator. A new player joins now; one that is
  /// in the match is reconnecting, and its earlier peer is dropped.
  protocol::MatchWelcomeT connect(Id player, std::span<const std::uint64_t> known_geometry = {});
  /// The player stays in the match. A peer that is not connected is ignored.
  void disconnect(std::uint64_t peer);
  /// False too once the peer has been replaced, or has fallen too far behind.
  bool is_connected(std::uint64_t peer) const;
  /// One of PredictingSession::take_messages. They may be lost, repeated and reordered.
  void receive(std::uint64_t peer, std::span<const std::uint8_t> message);
  /// To be sent after each `advance`. Usually one, and none is over 1,200 bytes.
  std::vector<Bytes> messages_for(std::uint64_t peer) const;
  /// What PredictingSession::take_wanted_state gave.
  void receive_state(std::uint64_t peer, std::uint64_t tick, std::span<const std::uint8_t> state);
  /// One for each peer that has gone wrong, once it has sent its state or gone.
  std::vector<DesyncReport> take_desync_reports();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
