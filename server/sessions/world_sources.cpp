#include <string>
#include <utility>

#include "reprise/protocol/framing.hpp"
#include "reprise/replay/scene.hpp"
#include "sessions/world_requests.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// Calls `visit(name, setting, limit)` for each setting that the server caps.
template <class Visit>
void visit_capped(protocol::SettingsT& settings, const ServerLimits& allowed, Visit visit) {
  visit("max_bodies", settings.max_bodies, allowed.bodies);
  visit("max_joints", settings.max_joints, allowed.joints);
  visit("max_contacts", settings.max_contacts, allowed.contacts);
  visit("max_geometry_bytes", settings.max_geometry_bytes, allowed.geometry_bytes);
}

/// Returns the settings lowered to the limits, or nothing if they are within them as they are.
std::optional<protocol::SettingsT> lowered(const protocol::Settings* given,
                                           const ServerLimits& allowed) {
  protocol::SettingsT settings;
  if (given != nullptr) given->UnPackTo(&settings);
  bool is_lowered = false;
  visit_capped(settings, allowed, [&](const char*, auto& setting, auto limit) {
    if (setting <= limit) return;
    setting = limit;
    is_lowered = true;
  });
  return is_lowered ? std::optional(std::move(settings)) : std::nullopt;
}

World from_settings(const protocol::Settings* given, const ServerOptions& options) {
  try {
    const auto settings = lowered(given, options.limits);
    if (!settings) return World(given, options.world);
    const flatbuffers::DetachedBuffer buffer = pack_frame(*settings);
    return World(flatbuffers::GetSizePrefixedRoot<protocol::Settings>(buffer.data()),
                 options.world);
  } catch (const Error& error) {
    throw error.field().starts_with("settings") ? error : error.within("settings");
  }
}

World from_capped_scene(const Scene& scene, const ServerOptions& options) {
  auto settings = lowered(scene.table().settings(), options.limits);
  if (!settings) return scene.make_world(options.world);
  protocol::SceneT object;
  scene.table().UnPackTo(&object);
  object.settings = std::make_unique<protocol::SettingsT>(std::move(*settings));
  try {
    return Scene::from_object(object).make_world(options.world);
  } catch (const Error& error) {
    throw scene.locate(error);
  }
}

NewWorld from_scene(const Scene& scene, const ServerOptions& options) {
  NewWorld made{from_capped_scene(scene, options), nullptr};
  if (flatbuffers::VectorLength(scene.table().script()) == 0) return made;
  made.script = std::make_unique<protocol::SceneT>();
  for (const protocol::ScriptEntry* entry : *scene.table().script()) {
    made.script->script.emplace_back(entry->UnPack());
  }
  return made;
}

World from_snapshot(std::span<const std::uint8_t> bytes, const ServerOptions& options) {
  World world = World::from_snapshot(bytes, options.world);
  protocol::SettingsT settings = world.settings();
  visit_capped(settings, options.limits, [](const char* name, auto setting, auto limit) {
    if (setting <= limit) return;
    throw Error(ErrorCode::LimitExceeded, std::string("settings.") + name,
                "is " + std::to_string(setting) + ", and this server allows at most " +
                    std::to_string(limit));
  });
  return world;
}

/// Returns nothing unless the request's source is a snapshot.
template <class Operation>
std::optional<World> from_snapshot_source(const Operation& request, const Host& host) {
  if (const auto* sent = request.source_as_SnapshotBytes()) {
    return with_field_prefix("snapshot_bytes",
                             [&] { return from_snapshot(span_of(sent->bytes()), host.options()); });
  }
  const auto* stored = request.source_as_StoredSnapshot();
  if (stored == nullptr) return std::nullopt;
  const Bytes bytes = with_field_prefix("stored_snapshot.name", [&] {
    return host.folder().read_snapshot(flatbuffers::GetStringView(stored->name()));
  });
  return with_field_prefix("stored_snapshot", [&] { return from_snapshot(bytes, host.options()); });
}

}  // namespace

NewWorld make_world(const protocol::CreateWorld& request, const Host& host) {
  if (const auto* table = request.source_as_Scene()) {
    return with_field_prefix("scene",
                             [&] { return from_scene(Scene::from_table(*table), host.options()); });
  }
  if (const auto* json = request.source_as_SceneJson()) {
    return with_field_prefix("scene_json", [&] {
      return from_scene(Scene::from_json(flatbuffers::GetStringView(json->text())), host.options());
    });
  }
  if (auto world = from_snapshot_source(request, host)) return {std::move(*world), nullptr};
  return {from_settings(request.source_as_Settings(), host.options()), nullptr};
}

World make_world(const protocol::LoadSnapshot& request, const Host& host) {
  if (auto world = from_snapshot_source(request, host)) return std::move(*world);
  throw Error(ErrorCode::InvalidValue, "", "needs `snapshot_bytes` or `stored_snapshot`");
}

}  // namespace reprise
