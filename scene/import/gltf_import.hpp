// All that the rest of the importer asks of glTF. A build without tinygltf refuses to import.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error.hpp"
#include "reprise/protocol/scene_generated.h"
#include "scene/obj.hpp"

namespace reprise::gltf {

inline constexpr std::string_view binary_magic = "glTF";

/// Reads the file's default scene, following KHR_physics_rigid_bodies and KHR_implicit_shapes. A
/// file without physics gives its meshes as static bodies. Throws Error for whatever a world would
/// refuse. Without a folder, the content can name no other file.
protocol::SceneT import_content(std::string_view content,
                                std::optional<std::filesystem::path> folder, const FileSpace& space,
                                std::vector<std::string>& warnings);
std::vector<std::filesystem::path> files_named_in(std::string_view content,
                                                  const std::filesystem::path& folder);

/// Refuses a scale or an up axis for a file with physics, whose units are fixed.
inline void require_plain_space(const FileSpace& space) {
  if (space == FileSpace()) return;
  throw Error(ErrorCode::InvalidValue, "",
              "has physics, so it is in metres with y up; only level geometry takes a scale or an "
              "up axis");
}

}  // namespace reprise::gltf
