#include "reprise/import.hpp"

#include <optional>

#include "platform/paths.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "scene/import/gltf_import.hpp"
#include "scene/obj.hpp"

namespace reprise {
namespace {

using OptionalPath = std::optional<std::filesystem::path>;

/// Every glTF file has this key, and no scene does.
bool has_asset_key(std::string_view content) {
  constexpr std::string_view key = "\"asset\"";
  const std::string text = decode_text(content);
  for (std::size_t at = 0; (at = text.find(key, at)) != std::string::npos;) {
    at = text.find_first_not_of(" \t\n", at + key.size());
    if (at != std::string::npos && text[at] == ':') return true;
  }
  return false;
}

bool is_obj(std::string_view content, const std::string& source) {
  if (detect_content_kind(content) != FileKind::Unknown) return false;
  if (has_extension(source, ".obj")) return true;
  const std::string text = "\n" + decode_text(content);
  return text.find("\nv ") != std::string::npos && text.find("\nf ") != std::string::npos;
}

protocol::SceneT scene_of_obj(std::string_view content, const FileSpace& space) {
  protocol::SceneT scene;
  auto& geometry = *scene.geometry.emplace_back(std::make_unique<protocol::GeometryDefT>());
  geometry.id = 1;
  geometry.kind.Set(parse_obj(content, space));
  auto& body = *scene.bodies.emplace_back(std::make_unique<protocol::BodyDefT>());
  body.id = 1;
  body.type = protocol::BodyType::Static;
  body.shapes.emplace_back(std::make_unique<protocol::ShapeDefT>())->geometry = geometry.id;
  return scene;
}

ImportedScene import_bytes(std::string_view content, const OptionalPath& path,
                           const ImportOptions& options) {
  const FileSpace space{options.scale, options.up};
  space.check();
  const std::string source = path ? path->string() : "";
  const bool obj = is_obj(content, source);
  std::optional<Scene> own;
  if (!obj && !content.starts_with(gltf::binary_magic)) {
    // The reader of scenes stops at the first key of a glTF file, so trying it first costs little.
    try {
      own = path ? Scene::from_file(*path, content) : Scene::from_json(content);
    } catch (const Error&) {
      const bool named_gltf = has_extension(source, ".gltf") || has_extension(source, ".glb");
      if (!named_gltf && !has_asset_key(content)) throw;
    }
  }
  try {
    if (obj) return {Scene::from_object(scene_of_obj(content, space), source)};
    if (own) {
      gltf::require_plain_space(space);
      return {*own};
    }
    const OptionalPath folder = path ? OptionalPath(path->parent_path()) : path;
    std::vector<std::string> warnings;
    const protocol::SceneT scene = gltf::import_content(content, folder, space, warnings);
    return {Scene::from_object(scene, source), std::move(warnings)};
  } catch (const Error& error) {
    throw Error(error.code(), printable(source), error.what());
  }
}

std::string read_importable(const std::filesystem::path& path) {
  std::string magic(gltf::binary_magic.size(), '\0');
  open_input(path)->read({reinterpret_cast<std::uint8_t*>(magic.data()), magic.size()});
  const bool large = magic == gltf::binary_magic || has_extension(path, ".gltf");
  return read_file_as_string(path, large ? limits::max_gltf_bytes : limits::max_json_bytes);
}

}  // namespace

ImportedScene import_scene(const std::filesystem::path& path, const ImportOptions& options) {
  return import_bytes(read_importable(path), path, options);
}

std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& path) {
  if (detect_file_kind(path) != FileKind::Scene) return {};
  const std::string content = read_importable(path);
  if (content.starts_with(gltf::binary_magic) || has_asset_key(content)) {
    return gltf::files_named_in(content, path.parent_path());
  }
  std::vector<std::filesystem::path> files;
  for (const auto& geometry : parse_json<protocol::SceneT>(content).geometry) {
    const protocol::MeshT* mesh = geometry->kind.AsMesh();
    if (mesh != nullptr && !mesh->file.empty()) files.push_back(path.parent_path() / mesh->file);
  }
  return files;
}

ImportedScene import_scene_content(std::string_view content, const ImportOptions& options) {
  return import_bytes(content, std::nullopt, options);
}

}  // namespace reprise
