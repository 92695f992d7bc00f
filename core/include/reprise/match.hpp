// This header holds the authoritative side of a match. predicting_session.hpp holds the client's.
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

/// A report that a peer's confirmed state differed from the host's.
struct DesyncReport {
  /// The number of the peer whose state differed.
  std::uint64_t peer = 0;
  /// The peer's player, or 0 for a spectator.
  Id player = 0;
  /// The first checked tick at which the states differed.
  std::uint64_t tick = 0;
  /// The hash and the digest that each side had at `tick`.
  std::uint64_t host_hash = 0, host_digest = 0, peer_hash = 0, peer_digest = 0;
  /// The tick of the two snapshots. It equals `tick`, unless that tick had already left either
  /// side's history.
  std::uint64_t state_tick = 0;
  /// The snapshots of both sides. The peer's has no geometry, and is empty if the peer left without
  /// sending it or sent too much. Both are empty if the host was already waiting for the states of
  /// too many other peers.
  Bytes host_state, peer_state;
  /// The differences between the snapshots, with the host's as A and the peer's as B.
  StateComparison comparison;
  /// The size of the state that the peer sent, if it was too large to be kept, and otherwise 0.
  std::size_t oversized_state_bytes = 0;
};

/// Returns a line that names the peer, the tick, and the first record and field that differ.
std::string describe(const DesyncReport& report);

/// Match is the authoritative side of a match, also called the host. It takes inputs, steps, rolls
/// back and confirms ticks, and informs its peers. It has no clock and no socket: messages go in
/// and come out as bytes.
///
/// A call with bad input throws Error and changes nothing. The typed commands, such as
/// `create_body`, are those of the match's owner, as for `apply`.
class Match : public plain::CommandCalls<Match, void> {
 public:
  /// Starts a match in a world. The world must outlive the match and must not be moved, and it
  /// refuses changes from anyone else until the match ends. All ticks so far are confirmed, and the
  /// world's players are in the match.
  /// The world first takes the rules' declaration, if they carry one, and the command `start`,
  /// which sets the game's parameters and seed.
  explicit Match(World& world, const protocol::MatchSettingsT& settings = {}, Rules rules = {},
                 const std::optional<protocol::StartGameT>& start = {});
  /// Releases the world. Unless `finish` was called, the world keeps its unconfirmed ticks and
  /// stays in the mode Confirming::OnRequest.
  ~Match();
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  /// Returns the world at the present tick, as predicted. `world().confirmed()` gives the state
  /// that is final.
  const World& world() const;
  /// Returns the settings that the match was started with.
  const protocol::MatchSettingsT& settings() const;
  /// Returns the match's counters.
  MatchStatistics statistics() const;
  /// Returns the game's result once its finish is confirmed. The match is then over: its world has
  /// gone back to the tick after the finish and stays there, and it takes no more batches.
  const std::optional<GameResult>& result() const;
  /// Returns whether the match is over and every peer has confirmed its last tick. Keep exchanging
  /// messages until then, or until you give up on them, and then call `finish`.
  bool peers_have_result() const;

  // The calls below accept any tick from the confirmed one to `max_lead_ticks` past the present. An
  // optional tick defaults to the present. A tick in the past is re-simulated by the next
  // `advance`.

  /// Adds a player at `tick`, by default the present, and awaits its inputs from then on. If the
  /// player was in the match before, its earlier peer is dropped.
  void join(Id player, std::optional<std::uint64_t> tick = {});
  /// Removes a player at `tick`, by default the present. The rules see the player as leaving in
  /// that tick. Its peer, if it has one, continues as a spectator.
  void leave(Id player, std::optional<std::uint64_t> tick = {});
  /// Returns whether the player has joined and has not been told to leave.
  bool has_player(Id player) const;
  /// Adds a player's input for one tick. Inputs may be added in any order, but one takes effect
  /// only when all of that player's earlier inputs have. Returns false, and does nothing, if that
  /// tick's input is already known or has been substituted. A part that is larger than the rules
  /// have declared is an error.
  bool add_input(Id player, std::uint64_t tick, const PlayerInput& input);
  /// Substitutes every input that is missing before `tick`, as if its deadline had passed, so that
  /// the next `advance` confirms that tick. A tick in the future counts as the present.
  void substitute_before(std::uint64_t tick);
  /// Returns the first tick that lacks the player's input.
  std::uint64_t next_input_tick(Id player) const;
  /// Returns by how many ticks the player's inputs are early. A player who is more than a few ticks
  /// ahead should slow down, and one below 0 is late.
  std::int64_t ticks_ahead(Id player) const;

