#include "host.hpp"

#include <utility>

#include "in_field.hpp"
#include "reply_size.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/scene.hpp"

namespace reprise {

using flatbuffers::GetStringView;

Host::Host(ServerOptions options) : options_(std::move(options)), folder_(options_.data_folder) {}

const std::shared_ptr<HostedWorld>& Host::find(std::string_view name) const {
  const auto found = worlds_.find(name);
  if (found == worlds_.end()) {
    throw Error(ErrorCode::NotFound, "world", "there is no world " + excerpt(name));
  }
  return found->second;
}

bool Host::holds(const HostedWorld& hosted) const {
  const auto found = worlds_.find(hosted.name());
  return found != worlds_.end() && found->second.get() == &hosted;
}

World Host::restore(const protocol::SnapshotBytes& source) const {
  std::span<const std::uint8_t> bytes;
  if (source.bytes() != nullptr) bytes = {source.bytes()->data(), source.bytes()->size()};
  return in_field("snapshot_bytes", [&] { return World::from_snapshot(bytes, options_.world); });
}

World Host::restore(const protocol::StoredSnapshot& source) const {
  const Bytes bytes = in_field("stored_snapshot.name",
                               [&] { return folder_.read_snapshot(GetStringView(source.name())); });
  return in_field("stored_snapshot", [&] { return World::from_snapshot(bytes, options_.world); });
}

World Host::make_world(const protocol::CreateWorld& request, Script& script) const {
  const auto play = [&](const Scene& scene) {
    script = Script(scene);
    return scene.make_world(options_.world);
  };
  if (const auto* table = request.source_as_Scene()) {
    return in_field("scene", [&] { return play(Scene::from_table(*table)); });
  }
  if (const auto* json = request.source_as_SceneJson()) {
    return in_field("scene_json",
                    [&] { return play(Scene::from_json(GetStringView(json->text()))); });
  }
  if (const auto* bytes = request.source_as_SnapshotBytes()) return restore(*bytes);
  if (const auto* stored = request.source_as_StoredSnapshot()) return restore(*stored);
  try {
    return World(request.source_as_Settings(), options_.world);
  } catch (const Error& error) {
    throw error.field().starts_with("settings") ? error : error.within("settings");
  }
}

protocol::WorldInfoT Host::create(std::string_view name, const protocol::CreateWorld& request) {
  in_field("world", [&] { check_hosted_name(name); });
  if (worlds_.contains(name)) {
    throw Error(ErrorCode::AlreadyExists, "world", "there is already a world " + excerpt(name));
  }
  if (worlds_.size() >= options_.limits.worlds) {
    throw Error(ErrorCode::LimitExceeded, "world",
                "the server holds at most " + std::to_string(options_.limits.worlds) + " worlds");
  }

  Script script;
  World world = in_field("create_world", [&] { return make_world(request, script); });
  const auto hosted = std::make_shared<HostedWorld>(std::string(name), std::move(world),
                                                    std::move(script), folder_, options_.log);
  if (const std::string_view recording = GetStringView(request.recording()); !recording.empty()) {
    in_field("create_world.recording", [&] { hosted->start_recording(recording); });
  }
  worlds_.emplace(name, hosted);
  options_.log(LogLevel::Info, "world " + hosted->name() + ": created");
  return hosted->info();
}

protocol::WorldListT Host::list() const {
  protocol::WorldListT list;
  for (const auto& [name, hosted] : worlds_) {
    list.worlds.push_back(std::make_unique<protocol::WorldInfoT>(hosted->info()));
  }
  return list;
}

protocol::WorldInfoT Host::destroy(HostedWorld& hosted) {
  if (hosted.is_recording()) in_field("destroy_world", [&] { hosted.stop_recording(); });
  options_.log(LogLevel::Info, "world " + hosted.name() + ": destroyed");
  // The caller's turn keeps the world alive.
  worlds_.erase(hosted.name());
  return hosted.info();
}

protocol::WorldStateT Host::read(const HostedWorld& hosted,
                                 const protocol::ReadState& request) const {
  const World& world = hosted.world();
  const std::size_t chosen = flatbuffers::VectorLength(request.bodies());
  std::size_t list_bytes = (chosen > 0 ? chosen : world.body_count()) *
                           (reply_size::body_bytes + reply_size::string_bytes);
  const auto check_size = [&] {
    in_field("read_state.bodies", [&] {
      reply_size::check(list_bytes, options_.limits.frame_bytes, "choose fewer bodies");
    });
  };
  check_size();

  protocol::WorldStateT state;
  if (chosen == 0) state.bodies = world.bodies();
  for (flatbuffers::uoffset_t i = 0; i < chosen; ++i) {
    const Id id = request.bodies()->Get(i);
    const auto body = world.body(id);
    if (!body) {
      throw Error(ErrorCode::NotFound, "read_state.bodies[" + std::to_string(i) + "]",
                  "there is no body " + std::to_string(id));
    }
    state.bodies.push_back(*body);
  }
  for (const protocol::BodyState& body : state.bodies) {
    const std::string_view name = world.body_name(body.id());
    // A snapshot may hold any bytes as a name, but a reply's strings must be UTF-8.
    list_bytes +=
        state.body_names.emplace_back(is_utf8(name) ? std::string(name) : printable(name)).size();
    check_size();
  }
  state.info = std::make_unique<protocol::WorldInfoT>(hosted.info());
  state.settings = std::make_unique<protocol::SettingsT>(world.settings());
  if (request.with_digest()) state.digest = world.digest();
  return state;
}

protocol::SavedSnapshotT Host::save(const HostedWorld& hosted,
                                    const protocol::SaveSnapshot& request) const {
  protocol::SavedSnapshotT saved;
  saved.tick = hosted.world().tick();
  saved.hash = hosted.world().hash();
  Bytes snapshot = hosted.world().snapshot();
  const std::string_view name = GetStringView(request.name());
  in_field("save_snapshot.name", [&] {
    if (name.empty()) {
      reply_size::check(snapshot.size(), options_.limits.frame_bytes, "store it under a name");
      saved.bytes = std::move(snapshot);
    } else {
      folder_.write_snapshot(name, snapshot, request.replace());
    }
  });
  return saved;
}

protocol::WorldInfoT Host::load(HostedWorld& hosted, const protocol::LoadSnapshot& request) const {
  World world = in_field("load_snapshot", [&] {
    if (const auto* bytes = request.source_as_SnapshotBytes()) return restore(*bytes);
    if (const auto* stored = request.source_as_StoredSnapshot()) return restore(*stored);
    throw Error(ErrorCode::InvalidValue, "", "needs `snapshot_bytes` or `stored_snapshot`");
  });
  in_field("load_snapshot.recording",
           [&] { hosted.load(std::move(world), GetStringView(request.recording())); });
  return hosted.info();
}

protocol::WorldInfoT Host::start_recording(HostedWorld& hosted,
                                           const protocol::StartRecording& request) {
  in_field("start_recording.name", [&] { hosted.start_recording(GetStringView(request.name())); });
  return hosted.info();
}

protocol::WorldInfoT Host::stop_recording(HostedWorld& hosted) {
  in_field("stop_recording", [&] { hosted.stop_recording(); });
  return hosted.info();
}

void Host::finish_recordings() {
  for (const auto& [name, hosted] : worlds_) {
    try {
      if (hosted->is_recording()) hosted->stop_recording();
    } catch (const Error&) {
      continue;  // The world has logged it.
    }
  }
}

}  // namespace reprise
