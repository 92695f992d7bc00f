#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/protocol/wire_generated.h"
#include "reprise/replay/script.hpp"
#include "worlds/host_context.hpp"
#include "worlds/past_states.hpp"
#include "worlds/strand.hpp"
#include "worlds/subscribers.hpp"
#include "worlds/world_clock.hpp"
#include "worlds/world_store.hpp"

namespace reprise {

/// The interface of an object that takes over the commands and the stepping of a hosted world, for
/// example to predict ticks and roll them back.
class TickDriver {
 public:
  virtual ~TickDriver() = default;

  /// Applies the commands of the world's owner or of its script.
  virtual void apply(std::span<const protocol::Command* const> commands) = 0;
  /// Advances the world by one tick. Returns false if it has to wait for input instead.
  virtual bool step() = 0;
  /// Returns whether the driver takes no more ticks, and will soon let go of the world.
  virtual bool is_over() const = 0;
  /// Confirms the oldest ticks sooner than it would, if it may, since there is no room for more.
  virtual void confirm_early() = 0;
  /// Is called when the world stops being stalled.
  virtual void on_resumed() = 0;
  /// Adds the driver's own part to the world's info.
  virtual void describe(protocol::WorldInfoT& info) const = 0;
};

/// The interface of an object that keeps a copy of a hosted world's confirmed history.
class WorldFollower : public WorldObserver {
 public:
  /// Is called when another state has taken the world's place.
  virtual void on_replaced(const World& world) = 0;
  /// Is called when `HostedWorld::confirmed_tick` or the clock may have changed.
  virtual void on_progress() = 0;
};

/// A World on the server. Each confirmed change goes first to its store and then to its
/// subscribers. Only `name` and `published_info` may be called from any thread. The rest is for the
/// tasks of its strand, or for its creator before `start`.
///
/// While its recording cannot be written, the world is stalled: it does not change, and it tells no
/// one of the ticks that are not written. A world that is held does not change either, until its
/// operator releases it.
class HostedWorld final : private WorldObserver {
 public:
  /// The strand must own this object, and the store must outlive it. Call `configure` next.
  HostedWorld(const HostContext& context, Strand& strand, std::string name, WorldStore& store,
              const MemoryBudgets& server_budgets, World world);
  ~HostedWorld() override;

  /// Takes the script and the history from the world's file, and starts to observe the world.
  void configure();
  /// Gives the world the history that its file asks for.
  void configure_history();
  void start();
  /// Stops the clock for good.
  void destroy() { is_destroyed_ = true; }
  bool is_destroyed() const { return is_destroyed_; }

  const std::string& name() const { return name_; }
  const HostContext& context() const { return context_; }
  Strand& strand() { return strand_; }
  WorldStore& store() { return store_; }
  WorldClock& clock() { return clock_; }
  Subscribers& subscribers() { return subscribers_; }
  const MemoryBudgets& budgets() const { return budgets_; }
  PastStates& past_states() { return past_states_; }
  /// Changes the world's file. If that cannot be written, the change holds and is written later.
  void update_file_in_any_case(const WorldStore::FileChange& change);

  // Reading the world.

  const World& world() const { return world_; }
  /// Returns the present, or a tick of the history. Throws Error with the field `at_tick`.
  const World& view(std::optional<std::uint64_t> tick) const;
  const World& confirmed_world() const { return world_.confirmed(); }
  /// Returns the last tick that is final, and also written if the world is being recorded.
  std::uint64_t confirmed_tick() const;
  /// Returns the game's result once its finish is final and written, and otherwise null.
  const GameResult* result() const;
  double tick_rate() const { return tick_rate_; }
  /// Returns the world's info, with the tick, hash and counts of `shown`.
  protocol::WorldInfoT info_of(const World& shown) const;
  /// Returns the present info, and keeps it for `published_info`.
  protocol::WorldInfoT publish();
  /// Returns the info as of the last request or tick.
  protocol::WorldInfoT published_info() const;

  // Changing the world. A stalled world refuses these with the code Io, and a held one with InUse.

