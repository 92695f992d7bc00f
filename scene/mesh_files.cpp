#include "scene/mesh_files.hpp"

#include <algorithm>
#include <map>

#include "platform/paths.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "scene/obj.hpp"

namespace reprise {
namespace {

bool has_mesh_file(const protocol::GeometryDef* geometry) {
  const protocol::Mesh* mesh = geometry ? geometry->kind_as_Mesh() : nullptr;
  return mesh && mesh->file();
}

class MeshFileLoader {
 public:
  explicit MeshFileLoader(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void load(protocol::GeometryDefT* geometry, const std::string& field) {
    protocol::MeshT* mesh = geometry ? geometry->kind.AsMesh() : nullptr;
    if (!mesh || mesh->file.empty()) return;
    const FileSpace space{mesh->scale, mesh->up};
    try {
      space.check();
    } catch (const Error& error) {
      throw error.within(field + ".mesh");
    }
    try {
      fill(*mesh, space);
    } catch (const Error& error) {
      throw error.within(field + ".mesh.file");
    }
  }

 private:
  void fill(protocol::MeshT& mesh, const FileSpace& space) {
    if (!mesh.vertices.empty() || !mesh.triangles.empty()) {
      throw Error(ErrorCode::InvalidValue, "", "cannot stand beside vertices or triangles");
    }
    if (mesh.file.find('\0') != std::string::npos) {
      throw Error(ErrorCode::InvalidValue, "", "a file's name cannot hold a NUL");
    }
    // A scene written on Windows must load everywhere.
    std::u8string name(mesh.file.begin(), mesh.file.end());
    std::ranges::replace(name, u8'\\', u8'/');
    const protocol::MeshT& content = read(folder_ / name, space);
    total_bytes_ += std::span(content.vertices).size_bytes();
    total_bytes_ += std::span(content.triangles).size_bytes();
    if (total_bytes_ > limits::max_scene_mesh_bytes) {
      throw Error(ErrorCode::LimitExceeded, "",
                  "the scene's mesh files hold more than " +
                      std::to_string(limits::max_scene_mesh_bytes) + " bytes of geometry");
    }
    mesh.vertices = content.vertices;
    mesh.triangles = content.triangles;
    mesh.file.clear();
    mesh.scale = FileSpace().scale;
    mesh.up = FileSpace().up;
  }

  /// Reads a file once for each space, however often and by whatever names the scene uses it.
  const protocol::MeshT& read(const std::filesystem::path& path, const FileSpace& space) {
    const std::pair key(resolve_links(path), space);
    if (const auto found = meshes_.find(key); found != meshes_.end()) return found->second;
    try {
      return meshes_[key] = parse_obj(read_file_as_string(path, limits::max_obj_bytes), space);
    } catch (const Error& error) {
      throw Error(error.code(), "", printable(path.string()) + ": " + error.cause());
    }
  }

  std::filesystem::path folder_;
  std::map<std::pair<std::filesystem::path, FileSpace>, protocol::MeshT> meshes_;
  std::size_t total_bytes_ = 0;
};

}  // namespace

bool names_mesh_file(const protocol::Scene& scene) {
  if (scene.geometry()) {
    for (const protocol::GeometryDef* geometry : *scene.geometry()) {
      if (has_mesh_file(geometry)) return true;
    }
  }
  if (scene.script()) {
    for (const protocol::ScriptEntry* entry : *scene.script()) {
      const protocol::Command* command = entry->command();
      if (command && has_mesh_file(command->action_as_CreateGeometry())) return true;
    }
  }
  return false;
}

void load_mesh_files(protocol::SceneT& scene, const std::filesystem::path& folder) {
  MeshFileLoader loader(folder);
  for (std::size_t i = 0; i < scene.geometry.size(); ++i) {
    loader.load(scene.geometry[i].get(), "geometry[" + std::to_string(i) + "]");
  }
  for (std::size_t i = 0; i < scene.script.size(); ++i) {
    if (protocol::CommandT* command = scene.script[i]->command.get()) {
      loader.load(command->action.AsCreateGeometry(),
                  "script[" + std::to_string(i) + "].create_geometry");
    }
  }
}

}  // namespace reprise
