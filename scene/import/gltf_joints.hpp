#pragma once

#include <memory>
#include <vector>

#include "scene/import/gltf_drives.hpp"

namespace reprise::gltf {

/// One of a joint's two frames and its body, both in the world.
struct JointEnd {
  NodeTransform frame;
  NodeTransform body;
  /// Null if nothing moves the body.
  const protocol::BodyRecord* record;
};

/// The one or more joints that together keep the limits. Only their frames and kinds are set.
std::vector<std::unique_ptr<protocol::JointDefT>> make_joints(const JointLimits& limits,
                                                              const JointEnd& a, const JointEnd& b,
                                                              const Warn& warn);

}  // namespace reprise::gltf
