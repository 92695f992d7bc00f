#pragma once

#include "reprise/protocol/definitions_generated.h"
#include "scene/import/gltf_nodes.hpp"

namespace reprise::gltf {

/// Gives the body the type, mass and velocity of the node's `motion`.
void apply_motion(const Node& node, Nodes& nodes, protocol::BodyDefT& body);

}  // namespace reprise::gltf
