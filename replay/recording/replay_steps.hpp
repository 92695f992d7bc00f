// The operations of a replay, which Replay and verification share. Each throws Divergence.
#pragma once

#include <cstdint>

#include "reprise/replay/replay.hpp"

namespace reprise {

/// Throws the first known fault of a recording that is not whole.
void require_whole(const Recording& recording);
/// Throws Error unless the range ascends and the recording holds both its ends.
void require_range(const Recording& recording, TickRange range);

/// Loads a keyframe at the cursor, whatever its revision. Throws RecordingFault if it does not
/// load.
World load_keyframe(const RecordingCursor& cursor, const Keyframe& keyframe,
                    const WorldOptions& options);

void apply_recorded(World& world, const protocol::Batch& batch);
void step_recorded(World& world);
/// Compares a computed value with the stored one. `what` names the value, as in "hash".
void require_recorded(const World& world, const char* what, std::uint64_t computed,
                      std::uint64_t stored);
/// Compares the hash, and the digest if the file has one for this tick.
void require_recorded_state(const World& world, const RecordingCursor& cursor);

}  // namespace reprise
