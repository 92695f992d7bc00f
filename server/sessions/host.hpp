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
  /// Locks the data folder and loads the rules, or throws Error, and brings back the worlds that
  /// were being recorded.
  /// The executor must stop before the host is destroyed.
  Host(ServerOptions options, Executor& executor);
  ~Host();
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  const ServerOptions& options() const { return options_; }
  Executor& executor() const { return context_.executor; }
  HostMetrics& metrics() const { return context_.metrics; }
  const HostContext& context() const { return context_; }
  const DataFolder& folder() const { return folder_; }

  /// Null if there is no such world.
  std::shared_ptr<WorldActor> find(std::string_view name) const;
  /// False once the world has been destroyed.
  bool holds(const WorldActor& world) const;
  /// Waits for no world.
  protocol::WorldListT list() const;

  /// Has a worker serve a CreateWorld.
  void create(std::shared_ptr<Call> call);
  /// Holds the name while `make` runs, then starts the world that it returns. A refusal of the name
  /// is placed in `name_field`.
  protocol::WorldInfoT add(std::string_view name, const char* name_field,
                           const std::function<std::shared_ptr<WorldActor>()>& make);
  void remove(const std::string& name);

  /// Once the executor has stopped. It finishes the recordings, which the next start takes up.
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
  /// Null while the world is being made.
  std::map<std::string, std::shared_ptr<WorldActor>, std::less<>> worlds_;
};

}  // namespace reprise
