#pragma once

#include <memory>
#include <string>
#include <utility>

#include "reprise/protocol/wire_generated.h"
#include "worlds/host_context.hpp"

namespace reprise {

/// Returns a request to another server that carries this operation about a move.
template <class Operation>
protocol::RequestT request_about(const protocol::MoveIdT& move, Operation operation) {
  operation.move = std::make_unique<protocol::MoveIdT>(move);
  protocol::RequestT request;
  request.operation.Set(std::move(operation));
  return request;
}

/// Tells another server to forget a match that it has been offered, and repeats that for some
/// minutes until it is answered. This only frees that server's place, since a match that is never
/// committed never runs there.
void send_move_abort(const HostContext& context, std::string address, protocol::MoveIdT move);

}  // namespace reprise
