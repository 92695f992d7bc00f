#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "matches/hosted_match.hpp"
#include "matches/match_places.hpp"
#include "matches/player_wait.hpp"
#include "matches/rules_catalog.hpp"
#include "matches/rules_guard.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {

/// What a world's match needs from the rest of the server.
struct MatchServices {
  const RulesCatalog& rules;
  MatchPlaces& places;
  DesyncFileWriter write_desync_file;
  RulesGuard::Hooks hooks;
  /// Is called in a task of its own to end a match that has reached its result or its time limit.
  std::function<void()> on_over;
};

/// Starts and ends the match of one hosted world, and drives the world while a match runs. It is
/// used on the world's strand.
class MatchController final : private TickDriver {
 public:
  MatchController(HostedWorld& hosted, MatchServices services);

  bool is_running() const { return match_ != nullptr; }
  bool is_over() const override;
  /// Returns the running match. Throws Error if there is none, or the world is held.
  HostedMatch& get();
  /// Throws Error if a match is running.
  void require_none() const;
  /// Throws Error if a client that predicts with these rules would desync.
  void require_rules(const protocol::RulesIdentityT& predicted) const;
  PlayerWait& wait() { return wait_; }

  /// Starts a match and puts it in the world's file.
  void start(protocol::StartMatchT request);
  /// Starts the match that the world's file has, if it has one.
  void resume();
  /// Starts a match that no file holds and that takes no place. `stand_in` does what the rules that
  /// the world's file names have done elsewhere.
  void start_playback(const protocol::StartMatchT& request, Rules stand_in);
  /// Throws Error if the file's match needs rules that the server lacks, or more than it allows.
  void check_resumable() const;
  /// Makes the file's match go on with other rules, which `RulesCatalog::choose` picks.
  void replace_rules(std::string_view name, std::string_view version);
  /// Takes the match out of the world's file and ends it, even if the world is held.
  void end();
  /// Ends the running match without touching the file.
  void finish(Farewell farewell = Farewell::TellPeers);
  /// Drops the running match and its unconfirmed ticks. Its peers still get the world's notices.
  void abandon();
  /// Stops counting against the server's limit of matches.
  void give_up_place() { place_.reset(); }
  /// Has a match that is over end in a later task, once its peers have its last tick.
  void end_if_over();
  /// Acts on the inputs that have arrived and answers the client, if one is given. It does nothing
  /// while the clock ticks, since the next tick will soon do the same.
  void catch_up(const Outbox* client);

 private:
  void apply(std::span<const protocol::Command* const> commands) override;
  bool step() override;
  void confirm_early() override;
  void on_resumed() override { match_->send_messages(); }
  void describe(protocol::WorldInfoT& info) const override;

  RulesCatalog::Entry rules_for_new(const protocol::StartMatchT& request) const;
  RulesCatalog::Entry rules_of_file() const;
  void begin(const protocol::StartMatchT& request, RulesCatalog::Entry rules, bool starts_game);
  bool has_peers_to_wait_for() const;
  void end_or_wait_for_peers();
  /// Advances the match, and tells the peers if that fails.
  bool advance(std::uint32_t ticks);
  /// Acts on the inputs that have arrived. Returns whether the peers may hear what that confirmed.
  bool take_inputs();
  void notify_clients();
  void discard_match();

  HostedWorld& hosted_;
  MatchServices services_;
  MatchPlaces::Place place_;
  RulesCatalog::Entry rules_;
  std::unique_ptr<HostedMatch> match_;
  PlayerWait wait_{hosted_};
  /// When a match that is over stops waiting for its peers.
  std::optional<Time> ending_deadline_;
  Alarm ending_alarm_{hosted_.strand(), [this](Time) { end_or_wait_for_peers(); }};
};

}  // namespace reprise
