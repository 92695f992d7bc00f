#pragma once

#include <string>
#include <vector>

#include "gltf_document.hpp"
#include "obj.hpp"
#include "reprise/protocol/scene_generated.h"

namespace reprise::gltf {

/// The file's default scene, after KHR_physics_rigid_bodies and KHR_implicit_shapes. A file without
/// physics gives its meshes as static bodies. Throws Error for whatever a world would refuse.
protocol::SceneT read_scene(const Document& document, const FileSpace& space,
                            std::vector<std::string>& warnings);

/// For a file with physics, whose units are fixed.
void require_plain_space(const FileSpace& space);

}  // namespace reprise::gltf
