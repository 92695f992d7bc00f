#pragma once

#include <memory>
#include <optional>
#include <string>

#include "matches/match_controller.hpp"
#include "reprise/saved_states.hpp"
#include "sessions/host.hpp"
#include "sessions/request_queue.hpp"
#include "storage/disk_world_store.hpp"

namespace reprise {

/// Owns all the parts of one world, and is the strand on which they run. Other threads may use only
/// `detach` and what the parts themselves allow.
struct WorldActor final : Strand {
  /// Without a `world`, the world is recovered from the recording that the file names.
  WorldActor(Host& owner, const std::string& name, protocol::WorldFileT file,
             std::optional<World> world);

  /// Ends the match and the recording, and removes the world from its host.
  void destroy();
  /// Forgets a client that has gone.
  void detach(std::shared_ptr<Outbox> client);
  /// Finishes the recording because the server is stopping.
  void close() { store.close(hosted.confirmed_world()); }
  void start_recording(std::string_view name);
  void stop_recording();

  Host& host;
  Passes passes;
  // Each of these refers only to those above it.
  DiskWorldStore store;
  HostedWorld hosted;
  SavedStates saved_states;
  MatchController match;
  RequestQueue requests{*this};
};

}  // namespace reprise
