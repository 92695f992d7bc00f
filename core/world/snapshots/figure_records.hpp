// Figures and their skins in a snapshot.
#pragma once

#include "reprise/protocol/snapshot_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// The users' skins, each once.
std::vector<flatbuffers::Offset<protocol::SkinRecord>> write_skins(
    flatbuffers::FlatBufferBuilder& builder, const WorldState& world);

/// After the bodies and the characters, and before the contacts.
void load_figures(WorldState& world, const protocol::Snapshot& snapshot, std::size_t bytes);
/// Throws an Error unless each figure's state hangs together and its bones know of it.
void validate_figures(const WorldState& world);

}  // namespace reprise
