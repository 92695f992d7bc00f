#pragma once

#include <memory>
#include <utility>

#include "matches/hosted_match.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {

/// Starts and ends the match of one hosted world, and drives the world while a match runs. It is
/// used on the world's strand.
class MatchController final : private TickDriver {
 public:
  MatchController(HostedWorld& hosted, DesyncFileWriter write_desync_file)
      : hosted_(hosted), write_desync_file_(std::move(write_desync_file)) {}

  bool is_running() const { return match_ != nullptr; }
  /// Returns the running match. Throws Error if there is none.
  HostedMatch& get();
  /// Throws Error if a match is running.
  void require_none() const;

  /// Starts a match and puts it in the world's file.
  void start(const protocol::StartMatch& request);
  /// Starts a match without touching the file, which already has it after a restart.
  void resume(const protocol::StartMatchT& request);
  /// Takes the match out of the world's file and ends it.
  void end();
  /// Ends the running match without touching the file.
  void finish();
  /// Acts on the inputs that have arrived and answers the client, if one is given. It does nothing
  /// in real time, where the next tick will soon do the same.
  void catch_up(const Outbox* client);

 private:
  void apply(std::span<const protocol::Command* const> commands) override;
  bool step() override;
  void on_resumed() override { match_->send_messages(); }
  void describe(protocol::WorldInfoT& info) const override;

  void notify_clients();
  void discard_match();

  HostedWorld& hosted_;
  DesyncFileWriter write_desync_file_;
  std::unique_ptr<HostedMatch> match_;
};

}  // namespace reprise
