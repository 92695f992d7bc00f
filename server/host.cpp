#include "host.hpp"

#include <utility>

#include "hosted_world.hpp"
#include "in_field.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/rules_library.hpp"
#include "reprise/version.hpp"
#include "world_sources.hpp"

namespace reprise {
namespace {

std::shared_ptr<HostedWorld> make_hosted(Host& host, std::string_view name,
                                         const protocol::CreateWorld& request) {
  protocol::WorldFileT file;
  if (request.clock() != nullptr) in_field("clock", [&] { read_clock(*request.clock(), file); });
  NewWorld made = make_world(request, host.context());
  file.script = std::move(made.script);
  auto hosted = std::make_shared<HostedWorld>(host, std::string(name), std::move(file),
                                              std::move(made.world));
  if (const auto recording = flatbuffers::GetStringView(request.recording()); !recording.empty()) {
    in_field("recording", [&] { hosted->start_recording(recording); });
  }
  return hosted;
}

}  // namespace

Error no_such_world(std::string_view name) {
  return {ErrorCode::NotFound, "world", "there is no world " + excerpt(name)};
}

Host::Host(ServerOptions options, Executor& executor)
    : options_(std::move(options)),
      folder_(options_.data_folder, options_.disk),
      context_{options_, executor, folder_, metrics_} {
  if (!options_.rules_library.empty()) options_.rules = load_rules(options_.rules_library);
  for (const std::string& name : folder_.worlds()) recover(name);
  // Only now, so that no task refers to a host whose constructor throws.
  const auto recovered = worlds_;
  for (const auto& [name, world] : recovered) start(world);
}

Host::~Host() = default;

void Host::recover(const std::string& name) {
  try {
    protocol::WorldFileT file = folder_.read_world_file(name);
    if (file.format_version != format_version) {
      throw Error(ErrorCode::VersionMismatch, "format_version", "is not this server's");
    }
    const auto world = std::make_shared<HostedWorld>(*this, name, std::move(file), std::nullopt);
    worlds_[name] = world;
    ++metrics_.recovered_worlds;
    options_.log(LogLevel::Info, "world_recovered",
                 {{"world", name},
                  {"tick", std::to_string(world->world().tick())},
                  {"hash", format_hash(world->world().hash())}});
  } catch (const Error& error) {
    options_.log(LogLevel::Error, "world_not_recovered",
                 {{"world", name}, {"cause", error.what()}});
  }
}

std::shared_ptr<HostedWorld> Host::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = worlds_.find(name);
  return found == worlds_.end() ? nullptr : found->second;
}

bool Host::holds(const HostedWorld& world) const { return find(world.name()).get() == &world; }

protocol::WorldListT Host::list() const {
  protocol::WorldListT list;
  const std::lock_guard lock(mutex_);
  for (const auto& [name, world] : worlds_) {
    if (!world) continue;
    list.worlds.push_back(std::make_unique<protocol::WorldInfoT>(world->published_info()));
  }
  return list;
}

void Host::create(std::shared_ptr<Call> call) {
  executor().post([this, asked = std::move(call)] {
    try {
      if (const Error* reason = asked->cancellation()) throw Error(*reason);
      const protocol::CreateWorld& request = *asked->request().operation_as_CreateWorld();
      asked->answer(add(asked->world_name(), "world", [&] {
        return in_field("create_world",
                        [&] { return make_hosted(*this, asked->world_name(), request); });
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
                               const std::function<std::shared_ptr<HostedWorld>()>& make) {
  in_field(name_field, [&] { reserve(name); });
  std::shared_ptr<HostedWorld> world;
  try {
    world = make();
  } catch (...) {
    const std::lock_guard lock(mutex_);
    worlds_.erase(worlds_.find(name));
    throw;
  }
  options_.log(LogLevel::Info, "world_created", {{"world", world->name()}});
  return start(world);
}

protocol::WorldInfoT Host::start(const std::shared_ptr<HostedWorld>& world) {
  protocol::WorldInfoT info = world->info();
  world->start();
  ++metrics_.worlds;
  const std::lock_guard lock(mutex_);
  worlds_[world->name()] = world;
  return info;
}

void Host::remove(const HostedWorld& world) {
  options_.log(LogLevel::Info, "world_destroyed", {{"world", world.name()}});
  --metrics_.worlds;
  const std::lock_guard lock(mutex_);
  worlds_.erase(world.name());
}

void Host::finish() {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, world] : worlds_) {
    if (world) world->close();
  }
}

}  // namespace reprise
