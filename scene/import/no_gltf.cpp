#include "scene/import/gltf_import.hpp"

namespace reprise::gltf {

protocol::SceneT import_content(std::string_view, std::optional<std::filesystem::path>,
                                const FileSpace&, std::vector<std::string>&) {
  throw Error(ErrorCode::InvalidValue, "", "is glTF, and this build was made without tinygltf");
}

std::vector<std::filesystem::path> files_named_in(std::string_view, const std::filesystem::path&) {
  return {};
}

}  // namespace reprise::gltf
