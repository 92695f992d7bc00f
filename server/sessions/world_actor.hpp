#pragma once

#include <memory>
#include <optional>
#include <string>

#include "matches/match_controller.hpp"
#include "sessions/arrival.hpp"
#include "sessions/departure.hpp"
#include "sessions/host.hpp"
#include "sessions/match_lifecycle.hpp"
#include "sessions/passes.hpp"
#include "sessions/request_queue.hpp"
#include "sessions/spectator_feed.hpp"
#include "storage/disk_world_store.hpp"

namespace reprise {

/// Owns all the parts of one world, and is the strand on which they run. Other threads may use only
/// `detach` and what the parts themselves allow.
struct WorldActor final : Strand {
  /// Without a `world`, the world is recovered from the recording that the file names. Call `start`
  /// next, and then `open`.
  WorldActor(Host& owner, const std::string& name, protocol::WorldFileT file,
             std::optional<World> world);

  /// Brings back the world of that name, which is held if it cannot safely go on. Returns null, and
  /// logs why, if its files are sound but not this server's to run.
  static std::shared_ptr<WorldActor> recover(Host& owner, const std::string& name);

  /// Sets the world's clock and timers, and returns its info.
  protocol::WorldInfoT start();
  /// Lets a held world go on.
  void release(const protocol::ReleaseWorld& request);
  /// Returns why the world's match must not go on by itself, and what its operator can do.
  std::optional<std::string> reason_to_hold() const;
  /// Serves an EndMatch.
  void end_match();
  /// Ends the match and the recording, and removes the world from its host.
  void destroy();
  /// Sends the last notice to all who follow the world. It is given the kind Ended and the info.
  /// Delayed spectators get one with a result only after the remaining ticks.
  void say_farewell(protocol::NoticeT notice);
  /// Stops the world for good, and refuses its requests.
  void stop();
  /// Gives the name and the place of a world that has stopped back to its host.
  void leave_host();
  /// Forgets a client that has gone.
  void detach(std::shared_ptr<Outbox> client);
  /// Finishes the recording because the server is stopping.
  void close() { store.close(hosted.confirmed_world()); }
  /// Throws Error unless a client may start or stop the world's recording.
  void require_free_recording() const;
  void start_recording(std::string_view name);
  void stop_recording();

  Host& host;
  /// This is false for a held world of which no tick could be rebuilt. It can only be destroyed.
  bool has_state = true;
  // Each of these refers only to those above it, until it is started.
  DiskWorldStore store;
  HostedWorld hosted;
  MatchController match;
  Passes passes;
  RequestQueue requests{*this};
  MatchLifecycle life{*this};
  Departure departure{*this};
  Arrival arrival{*this};
  SpectatorFeed spectators{*this};
  /// This is null unless the world is the one that the spectators of a delayed match see.
  std::unique_ptr<SpectatorView> view;

 private:
  MatchServices match_services(const std::string& name);
  void resume_after_restart();
};

}  // namespace reprise
