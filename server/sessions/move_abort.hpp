#pragma once

#include <string>

#include "reprise/protocol/fleet_generated.h"
#include "worlds/host_context.hpp"

namespace reprise {

/// Tells another server to forget a match that it has been offered, and repeats that for some
/// minutes until it is answered. This only frees that server's place, since a match that is never
/// committed never runs there.
void send_move_abort(const HostContext& context, std::string address, protocol::MoveIdT move);

}  // namespace reprise
