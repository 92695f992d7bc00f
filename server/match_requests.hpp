#pragma once

#include "hosted_world.hpp"

namespace reprise {

/// As `serve_request`, for the operations on a match. Returns false for any other, and does
/// nothing.
bool serve_match_request(HostedWorld& hosted, const Call& call);

}  // namespace reprise
