#include "sessions/host.hpp"

#include <utility>

#include "reprise/protocol/text.hpp"
#include "sessions/world_actor.hpp"
#include "sessions/world_requests.hpp"
#include "storage/retention.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

std::shared_ptr<WorldActor> make_actor(Host& host, std::string_view name,
                                       const protocol::CreateWorld& request, const Grant& grant) {
  protocol::WorldFileT file;
  if (request.clock() != nullptr)
    with_field_prefix("clock", [&] { read_clock(*request.clock(), file); });
  NewWorld made = make_world(request, grant, host);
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
      context_{options_, executor, metrics_},
      budgets_(options_.limits, metrics_.budgeted),
      spectators_budget_(
          std::make_shared<PassBudget>(options_.limits, protocol::Role::Spectator, budgets_)),
      admissions_(options_.limits) {
  const std::vector<std::string> names = folder_.worlds();
  for (const std::string& name : names) {
    worlds_.emplace(name, nullptr);
    recovery_.add(name);
  }
  metrics_.recovering_worlds = names.size();
  folder_.clear_arrivals();
  move_notes_.load(names);
  // The tasks are posted last, so that none refers to a host whose constructor throws.
  start_retention(context_, folder_, std::bind_front(&MatchResults::awaits_webhook, &results_));
  results_.start();
  for (std::size_t i = 0; i < names.size(); ++i) executor.post_long([this] { recover_next(); });
}

void Host::recover_next() {
  const std::string name = recovery_.take_next();
  if (const std::shared_ptr<WorldActor> world = WorldActor::recover(*this, name)) {
    const bool has_state = world->has_state;
    const protocol::WorldInfoT info = start(world);
    if (has_state) {
      ++metrics_.recovered_worlds;
      options_.log(
          LogLevel::Info, "world_recovered",
          {{"world", name}, {"tick", std::to_string(info.tick)}, {"hash", format_hash(info.hash)}});
    }
  } else {
    const std::lock_guard lock(mutex_);
    worlds_.erase(name);
  }
  if (--metrics_.recovering_worlds == 0) options_.log(LogLevel::Info, "ready", {});
  recovery_.finish(name);
}

bool Host::await_recovery(std::optional<std::string_view> name,
                          const std::shared_ptr<Outbox>& client) {
  return !is_ready() && recovery_.await(name, client);
}

std::shared_ptr<WorldActor> Host::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = worlds_.find(name);
  return found == worlds_.end() ? nullptr : found->second;
}

bool Host::is_taken(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  return worlds_.contains(name);
}

void Host::throw_absent(std::string_view name) const {
  if (const auto address = move_notes_.address_of(name)) throw WorldMoved(*address);
  throw no_such_world(name);
}

std::vector<std::shared_ptr<WorldActor>> Host::worlds() const {
  std::vector<std::shared_ptr<WorldActor>> all;
  const std::lock_guard lock(mutex_);
  for (const auto& [name, world] : worlds_) {
    if (world) all.push_back(world);
  }
  return all;
}

protocol::ServerInfoT Host::describe() const {
  // A match gives up its place only after it has left its result, so the places are read first.
  protocol::ServerInfoT info = places_.describe();
  info.drain_to = drain_.target();
  info.address = options_.fleet.client_address;
  info.stored_results = results_.count();
  info.undelivered_results = metrics_.undelivered_results;
  return info;
}

bool Host::holds(const WorldActor& world) const {
  return find(world.hosted.name()).get() == &world;
}

protocol::WorldListT Host::list() const {
  protocol::WorldListT list;
  for (const std::shared_ptr<WorldActor>& world : worlds())
    list.worlds.push_back(std::make_unique<protocol::WorldInfoT>(world->hosted.published_info()));
  return list;
}

void Host::create(std::shared_ptr<Call> call) {
  executor().post([this, asked = std::move(call)] {
    try {
      asked->require_wanted();
      const protocol::CreateWorld& request = *asked->request().operation_as_CreateWorld();
      asked->answer(add(asked->world_name(), "world", [&] {
        return with_field_prefix("create_world", [&] {
          return make_actor(*this, asked->world_name(), request, asked->grant());
        });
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
  if (!world->arrival.is_pending()) move_notes_.stop_forwarding(world->hosted.name());
  options_.log(LogLevel::Info, "world_created", {{"world", world->hosted.name()}});
  return start(world);
}

protocol::WorldInfoT Host::start(const std::shared_ptr<WorldActor>& world) {
  protocol::WorldInfoT info = world->start();
  ++metrics_.worlds;
  {
    const std::lock_guard lock(mutex_);
    worlds_[world->hosted.name()] = world;
  }
  // Only now may its tasks run, since the first of them may remove it.
  world->open();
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
    if (!world) continue;
    if (world->seize()) {
      world->close();
    } else {
      options_.log(LogLevel::Warning, "world_abandoned", {{"world", name}});
    }
  }
}

}  // namespace reprise
