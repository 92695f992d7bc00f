// Keeps a world in step with a timeline. The host and its predicting clients run this same code.
#pragma once

#include "math/function_ref.hpp"
#include "rollback/declared_rules.hpp"
#include "rollback/event_tracker.hpp"
#include "rollback/messages.hpp"

namespace reprise {

/// Throws if a value is out of range, or at odds with another.
void check_match_settings(const protocol::MatchSettingsT& settings);

class Simulation {
 public:
  /// No tick gives the rules' declaration, since a peer's may differ from the host's.
  explicit Simulation(Rules rules) : rules_(without_declaration(std::move(rules))) {}
  ~Simulation() { release(); }
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Starts from the world as it is, with an empty timeline. The settings must have been checked.
  void hold(World& world, const protocol::MatchSettingsT& settings);
  void release();

  const World& world() const { return *world_; }
  const protocol::MatchSettingsT& settings() const { return settings_; }
  /// The game's result, once its finish is confirmed. The present is then the confirmed tick, and
  /// nothing is simulated any more.
  const std::optional<GameResult>& result() const { return result_; }

  /// Simulates again from the first past tick whose entries have changed. Returns false if it stops
  /// at a tick that exceeds a limit, which is then the present one.
  bool resimulate();
  /// Returns false, and counts a stall, if the present is `max_prediction_ticks` past the confirmed
  /// tick.
  bool may_step();
  /// The timeline must have no change that `resimulate` has not seen, except at the present or
  /// later. Returns false if the tick exceeds a limit.
  bool step();
  /// Simulates ticks that another host has taken already, so the update does not count them. It
  /// stops at a tick that exceeds a limit.
  void predict_to(std::uint64_t tick);
  /// The limit that the present tick exceeded when it was last tried, if it did.
  const std::optional<Error>& failure() const { return failure_; }
  /// Applies an owner's batch at the present, after `resimulate`. If the world refuses it, this
  /// throws.
  void apply_now(const TimelineEntry& entry);
  /// Confirms up to a tick that needs no `resimulate`, and calls `check` for each tick that is due
  /// a state check. It stops at a tick whose game is finished, which is always due one.
  void confirm(std::uint64_t tick, bool with_checks, FunctionRef<void(const StateCheck&)> check);
  /// Releases the world. The present must have been confirmed.
  void finish(const HistoryOptions& history);

  /// Returns everything that has happened since the last call.
  const MatchUpdate& take_update();

  Timeline timeline;
  MatchStatistics statistics;
  /// If this is set, a tick that exceeds a limit only with its scheduled batches is taken without
  /// them, and this is then told the tick. Only the host may decide that.
  std::function<void(std::uint64_t)> on_batches_refused;

 private:
  void apply_entry(const TimelineEntry& entry);
  void note_refusal(const TimelineEntry& entry, const Error& error);
  /// With a `refusal`, the scheduled batches are refused for that reason.
  void apply_entries(bool owners_only, const Error* refusal = nullptr);
  /// Returns the limit that the step exceeded. A tick that fails in any way is undone.
  std::optional<Error> try_tick(const Error* refusal);
  bool simulate_tick();
  void rewind(std::uint64_t tick);

  World* world_ = nullptr;
  bool holding_ = false;
  protocol::MatchSettingsT settings_;
  Rules rules_;
  EventTracker events_;
  /// How many of the present tick's entries have been applied. Between steps they are the owner's.
  std::size_t applied_ = 0;
  /// The batches that were refused in the unconfirmed ticks, in order.
  std::deque<protocol::RefusedBatchT> refused_;
  std::optional<Error> failure_;
  std::optional<GameResult> result_;
  MatchUpdate update_, taken_;
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<const protocol::Command*> commands_;
};

}  // namespace reprise
