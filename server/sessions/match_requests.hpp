#pragma once

#include "sessions/world_actor.hpp"

namespace reprise {

/// As `serve_request`, for the operations on a match. Returns false for any other, and does
/// nothing.
bool serve_match_request(WorldActor& actor, const Call& call);

}  // namespace reprise
