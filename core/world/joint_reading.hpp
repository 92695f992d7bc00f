#pragma once

#include <optional>

#include "reprise/protocol/joints_generated.h"
#include "world/state.hpp"

namespace reprise {

/// Empty if there is no such joint.
std::optional<protocol::JointStateT> joint_state(const WorldState& world, Id id);

}  // namespace reprise
