#pragma once

#include <memory>
#include <optional>

#include "matches/hosted_match.hpp"
#include "matches/rules_guard.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {

/// Starts and ends the match of one hosted world, and drives the world while a match runs. It is
/// used on the world's strand.
class MatchController final : private TickDriver {
 public:
  MatchController(HostedWorld& hosted, DesyncFileWriter write_desync_file, RulesGuard::Hooks hooks);

  bool is_running() const { return match_ != nullptr; }
  /// Returns the running match. Throws Error if there is none, or the world is held.
  HostedMatch& get();
  /// Throws Error if a match is running.
  void require_none() const;

  /// Starts a match and puts it in the world's file.
  void start(const protocol::StartMatch& request);
  /// Starts the match that the world's file has, if it has one.
  void resume();
  /// Throws Error if that match needs rules that the server lacks.
  void check_resumable();
  /// Takes the match out of the world's file and ends it, even if the world is held.
  void end();
  /// Ends the running match without touching the file.
  void finish();
  /// Has a match whose game is finished end in a later task, once its peers have its last tick.
  void end_if_over();
  /// Acts on the inputs that have arrived and answers the client, if one is given. It does nothing
  /// in real time, where the next tick will soon do the same.
  void catch_up(const Outbox* client);

 private:
  void apply(std::span<const protocol::Command* const> commands) override;
  bool step() override;
  bool is_over() const override { return match_->match().result().has_value(); }
  void confirm_early() override;
  void on_resumed() override { match_->send_messages(); }
  void describe(protocol::WorldInfoT& info) const override;

  Rules rules_for(const protocol::StartMatchT& request);
  void begin(const protocol::StartMatchT& request, bool starts_game);
  void end_or_wait_for_peers();
  /// Advances the match, and tells the peers if that fails.
  bool advance(std::uint32_t ticks);
  void notify_clients();
  void discard_match();

  HostedWorld& hosted_;
  DesyncFileWriter write_desync_file_;
  std::shared_ptr<RulesGuard> rules_guard_;
  std::unique_ptr<HostedMatch> match_;
  /// When a match that is over stops waiting for its peers.
  std::optional<Time> ending_deadline_;
  Alarm ending_alarm_{hosted_.strand(), [this](Time) { end_or_wait_for_peers(); }};
};

}  // namespace reprise
