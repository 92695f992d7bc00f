#pragma once

#include <string>
#include <vector>

#include "reprise/protocol/scene_generated.h"
#include "scene/import/gltf_document.hpp"
#include "scene/import/gltf_import.hpp"

namespace reprise::gltf {

/// The file's default scene, after KHR_physics_rigid_bodies and KHR_implicit_shapes. A file without
/// physics gives its meshes as static bodies. Throws Error for whatever a world would refuse.
protocol::SceneT read_scene(const Document& document, const FileSpace& space,
                            std::vector<std::string>& warnings);

}  // namespace reprise::gltf
