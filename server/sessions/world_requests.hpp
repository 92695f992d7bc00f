#pragma once

#include "sessions/world_actor.hpp"

namespace reprise {

/// Serves, on the world's strand, any request that is done in one go. It answers the call, or else
/// throws Error with its field given from the root of the Request.
void serve_request(WorldActor& actor, const Call& call);

/// Does what `serve_request` does, for the operations on a match. For any other it does nothing and
/// returns false.
bool serve_match_request(WorldActor& actor, const Call& call);

}  // namespace reprise
