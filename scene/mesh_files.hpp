#pragma once

#include <filesystem>

#include "reprise/protocol/scene_generated.h"

namespace reprise {

/// Whether any mesh, in the geometry list or in the script, has a `file`.
bool names_mesh_file(const protocol::Scene& scene);

/// Replaces each `mesh.file` by the vertices and triangles of that OBJ file. Errors name the field.
void load_mesh_files(protocol::SceneT& scene, const std::filesystem::path& folder);

}  // namespace reprise
