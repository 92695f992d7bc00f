#pragma once

#include "sessions/world_actor.hpp"

namespace reprise {

/// Does what `serve_request` does, for the operations on a match. For any other it does nothing and
/// returns false.
bool serve_match_request(WorldActor& actor, const Call& call);

}  // namespace reprise
