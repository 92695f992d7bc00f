#pragma once

#include "reprise/replay/recording_cursor.hpp"
#include "reprise/replay/verify.hpp"

namespace reprise {

/// Adds all that the file shows about the divergence that the verdict names. The world and the
/// cursor stand where it was found, and both may be moved on as far as the next keyframe.
void add_divergence_details(World& world, RecordingCursor& cursor, Verdict& verdict);

}  // namespace reprise
