#include "scene/import/gltf_import.hpp"

#include "scene/import/gltf_scene.hpp"

namespace reprise::gltf {

protocol::SceneT import_content(std::string_view content,
                                std::optional<std::filesystem::path> folder, const FileSpace& space,
                                std::vector<std::string>& warnings) {
  return read_scene(Document(content, std::move(folder)), space, warnings);
}

std::vector<std::filesystem::path> files_named_in(std::string_view content,
                                                  const std::filesystem::path& folder) {
  return Document(content, folder).buffer_files();
}

}  // namespace reprise::gltf
