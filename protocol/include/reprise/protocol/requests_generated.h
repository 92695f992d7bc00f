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
    case Operation::ReadRulesMemory:
    case Operation::ReadResult:
    case Operation::ListResults:
    case Operation::SubscribeResults:
    case Operation::ListRecordings:
    case Operation::ReadRecording:
    case Operation::ListRules:
    case Operation::ReadServer:
      return Role::Spectator;
    case Operation::EnterMatch:
    case Operation::SendInput:
      return Role::Player;
    default:
      return Role::Owner;
  }
}

/// Returns whether a request has the attribute `for_server`.
constexpr bool is_for_server(Operation operation) {
  switch (operation) {
    case Operation::CreateMatch:
    case Operation::ReadResult:
    case Operation::ListResults:
    case Operation::DeleteResult:
    case Operation::SubscribeResults:
    case Operation::ListRecordings:
    case Operation::ReadRecording:
    case Operation::DeleteRecording:
    case Operation::ListRules:
    case Operation::ReloadRules:
    case Operation::ReadServer:
    case Operation::Drain:
    case Operation::OfferMatch:
    case Operation::CopyRecording:
    case Operation::PrepareMove:
    case Operation::SettleMove:
      return true;
    default:
      return false;
  }
}

/// Returns whether a request has the attribute `needs_connection`.
constexpr bool needs_connection(Operation operation) {
  switch (operation) {
    case Operation::Hello:
    case Operation::Subscribe:
    case Operation::Unsubscribe:
    case Operation::JoinMatch:
    case Operation::Exchange:
    case Operation::ReportState:
    case Operation::SubscribeResults:
      return true;
    default:
      return false;
  }
}

/// Returns whether a request has the attribute `between_servers`.
constexpr bool is_between_servers(Operation operation) {
  switch (operation) {
    case Operation::OfferMatch:
    case Operation::CopyRecording:
    case Operation::PrepareMove:
    case Operation::SettleMove:
      return true;
    default:
      return false;
  }
}

}  // namespace reprise::protocol
