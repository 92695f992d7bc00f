#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "matches/match_playback.hpp"
#include "sessions/call.hpp"
#include "sessions/passes.hpp"
#include "sessions/spectator_link.hpp"
#include "worlds/delayed_ticks.hpp"

namespace reprise {

/// How far a match has come, and how fast it goes on.
struct MatchPace {
  std::uint64_t confirmed_tick = 0;
  protocol::ClockMode clock = protocol::ClockMode::RealTime;
  double speed = 1;

  bool operator==(const MatchPace&) const = default;
};

/// Drives the world that the spectators of a delayed match see. That world takes a tick only once
/// the match has confirmed the one that is the delay later, so no request to it can reveal more. It
/// is used on that world's strand, and SpectatorFeed supplies it.
class SpectatorView {
 public:
  /// What follows the match's last tick.
  struct Ending {
    protocol::NoticeT notice;
    /// The owner's batches that no step followed.
    std::vector<Bytes> batches;
    std::vector<Passes::Expiry> expiries;
    /// It keeps a draining server from stopping.
    std::shared_ptr<const void> note;
  };

  /// Makes the world for the spectators of `match`, on whose strand it is called. The world puts
  /// off its requests until it has been given its missed ticks, and has caught up.
  static std::shared_ptr<WorldActor> make_world(const WorldActor& match, SpectatorDelay delay,
                                                const MatchPace& pace);
  SpectatorView(WorldActor& actor, const WorldActor& match, SpectatorDelay delay,
                const MatchPace& pace);

  /// Takes the ticks that come before all those of `take_ticks`.
  void take_missed_ticks(DelayedTicks ticks);
  void take_ticks(DelayedTicks ticks, const MatchPace& pace);
  /// Has the remaining ticks shown in real time, and then the notice sent.
  void take_ending(Ending ending);
  /// Sends the last notice now, with this world's own info.
  void close(const protocol::NoticeT& notice);
  /// Is called when the peers have the last tick of a game that is finished.
  void on_peers_done();

  /// Answers a ListWorlds, and returns whether the request was one. Throws Error if the world has
  /// nothing to answer any other with.
  bool intercept(const Call& call) const;

 private:
  void set_clock(protocol::ClockMode mode, double speed);
  void on_ending_tick();
  void show_due_ticks();
  void show(const DelayedTick& tick);
  void load(const DelayedTick& keyframe);
  void step(const DelayedTick& tick);
  void end_if_shown();
  void warn_of_failure() const;

  WorldActor& actor_;
  const std::weak_ptr<SpectatorLink> link_;
  const SpectatorDelay delay_;
  protocol::StartMatchT start_;
  MatchPlayback playback_;

  DelayedTicks ticks_;
  /// After the match's end, it goes on counting as if the match ran.
  std::uint64_t confirmed_tick_;
  /// The tick that was due when the world was made.
  const std::uint64_t opening_tick_;
  bool has_missed_ticks_ = false;
  bool has_state_ = false;
  /// Whether the world holds the match's true state, which the next step can follow.
  bool is_sound_ = false;
  Alarm slice_alarm_;

  std::optional<Ending> ending_;
  std::uint64_t last_tick_ = limits::max_tick;
  TickSchedule ending_schedule_;
  Alarm ending_alarm_;
  bool are_peers_done_ = false;
  std::string moved_to_;
};

}  // namespace reprise
