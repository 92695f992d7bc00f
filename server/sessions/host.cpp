#include "sessions/host.hpp"

#include <utility>

#include "reprise/protocol/text.hpp"
#include "reprise/replay/rules_library.hpp"
#include "reprise/version.hpp"
#include "sessions/world_actor.hpp"
#include "sessions/world_requests.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

std::shared_ptr<WorldActor> make_actor(Host& host, std::string_view name,
                                       const protocol::CreateWorld& request) {
  protocol::WorldFileT file;
  if (request.clock() != nullptr)
    with_field_prefix("clock", [&] { read_clock(*request.clock(), file); });
  NewWorld made = make_world(request, host);
  file.script = std::move(made.script);
  auto actor =
      std::make_shared<WorldActor>(host, std::string(name), std::move(file), std::move(made.world));
  if (const auto recording = flatbuffers::GetStringView(request.recording()); !recording.empty()) {
    with_field_prefix("recording", [&] { actor->start_recording(recording); });
  }
  return actor;
}

}  // namespace

Error no_such_world(std::string_view name) {
  return {ErrorCode::NotFound, "world", "there is no world " + excerpt(name)};
}

Host::Host(ServerOptions options, Executor& executor)
    : options_(std::move(options)),
      folder_(options_.data_folder, options_.disk),
      context_{options_, executor, metrics_} {
  if (!options_.rules_library.empty()) options_.rules = load_rules(options_.rules_library);
  for (const std::string& name : folder_.worlds()) recover(name);
  // The worlds start last, so that no task refers to a host whose constructor throws.
  const auto recovered = worlds_;
  for (const auto& [name, world] : recovered) start(world);
}

void Host::recover(const std::string& name) {
  try {
    protocol::WorldFileT file = folder_.read_world_file(name);
    if (file.format_version != format_version) {
      throw Error(ErrorCode::VersionMismatch, "format_version", "is not this server's");
    }
    const auto world = std::make_shared<WorldActor>(*this, name, std::move(file), std::nullopt);
    worlds_[name] = world;
    ++metrics_.recovered_worlds;
    options_.log(LogLevel::Info, "world_recovered",
                 {{"world", name},
                  {"tick", std::to_string(world->hosted.world().tick())},
                  {"hash", format_hash(world->hosted.world().hash())}});
  } catch (const Error& error) {
    options_.log(LogLevel::Error, "world_not_recovered",
                 {{"world", name}, {"cause", error.what()}});
  }
}

std::shared_ptr<WorldActor> Host::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = worlds_.find(name);
  return found == worlds_.end() ? nullptr : found->second;
}

bool Host::holds(const WorldActor& world) const {
  return find(world.hosted.name()).get() == &world;
}

protocol::WorldListT Host::list() const {
  protocol::WorldListT list;
  const std::lock_guard lock(mutex_);
  for (const auto& [name, world] : worlds_) {
    if (!world) continue;
    list.worlds.push_back(std::make_unique<protocol::WorldInfoT>(world->hosted.published_info()));
  }
  return list;
}

void Host::create(std::shared_ptr<Call> call) {
  executor().post([this, asked = std::move(call)] {
    try {
      if (const Error* reason = asked->cancellation()) throw Error(*reason);
      const protocol::CreateWorld& request = *asked->request().operation_as_CreateWorld();
      asked->answer(add(asked->world_name(), "world", [&] {
        return with_field_prefix("create_world",
                                 [&] { return make_actor(*this, asked->world_name(), request); });
      }));
    } catch (const std::exception&) {
      asked->refuse(current_error(options_.log));
    }
  });
}

void Host::reserve(std::string_view name) {
  check_hosted_name(name);
  const std::lock_guard lock(mutex_);
  if (worlds_.contains(name)) {
    throw Error(ErrorCode::AlreadyExists, "", "there is already a world " + excerpt(name));
  }
  if (worlds_.size() >= options_.limits.worlds) {
    throw Error(ErrorCode::LimitExceeded, "",
                "the server holds at most " + std::to_string(options_.limits.worlds) + " worlds");
  }
  worlds_.emplace(name, nullptr);
}

protocol::WorldInfoT Host::add(std::string_view name, const char* name_field,
                               const std::function<std::shared_ptr<WorldActor>()>& make) {
  with_field_prefix(name_field, [&] { reserve(name); });
  std::shared_ptr<WorldActor> world;
  try {
    world = make();
  } catch (...) {
    const std::lock_guard lock(mutex_);
    worlds_.erase(worlds_.find(name));
    throw;
  }
  options_.log(LogLevel::Info, "world_created", {{"world", world->hosted.name()}});
  return start(world);
}

protocol::WorldInfoT Host::start(const std::shared_ptr<WorldActor>& world) {
  protocol::WorldInfoT info = world->hosted.info_of(world->hosted.world());
  world->hosted.start();
  ++metrics_.worlds;
  const std::lock_guard lock(mutex_);
  worlds_[world->hosted.name()] = world;
  return info;
}

void Host::remove(const std::string& name) {
  options_.log(LogLevel::Info, "world_destroyed", {{"world", name}});
  --metrics_.worlds;
  const std::lock_guard lock(mutex_);
  worlds_.erase(name);
}

void Host::finish() {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, world] : worlds_) {
    if (world) world->close();
  }
}

}  // namespace reprise
