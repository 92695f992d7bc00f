#pragma once

#include <memory>
#include <optional>
#include <string>

#include "matches/match_controller.hpp"
#include "sessions/host.hpp"
#include "sessions/passes.hpp"
#include "sessions/request_queue.hpp"
#include "storage/disk_world_store.hpp"

namespace reprise {

/// Owns all the parts of one world, and is the strand on which they run. Other threads may use only
/// `detach` and what the parts themselves allow.
struct WorldActor final : Strand {
  /// Without a `world`, the world is recovered from the recording that the file names. Call `start`
  /// next.
  WorldActor(Host& owner, const std::string& name, protocol::WorldFileT file,
             std::optional<World> world);

  /// Brings back the world of that name, which is held if it cannot safely go on. Returns null, and
  /// logs why, if its files are sound but not this server's to run.
  static std::shared_ptr<WorldActor> recover(Host& owner, const std::string& name);

  /// Lets the world's clock and timers run, and returns its info.
  protocol::WorldInfoT start();
  /// Lets a held world go on.
  void release(const protocol::ReleaseWorld& request);
  /// Ends the match and the recording, and removes the world from its host.
  void destroy();
  /// Forgets a client that has gone.
  void detach(std::shared_ptr<Outbox> client);
  /// Finishes the recording because the server is stopping.
  void close() { store.close(hosted.confirmed_world()); }
  void start_recording(std::string_view name);
  void stop_recording();

  Host& host;
  /// This is false for a held world of which no tick could be rebuilt. It can only be destroyed.
  bool has_state = true;
  // Each of these refers only to those above it.
  DiskWorldStore store;
  HostedWorld hosted;
  MatchController match;
  Passes passes;
  RequestQueue requests{*this};

 private:
  RulesGuard::Hooks rules_hooks(const std::string& name);
  void hold_if_unsafe();
};

}  // namespace reprise