  /// Applies the owner's commands now, all or none. They are applied again whenever this tick is
  /// re-simulated.
  void apply(const protocol::BatchT& batch);
  /// Schedules a batch for a tick. Scheduled batches apply after that tick's inputs, in order of
  /// sender and then sequence. Returns false if a batch with the same tick, sender and sequence is
  /// already known. If the world refuses the batch, the update that confirms the tick reports it.
  bool schedule(std::uint64_t tick, Id sender, std::uint64_t sequence,
                const protocol::BatchT& batch);
  /// Applies the owner's commands now, from untrusted bytes that should be a size-prefixed
  /// protocol::Batch.
  void apply(std::span<const std::uint8_t> batch);
  /// Schedules a batch for a tick, from untrusted bytes that should be a size-prefixed
  /// protocol::Batch.
  bool schedule(std::uint64_t tick, Id sender, std::uint64_t sequence,
                std::span<const std::uint8_t> batch);
  /// Applies a batch of typed calls now, as the owner's commands.
  void apply(const plain::Batch& batch);
  /// Schedules a batch of typed calls for a tick.
  bool schedule(std::uint64_t tick, Id sender, std::uint64_t sequence, const plain::Batch& batch);
  /// Applies one command of the owner that is given in the form of C, as `reprise_give` takes it.
  void give(std::uint32_t action, const void* command);

  // The next two calls take back what is still to come. If the peers have been sent any of it, each
  // is told to rejoin, as after a desync, and confirms no tick that the change affects until then.

  /// Drops a player's inputs from the present tick on, and its joins and leaves after the present
  /// tick, and disconnects its peer. A player who stays in the match gets an idle input for one
  /// tick, and its inputs are awaited again from the next. An unknown player is ignored.
  void withdraw_inputs(Id player);
  /// Drops a scheduled batch. Returns false, and does nothing, if there is no such batch or its
  /// tick is in the past.
  bool unschedule(std::uint64_t tick, Id sender, std::uint64_t sequence);

  /// Rolls back once for everything that has arrived, takes up to `ticks` steps, and confirms the
  /// ticks that it can. If a tick exceeds `max_contacts`, and would not without its scheduled
  /// batches, those are refused and the match goes on. Otherwise, if the rules or a step throw, the
  /// tick that failed becomes the present one, with only the owner's commands applied.
  const MatchUpdate& advance(std::uint32_t ticks = 1);
  /// Ends the match. It substitutes every missing input, confirms the present, and releases the
  /// world with the history options that it had before. Afterwards, only the calls that read the
  /// match are allowed. If a re-simulated tick exceeds `max_contacts`, the match ends at that tick.
  const MatchUpdate& finish();

  /// Returns all that the match holds beyond its confirmed tick: the inputs, joins, leaves and
  /// batches that it has taken. With a snapshot of that tick, another host can go on from it.
  protocol::UnconfirmedTicksT unconfirmed_ticks() const;
  /// Takes what another host's `unconfirmed_ticks` returned, and predicts up to that host's present
  /// tick. This match must have started from that host's confirmed state, with its settings, and
  /// must not have been given anything since.
  void resume_from(const protocol::UnconfirmedTicksT& unconfirmed);

  /// Admits a predicting client, or a spectator if `player` is 0, and returns the welcome to send
  /// to it. A new player joins now. A player who is already in the match is reconnecting, so its
  /// earlier peer is dropped. The welcome leaves out the geometry whose content hashes are in
  /// `known_geometry`.
  protocol::MatchWelcomeT connect(Id player, std::span<const std::uint64_t> known_geometry = {});
  /// Disconnects a peer. Its player stays in the match. A peer that is not connected is ignored.
  void disconnect(std::uint64_t peer);
  /// Returns whether a peer is connected. A peer that has been replaced, or has fallen too far
  /// behind, is not.
  bool is_connected(std::uint64_t peer) const;
  /// Takes one message that the peer's PredictingSession::take_messages returned. Messages may be
  /// lost, repeated and reordered. A part of an input that is too large for the rules is emptied.
  void receive(std::uint64_t peer, std::span<const std::uint8_t> message);
  /// Returns the messages to send to a peer after each `advance`. There is usually one, and none is
  /// over 1,200 bytes.
  std::vector<Bytes> messages_for(std::uint64_t peer) const;
  /// Takes the state that the peer's PredictingSession::take_wanted_state returned after a desync.
  /// A state far larger than the host's own is left out of the report.
  void receive_state(std::uint64_t peer, std::uint64_t tick, std::span<const std::uint8_t> state);
  /// Returns the desync reports that are ready, and forgets them. A peer that has desynced gets one
  /// report, once it has sent its state or disconnected.
  std::vector<DesyncReport> take_desync_reports();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