  void apply(std::span<const protocol::Command* const> commands);
  /// Applies the script's entries for this tick, then steps. If they are refused it throws, and
  /// the next call steps without them. Returns false if the driver waits for input, or is over.
  bool step();
  /// Writes the commands that no tick follows at once, and tells the subscribers of them.
  void flush_commands();
  /// Replaces the world and ends the script. `recording` names the one that starts; if it is
  /// empty, a running recording is followed by a numbered one. The world must have no driver.
  void load(World world, std::string_view recording);
  /// Does what `load` does for this same world in a later revision, and keeps the script.
  void load_moved(World world, std::string_view recording);
  /// Replaces the world by one that the store already goes on from.
  void replace_world(World world);
  /// Changes how many past ticks are kept. The world must have no driver.
  void set_history(const protocol::SetHistory& request);
  void rewind(std::uint64_t tick);
  void confirm(std::uint64_t tick);
  /// Keeps the history within its budget. Call it after anything that has made the history grow.
  void trim_history();
  /// Keeps the ascending ids of all bodies that change in `changed`, until it is called with null.
  void track_changes_in(std::vector<Id>* changed) { changed_ = changed; }

  /// Tells the follower of each confirmed change, until it is called with null.
  void set_follower(WorldFollower* follower) { follower_ = follower; }
  /// Routes `apply` and `step` through the driver, until it is called with null.
  void set_driver(TickDriver* driver) { driver_ = driver; }
  bool has_driver() const { return driver_ != nullptr; }
  bool is_driver_over() const { return driver_ != nullptr && driver_->is_over(); }
  /// Keeps the summary of a match that has ended, for the info to show while its game is finished.
  void keep_match_info(protocol::MatchInfoT info) { ended_match_ = std::move(info); }
  /// Returns the world for a driver to change directly.
  World& world_for_driver() { return world_; }

  // Stalls.

  bool is_stalled() const { return stall_.has_value(); }
  /// Begins or ends a stall according to the store's fault.
  void update_stall();
  void retry_stalled_write();
  /// Throws Error if the world is held, or is stalled and a retry does not end that.
  void require_changeable();

  // Holds, and ticks that fail.

  bool is_held() const { return hold_.has_value(); }
  void require_not_held() const;
  /// `reason` also says how to get out. It replaces that of an earlier hold.
  void hold(const std::string& reason);
  /// Ends a hold, and tells the subscribers.
  void release();
  /// Shows the world as held while its strand is stuck in the rules, which lets any thread call it.
  void report_hang(const std::string& reason);
  void report_end_of_hang();
  /// Logs a tick that has failed, and tells the subscribers and the peers.
  void report_failed_tick(const Error& error);
  /// Makes the next tick that fails news again, even if it fails as the last one did.
  void forget_failed_tick() { tick_failure_.reset(); }
  /// Returns why the last tick that was tried has failed, if it has.
  const std::optional<std::string>& tick_failure() const { return tick_failure_; }

  // Telling the subscribers.

  void send_updates();
  /// Sends an update for the commands since the last tick, which no tick will soon report.
  void send_paused_state();
  void send_notice(protocol::NoticeKind kind, const std::string& message);

 private:
  void on_commands(const World& confirmed, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override;
  void on_step(const World& confirmed) override;
  Task make_drain_task(const std::shared_ptr<Outbox>& client);
  bool confirms_each_tick() const { return world_.history().confirming == Confirming::EachTick; }
  void apply_as_owner(std::span<const protocol::Command* const> commands);
  void track_changes();
  /// Returns false if the driver has to wait for room. Without a driver, it throws Error instead.
  bool make_room_for_tick();
  void send_updates_of(const World& confirmed, Subscribers::Occasion occasion);
  void watch_unwritten_file();
  void write_file_again();

  const HostContext& context_;
  Strand& strand_;
  std::string name_;
  WorldStore& store_;
  World world_;
  Script script_;
  double tick_rate_ = 0;
  MemoryBudgets budgets_;
  PastStates past_states_{context_, budgets_};
  Subscribers subscribers_;
  WorldClock clock_{*this};
  Alarm update_alarm_{strand_, [this](Time) { send_updates(); }};
  Alarm trim_alarm_{strand_, [this](Time) { trim_history(); }};
  Alarm file_alarm_{strand_, [this](Time) { write_file_again(); }};
  TickDriver* driver_ = nullptr;
  WorldFollower* follower_ = nullptr;
  protocol::MatchInfoT ended_match_;
  std::vector<Id>* changed_ = nullptr;
  std::optional<Error> stall_;
  std::optional<std::string> hold_;
  std::optional<std::string> tick_failure_;
  /// What the server's metrics have of the world's.
  RedoStatistics counted_redo_;
  bool is_destroyed_ = false;

  mutable std::mutex published_mutex_;
  protocol::WorldInfoT published_;
};

}  // namespace reprise
