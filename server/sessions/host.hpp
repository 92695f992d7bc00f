#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "sessions/call.hpp"
#include "storage/data_folder.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

struct WorldActor;

Error no_such_world(std::string_view name);

/// The worlds of one server, by name. Any thread may call it.
class Host {
 public:
  /// Locks the data folder and loads the rules, or throws Error. It then recovers the worlds that
  /// were being recorded. The executor must stop before the host is destroyed.
  Host(ServerOptions options, Executor& executor);

  const ServerOptions& options() const { return options_; }
  Executor& executor() const { return context_.executor; }
  HostMetrics& metrics() const { return context_.metrics; }
  const HostContext& context() const { return context_; }
  const DataFolder& folder() const { return folder_; }

  /// Returns whether every world of the last run has been recovered, or found to be beyond that.
  bool is_ready() const { return metrics_.recovering_worlds == 0; }
  /// Returns the world of that name, or null.
  std::shared_ptr<WorldActor> find(std::string_view name) const;
  /// Returns false once the world has been destroyed.
  bool holds(const WorldActor& world) const;
  /// Lists the info that each world last published, and so waits for none of them.
  protocol::WorldListT list() const;

  /// Has a worker serve a CreateWorld.
  void create(std::shared_ptr<Call> call);
  /// Reserves the name while `make` runs, then starts the world that it returns. If the name is
  /// refused, the error's field is `name_field`.
  protocol::WorldInfoT add(std::string_view name, const char* name_field,
                           const std::function<std::shared_ptr<WorldActor>()>& make);
  void remove(const std::string& name);

  /// Finishes the recordings, which the next start resumes. The executor must have stopped.
  void finish();

 private:
  void reserve(std::string_view name);
  protocol::WorldInfoT start(const std::shared_ptr<WorldActor>& world);
  void recover(const std::string& name);

  ServerOptions options_;
  DataFolder folder_;
  HostMetrics metrics_;
  HostContext context_;

  mutable std::mutex mutex_;
  /// A world's entry is null while the world is being made.
  std::map<std::string, std::shared_ptr<WorldActor>, std::less<>> worlds_;
};

}  // namespace reprise
