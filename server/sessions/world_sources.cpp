#include <string>
#include <utility>

#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/scene.hpp"
#include "reprise/replay/versions.hpp"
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

protocol::SettingsT settings_of(const protocol::Settings* given) {
  protocol::SettingsT settings;
  if (given != nullptr) given->UnPackTo(&settings);
  return settings;
}

/// Returns whether any setting was beyond the limits.
bool lower_to_limits(protocol::SettingsT& settings, const ServerLimits& allowed) {
  bool is_lowered = false;
  visit_capped(settings, allowed, [&](const char*, auto& setting, auto limit) {
    if (setting <= limit) return;
    setting = limit;
    is_lowered = true;
  });
  return is_lowered;
}

World from_settings(const protocol::Settings* given, std::uint32_t default_revision,
                    const ServerOptions& options) {
  try {
    protocol::SettingsT settings = settings_of(given);
    lower_to_limits(settings, options.limits);
    settings.revision = settings.revision.value_or(default_revision);
    const flatbuffers::DetachedBuffer buffer = pack_frame(settings);
    return World(flatbuffers::GetSizePrefixedRoot<protocol::Settings>(buffer.data()),
                 options.world);
  } catch (const Error& error) {
    throw error.field().starts_with("settings") ? error : error.within("settings");
  }
}

World from_capped_scene(const Scene& scene, std::uint32_t revision, const ServerOptions& options) {
  protocol::SettingsT settings = settings_of(scene.table().settings());
  if (!lower_to_limits(settings, options.limits))
    return scene.make_world_in_revision(revision, options.world);
  protocol::SceneT object;
  scene.table().UnPackTo(&object);
  object.settings = std::make_unique<protocol::SettingsT>(std::move(settings));
  try {
    return Scene::from_object(object).make_world_in_revision(revision, options.world);
  } catch (const Error& error) {
    throw scene.locate(error);
  }
}

NewWorld from_scene(const Scene& scene, std::uint32_t default_revision,
                    const ServerOptions& options) {
  const std::uint32_t revision = scene.stated_revision().value_or(default_revision);
  NewWorld made{from_capped_scene(scene, revision, options), nullptr};
  if (flatbuffers::VectorLength(scene.table().script()) == 0) return made;
  made.script = std::make_unique<protocol::SceneT>();
  for (const protocol::ScriptEntry* entry : *scene.table().script()) {
    made.script->script.emplace_back(entry->UnPack());
  }
  return made;
}

/// Returns nothing unless the request's source is a snapshot.
template <class Operation>
std::optional<World> from_snapshot_source(const Operation& request, const Host& host) {
  if (const auto* sent = request.source_as_SnapshotBytes()) {
    return with_field_prefix("snapshot_bytes", [&] {
      return world_from_snapshot(span_of(sent->bytes()), host.options());
    });
  }
  const auto* stored = request.source_as_StoredSnapshot();
  if (stored == nullptr) return std::nullopt;
  const Bytes bytes = with_field_prefix("stored_snapshot.name", [&] {
    return host.folder().read_snapshot(flatbuffers::GetStringView(stored->name()));
  });
  return with_field_prefix("stored_snapshot",
                           [&] { return world_from_snapshot(bytes, host.options()); });
}

Bytes read_stored_level(std::string_view name, const Host& host) {
  try {
    return host.folder().read_snapshot(name);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::NotFound) throw;
    throw Error(ErrorCode::NotFound, "",
                "there is no level or stored snapshot " + excerpt(name) +
                    (host.options().levels_folder.empty() ? "; the server has no --levels" : ""));
  }
}

}  // namespace

World world_from_snapshot(std::span<const std::uint8_t> bytes, const ServerOptions& options) {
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

NewWorld make_level(std::string_view name, std::uint32_t revision, const Host& host) {
  if (name.empty()) return {from_settings(nullptr, revision, host.options()), nullptr};
  const auto build = [&](const Scene& scene) {
    NewWorld made = from_scene(scene, revision, host.options());
    return Level{made.world.snapshot(), std::move(made.script)};
  };
  const std::shared_ptr<const Level> level = host.levels().find(name, revision, build);
  const Bytes stored = level ? Bytes() : read_stored_level(name, host);
  try {
    return {world_from_snapshot(level ? level->snapshot : stored, host.options()),
            level && level->script ? std::make_unique<protocol::SceneT>(*level->script) : nullptr};
  } catch (const Error& error) {
    throw Error(error.code(), "", "the level " + excerpt(name) + ": " + error.what());
  }
}

std::uint32_t checked_revision(const char* field, std::uint32_t revision) {
  if (simulates_revision(revision)) return revision;
  throw Error(ErrorCode::VersionMismatch, field,
              "the server has " + revision_range() + ", not " + std::to_string(revision));
}

NewWorld make_world(const protocol::CreateWorld& request, const Grant& grant, const Host& host) {
  const std::uint32_t revision = checked_revision(
      "default_revision", request.default_revision().value_or(grant.default_revision));
  if (const auto* table = request.source_as_Scene()) {
    return with_field_prefix(
        "scene", [&] { return from_scene(Scene::from_table(*table), revision, host.options()); });
  }
  if (const auto* json = request.source_as_SceneJson()) {
    return with_field_prefix("scene_json", [&] {
      return from_scene(Scene::from_json(flatbuffers::GetStringView(json->text())), revision,
                        host.options());
    });
  }
  if (auto world = from_snapshot_source(request, host)) return {std::move(*world), nullptr};
  return {from_settings(request.source_as_Settings(), revision, host.options()), nullptr};
}

World make_world(const protocol::LoadSnapshot& request, const Host& host) {
  if (auto world = from_snapshot_source(request, host)) return std::move(*world);
  throw Error(ErrorCode::InvalidValue, "", "needs `snapshot_bytes` or `stored_snapshot`");
}

}  // namespace reprise
