// Written by scripts/generate from the schemas. Do not edit.
#pragma once

#include "reprise/protocol/wire_generated.h"

namespace reprise::protocol {

/// Returns the least role that may send a request, as its `least_role` attribute states it. The
/// schema's comments give the few exceptions, which depend on a request's fields.
constexpr Role least_role(Operation operation) {
  switch (operation) {
    case Operation::Hello:
    case Operation::ListWorlds:
    case Operation::ReadState:
    case Operation::SaveSnapshot:
    case Operation::Cancel:
    case Operation::Subscribe:
    case Operation::Unsubscribe:
    case Operation::JoinMatch:
    case Operation::Exchange:
    case Operation::ReportState:
    case Operation::LeaveMatch:
      return Role::Spectator;
    case Operation::EnterMatch:
    case Operation::SendInput:
      return Role::Player;
    default:
      return Role::Owner;
  }
}

}  // namespace reprise::protocol
