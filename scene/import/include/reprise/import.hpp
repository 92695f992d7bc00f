// Scenes from other programs' files. docs/guides/import.md says what becomes of each thing in them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/replay/scene.hpp"

namespace reprise {

/// How the coordinates of level geometry become metres with y up. A file with physics is in those
/// units already, and is refused with any other.
struct ImportOptions {
  double scale = 1;
  protocol::UpAxis up = protocol::UpAxis::Y;
};

struct ImportedScene {
  Scene scene;
  /// What could only be approximated: at most one printable line for each node.
  std::vector<std::string> warnings;
};

/// Reads scene JSON, .gltf, .glb or OBJ, told apart by content. Errors name the file.
ImportedScene import_scene(const std::filesystem::path& path, const ImportOptions& options = {});
/// The same for bytes that have no folder, and so can name no other file.
ImportedScene import_scene_content(std::string_view content, const ImportOptions& options = {});

/// The mesh files or buffers that a scene's or a glTF file names. Any other file names none.
std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& path);

}  // namespace reprise
