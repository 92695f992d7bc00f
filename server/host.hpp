#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "data_folder.hpp"
#include "hosted_world.hpp"
#include "reprise/protocol/wire_generated.h"
#include "server_options.hpp"

namespace reprise {

/// The worlds of one server, and every request on them that is done in one go. A refusal throws
/// Error with its field given from the root of the Request. Used from one thread.
class Host {
 public:
  /// Throws Error if the data folder cannot be made.
  explicit Host(ServerOptions options);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  const ServerOptions& options() const { return options_; }

  /// Throws Error if there is no such world.
  const std::shared_ptr<HostedWorld>& find(std::string_view name) const;
  /// False once the world has been destroyed.
  bool holds(const HostedWorld& hosted) const;

  protocol::WorldInfoT create(std::string_view name, const protocol::CreateWorld& request);
  protocol::WorldListT list() const;

  // For these the caller holds the world's turn.

  protocol::WorldInfoT destroy(HostedWorld& hosted);
  protocol::WorldStateT read(const HostedWorld& hosted, const protocol::ReadState& request) const;
  protocol::SavedSnapshotT save(const HostedWorld& hosted,
                                const protocol::SaveSnapshot& request) const;
  protocol::WorldInfoT load(HostedWorld& hosted, const protocol::LoadSnapshot& request) const;
  static protocol::WorldInfoT start_recording(HostedWorld& hosted,
                                              const protocol::StartRecording& request);
  static protocol::WorldInfoT stop_recording(HostedWorld& hosted);

  /// Before the server exits. One that fails is logged, and the rest are still finished.
  void finish_recordings();

 private:
  World make_world(const protocol::CreateWorld& request, Script& script) const;
  World restore(const protocol::SnapshotBytes& source) const;
  World restore(const protocol::StoredSnapshot& source) const;

  ServerOptions options_;
  DataFolder folder_;
  std::map<std::string, std::shared_ptr<HostedWorld>, std::less<>> worlds_;
};

}  // namespace reprise
