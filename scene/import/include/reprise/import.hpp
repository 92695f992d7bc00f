// This header makes scenes from other programs' files. The manual's page on importing says what
// becomes of each thing in them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/replay/scene.hpp"

namespace reprise {

/// These options say how the coordinates of level geometry become metres with y up. A file with
/// physics is in those units already, and is refused with any other options.
struct ImportOptions {
  double scale = 1;
  protocol::UpAxis up = protocol::UpAxis::Y;
};

struct ImportedScene {
  Scene scene;
  /// The warnings about what could only be approximated. Each node has at most one line, which is
  /// safe to print.
  std::vector<std::string> warnings;
};

/// Reads a scene JSON, .gltf, .glb or OBJ file, and tells which it is from its content. Errors name
/// the file.
ImportedScene import_scene(const std::filesystem::path& path, const ImportOptions& options = {});
/// Imports a scene from bytes in memory. They have no folder, so they can refer to no other file.
ImportedScene import_scene_content(std::string_view content, const ImportOptions& options = {});

/// Returns the mesh files that a scene refers to, or the buffers that a glTF file refers to. For
/// any other file the list is empty.
std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& path);

}  // namespace reprise
