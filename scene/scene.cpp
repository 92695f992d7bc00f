#include "reprise/replay/scene.hpp"

#include "reprise/limits.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/version.hpp"
#include "scene/mesh_files.hpp"

namespace reprise {
namespace {

Bytes pack_scene(const protocol::SceneT& object) {
  const flatbuffers::DetachedBuffer buffer = pack_frame(object);
  return {buffer.data(), buffer.data() + buffer.size()};
}

void check_scene_tick(std::uint64_t tick, const char* field) {
  if (tick > limits::max_tick) {
    throw Error(ErrorCode::InvalidValue, field,
                "must be at most " + std::to_string(limits::max_tick));
  }
}

/// Checks the tick counts and the script's entries, which no world checks.
void check_schedule(const protocol::Scene& scene) {
  check_scene_tick(scene.ticks(), "ticks");
  if (!scene.script()) return;
  for (std::uint32_t i = 0; i < scene.script()->size(); ++i) {
    const protocol::ScriptEntry& entry = *scene.script()->Get(i);
    try {
      check_scene_tick(entry.tick(), "tick");
      if (!entry.command() || !entry.command()->action()) {
        throw Error(ErrorCode::InvalidValue, "", "needs a command, such as apply_impulse");
      }
    } catch (const Error& error) {
      throw error.within("script[" + std::to_string(i) + "]");
    }
  }
}

void check_script(const protocol::Scene& scene) {
  for (std::uint32_t i = 0; i < flatbuffers::VectorLength(scene.script()); ++i) {
    try {
      World::check_command(*scene.script()->Get(i)->command());
    } catch (const Error& error) {
      throw error.within("script[" + std::to_string(i) + "]");
    }
  }
}

}  // namespace

struct Scene::Data {
  Bytes buffer;
  /// A file's name, or empty.
  std::string source;
  /// Kept to find the line of a later error. Empty if the scene did not come from JSON.
  std::string json;

  static std::shared_ptr<Data> parse(std::string_view text, const std::string& name) {
    Bytes parsed = reprise::from_json<protocol::Scene>(text, name);
    return std::make_shared<Data>(Data{std::move(parsed), name, std::string(text)});
  }

  const protocol::Scene& table() const {
    return *flatbuffers::GetSizePrefixedRoot<protocol::Scene>(buffer.data());
  }

  Error locate(const Error& error) const {
    if (!json.empty()) return with_position(error, source, locate_field(json, error.field()));
    if (source.empty()) return error;
    return {error.code(), error.field(), error.cause() + " (" + printable(source) + ")"};
  }
};

Scene::Scene(std::shared_ptr<const Data> data) : data_(std::move(data)) {
  try {
    check_schedule(check_message<protocol::Scene>(data_->buffer));
  } catch (const Error& error) {
    throw locate(error);
  }
}

Scene Scene::from_file(const std::filesystem::path& path) {
  return from_file(path, read_file_as_string(path, limits::max_json_bytes));
}

Scene Scene::from_file(const std::filesystem::path& path, std::string_view content) {
  const std::shared_ptr<Data> data = Data::parse(content, path.string());
  if (names_mesh_file(data->table())) {
    protocol::SceneT object;
    data->table().UnPackTo(&object);
    try {
      load_mesh_files(object, path.parent_path());
    } catch (const Error& error) {
      throw data->locate(error);
    }
    data->buffer = pack_scene(object);
  }
  return Scene(data);
}

Scene Scene::from_json(std::string_view text) { return Scene(Data::parse(text, "")); }

Scene Scene::from_table(const protocol::Scene& table, std::string_view source) {
  protocol::SceneT object;
  table.UnPackTo(&object);
  return from_object(object, source);
}

Scene Scene::from_object(const protocol::SceneT& object, std::string_view source) {
  return Scene(std::make_shared<Data>(Data{pack_scene(object), std::string(source)}));
}

const protocol::Scene& Scene::table() const { return data_->table(); }

std::span<const std::uint8_t> Scene::bytes() const { return data_->buffer; }

World Scene::make_world(WorldOptions options) const {
  return make_world_in_revision(stated_revision().value_or(simulation_revision),
                                std::move(options));
}

World Scene::make_world_in_revision(std::uint32_t revision, WorldOptions options) const {
  try {
    check_script(table());
    return World::from_scene_in_revision(table(), revision, std::move(options));
  } catch (const Error& error) {
    throw locate(error);
  }
}

std::optional<std::uint32_t> Scene::stated_revision() const {
  const protocol::Settings* settings = table().settings();
  if (settings == nullptr) return std::nullopt;
  return settings->revision();
}

Error Scene::locate(const Error& error) const { return data_->locate(error); }

}  // namespace reprise
