#pragma once

#include "reprise/protocol/snapshot_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// The bodies and the characters must have been loaded.
void load_past_poses(WorldState& world, const protocol::Snapshot& snapshot);
/// Throws if a history is at odds with its body.
void validate_pose_histories(const WorldState& world);

}  // namespace reprise
