// Applies a batch of commands. Its edits run only after all of its commands have been planned.
#pragma once

#include <span>

#include "reprise/protocol/scene_generated.h"
#include "world/operations/forces.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

void apply_commands(WorldState& world, std::span<const protocol::Command* const> commands);
/// Applies a load as the batch of its one command would, without planning. Returns false, and
/// changes nothing, if that command would be refused.
bool try_load(WorldState& world, const Load& load);

/// Makes the scene's geometry, bodies, characters and joints, as their commands would.
void apply_scene(WorldState& world, const protocol::Scene& scene);

/// Throws only what every world would refuse the command for.
void check_command_values(const WorldState& empty_world, const protocol::Command& command);

}  // namespace reprise
